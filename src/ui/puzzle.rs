//! The puzzle screen.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::board::{Decor, board};
use super::dialog::{close_button, dialog, how_to_play, shared_text, thinker_failed};
use super::feedback::sound_for;
use super::widgets::{Press, back_to_menu, button, group, header, mark_icon, text};
use crate::calendar::{self, FIRST_PRACTICE};
use crate::platform::share::{Unshared, share};
use crate::platform::storage::{report_trouble, saves};
use crate::platform::thinker::{News, Thinker};
use crate::platform::{entropy, history, page, time};
use crate::protocol::{Answer, Forecast, Question};
use crate::record::address::Address;
use crate::record::setup::Setup;
use crate::rules::{Mark, Move, Options, Outcome, Position};
use crate::saves::puzzles::Progress;
use crate::session::puzzle::{Puzzle, Stage, boast};
use crate::session::{Effect, narration};
use crate::words::count_of;

/// The pause before the defence, and before the congratulations.
const BEAT: u32 = 600;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// The number of a practice puzzle, or none for today's.
    pub practice: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Overlay {
    Help,
    Solved,
    Link(Unshared),
}

#[derive(Clone)]
pub(super) enum Command {
    Press(Move),
    Defend(Move, Forecast),
    TryAgain,
    Show(Option<Overlay>),
    Share,
    Another,
    RetryThinking,
}

pub(super) enum Message {
    Do(Command),
    Heard(News),
}

pub(super) struct PuzzleScreen {
    number: u32,
    /// Absent until the worker has sent it.
    puzzle: Option<Puzzle>,
    thinker: Thinker,
    overlay: Option<Overlay>,
    refused: Option<(Move, u32)>,
    timer: Option<Timeout>,
}

impl Component for PuzzleScreen {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_message(Message::Do(Command::RetryThinking));
        let number = context
            .props()
            .practice
            .map_or_else(time::today, |number| FIRST_PRACTICE + number % FIRST_PRACTICE);
        let thinker = Thinker::new(context.link().callback(Message::Heard));
        Self { number, puzzle: None, thinker, overlay: None, refused: None, timer: None }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Do(command) => self.obey(context, command),
            Message::Heard(news) => match self.thinker.hear(news) {
                Some(Answer::Puzzle(record)) => {
                    self.puzzle = Some(Puzzle::new(record, calendar::theme(self.number).1))
                }
                Some(Answer::Value(chosen, forecast)) => {
                    self.later(context, Command::Defend(chosen, forecast))
                }
                _ => {}
            },
        }
        match &self.puzzle {
            None => self.thinker.want(Some(Question::Puzzle(self.number))),
            Some(puzzle) if puzzle.stage == Stage::Defending => {
                self.thinker.want(Some(Question::Defence(puzzle.record.clone())))
            }
            Some(_) if !self.thinker.is_busy() => self.thinker.reset(),
            Some(_) => {}
        }
        report_trouble();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let on = |command: Command| -> Press { link.callback(move |_| Message::Do(command.clone())) };
        let (game, moves) = calendar::theme(self.number);
        let (position, mut decor, status) = match &self.puzzle {
            Some(puzzle) => (
                *puzzle.record.position(),
                Decor::after(&puzzle.record, puzzle.record.len()),
                puzzle.status(),
            ),
            None => (Position::new(game, Options::default()), Decor::default(), "Setting up…".into()),
        };
        decor.refused = self.refused;
        let stage = self.puzzle.as_ref().map(|puzzle| puzzle.stage);
        let first = match stage {
            Some(Stage::Refuted(_)) => button("primary", "Try again", on(Command::TryAgain)),
            Some(Stage::Solved) if self.is_daily() => button("", "Share result", on(Command::Share)),
            _ => button("", "How to play", on(Command::Show(Some(Overlay::Help)))),
        };
        let task = vec![
            text("b", "", &format!("{} · win in {moves}", game.name())),
            text("small", "", &self.standing()),
        ];
        let on_press = link.callback(|chosen| Message::Do(Command::Press(chosen)));
        let parts = vec![
            header(
                if self.is_daily() { "Today's puzzle" } else { "Practice puzzle" },
                back_to_menu(),
                Html::default(),
            ),
            group(
                "div",
                "players",
                vec![group(
                    "div",
                    "player x current wide",
                    vec![mark_icon(Mark::X), group("span", "who", task)],
                )],
            ),
            board(&position, decor, stage == Some(Stage::Solving), Some(on_press)),
            group("div", "status", vec![text("p", "", &status)]),
            group("div", "controls", vec![first, button("", "Another puzzle", on(Command::Another))]),
            self.dialog(&on).unwrap_or_default(),
        ];
        group("main", "play puzzling", parts)
    }
}

