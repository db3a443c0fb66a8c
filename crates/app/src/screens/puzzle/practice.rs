//! The kinds of puzzle that there are to practise on.

use noughts_game::calendar::PuzzleId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    /// A win in two or three.
    Easy,
    /// In four.
    Medium,
    /// In five or six.
    Hard,
    FiveByFive,
    Ultimate,
}

impl Practice {
    /// The first puzzle of this kind whose number is `from` or more.
    pub fn first_from(self, from: u32) -> PuzzleId {
        let moves = match self {
            Self::FiveByFive => return PuzzleId::FiveByFive(from),
            Self::Ultimate => return PuzzleId::Ultimate(from),
            Self::Easy => 2..=3,
            Self::Medium => 4..=4,
            Self::Hard => 5..=6,
        };
        (from..).map(PuzzleId::Practice).find(|id| moves.contains(&id.moves())).expect("every week has one")
    }
}

/// The next puzzle of the same kind. After a daily puzzle comes the practice puzzle numbered `random`.
pub fn another(id: PuzzleId, random: u32) -> PuzzleId {
    match id {
        PuzzleId::Daily(_) => PuzzleId::Practice(random),
        PuzzleId::Practice(number) => match id.moves() {
            ..=3 => Practice::Easy.first_from(number + 1),
            4 => Practice::Medium.first_from(number + 1),
            5.. => Practice::Hard.first_from(number + 1),
        },
        PuzzleId::FiveByFive(number) => PuzzleId::FiveByFive(number + 1),
        PuzzleId::Ultimate(number) => PuzzleId::Ultimate(number + 1),
    }
}
