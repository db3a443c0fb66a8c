//! The result dialog.

use noughts_app::round::Round;
use noughts_app::screens::play::{Act, Mood, Play, WaysOn};
use noughts_app::screens::{LiveRemark, Remark};
use noughts_app::{art, say, words};
use noughts_game::address::Level;
use noughts_game::referee::{Concession, Offer, Player};
use noughts_game::rules::{Mark, Outcome};
use noughts_progress::Fate;
use yew::prelude::*;

use super::buttons::{button, label_of, on};
use super::pictures::trophy;
use crate::ui::controls::{artwork, text};
use crate::ui::dialog::{close_button, result_sheet};
use crate::ui::faces::avatar;
use crate::ui::icons;

pub(super) fn result(play: &Play, outcome: Outcome, send: &Callback<Act>) -> Html {
    let concession = play.round.referee.conceded().map(|_| words::result_detail(&play.round));
    let content = html! {
        <>
            <div class={if play.is_celebrating() { "headline won" } else { "headline" }}>
                { token(play, outcome) }
                <h2>{ text(words::remark(&play.result(outcome))) }</h2>
            </div>
            { score(&play.round, play.mood()) }
            if let Some(level) = play.new_star {
                <p class="new-star"><i aria-hidden="true">{ "★" }</i>{ text(new_star(play, level)) }</p>
            } else if let news @ Remark::Live(_) = play.remark() {
                // The sheet covers the status line, so it carries any offer. The board does not show a concession.
                <p class="news">
                    { offered_game(&news).unwrap_or_default() }
                    { text(words::paragraph(&[concession, Some(words::remark(&news))])) }
                </p>
            } else {
                <p>{ text(words::paragraph(&[Some(words::result_detail(&play.round)), what_next(play)])) }</p>
            }
            { actions(play, send) }
            { close_button(on(send, Act::Close)) }
        </>
    };
    result_sheet(play.round.referee.offer(), on(send, Act::Close), content)
}

fn offered_game(news: &Remark) -> Option<Html> {
    let Remark::Live(LiveRemark::Offered(_, terms)) = news else { return None };
    matches!(terms.offer, Offer::Game(..)).then(|| artwork(art::picture_of(terms.game)))
}

fn what_next(play: &Play) -> Option<String> {
    match play.round.referee.conceded() {
        Some((_, Concession::Left)) => None,
        _ if play.is_retry() => None,
        _ if play.has_lost() && play.remote.is_none() => Some(say!("result.see-review")),
        _ if play.has_missed_star() => Some(say!("star.missed")),
        _ => Some(words::who_starts_next(&play.round.who_plays(Mark::O))),
    }
}

/// The result as a picture: a cup for one's own win, the review's sign for one's own loss, and otherwise whose it was.
fn token(play: &Play, outcome: Outcome) -> Html {
    let marks = match outcome {
        _ if play.is_celebrating() => return trophy(),
        _ if play.has_lost() => return html! { <div class="token">{ icons::icon(icons::REVIEW) }</div> },
        Outcome::Won(mark) => vec![mark],
        Outcome::Draw => vec![Mark::X, Mark::O],
    };
    html! { <div class="token">{ for marks.into_iter().map(|mark| icons::mark("mark", mark)) }</div> }
}

/// One button is filled, and the rest are quiet.
fn actions(play: &Play, send: &Callback<Act>) -> Html {
    let WaysOn { main, rest } = play.ways_on();
    let has_challenge = matches!(main.last(), Some(Act::Challenge(_)));
    let big = |(index, act): (usize, Act)| {
        let class = match act {
            Act::Challenge(_) => "gold",
            Act::Review if play.has_lost() => "pointed",
            Act::Withdraw => "",
            _ if index == 0 && !has_challenge => "primary",
            _ => "",
        };
        let label = if act == Act::Share { say!("share.send") } else { label_of(&act, play) };
        button(class, label, act, send)
    };
    let small = |act: Act| button("", label_of(&act, play), act, send);
    html! {
        <>
            <div class="actions foremost">{ for main.into_iter().enumerate().map(big) }</div>
            <div class="others">{ for rest.into_iter().map(small) }</div>
        </>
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
