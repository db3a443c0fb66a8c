//! Reviews and puzzles, in words.

use noughts_game::lessons::LessonId;
use noughts_game::messages::{
    Advice, Assessment, Fault, Flag, Forecast, Gift, Grade, Idea, Praise, Reason, Stake,
};
use noughts_game::rules::{Action, Game, Mark, Move, Outcome, Position, Task};

use super::board::{place, report};
use super::hints::{in_sentences, reason, reason_and_cost};
use super::nudges::nudge;
use super::{lesson_title, paragraph};
use crate::say;
use crate::screens::commentary::{Commentary, Detail, Headline};
use crate::screens::moments::Summary;

pub(super) fn commentary(commentary: Commentary) -> String {
    paragraph(&[Some(headline(&commentary)), Some(explanation(&commentary)).filter(|said| !said.is_empty())])
}

/// The first words of a review's message.
pub fn headline(commentary: &Commentary) -> String {
    let before = &commentary.before;
    let played = || say!("review.move", number = before.turns() + 1, report = named_report(commentary));
    in_sentences(&match commentary.headline {
        Headline::Start { .. } => say!("review.start"),
        Headline::Move { praise: Some(praise), .. } => praised(praise, before),
        Headline::Move { .. } => played(),
        Headline::Fault(made) => fault(commentary, made).unwrap_or_else(played),
        Headline::Ask { stake, is_own } => at_stake(stake, (!is_own).then(|| before.to_move())),
        Headline::Checking => say!("review.checking"),
        Headline::Answered { grade: Grade::Best, outlook, .. } => {
            paragraph(&[Some(say!("answer.yes")), Some(achieved(before, outlook))])
        }
        Headline::Answered { grade: Grade::Better, outlook, possible } => {
            let is_win_missed = matches!(possible, Assessment::Proved(_)) && possible.sign() > outlook.sign();
            let more =
                if is_win_missed { say!("answer.there-is-a-win") } else { say!("answer.there-is-better") };
            paragraph(&[Some(achieved(before, outlook)), Some(more)])
        }
        Headline::Answered { grade: Grade::Wrong, .. } => {
            say!("answer.wrong", place = named(commentary).unwrap_or_default())
        }
        Headline::Revealed { outlook } => {
            paragraph(&[Some(say!("answer.revealed")), Some(achieved(before, outlook))])
        }
    })
}

/// What was played. Where the reasons call squares by name, so does this, and it leaves a reply to say where it was sent.
fn named_report(Commentary { before, action, detail, .. }: &Commentary) -> String {
    let (mark, shape) = (before.to_move(), before.shape());
    let is_brief =
        (shape.columns, shape.rows) == (3, 3) || (shape.has_groups && matches!(detail, Detail::Reply(_)));
    match action.unwrap_or(Action::TimeOut) {
        Action::Place(chosen) if is_brief => paragraph(&[
            Some(say!("review.plays", mark = mark, place = place(before, chosen))),
            before.next_to_go(mark).map(|_| say!("review.oldest-vanishes", mark = mark)),
        ]),
        action => report(before, action),
    }
}

