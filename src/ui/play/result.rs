//! The result dialog, and the celebration.

use noughts_app::round::Round;
use noughts_app::screens::play::{Act, Mood, Play};
use noughts_app::screens::{LiveRemark, Remark};
use noughts_app::{say, words};
use noughts_game::address::Level;
use noughts_game::referee::{Concession, Player};
use noughts_game::rules::{Mark, Outcome};
use noughts_progress::Fate;
use yew::prelude::*;

use super::buttons::{button, on};
use crate::ui::controls::text;
use crate::ui::dialog::{Kind, close_button, dialog};
use crate::ui::faces::avatar;

const CONFETTI: u32 = 53;

pub(super) fn result(play: &Play, outcome: Outcome, send: &Callback<Act>) -> Html {
    let concession = play.round.referee.conceded().map(|_| words::result_detail(&play.round));
    let content = html! {
        <>
            { score(&play.round, play.mood()) }
            <h2>{ text(words::remark(&play.result(outcome))) }</h2>
            if let Some(level) = play.new_star {
                <p class="new-star"><i aria-hidden="true">{ "★" }</i>{ text(new_star(play, level)) }</p>
            } else if let news @ Remark::Live(_) = play.remark() {
                // The sheet covers the status line, so it carries any offer. The board does not show a concession.
                <p class="news">{ text(words::paragraph(&[concession, Some(words::remark(&news))])) }</p>
            } else {
                <p>{ text(words::paragraph(&[Some(words::result_detail(&play.round)), what_next(play)])) }</p>
            }
            { actions(play, send) }
            { close_button(on(send, Act::Close)) }
        </>
    };
    // The result has been announced already, so the dialog's name does not repeat it.
    dialog(Kind::Result, say!("result.name"), on(send, Act::Close), content)
}

fn what_next(play: &Play) -> Option<String> {
    match play.round.referee.conceded() {
        Some((_, Concession::Left)) => None,
        _ if play.has_lost() && play.remote.is_none() => Some(say!("result.see-review")),
        _ if play.has_missed_star() => Some(say!("star.missed")),
        _ => Some(words::who_starts_next(&play.round.who_plays(Mark::O))),
    }
}

fn actions(play: &Play, send: &Callback<Act>) -> Html {
    let (is_link_owed, is_watching) = (play.round.seating.is_link_owed(), play.round.seating.is_watching());
    let next_round = match play.next_level() {
        _ if is_link_owed => "half",
        Some(_) => "primary half",
        None => "primary wide",
    };
    let last_row = if is_watching { "half" } else { "" };
    html! {
        <div class="actions">
            if is_link_owed { { button("primary half", say!("play.send-link"), Act::Share, send) } }
            if play.remote.is_some() && !is_watching {
                { ways_on(play, send) }
                { button("", say!("play.restart-game"), Act::Restart, send) }
            } else if !is_watching {
                { button(next_round, say!("result.next-round"), Act::NextRound, send) }
                if let Some(level) = play.next_level() {
                    { button("gold half", say!("star.next", level = words::level_name(level, play.round.game())), Act::Challenge(level), send) }
                }
                { button("", say!("play.restart-game"), Act::Restart, send) }
            }
            { button(if play.has_lost() { "pointed" } else { last_row }, say!("review.name"), Act::Review, send) }
            { button(last_row, say!("play.exit-game"), Act::Exit, send) }
        </div>
    }
}

/// In a room, the answers to any offer share a row with the player's own offers.
fn ways_on(play: &Play, send: &Callback<Act>) -> Html {
    let next_round = |class| button(class, say!("result.next-round"), Act::NextRound, send);
    let another = |class| button(class, say!("room.another-game"), Act::AnotherGame, send);
    html! {
        <div class="actions wide">
            if let Remark::Live(LiveRemark::Offered(_, terms)) = play.remark() {
                { button("primary", say!("live.accept"), Act::Accept(terms.offer), send) }
                { button("", say!("live.decline"), Act::Decline, send) }
                { next_round("") }
                { another("") }
            } else if let Remark::Live(LiveRemark::Asked(..)) = play.remark() {
                { button("half", say!("live.withdraw"), Act::Withdraw, send) }
                { another("half") }
            } else {
                { next_round("primary half") }
                { another("half") }
            }
        </div>
    }
}

fn new_star(play: &Play, level: Level) -> String {
    let round = &play.round;
    let level = words::level_name(level, round.game());
    let earned = match round.fate() {
        Some(Fate::Drew) => say!("star.new-draw", level = level),
        _ => say!("star.new-win", level = level),
    };
    words::paragraph(&[Some(earned), play.has_all_stars().then(|| say!("star.all"))])
}

/// The person at this device, or else Player 1, comes first.
fn score(round: &Round, mood: Mood) -> Html {
    let (score, first) = (round.referee.score(), round.seating.me().unwrap_or(Player::One));
    let [(one, one_wins), (other, other_wins)] =
        [first, first.other()].map(|player| (round.who(player), score.wins[player as usize]));
    let spoken = say!(
        "result.score",
        first = words::name(&one),
        first_wins = one_wins,
        second = words::name(&other),
        second_wins = other_wins
    );
    html! {
        <div class="score">
            { avatar(&one, first, mood) }
            <b aria-hidden="true">{ text(format!("{one_wins} – {other_wins}")) }</b>
            <span class="unseen">{ text(spoken) }</span>
            { avatar(&other, first.other(), mood) }
            if score.draws > 0 {
                <small>{ text(say!("result.drawn", draws = score.draws)) }</small>
            }
        </div>
    }
}

/// Each piece is placed by steps that share no factor with their range, which scatters them with no chance involved.
pub(in crate::ui) fn confetti() -> Html {
    let piece = |index: u32| {
        let style =
            format!("--across:{};--down:{};--turn:{}", index * 37 % 101, index * 23 % 53, index * 71 % 180);
        html! { <i {style} /> }
    };
    html! { <div class="confetti" aria-hidden="true">{ for (0..CONFETTI).map(piece) }</div> }
}
