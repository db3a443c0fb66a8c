//! The review screen: a game to step through, with a graph and a verdict on each move.

use noughts_app::screens::moments::mover_at;
use noughts_app::screens::review::{Act, Review};
use noughts_app::{say, words};
use noughts_game::address::Match;
use noughts_game::messages::{Assessment, Forecast, Verdict};
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::board::dimensions;
use super::controls::{Button, class_list, header, text};
use super::dialog::thinker_failed;
use super::host::{Host, use_screen};
use super::icons::{self, Icon, icon};
use super::move_list;
use super::quiz::{review_board, review_status};
use crate::platform::page;

/// The most moves that the list and the graph show at once.
const WINDOW: usize = 200;

/// What a live room adds to the review of its round.
#[derive(Clone, PartialEq)]
pub(super) struct InRoom {
    pub own: Option<Mark>,
    /// What the opponent has offered, or how the game ended if its moves do not show that.
    pub news: Option<String>,
    /// For a player, in place of trying again, which would leave the room.
    pub main_button: Option<(String, Callback<()>)>,
    pub on_back: Callback<()>,
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub played: Match,
    /// The number of the action to open at.
    #[prop_or_default]
    pub at: Option<usize>,
    #[prop_or_default]
    pub room: Option<InRoom>,
}

#[function_component]
pub(super) fn ReviewScreen(props: &Props) -> Html {
    let (played, room) = (props.played.clone(), props.room.clone());
    let host = use_screen(|world| {
        Review::new(played, room.as_ref().and_then(|room| room.own), world).opening_at(props.at)
    });
    let review = host.screen();
    let (record, shown) = (review.record(), review.shown);
    use_effect_with(shown, |_| page::reveal_current(".moves"));
    let back = room.as_ref().map_or_else(|| host.on(Act::Back), |room| room.on_back.clone());
    let conceded =
        props.played.conceded.map(|(loser, how)| words::live::concession_by(loser, how, review.own));
    let (news, main_button) = room.map_or((conceded, None), |room| (room.news, room.main_button));
    let (label, on_press) = main_button.unwrap_or_else(|| (say!("review.retry"), host.on(Act::TryAgain)));
    let step = |label: String, key: &'static str, picture: Icon, to: usize| {
        html! {
            <button aria-label={label} aria-keyshortcuts={key} aria-disabled={(to == shown).then_some("true")}
                data-repeats="" onclick={host.act.reform(move |_| Act::GoTo(to))}>{ icon(picture) }</button>
        }
    };
    html! {
        <main class="play review" style={dimensions(record.position().shape())}>
            { header(say!("review.name"), back.clone(), Html::default()) }
            { graph(&review, news, &host) }
            { review_board(&review, &host.act) }
            { review_status(&review, &host.act) }
            { move_list::list(move_list::window(record, shown, WINDOW).map(|index| item(&review, index, &host)).collect()) }
            <div class="controls">
                { step(say!("review.first"), "Home", icons::FIRST, 0) }
                { step(say!("review.previous"), "ArrowLeft", icons::BACK, shown.saturating_sub(1)) }
                <Button class="primary" {label} {on_press} />
                { step(say!("review.next"), "ArrowRight", icons::FORWARD, (shown + 1).min(record.len())) }
                { step(say!("review.last"), "End", icons::LAST, record.len()) }
            </div>
            if review.thinking.has_failed() { { thinker_failed(host.on(Act::RetryThinking), back) } }
        </main>
    }
}

fn item(review: &Review, index: usize, host: &Host<Review>) -> Html {
    let ply = index + 1;
    let flag = review.fault(ply).and_then(|fault| fault.flag);
    let (verdict, mut sign, mut note) = match review.verdict(ply) {
        Some(Verdict::Best) => (Some("best"), "✓", say!("review.verdict-best")),
        Some(Verdict::Good) => (Some("good"), "", say!("review.verdict-good")),
        Some(Verdict::Mistake) => (Some("mistake"), "?", say!("review.verdict-mistake")),
        None if review.fault(ply).is_some() => (None, "?!", say!("review.verdict-doubtful")),
        None => (None, "", String::new()),
    };
    if flag.is_some() {
        (sign, note) = ("??", say!("review.verdict-flagged"));
    }
    html! {
        <li key={index}>
            <button data-ply={ply.to_string()} data-verdict={verdict} data-flag={flag.map(|flag| flag.id())} tabindex="-1"
                aria-current={(ply == review.shown).then_some("step")} onclick={host.act.reform(move |_| Act::GoTo(ply))}>
                { text(words::entry(review.record(), index)) }
                <i aria-hidden="true" data-sign={sign} />
                <span class="unseen">{ text(note) }</span>
            </button>
        </li>
    }
}

/// The key moments, each of which asks for a better move.
fn moments(review: &Review, host: &Host<Review>) -> Html {
    let current = review.current();
    let button = |&ply: &usize| {
        let name = words::moment_name(ply, review.fault(ply)?, review.own == Some(mover_at(ply).other()));
        Some(html! {
            <button aria-current={(ply == current).then_some("true")} onclick={host.act.reform(move |_| Act::Moment(ply))}>{ text(name) }</button>
        })
    };
    html! { <div class="moments" role="group" aria-label={say!("moment.list")}>{ for review.moments.iter().filter_map(button) }</div> }
}

/// Who was winning: a bar for each position, up for X and down for O. Pressing one goes there.
fn graph(review: &Review, news: Option<String>, host: &Host<Review>) -> Html {
    let window = move_list::window(review.record(), review.shown, WINDOW);
    let bar = |length: usize| {
        let standing = review.standing(length);
        let size = match standing {
            Some(Assessment::Proved(Forecast::Lead(lead))) => (1 + lead.unsigned_abs()).min(5),
            Some(Assessment::Proved(Forecast::Win(Some(moves)) | Forecast::Loss(Some(moves)))) => {
                5 - moves.min(6) / 2
            }
            Some(Assessment::Estimated(lean)) => lean.unsigned_abs().div_ceil(25),
            _ => 2,
        };
        let class = class_list(&[
            (
                standing.map_or("unknown", |standing| ["o", "level", "x"][(standing.sign() + 1) as usize]),
                true,
            ),
            ("estimated", matches!(standing, Some(Assessment::Estimated(_)))),
            ("moment", review.moments.contains(&length)),
            ("current", length == review.shown),
        ]);
        html! { <i {class} style={format!("--size:{size}")} onclick={host.act.reform(move |_| Act::GoTo(length))} /> }
    };
    let (judged, length) = (review.judged(), review.record().len());
    let caption = if let Some(news) = news {
        news
    } else if judged < length {
        say!("review.judging", judged = judged, length = length)
    } else if let Some(mark) = review.lost_from_the_start() {
        say!("review.lost-from-start", mark = mark, other = mark.other())
    } else {
        say!("review.graph")
    };
    html! {
        <div class="graph">
            <small>{ text(caption) }</small>
            <div class="bars" dir="ltr" role="img" aria-label={say!("review.graph-label")}>{ for (window.start..window.end + 1).map(bar) }</div>
            { moments(review, host) }
        </div>
    }
}
