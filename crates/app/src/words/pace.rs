//! A round's pace and its clocks, in words.

use noughts_game::live::Pace;
use noughts_game::rules::{Game, OptionKind, Options};

use super::{option_summary, parts};
use crate::say;

/// A game's pace and options, in a few words.
pub fn settings(game: Game, options: Options) -> String {
    let mut said = vec![match Pace::of(game, options) {
        Pace::Relaxed => say!("option.time.off"),
        Pace::Timed(_) => option_summary(OptionKind::Time, options),
        Pace::TurnClock => say!("pace.turn-clock", seconds = options.value(OptionKind::Clock)),
    }];
    if Pace::of(game, options) == Pace::TurnClock && options.choice(OptionKind::Timed) != 0 {
        said.push(option_summary(OptionKind::Timed, options));
    }
    said.extend(game.offers(OptionKind::Count).then(|| option_summary(OptionKind::Count, options)));
    parts(&said)
}

/// What the pace means, for someone who is invited.
pub fn explained(game: Game, options: Options) -> String {
    match Pace::of(game, options) {
        Pace::Relaxed => say!("pace.relaxed"),
        Pace::Timed(minutes) => say!("pace.timed", minutes = minutes),
        Pace::TurnClock => say!("pace.live"),
    }
}

/// Minutes and seconds, rounded up so that 0:00 means that time has run out.
pub fn time_left(millis: u64) -> String {
    let seconds = millis.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
