//! The review screen: a board, one message and one main button, and after them a graph and a verdict on each move.

use noughts_app::screens::moments::mover_at;
use noughts_app::screens::quiz;
use noughts_app::screens::review::{Act, Review};
use noughts_app::{say, words};
use noughts_game::address::{Address, Match, Study};
use noughts_game::messages::{Assessment, Forecast, Verdict};
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::board::{Decor, board, dimensions};
use super::controls::{Button, class_list, header, text};
use super::dialog::thinker_failed;
use super::host::{Host, use_screen};
use super::icons::{self, icon};
use super::move_list;
use super::quiz::{lesson_link, message, quiz_board, quiz_status};
use super::steps::steps;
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
    let host = use_screen(|world| match &room {
        Some(room) => Review::new(played, room.own, world),
        None => Review::new(played, None, world).opening_at(props.at),
    });
    let review = host.screen();
    let (record, shown) = (review.record(), review.shown);
    use_effect_with((review.current(), review.is_stepping), |&(_, is_stepping)| {
        page::reveal_current(".moves");
        if !is_stepping {
            page::reveal_current(".key-moments");
        }
    });
    let back = room.as_ref().map_or_else(|| host.on(Act::Back), |room| room.on_back.clone());
    let conceded =
        props.played.conceded.map(|(loser, how)| words::live::concession_by(loser, how, review.own));
    let (news, main_button) = room.map_or((conceded, None), |room| (room.news, room.main_button));
    // A link would take a player out of the room.
    let may_leave = main_button.is_none();
    let links = lesson_link(record.game(), review.fault(review.current()).filter(|_| may_leave));
    let (label, on_press) = main_button.unwrap_or_else(|| (say!("review.retry"), host.on(Act::TryAgain)));
    let play_on = |class| html! { <Button {class} icon={icons::PLAY} {label} {on_press} /> };
    let lead = match (&review.quiz, review.next_moment()) {
        (Some(quiz), _) if quiz.is_open() => {
            Some((icons::EYE, say!("hint.show"), Act::Quiz(quiz::Act::Reveal)))
        }
        (_, next) => next.map(|ply| (icons::REDO, say!("review.next-moment"), Act::Moment(ply))),
    };
    let (first, second) = match lead {
        Some((icon, label, act)) => {
            (html! { <Button class="primary" {icon} {label} on_press={host.on(act)} /> }, play_on(""))
        }
        None => (play_on("primary"), Html::default()),
    };
    let (stage, said) = match &review.quiz {
        Some(quiz) => (
            quiz_board(quiz, host.act.reform(|chosen| Act::Quiz(quiz::Act::Press(chosen)))),
            quiz_status(quiz, links),
        ),
        None => {
            let commentary = review.commentary();
            let decor = Decor { at: Some(shown), ..commentary.marks().into() };
            (board(record, review.drawn(), decor, false, None), message(&commentary, links))
        }
    };
    let class = class_list(&[("play review", true), ("stepping", review.is_stepping)]);
    html! {
        <main {class} style={dimensions(record.position().shape())}>
            { header(say!("review.name"), back.clone(), if may_leave { analysis_link(&review) } else { Html::default() }) }
            { moments(&review, &host) }
            { stage }
            { said }
            <div class="controls">{ first }{ steps(shown, record.len(), host.act.reform(Act::GoTo), second) }</div>
            <div class="whole-game">
                { graph(&review, news, &host) }
                { move_list::list(move_list::window(record, shown, WINDOW).map(|index| item(&review, index, &host)).collect()) }
            </div>
            if review.thinking.has_failed() { { thinker_failed(host.on(Act::RetryThinking), back) } }
        </main>
    }
}

fn analysis_link(review: &Review) -> Html {
    let (address, name) =
        (Address::Analyse(Study::new(review.record().clone(), review.shown)), say!("analysis.open"));
    html! { <a class="button round" href={address.text()} aria-label={name.clone()} title={name}>{ icon(icons::MAGNIFIER) }</a> }
}

fn item(review: &Review, index: usize, host: &Host<Review>) -> Html {
    let ply = index + 1;
    let (judgement, fault) = (review.judgement(ply), review.fault(ply));
    let (flag, praise) =
        (fault.and_then(|fault| fault.flag), judgement.and_then(|judgement| judgement.praise));
    let (verdict, mut sign, mut note) = match judgement.and_then(|judgement| judgement.verdict) {
        Some(Verdict::Best) => (Some("best"), "✓", say!("review.verdict-best")),
        Some(Verdict::Good) => (Some("good"), "", say!("review.verdict-good")),
        Some(Verdict::Mistake) => (Some("mistake"), "?", say!("review.verdict-mistake")),
        None if fault.is_some_and(|fault| fault.is_notable()) => {
            (None, "?!", say!("review.verdict-doubtful"))
        }
        None => (None, "", String::new()),
    };
    if flag.is_some() {
        (sign, note) = ("??", say!("review.verdict-flagged"));
    } else if praise.is_some() {
        (sign, note) = ("★", say!("review.verdict-praised"));
    }
    html! {
        <li key={index}>
            <button data-ply={ply.to_string()} data-verdict={verdict} data-flag={flag.map(|flag| flag.id())}
                data-praise={praise.map(|praise| praise.id())} tabindex="-1"
                aria-current={(ply == review.current()).then_some("step")} onclick={host.act.reform(move |_| Act::GoTo(ply))}>
                { text(words::entry(review.record(), index)) }
                <i aria-hidden="true" data-sign={sign} />
                <span class="unseen">{ text(note) }</span>
            </button>
        </li>
    }
}

/// The key moments, and the way to all the other moves.
fn moments(review: &Review, host: &Host<Review>) -> Html {
    let current = review.current();
    let chip = |name: Html, is_current: bool, act: Act| {
        html! { <button aria-current={is_current.then_some("true")} onclick={host.act.reform(move |_| act)}>{ name }</button> }
    };
    let moment = |ply: usize| {
        let name = match review.fault(ply) {
            _ if review.moments.turning_point == Some(ply) => text(say!("moment.turning-point")),
            Some(fault) => html! {
                <>
                    <span class="in-full">{ text(words::moment_name(ply, fault, review.own == Some(mover_at(ply).other()))) }</span>
                    <span class="in-short" aria-hidden="true">{ text(say!("moment.move", number = ply)) }</span>
                </>
            },
            None if review.own.is_some() => text(say!("moment.your-best")),
            None => text(say!("moment.best")),
        };
        chip(name, ply == current && !review.is_stepping, Act::Moment(ply))
    };
    html! {
        <div class="moments" role="group" aria-label={say!("moment.list")}>
            if review.is_complete {
                <div class="key-moments">{ for review.moments.in_order().into_iter().map(moment) }</div>
                { chip(text(say!("moment.all")), review.is_stepping, Act::GoTo(current)) }
            }
        </div>
    }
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
            ("moment", review.moments.faults.contains(&length)),
            ("current", length == review.shown),
        ]);
        html! { <i {class} style={format!("--size:{size}")} onclick={host.act.reform(move |_| Act::GoTo(length))} /> }
    };
    let (judged, length) = (review.judged(), review.record().len());
    let caption = if let Some(news) = news {
        news
    } else if judged < length {
        say!("review.judging", judged = judged, length = length)
    } else {
        words::summary(review.moments.summary, review.record().game())
    };
    html! {
        <div class="graph">
            <small>{ text(caption) }</small>
            <div class="bars" dir="ltr" role="img" aria-label={say!("review.graph-label")}>{ for (window.start..window.end + 1).map(bar) }</div>
        </div>
    }
}
