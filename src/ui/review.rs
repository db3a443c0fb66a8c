//! The review screen: a game to step through, with a graph and a verdict on each move.

use yew::prelude::*;

use super::board::{Decor, board};
use super::dialog::thinker_failed;
use super::move_list;
use super::widgets::{back_to_menu, button, group, header, icon, text};
use crate::platform::thinker::{News, Thinker};
use crate::platform::{history, page};
use crate::protocol::{Answer, Forecast, Question, Verdict};
use crate::record::address::{Address, Match};
use crate::record::setup::{Level, Opponent, Setup};
use crate::session::review::Review;

/// The most moves that the list and the graph show at once.
const WINDOW: usize = 200;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub played: Match,
}

pub(super) enum Message {
    GoTo(usize),
    TryAgain,
    Heard(News),
    RetryThinking,
}

pub(super) struct ReviewScreen {
    review: Review,
    thinker: Thinker,
    /// The move that was last scrolled to and spoken.
    presented: Option<usize>,
}

impl Component for ReviewScreen {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_message(Message::RetryThinking);
        let review = Review::new(context.props().played.record.clone());
        Self { presented: None, review, thinker: Thinker::new(context.link().callback(Message::Heard)) }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::GoTo(shown) => self.review.go_to(shown),
            Message::TryAgain => {
                let record = self.review.retry_point();
                let level = context.props().played.setup.opponent.level().unwrap_or(Level::Perfect);
                let setup = Setup::new(Opponent::Computer(level), record.position().to_move(), false);
                history::push(&Address::Retry(Match { setup, record }).text());
            }
            Message::Heard(news) => {
                if let Some(Answer::Judgement(judgement)) = self.thinker.hear(news) {
                    self.review.receive(judgement);
                    // A very long game is redrawn only now and then.
                    return self.review.record.len() <= WINDOW || self.review.judged().is_multiple_of(WINDOW);
                }
            }
            Message::RetryThinking => {
                self.thinker.reset();
                self.thinker.want(Some(Question::Review(self.review.record.clone())));
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (review, link) = (&self.review, context.link());
        let go_to = |shown: usize| link.callback(move |_| Message::GoTo(shown));
        let (shown, length) = (review.shown, review.record.len());
        let step = |label: &'static str, key: &'static str, path: &'static str, to: usize| {
            html! {
                <button aria-label={label} aria-keyshortcuts={key} aria-disabled={(to == shown).then_some("true")}
                    onclick={go_to(to)}>{ icon("icon", path) }</button>
            }
        };
        let controls = vec![
            step("First move", "Home", "M64 32 46 50l18 18M34 32v36", 0),
            step("Previous move", "ArrowLeft", "M57 32 39 50l18 18", shown.saturating_sub(1)),
            step("Next move", "ArrowRight", "M43 32 61 50 43 68", (shown + 1).min(length)),
            step("Last move", "End", "M36 32 54 50 36 68M66 32v36", length),
            button("primary wide", "Try again from here", link.callback(|_| Message::TryAgain)),
        ];
        let item = |index: usize| {
            let (verdict, note) = match review.judgements[index].as_ref().map(|judgement| &judgement.verdict)
            {
                Some(Verdict::Best) => (Some("best"), ", best"),
                Some(Verdict::Good) => (Some("good"), ", good"),
                Some(Verdict::Mistake(..)) => (Some("mistake"), ", mistake"),
                None => (None, ""),
            };
            let entry = html! {
                <button data-ply={(index + 1).to_string()} data-verdict={verdict} tabindex="-1"
                    aria-current={(index + 1 == shown).then_some("step")} onclick={go_to(index + 1)}>
                    { move_list::entry(&review.record, index) }{ text("span", "unseen", note) }
                </button>
            };
            group("li", "", vec![entry])
        };
        let game_address = context.props().played.address("");
        let failure = || thinker_failed(link.callback(|_| Message::RetryThinking), back_to_menu());
        let parts = vec![
            header("Review", Callback::from(move |_| history::up(&game_address)), Html::default()),
            graph(review),
            board(&review.record.positions()[shown], decor(review), false, None),
            group("div", "status", vec![text("p", "", &review.commentary())]),
            move_list::list(move_list::window(&review.record, shown, WINDOW).map(item).collect()),
            group("div", "controls", controls),
            self.thinker.has_failed().then(failure).unwrap_or_default(),
        ];
        group("main", "play review", parts)
    }

    fn rendered(&mut self, _context: &Context<Self>, _first: bool) {
        let shown = self.review.shown;
        let before = self.presented.replace(shown);
        if before != Some(shown) {
            page::reveal_current(".moves");
            before.inspect(|_| page::announce(&self.review.commentary()));
        }
    }
}

/// After a mistake, the better move is starred and the punishment is foreshadowed.
fn decor(review: &Review) -> Decor {
    let mut decor = Decor::after(&review.record, review.shown);
    if let Some(Verdict::Mistake(better, reply)) = review.verdict() {
        let positions = review.record.positions();
        decor.highlighted = better.cells;
        decor.suggested = positions[review.shown - 1].target(better.chosen).ok();
        decor.foreseen = reply.and_then(|reply| positions[review.shown].target(reply).ok());
    }
    decor
}

/// Who was winning: a bar for each position, up for X and down for O.
fn graph(review: &Review) -> Html {
    let window = move_list::window(&review.record, review.shown, WINDOW);
    let bar = |length: usize| {
        let standing = review.standing(length);
        let size = match standing {
            Some(Forecast::Lead(lead)) => (1 + lead.unsigned_abs()).min(5),
            Some(Forecast::Win(Some(moves)) | Forecast::Loss(Some(moves))) => 5 - moves.min(6) / 2,
            _ => 2,
        };
        let side = standing.map_or("unknown", |standing| ["o", "level", "x"][(standing.sign() + 1) as usize]);
        let class = [side, if length == review.shown { " current" } else { "" }].concat();
        html! { <i {class} style={format!("--size:{size}")} /> }
    };
    let (judged, length) = (review.judged(), review.record.len());
    let caption = if judged < length {
        format!("Judging moves: {judged} of {length}")
    } else {
        "Who was winning".into()
    };
    let bars = html! {
        <div class="bars" role="img" aria-label="A graph of who was winning; the moves tell the same story">
            { (window.start..window.end + 1).map(bar).collect::<Html>() }
        </div>
    };
    group("div", "graph", vec![text("small", "", &caption), bars])
}