/// The rest of it, which may be empty.
pub fn explanation(commentary: &Commentary) -> String {
    let (before, mover, detail) = (&commentary.before, commentary.before.to_move(), detail(commentary));
    let tells_outcome = match commentary.detail {
        Detail::Reply(reply) => matches!(reply.reason, Reason::WinsNow | Reason::CompletesLine),
        other => matches!(other, Detail::OwnLine(_)),
    };
    in_sentences(&paragraph(&match commentary.headline {
        Headline::Start { outlook: standing } | Headline::Move { outlook: standing, .. } => {
            [detail, standing.map(|standing| outlook(before, standing)), None]
        }
        Headline::Fault(Fault { stake, better, .. }) => {
            let cause = (commentary.action == Some(Action::TimeOut)).then(|| say!("review.timed-out"));
            match commentary.detail {
                Detail::Reason(_) => {
                    [cause, detail.map(|deed| say!("review.in-its-place", mark = mover, deed = deed)), None]
                }
                // After the opponent's move, it must say whose this one is.
                Detail::Reply(_) => [
                    cause,
                    detail,
                    Some(say!("review.for", mark = mover, deed = instead(before, better.chosen, stake))),
                ],
                _ => [cause, detail, Some(instead(before, better.chosen, stake))],
            }
        }
        Headline::Ask { stake, is_own } => {
            let played = match named(commentary) {
                Some(place) if is_own => say!("review.you-played", place = place),
                Some(place) => say!("review.played", mark = mover, place = place),
                None => say!("review.no-move", mark = mover),
            };
            // A nudge asks its own question.
            let is_asked = stake.is_none() || matches!(commentary.detail, Detail::Nudge(_));
            [Some(played), detail, (!is_asked).then(|| say!("review.find"))]
        }
        Headline::Answered { grade: Grade::Wrong, outlook: standing, .. } => {
            let for_x = if mover == Mark::X { standing } else { standing.reversed() };
            let is_news = !tells_outcome && matches!(standing, Assessment::Proved(_));
            match commentary.detail {
                Detail::Nudge(_) => {
                    [is_news.then(|| outlook(before, for_x)), Some(say!("answer.try-another")), detail]
                }
                _ => [detail, is_news.then(|| outlook(before, for_x)), Some(say!("answer.try-another"))],
            }
        }
        // After "There is a win", it must say that this is not the one.
        Headline::Answered { grade: Grade::Better, .. } if matches!(commentary.detail, Detail::Reason(_)) => {
            [detail.map(|deed| say!("answer.yours", deed = deed)), None, None]
        }
        _ => [detail, None, None],
    }))
}

/// The place of the move that the commentary is about.
fn named(commentary: &Commentary) -> Option<String> {
    let Action::Place(chosen) = commentary.action? else { return None };
    Some(place(&commentary.before, chosen))
}

fn detail(commentary: &Commentary) -> Option<String> {
    let (before, other) = (&commentary.before, commentary.before.to_move().other().to_string());
    Some(match commentary.detail {
        Detail::Nothing => return None,
        Detail::Nudge(advice) => nudge(before, &advice, &other),
        Detail::Reason(advice) => reason_and_cost(before, &advice, &other),
        // A sound move is not to blame for what comes next.
        Detail::Reply(reply) if matches!(commentary.headline, Headline::Move { .. }) => {
            let deed = reason(&commentary.after(), &reply, &before.to_move().to_string());
            say!("review.for", mark = other, deed = deed)
        }
        Detail::Reply(reply) => allowed(&commentary.after(), &reply),
        Detail::OwnLine(_) => say!("review.makes-own-line"),
    })
}

/// What the move that led to `position` has allowed, given the reply to it.
pub fn allowed(position: &Position, reply: &Advice) -> String {
    let mark = position.to_move();
    let deed = match reply.reason {
        Reason::Verdict => say!("review.strong-reply", place = place(position, reply.chosen)),
        _ => reason(position, reply, &mark.other().to_string()),
    };
    match position.view().task {
        Task::PlayInBoard(board) => say!("review.sends", mark = mark, board = board, deed = deed),
        _ if Gift::to_mover(position).is_free_move => say!("review.frees", mark = mark, deed = deed),
        _ => say!("review.allows", mark = mark, deed = deed),
    }
}

