//! One gesture, one action: which presses are echoes of the one before, and which drags are presses.

/// A second press at the same spot within this many milliseconds is the tail of a double tap.
const ECHO_MS: f64 = 400.0;
/// How far a finger strays between two taps, in CSS pixels. Well under the 44 between neighbouring controls.
const SAME_SPOT: f64 = 24.0;
/// How far a finger that means to stay still may wander. Small squares are hardly further apart than [`SAME_SPOT`],
/// so a tap on another of those needs only to be further away than this.
const TREMOR: f64 = 10.0;
/// A drag that goes this far within [`FLICK_MS`] was meant to scroll, and is too quick to have been aimed.
const FLICK: f64 = 80.0;
const FLICK_MS: f64 = 250.0;
/// A dialog that opens by itself ignores presses for this long, since they were aimed at what was there before.
pub const SETTLING_MS: u32 = 700;

#[derive(Clone, Copy, Debug)]
pub struct Tap {
    pub x: f64,
    pub y: f64,
    pub millis: f64,
}

impl Tap {
    fn distance(self, other: Self) -> f64 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }
}

#[derive(Default)]
pub struct Taps {
    last: Option<Tap>,
    last_square: Option<String>,
}

impl Taps {
    /// Whether a tap counts. `small_square` names the one that it is on, if any.
    pub fn admit(&mut self, tap: Tap, small_square: Option<String>) -> bool {
        let is_on_another =
            matches!((&small_square, &self.last_square), (Some(this), Some(last)) if this != last);
        let is_echo = self.last.is_some_and(|last| {
            let is_near = tap.distance(last) <= if is_on_another { TREMOR } else { SAME_SPOT };
            is_near && (0.0..ECHO_MS).contains(&(tap.millis - last.millis))
        });
        if !is_echo {
            (self.last, self.last_square) = (Some(tap), small_square);
        }
        !is_echo
    }
}

/// One finger on a board, which presses the one where it lifts.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub start: Tap,
    /// Whether dragging moves the page, as it does on large squares or while that is zoomed in.
    pub can_pan: bool,
}

impl Slide {
    /// Whether the finger, having come this far, is still choosing a square.
    pub fn is_aiming(self, now: Tap) -> bool {
        !self.can_pan || now.distance(self.start) <= TREMOR
    }

    /// Whether lifting it here is a press.
    pub fn is_press(self, end: Tap) -> bool {
        let is_flick = end.distance(self.start) >= FLICK && end.millis - self.start.millis < FLICK_MS;
        self.is_aiming(end) && !is_flick
    }
}

/// The digit that a key stands for: the one that it types, or on layouts such as AZERTY the one printed on it.
pub fn digit<'a>(key: &'a str, code: &'a str) -> Option<&'a str> {
    let is_digit = key.len() == 1 && key.as_bytes()[0].is_ascii_digit();
    if is_digit { Some(key) } else { code.strip_prefix("Digit") }
}

/// The capital that a key stands for in a shortcut: the Latin letter that it types, or else the one printed on it.
pub fn letter(key: &str, code: &str) -> Option<char> {
    let typed = key.parse::<char>().ok().filter(char::is_ascii);
    let letter = typed.or_else(|| code.strip_prefix("Key")?.parse().ok())?;
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(taps: &[(f64, f64)]) -> Vec<bool> {
        let mut guard = Taps::default();
        taps.iter().map(|&(x, millis)| guard.admit(Tap { x, y: 0.0, millis }, None)).collect()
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
    fn a_quick_tap_on_the_next_small_square_counts_unless_it_only_strayed_over_the_edge() {
        let second_counts = |x, square: Option<&str>| {
            let mut guard = Taps::default();
            guard.admit(Tap { x: 0.0, y: 0.0, millis: 0.0 }, Some("55".into()));
            guard.admit(Tap { x, y: 0.0, millis: 150.0 }, square.map(String::from))
        };
        assert!(second_counts(16.0, Some("56")));
        assert!(!second_counts(6.0, Some("56")));
        assert!(!second_counts(16.0, Some("55")));
        assert!(!second_counts(16.0, None));
    }

    #[test]
    fn a_slide_is_a_press_unless_it_is_a_flick_or_pans_the_page() {
        let is_press = |can_pan, x, millis| {
            Slide { start: Tap { x: 0.0, y: 0.0, millis: 0.0 }, can_pan }.is_press(Tap { x, y: 0.0, millis })
        };
        assert!(is_press(false, 30.0, 100.0) && is_press(false, 150.0, 900.0) && is_press(true, 5.0, 900.0));
        assert!(!is_press(false, 150.0, 100.0) && !is_press(true, 30.0, 900.0));
    }

    #[test]
    fn a_shortcut_works_on_any_layout() {
        let keys =
            [("z", "KeyY"), ("Z", "KeyZ"), ("я", "KeyZ"), ("ئ", "KeyZ"), (";", "KeyZ"), ("Tab", "Tab")];
        let z = Some('Z');
        assert_eq!(keys.map(|(key, code)| letter(key, code)), [z, z, z, z, None, None]);
    }

    #[test]
    fn the_number_row_works_on_any_layout() {
        let keys = [("'", "Digit4"), ("4", "Numpad4"), ("ArrowLeft", "Numpad4"), ("7", "KeyU")];
        assert_eq!(keys.map(|(key, code)| digit(key, code)), [Some("4"), Some("4"), None, Some("7")]);
    }
}
