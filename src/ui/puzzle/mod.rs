//! The puzzle screen: asks the worker for a puzzle and its defences, and records how the player does.

mod view;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::feedback::sound_for;
use crate::calendar::{self, FIRST_PRACTICE};
use crate::platform::share::{Unshared, share};
use crate::platform::storage::{report_trouble, saves};
use crate::platform::thinker::{News, Thinker};
use crate::platform::{entropy, history, page, time};
use crate::protocol::{Answer, Forecast, Question};
use crate::record::address::Address;
use crate::record::setup::Setup;
use crate::rules::{Mark, Move, Outcome};
use crate::saves::puzzles::Progress;
use crate::session::puzzle::{Puzzle, Stage, boast};
use crate::session::{Effect, narration};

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
        self.screen(&context.link().callback(Message::Do))
    }
}

impl PuzzleScreen {
    fn is_daily(&self) -> bool {
        self.number < FIRST_PRACTICE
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
}