/// What there is to find, for the player who is asked or else for that mark.
fn at_stake(stake: Option<Stake>, player: Option<Mark>) -> String {
    match (stake, player) {
        (None, _) => say!("review.find"),
        (Some(Stake::Win), None) => say!("stake.win-you"),
        (Some(Stake::Draw), None) => say!("stake.draw-you"),
        (Some(Stake::Points(_)), None) => say!("stake.points-you"),
        (Some(Stake::Time(_)), None) => say!("stake.time-you"),
        (Some(Stake::Edge(_)), None) => say!("stake.edge-you"),
        (Some(Stake::Win), Some(mark)) => say!("stake.win", mark = mark),
        (Some(Stake::Draw), Some(mark)) => say!("stake.draw", mark = mark),
        (Some(Stake::Points(_)), Some(mark)) => say!("stake.points", mark = mark),
        (Some(Stake::Time(_)), Some(mark)) => say!("stake.time", mark = mark),
        (Some(Stake::Edge(_)), Some(mark)) => say!("stake.edge", mark = mark),
    }
}

/// Where a move that beats the one played leads.
fn achieved(position: &Position, outlook: Assessment) -> String {
    match outlook {
        Assessment::Estimated(_) => say!("answer.looks-stronger"),
        _ if outlook.sign() < 0 && position.points(Mark::X).is_some() => say!("answer.closer"),
        _ if outlook.sign() < 0 => say!("answer.lasts"),
        _ if outlook.sign() > 0 => say!("answer.wins"),
        _ => say!("answer.draws"),
    }
}

fn praised(praise: Praise, before: &Position) -> String {
    let number = before.turns() + 1;
    match praise {
        Praise::Fork => say!("praise.fork", number = number),
        Praise::MistakePunished => say!("praise.mistake-punished", number = number),
        Praise::OnlyMove => say!("praise.only-move", number = number),
        Praise::TrapAvoided => say!("praise.trap-avoided", number = number),
    }
}

/// What a fault did, unless it is too slight to say.
fn fault(commentary: &Commentary, fault: Fault) -> Option<String> {
    let before = &commentary.before;
    let (number, other) = (before.turns() + 1, before.to_move().other());
    // In Ultimate a move can block one threat, and send the opponent to another.
    let was_threatened = matches!(commentary.detail, Detail::Reply(reply)
        if before.passed().after(reply.chosen).is_some_and(|after| after.outcome() == Some(Outcome::Won(other))));
    Some(match (fault.flag, fault.stake) {
        (Some(Flag::MissedWin), _) => say!("review.missed-win", number = number),
        (Some(Flag::MissedBlock), _) if was_threatened => {
            say!("review.missed-block", number = number, other = other)
        }
        (Some(Flag::MissedBlock | Flag::GaveWin), _) => {
            say!("review.allowed-win", number = number, other = other)
        }
        (Some(Flag::LostSooner), _) => say!("review.lost-sooner", number = number),
        _ if commentary.after().outcome() == Some(Outcome::Won(other)) => {
            say!("review.lost", number = number)
        }
        (_, Stake::Win) if fault.is_losing() => {
            say!("review.win-to-loss", number = number)
        }
        (_, Stake::Win) => say!("review.win-slipped", number = number),
        (_, Stake::Draw) => say!("review.allowed-force", number = number, other = other),
        (_, Stake::Points(points)) => say!("review.gave-points", number = number, count = points),
        (_, Stake::Edge(_)) if fault.is_notable() => say!("review.seems-poor", number = number),
        (_, Stake::Edge(_) | Stake::Time(_)) => return None,
    })
}

fn instead(before: &Position, better: Move, stake: Stake) -> String {
    let place = place(before, better);
    match stake {
        Stake::Win => say!("review.would-win", place = place),
        Stake::Draw => say!("review.would-draw", place = place),
        Stake::Points(_) => say!("review.would-be-closer", place = place),
        Stake::Time(_) => say!("review.would-last", place = place),
        Stake::Edge(_) => say!("review.looks-better", place = place),
    }
}

