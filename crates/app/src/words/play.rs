//! Players, remarks and results, in words.

use noughts_game::calendar::date_text;
use noughts_game::messages::Assessment;
use noughts_game::rules::{Action, Cells, Mark, Outcome, Position, Shape, Task};

use super::board::{illegal, points, report, report_time_out};
use super::catalogue::isolated;
use super::{
    analysis, capitalised, coach, game_name, hints, level_name, live, paragraph, progress, puzzles, rival,
};
use crate::round::{Round, Who};
use crate::saves::Notice;
use crate::saves::tips::Tip;
use crate::say;
use crate::screens::play::Play;
use crate::screens::{Boast, LiveRemark, Pointer, Remark};

pub fn name(who: &Who) -> String {
    match who {
        Who::You(Some(name)) | Who::Named(name) => isolated(name),
        Who::You(None) => say!("who.you"),
        Who::Computer(level, game) => level_name(*level, *game),
        Who::Friend => say!("who.friend"),
        Who::Numbered(player) => say!("who.player", number = player.number()),
    }
}

/// A player, within a sentence.
pub fn mention(who: &Who) -> String {
    if let Who::Computer(level, game) = who { rival(*level, *game) } else { name(who) }
}

/// What a time-out in that position costs. Anyone but "you" is called by their name, or else by their mark.
pub fn time_out(round: &Round, before: &Position) -> String {
    report_time_out(before, round.my_mark(), &|mark| match round.who_plays(mark) {
        who @ Who::Named(_) => name(&who),
        _ => mark.to_string(),
    })
}

/// A remark beside a game's board, where its players and its squares are known.
pub fn game_remark(play: &Play, said: &Remark) -> String {
    let has_proof = || play.turn.coaching.values.iter().any(|value| matches!(value.1, Assessment::Proved(_)));
    match said {
        Remark::EstimatesKey if has_proof() => say!("value.key-mixed"),
        Remark::ValuesKey { are_leads: false } => hints::values_key(&play.turn.coaching.values),
        Remark::Live(LiveRemark::TimeUp(before)) => {
            paragraph(&[Some(say!("live.time-up")), Some(time_out(&play.round, before))])
        }
        _ => remark(said),
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Prompt(task, who) => prompt(*task, who.as_ref()),
        Remark::Thinking(level, game) => capitalised(say!("prompt.thinking", level = rival(*level, *game))),
        Remark::Played(before, action) => report(before, *action),
        Remark::Refused(why) => capitalised(illegal(*why)),
        Remark::TookBack(mark) => say!("spoken.took-back", mark = mark),
        Remark::NewRound => say!("spoken.new-round"),
        Remark::ClockStarted(seconds) => say!("spoken.clock", count = seconds),
        Remark::SecondsLeft(seconds) => say!("spoken.seconds", count = seconds),
        Remark::Ended(outcome, winner) => result_title(*outcome, winner.as_ref()),
        Remark::Wins(who) => say!("live.wins", name = name(who)),
        Remark::DrawDeclined(level, game) => {
            capitalised(say!("prompt.draw-declined", level = rival(*level, *game)))
        }
        Remark::Looking => say!("hint.looking"),
        Remark::Hint(hint) => hints::hint(hint),
        Remark::Demonstrating => say!("hint.showing"),
        Remark::Valuing { known, all } => say!("value.progress", known = known, all = all),
        Remark::ValuesKey { are_leads: false } => say!("value.key"),
        Remark::ValuesKey { are_leads: true } => say!("value.key-leads"),
        Remark::EstimatesKey => say!("value.key-estimates"),
        Remark::Tip(Tip::Clock(seconds)) => say!("tip.clock", seconds = seconds),
        Remark::Tip(Tip::Leaving) => say!("tip.leaving"),
        Remark::Tip(Tip::Scored) => say!("tip.scored"),
        Remark::Tip(Tip::Sent(board)) => say!("tip.sent", board = board),
        Remark::Tip(Tip::FreeMove) => say!("tip.free-move"),
        Remark::Tip(Tip::Aiming) => say!("tip.aiming"),
        Remark::Tip(Tip::HomeScreen) => progress::notice(Notice::HomeScreen),
        Remark::Tip(Tip::Estimate) => say!("hint.then-estimate"),
        Remark::Helper(Pointer::Win) => say!("aids.win"),
        Remark::Helper(Pointer::Block) => say!("aids.block"),
        Remark::Helper(Pointer::Doubt(_)) => say!("aids.doubt"),
        Remark::SendLink => say!("prompt.send-link"),
        Remark::AwaitFriend => say!("prompt.await-friend"),
        Remark::YourTurn(before, action) => {
            paragraph(&[Some(report(before, *action)), Some(say!("prompt.your-turn"))])
        }
        Remark::Imported(added) => progress::imported(*added),
        Remark::Lesson(said) => said.clone(),
        Remark::Deleted => say!("games.deleted"),
        Remark::Review(commentary) => coach::commentary(*commentary),
        Remark::Puzzle(standing, mark, idea) => puzzles::standing(*standing, *mark, *idea),
        Remark::PuzzleIdea(idea) => puzzles::idea(*idea),
        Remark::Analysis(report) => analysis::report(report),
        Remark::Live(remark) => live::remark(remark),
    }
}