impl PuzzleScreen {
    fn is_daily(&self) -> bool {
        self.number < FIRST_PRACTICE
    }

    fn standing(&self) -> String {
        let progress = saves().load::<Progress>();
        let solved = if progress.is_solved(self.number) { "Solved · " } else { "" };
        match self.is_daily() {
            true => format!("{solved}Streak: {}", count_of(progress.streak(self.number) as usize, "day")),
            false => "Just for practice".into(),
        }
    }

    fn obey(&mut self, context: &Context<Self>, command: Command) {
        match (command, &mut self.puzzle) {
            (Command::Press(chosen), Some(puzzle)) => match puzzle.press(chosen) {
                Ok(true) => self.report_move(context),
                Ok(false) => {}
                Err(why) => {
                    self.refused = Some((chosen, self.refused.map_or(0, |refused| refused.1 + 1)));
                    sound_for(Effect::Refused(why), Setup::default());
                    page::announce(&narration::refusal(why));
                }
            },
            (Command::Defend(chosen, forecast), Some(puzzle)) => {
                puzzle.defend(chosen, forecast);
                self.report_move(context);
            }
            (Command::TryAgain, Some(puzzle)) => {
                puzzle.retry();
                page::announce(&puzzle.status());
            }
            (Command::Show(overlay), _) => self.overlay = overlay,
            (Command::Share, _) => {
                let (progress, (game, moves)) = (saves().load::<Progress>(), calendar::theme(self.number));
                let message =
                    boast(game.name(), moves, progress.tries(self.number), progress.streak(self.number));
                let fall_back =
                    context.link().callback(|text| Message::Do(Command::Show(Some(Overlay::Link(text)))));
                share(Some(&message), &history::url_of(&Address::Puzzle(None).text()), fall_back);
            }
            (Command::Another, _) => {
                let next = self
                    .number
                    .checked_sub(FIRST_PRACTICE)
                    .map_or_else(|| entropy() % 1000, |number| number + 1);
                history::replace(&Address::Puzzle(Some(next)).text());
            }
            (Command::RetryThinking, _) => self.thinker.reset(),
            (_, None) => {}
        }
    }

    /// Plays, speaks and records the move just made.
    fn report_move(&mut self, context: &Context<Self>) {
        let Some(Puzzle { record, stage, .. }) = &self.puzzle else { return };
        let (last, day) = (record.len() - 1, self.number);
        let (before, action) = (record.positions()[last], record.actions()[last]);
        sound_for(Effect::Played(before, action), Setup::default());
        let status = self.puzzle.iter().map(Puzzle::status).collect::<String>();
        page::announce(&[narration::action_report(&before, action), status].join(" "));
        self.refused = None;
        match stage {
            Stage::Refuted(_) if self.is_daily() => {
                saves().update(|progress: &mut Progress| progress.fail(day))
            }
            Stage::Solved => {
                if self.is_daily() {
                    saves().update(|progress: &mut Progress| progress.solve(day));
                }
                sound_for(Effect::Ended(Outcome::Won(Mark::X)), Setup::default());
                self.later(context, Command::Show(Some(Overlay::Solved)));
            }
            _ => {}
        }
    }

    fn later(&mut self, context: &Context<Self>, command: Command) {
        let link = context.link().clone();
        self.timer = Some(time::after(BEAT, Box::new(move || link.send_message(Message::Do(command)))));
    }

    fn dialog(&self, on: &dyn Fn(Command) -> Press) -> Option<Html> {
        let close = on(Command::Show(None));
        if self.thinker.has_failed() {
            return Some(thinker_failed(on(Command::RetryThinking), back_to_menu()));
        }
        Some(match self.overlay.as_ref()? {
            Overlay::Help => how_to_play(calendar::theme(self.number).0, close),
            Overlay::Link(unshared) => shared_text(unshared, close),
            Overlay::Solved => {
                let mut buttons = vec![
                    button("", "Another puzzle", on(Command::Another)),
                    button("", "Menu", back_to_menu()),
                ];
                if self.is_daily() {
                    buttons.insert(0, button("primary wide", "Share result", on(Command::Share)));
                }
                let parts = vec![
                    group("div", "emblem", vec![mark_icon(Mark::X)]),
                    text("h2", "", "You found it!"),
                    text("p", "", &self.standing()),
                    group("div", "actions", buttons),
                    close_button(close.clone()),
                ];
                dialog("result", "Puzzle solved", close, parts)
            }
        })
    }
}