/// The label of a key moment other than the turning point.
pub fn moment_name(ply: usize, fault: Fault, is_opponents: bool) -> String {
    match fault.flag {
        _ if is_opponents => say!("moment.theirs", number = ply),
        Some(Flag::MissedWin) => say!("moment.missed-win", number = ply),
        Some(Flag::MissedBlock) => say!("moment.missed-block", number = ply),
        Some(Flag::GaveWin) => say!("moment.gave-win", number = ply),
        Some(Flag::OwnLine) => say!("moment.own-line", number = ply),
        Some(Flag::LostSooner) => say!("moment.lost-sooner", number = ply),
        None => say!("moment.mistake", number = ply),
    }
}

/// A review in one line.
pub fn summary(summary: Summary, game: Game) -> String {
    // The link beside it gives the lesson's title, and one thing has one name. A first lesson is named for the rules.
    let to_learn = |idea| match LessonId::on(game, idea) {
        Some(lesson) if lesson.number > 1 && lesson.is_mainly_on(idea) => lesson_title(lesson),
        _ => idea_name(idea),
    };
    paragraph(&[
        summary
            .lost_from_the_start
            .map(|mark| say!("review.lost-from-start", mark = mark, other = mark.other())),
        summary.is_faultless.then(|| say!("review.no-mistakes")),
        summary.done_well.map(|idea| say!("review.done-well", idea = idea_name(idea))),
        summary.to_learn.map(|idea| say!("review.to-learn", idea = to_learn(idea))),
        summary.has_estimates.then(|| say!("review.estimates")),
    ])
}

pub fn idea_name(idea: Idea) -> String {
    match idea {
        Idea::Win => say!("idea.win"),
        Idea::Block => say!("idea.block"),
        Idea::Fork => say!("idea.fork"),
        Idea::StopFork => say!("idea.stop-fork"),
        Idea::Centre => say!("idea.centre"),
        Idea::Lines => say!("idea.lines"),
        Idea::Forcing => say!("idea.forcing"),
        Idea::OppositeCorners => say!("idea.opposite-corners"),
        Idea::Diagonal => say!("idea.diagonal"),
        Idea::OpenThree => say!("idea.open-three"),
        Idea::UnderThreat => say!("idea.under-threat"),
        Idea::Stacked => say!("idea.stacked"),
        Idea::OddEven => say!("idea.odd-even"),
        Idea::OutOfMoves => say!("idea.out-of-moves"),
        Idea::Vanishing => say!("idea.vanishing"),
        Idea::Score => say!("idea.score"),
        Idea::Deny => say!("idea.deny"),
        Idea::SetUp => say!("idea.set-up"),
        Idea::OwnLine => say!("idea.own-line"),
        Idea::Mirror => say!("idea.mirror"),
        Idea::Trap => say!("idea.trap"),
        Idea::TakeBoard => say!("idea.take-board"),
        Idea::Sending => say!("idea.sending"),
        Idea::FreeMove => say!("idea.free-move"),
        Idea::KeyBoards => say!("idea.key-boards"),
        Idea::GiveBoard => say!("idea.give-board"),
        Idea::BoardsInLine => say!("idea.boards-in-line"),
        Idea::Finishing => say!("idea.finishing"),
        Idea::LookAhead => say!("idea.look-ahead"),
    }
}

/// `standing` is for X.
fn outlook(position: &Position, standing: Assessment) -> String {
    let (mark, standing) =
        if standing.sign() < 0 { (Mark::O, standing.reversed()) } else { (Mark::X, standing) };
    match standing {
        Assessment::Estimated(0) => say!("review.outlook-level"),
        Assessment::Estimated(_) => say!("review.outlook-ahead", mark = mark),
        Assessment::Proved(Forecast::Win(Some(moves))) if position.lines_win() => {
            say!("review.outlook-wins-in", mark = mark, moves = moves)
        }
        Assessment::Proved(Forecast::Win(_)) => say!("review.outlook-wins", mark = mark),
        Assessment::Proved(Forecast::Lead(lead @ 1..)) => {
            say!("review.outlook-wins-by", mark = mark, lead = lead)
        }
        Assessment::Proved(_) => say!("review.outlook-draw"),
    }
}
