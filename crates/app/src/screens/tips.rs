//! First-time tips, each for the moment when its rule first matters.

use noughts_game::rules::{Action, Position, Task};

use super::Step;
use crate::round::Round;
use crate::saves::tips::{Tip, Tips};

/// The tip for a rule that matters now, if it has never been shown. From here on it counts as shown.
pub(super) fn take_new_tip(round: &Round, step: &mut Step<'_>) -> Option<Tip> {
    let (position, world) = (round.record().position(), step.world);
    let has_scored = |(before, _): (&Position, Action)| {
        position.points(before.to_move()) > before.points(before.to_move())
    };
    let tip_for_boards = |_| match position.view().task {
        Task::PlayInBoard(board) => Some(Tip::Sent(board)),
        Task::PickAnyBoard if position.turns() > 0 => Some(Tip::FreeMove),
        _ => None,
    };
    let tips = [
        position.clock_seconds().filter(|_| round.referee.clock().is_running()).map(Tip::Clock),
        round.turn_here().and_then(|seat| position.next_to_go(seat)).map(|_| Tip::Leaving),
        round.record().last().is_some_and(has_scored).then_some(Tip::Scored),
        round.turn_here().and_then(tip_for_boards),
        round.turn_here().filter(|_| position.shape().has_groups).map(|_| Tip::Aiming),
    ];
    let is_new = |&tip: &Tip| !world.is_hidden && !world.saves.get::<Tips>().has_shown(tip);
    let tip = tips.into_iter().flatten().find(is_new)?;
    step.edit(|tips: &mut Tips| tips.note(tip));
    Some(tip)
}
