//! The review screen: a game to step through, with a graph and a verdict on each move.

use noughts_app::screens::Narration;
use noughts_app::screens::review::{Act, Review};
use noughts_app::{say, words};
use noughts_game::address::Match;
use noughts_game::messages::{Assessment, Forecast, Verdict};
use yew::prelude::*;

use super::board::{Decor, board, dimensions};
use super::controls::{Button, back_to_menu, class_list, header, text};
use super::deferred::deferred_code;
use super::dialog::thinker_failed;
use super::host::{Host, use_screen};
use super::icons::{self, Icon, icon};
use super::move_list;
use super::play::narration;
use crate::platform::page;

/// The most moves that the list and the graph show at once.
const WINDOW: usize = 200;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub played: Match,
}

#[function_component]
pub(super) fn ReviewScreen(props: &Props) -> Html {
    deferred_code();
    let host = use_screen(|_| Review::new(props.played.clone()));
    let review = host.screen();
    let (record, shown) = (review.record(), review.shown);
    use_effect_with(shown, |_| page::reveal_current(".moves"));
    let step = |label: String, key: &'static str, picture: Icon, to: usize| {
        html! {
            <button aria-label={label} aria-keyshortcuts={key} aria-disabled={(to == shown).then_some("true")}
                data-repeats="" onclick={host.act.reform(move |_| Act::GoTo(to))}>{ icon(picture) }</button>
        }
    };
    html! {
        <main class="play review" style={dimensions(record.position().shape())}>
            { header(say!("review.name"), host.on(Act::Back), Html::default()) }
            { graph(&review) }
            { board(record, shown, decor(&review), false, None) }
            { narration(Narration::Review(review.commentary())) }
            { move_list::list(move_list::window(record, shown, WINDOW).map(|index| item(&review, index, &host)).collect()) }
            <div class="controls">
                { step(say!("review.first"), "Home", icons::FIRST, 0) }
                { step(say!("review.previous"), "ArrowLeft", icons::BACK, shown.saturating_sub(1)) }
                <Button class="primary" label={say!("review.retry")} on_press={host.on(Act::TryAgain)} />
                { step(say!("review.next"), "ArrowRight", icons::FORWARD, (shown + 1).min(record.len())) }
                { step(say!("review.last"), "End", icons::LAST, record.len()) }
            </div>
            if review.thinking.has_failed() { { thinker_failed(host.on(Act::RetryThinking), back_to_menu()) } }
        </main>
    }
}

fn item(review: &Review, index: usize, host: &Host<Review>) -> Html {
    let ply = index + 1;
    let (verdict, sign, note) = match review.verdict(ply) {
        Some(Verdict::Best) => (Some("best"), "✓", say!("review.verdict-best")),
        Some(Verdict::Good) => (Some("good"), "", say!("review.verdict-good")),
        Some(Verdict::Mistake(_)) => (Some("mistake"), "?", say!("review.verdict-mistake")),
        None => (None, "", String::new()),
    };
    html! {
        <li key={index}>
            <button data-ply={ply.to_string()} data-verdict={verdict} tabindex="-1"
                aria-current={(ply == review.shown).then_some("step")} onclick={host.act.reform(move |_| Act::GoTo(ply))}>
                { text(words::entry(review.record(), index)) }
                <i aria-hidden="true" data-sign={sign} />
                <span class="unseen">{ text(note) }</span>
            </button>
        </li>
    }
}

/// After a mistake, the better move is starred and the punishment is foreshadowed.
fn decor(review: &Review) -> Decor {
    let Some(Verdict::Mistake(mistake)) = review.verdict(review.shown) else { return Decor::default() };
    let positions = review.record().positions();
    Decor {
        highlighted: mistake.cells,
        suggested: positions[review.shown - 1].target(mistake.better).ok(),
        foreseen: mistake.reply.and_then(|reply| positions[review.shown].target(reply).ok()),
        ..Decor::default()
    }
}

/// Who was winning: a bar for each position, up for X and down for O.
fn graph(review: &Review) -> Html {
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
            ("current", length == review.shown),
        ]);
        html! { <i {class} style={format!("--size:{size}")} /> }
    };
    let (judged, length) = (review.judged(), review.record().len());
    let caption = if judged < length {
        say!("review.judging", judged = judged, length = length)
    } else {
        say!("review.graph")
    };
    html! {
        <div class="graph">
            <small>{ text(caption) }</small>
            <div class="bars" dir="ltr" role="img" aria-label={say!("review.graph-label")}>{ for (window.start..window.end + 1).map(bar) }</div>
        </div>
    }
}
