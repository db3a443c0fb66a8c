//! A game's stream: one puzzle after another, each chosen by the player's rating.

use noughts_game::messages::{Answer, Question};
use noughts_game::puzzle::{Attempt, Standing, StreamPuzzle, Wish, blank};
use noughts_game::rules::Game;

use super::save;
use super::solving::{self, Event, Solving};
use crate::saves::streams::{self, History, InHand};
use crate::screens::{Command, Input, Screen, Signal, World};

/// A rating swings by hundreds at first, so it is shown only once this many puzzles have been tried.
pub const TRIES_TO_RATE: usize = 5;

pub struct Stream {
    pub game: Game,
    pub solving: Solving,
    pub puzzle: Option<StreamPuzzle>,
    /// Whether this try was a solve or a miss, once that is settled. Nothing that follows changes it.
    pub result: Option<bool>,
    /// Whether the puzzle had been tried before, and so is not rated.
    pub is_repeat: bool,
    /// How many different puzzles have been tried.
    pub tried: usize,
    pub rating: i32,
    /// The rating when the puzzle was set.
    pub rating_before: i32,
    /// Once there is no new puzzle left: how many misses there are to try again.
    pub misses_left: Option<usize>,
    /// Whether the player has taken up that offer.
    is_repeating: bool,
    pub is_showing_help: bool,
    /// What is being asked of the worker. It stays as it is until the answer comes.
    wish: Option<Wish>,
}

#[derive(Clone, Copy)]
pub enum Act {
    Solve(solving::Act),
    Next,
    RepeatMisses,
    ShowHelp(bool),
}

impl Stream {
    pub fn new(game: Game, world: &World<'_>) -> Self {
        let in_hand = streams::in_hand(world.saves, game).map(|in_hand| in_hand.key.to_owned());
        let mut stream = Self::waiting(game, false);
        stream.wish_for(in_hand.into_iter().collect(), world);
        stream
    }

    fn waiting(game: Game, is_repeating: bool) -> Self {
        Self {
            game,
            solving: Solving::default(),
            puzzle: None,
            result: None,
            is_repeat: false,
            tried: 0,
            rating: 0,
            rating_before: 0,
            misses_left: None,
            is_repeating,
            is_showing_help: false,
            wish: None,
        }
    }

    fn wish_for(&mut self, named: Vec<String>, world: &World<'_>) {
        let history = History::of(world.saves, self.game);
        let difficulty = history.rating().wanted();
        self.wish = Some(Wish { blank: blank(self.game), named, difficulty, seen: history.seen() });
    }

    fn go_on(&mut self, is_repeating: bool, world: &World<'_>, commands: &mut Vec<Command>) {
        self.solving.clear(commands);
        *self = Self::waiting(self.game, is_repeating);
        commands.push(save(streams::keep_in_hand(world.saves, self.game, None)));
        let misses = || History::of(world.saves, self.game).misses(world.saves);
        self.wish_for(if is_repeating { misses() } else { Vec::new() }, world);
    }

    fn set(&mut self, puzzle: Option<StreamPuzzle>, world: &World<'_>, commands: &mut Vec<Command>) {
        let history = History::of(world.saves, self.game);
        self.wish = None;
        let Some(puzzle) = puzzle else {
            // If the stock had none of the misses that were asked for, it has changed since, and they are gone.
            self.misses_left = Some(if self.is_repeating { 0 } else { history.misses(world.saves).len() });
            return;
        };
        let in_hand = streams::in_hand(world.saves, self.game).filter(|in_hand| in_hand.key == puzzle.key);
        let (moves, is_missed) = in_hand.map_or(("", false), |in_hand| (in_hand.moves, in_hand.is_missed));
        self.solving.attempt = Some(Attempt::new(puzzle.setting.clone(), puzzle.aim, moves));
        (self.result, self.is_repeat) = (is_missed.then_some(false), history.has(&puzzle.key));
        (self.rating_before, self.puzzle) = (history.rating().value(), Some(puzzle));
        commands.push(Command::Announce(self.solving.remark()));
    }

    /// A wrong move or any help is a miss.
    fn record(&mut self, event: Option<Event>, world: &World<'_>, commands: &mut Vec<Command>) {
        let (Some(event), Some(puzzle)) = (event, &self.puzzle) else { return };
        let result = match event {
            Event::Moved(Standing::Solved) => Some(true),
            Event::Moved(Standing::Refuted(_)) | Event::Helped(_) => Some(false),
            Event::Moved(_) => None,
        };
        if let (None, Some(is_solved)) = (self.result, result) {
            self.result = result;
            let history = History::of(world.saves, self.game);
            commands.push(save(history.note_try(world.saves, puzzle, is_solved, world.date)));
        }
        let moves = self.solving.sound_moves();
        let in_hand = InHand { key: &puzzle.key, moves: &moves, is_missed: self.result == Some(false) };
        let is_done_with = self.result == Some(true) || result == Some(true);
        commands.push(save(streams::keep_in_hand(
            world.saves,
            self.game,
            (!is_done_with).then_some(in_hand),
        )));
    }
}

impl Screen for Stream {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        match input {
            Input::Act(Act::Solve(act)) => {
                let event = self.solving.act(act, world, &mut commands);
                self.record(event, world, &mut commands);
            }
            // A puzzle that could be skipped for nothing would make every rating too high.
            Input::Act(Act::Next) if self.result.is_some() => {
                self.go_on(self.is_repeating, world, &mut commands)
            }
            Input::Act(Act::RepeatMisses) => self.go_on(true, world, &mut commands),
            Input::Act(Act::ShowHelp(is_showing)) => self.is_showing_help = is_showing,
            Input::Signal(Signal::Heard(answer)) => {
                self.solving.hear(&answer, world, &mut commands);
                if let Answer::Stream(puzzle) = answer {
                    self.set(puzzle, world, &mut commands);
                }
            }
            Input::Signal(Signal::ThinkerFailed) => self.solving.thinking.fail(),
            Input::Act(Act::Next) | Input::Signal(_) => {}
        }
        let event = self.solving.keep_time(world, &mut commands);
        self.record(event, world, &mut commands);
        let history = History::of(world.saves, self.game);
        (self.tried, self.rating) = (history.seen().len(), history.rating().value());
        self.solving.think(self.wish.clone().map(Question::Stream), world, &mut commands);
        commands
    }
}
