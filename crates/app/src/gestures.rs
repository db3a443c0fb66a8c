//! One gesture, one action: which presses are echoes of the one before.

/// A second press at the same spot within this many milliseconds is the tail of a double tap.
const ECHO_MS: f64 = 400.0;
/// How far a finger strays between two taps, in CSS pixels. Well under the 44 between neighbouring controls.
const SAME_SPOT: f64 = 24.0;
/// A dialog that opens by itself ignores presses for this long, since they were aimed at what was there before.
pub const SETTLING_MS: u32 = 700;

#[derive(Clone, Copy, Debug)]
pub struct Tap {
    pub x: f64,
    pub y: f64,
    pub millis: f64,
}

#[derive(Default)]
pub struct Taps {
    last: Option<Tap>,
}

impl Taps {
    /// Whether a tap counts.
    pub fn admit(&mut self, tap: Tap) -> bool {
        let is_echo = self.last.is_some_and(|last| {
            let is_near = (tap.x - last.x).abs().max((tap.y - last.y).abs()) <= SAME_SPOT;
            is_near && (0.0..ECHO_MS).contains(&(tap.millis - last.millis))
        });
        if !is_echo {
            self.last = Some(tap);
        }
        !is_echo
    }
}

/// The digit that a key stands for: the one that it types, or on layouts such as AZERTY the one printed on it.
pub fn digit<'a>(key: &'a str, code: &'a str) -> Option<&'a str> {
    let is_digit = key.len() == 1 && key.as_bytes()[0].is_ascii_digit();
    if is_digit { Some(key) } else { code.strip_prefix("Digit") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(taps: &[(f64, f64)]) -> Vec<bool> {
        let mut guard = Taps::default();
        taps.iter().map(|&(x, millis)| guard.admit(Tap { x, y: 0.0, millis })).collect()
    }

    #[test]
    fn a_double_tap_is_one_press_and_quick_taps_elsewhere_all_count() {
        assert_eq!(
            admitted(&[(0.0, 0.0), (10.0, 150.0), (0.0, 399.0), (0.0, 400.0)]),
            [true, false, false, true]
        );
        assert_eq!(admitted(&[(0.0, 0.0), (44.0, 50.0), (0.0, 100.0)]), [true; 3]);
    }

    #[test]
    fn the_number_row_works_on_any_layout() {
        let keys = [("'", "Digit4"), ("4", "Numpad4"), ("ArrowLeft", "Numpad4"), ("7", "KeyU")];
        assert_eq!(keys.map(|(key, code)| digit(key, code)), [Some("4"), Some("4"), None, Some("7")]);
    }
}