fn prompt(task: Task, who: Option<&Who>) -> String {
    match (task, who.map(name)) {
        (Task::PickSquare, None) => say!("prompt.square"),
        (Task::PickColumn, None) => say!("prompt.column"),
        (Task::PlaceThirdMark, None) => say!("prompt.third"),
        (Task::ReplaceOldest, None) => say!("prompt.replace"),
        (Task::PlayInBoard(board), None) => say!("prompt.board", board = board),
        (Task::PickAnyBoard, None) => say!("prompt.any-board"),
        (Task::PlayInBoard(board), Some(name)) => say!("prompt.board-for", name = name, board = board),
        (Task::PickAnyBoard, Some(name)) => say!("prompt.any-board-for", name = name),
        (Task::PickSquare, Some(name)) => say!("prompt.square-for", name = name),
        (Task::PickColumn, Some(name)) => say!("prompt.column-for", name = name),
        (Task::PlaceThirdMark, Some(name)) => say!("prompt.third-for", name = name),
        (Task::ReplaceOldest, Some(name)) => say!("prompt.replace-for", name = name),
    }
}

/// A winner who is not given is called by their mark.
fn result_title(outcome: Outcome, winner: Option<&Who>) -> String {
    match (outcome, winner) {
        (Outcome::Draw, _) => say!("result.draw"),
        (Outcome::Won(mark), None) => say!("result.person", name = mark),
        (_, Some(Who::You(_))) => say!("result.you"),
        (_, Some(Who::Computer(..))) => say!("result.computer"),
        (_, Some(Who::Friend)) => say!("result.friend"),
        (_, Some(person)) => say!("result.person", name = name(person)),
    }
}

/// How a finished game was decided.
pub fn result_detail(round: &Round) -> String {
    if let Some((loser, how)) = round.referee.conceded() {
        return live::concession(round.who_plays(loser), how);
    }
    let (record, position) = (round.record(), round.record().position());
    points(position).unwrap_or_else(|| match (position.outcome(), record.actions().last()) {
        (Some(Outcome::Won(mark)), _) => match position.lines(mark).first() {
            Some(_) if position.shape().has_groups => say!("result.three-boards", mark = mark),
            Some(&line) => winning_line(mark, line, position.shape()),
            None => say!("result.losing-line", mark = mark, other = mark.other()),
        },
        (None, _) => say!("result.limit"),
        (_, Some(Action::AgreeDraw)) => say!("result.agreed"),
        _ if position.shape().has_groups => say!("result.all-closed"),
        _ => say!("result.full"),
    })
}

fn winning_line(mark: Mark, line: Cells, shape: &Shape) -> String {
    let places: Vec<(u8, u8)> = line.iter().map(|cell| shape.place(cell)).collect();
    let (is_across, is_down) = (places[0].0 == places[1].0, places[0].1 == places[1].1);
    match places.len() {
        3 if is_across => say!("result.three-across", mark = mark),
        3 if is_down => say!("result.three-down", mark = mark),
        3 => say!("result.three-diagonal", mark = mark),
        4 if is_across => say!("result.four-across", mark = mark),
        4 if is_down => say!("result.four-down", mark = mark),
        4 => say!("result.four-diagonal", mark = mark),
        _ => say!("result.line", mark = mark),
    }
}

pub fn who_starts_next(who: &Who) -> String {
    match who {
        Who::You(_) => say!("result.you-next"),
        Who::Friend => say!("result.friend-next"),
        Who::Computer(..) => capitalised(say!("result.next", name = mention(who))),
        _ => say!("result.next", name = name(who)),
    }
}

pub fn boast(Boast { day, game, moves, tries, streak, is_helped }: Boast) -> String {
    // Its reader may have another language, and this form of a date reads the same in all.
    let date = date_text(day);
    if is_helped {
        return say!(
            "puzzle.boast-helped",
            date = date,
            game = game_name(game),
            moves = moves,
            streak = streak
        );
    }
    say!("puzzle.boast", date = date, game = game_name(game), moves = moves, tries = tries, count = streak)
}
