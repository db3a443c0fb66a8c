//! What each sound is made of.

use noughts_app::screens::Sound;
use noughts_game::rules::Mark;

/// A plucked note: its start and length in milliseconds, and its first and last pitch in hertz.
pub(super) struct Note(pub u16, pub u16, pub u16, pub u16);

#[rustfmt::skip]
pub(super) fn notes(sound: Sound) -> &'static [Note] {
    match sound {
        Sound::Move(Mark::X) => &[Note(0, 220, 330, 294)],
        Sound::Move(Mark::O) => &[Note(0, 240, 247, 220)],
        Sound::Refused => &[Note(0, 110, 130, 110), Note(110, 160, 110, 92)],
        Sound::Vanish => &[Note(80, 300, 620, 190)],
        Sound::Point => &[Note(70, 200, 784, 784), Note(160, 450, 1175, 1175), Note(160, 450, 587, 587)],
        Sound::Tick => &[Note(0, 90, 880, 860)],
        Sound::YourTurn => &[Note(0, 260, 659, 659), Note(150, 500, 880, 880)],
        // A run up to a chord, over its bass.
        Sound::Win => &[
            Note(150, 260, 392, 392), Note(260, 260, 523, 523), Note(370, 260, 659, 659), Note(480, 300, 784, 784),
            Note(680, 1100, 1047, 1047), Note(680, 1100, 659, 659), Note(680, 1100, 392, 392), Note(680, 1300, 131, 131),
        ],
        Sound::Star => &[
            Note(150, 260, 523, 523), Note(260, 260, 659, 659), Note(370, 500, 784, 784), Note(370, 500, 131, 131),
            Note(620, 260, 698, 698), Note(730, 260, 880, 880), Note(840, 500, 1047, 1047), Note(840, 500, 175, 175),
            Note(1100, 1500, 1319, 1319), Note(1100, 1500, 784, 784), Note(1100, 1500, 523, 523), Note(1100, 1700, 131, 131),
        ],
        // It comes to rest on a major chord: a shrug, not a dirge.
        Sound::Loss => &[Note(200, 400, 392, 392), Note(440, 400, 349, 349), Note(700, 900, 330, 330), Note(700, 900, 131, 131)],
        Sound::Draw => &[Note(200, 350, 392, 392), Note(430, 800, 392, 392), Note(430, 800, 294, 294), Note(430, 800, 196, 196)],
    }
}
