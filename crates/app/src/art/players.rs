//! The pictures that the players of one device are known by.

use crate::saves::players::PICTURES;

/// Each one's colour, and its outline on a grid of 24. They are in the order of their names in the catalogue.
const DRAWINGS: [(&str, &str); PICTURES as usize] = [
    (
        "gold",
        "M12 7.5a4.5 4.5 0 1 0 .1 0zM12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4 19 5",
    ),
    ("o", "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z"),
    ("bad", "M12 20C1 12.5 3 5 8 5c2 0 3.3 1.2 4 2.6C12.7 6.2 14 5 16 5c5 0 7 7.5-4 15z"),
    ("good", "M6 18C3 9 10 4 20 4c0 10-5 17-14 14zm-2 2 9-9"),
    ("x", "M7 12c4-7 11-6 15 0-4 6-11 7-15 0L2 7.5v9zm10-1h.1"),
    ("muted", "M7 18a4.2 4.2 0 0 1-.5-8.4 5.5 5.5 0 0 1 10.6-.6A4.5 4.5 0 0 1 17 18z"),
    ("gold", "M5 19 3 7l5.5 4.5L12 5l3.5 6.5L21 7l-2 12z"),
    ("o", "M3 16h18l-3 5H6zm8-3V3l8 10z"),
];

pub fn player_picture(picture: u32) -> String {
    let (colour, path) = DRAWINGS[(picture % PICTURES) as usize];
    format!(
        r#"<svg class="picture {colour}" viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>"#
    )
}
