//! The puzzles' home: today's, how many of the player's mistakes are due, and how each stream stands.

use noughts_game::calendar::PuzzleId;
use noughts_game::messages::{Answer, Question};
use noughts_game::puzzle::stream_games;
use noughts_game::rules::{Game, Position};

use super::stream::TRIES_TO_RATE;
use crate::saves::puzzles::SolvedDays;
use crate::saves::streams::History;
use crate::screens::friends::Friends;
use crate::screens::sifter::Sifter;
use crate::screens::{Command, DATE_CHECK, Input, Screen, Signal, Thinking, World};

/// Once this many mistakes are due, no more games are judged for the sake of counting them.
pub const MOST_COUNTED: usize = 20;

pub struct Home {
    pub today: u32,
    /// Today's puzzle, once the worker has sent it.
    pub picture: Option<Position>,
    pub days: SolvedDays,
    pub streams: Vec<Progress>,
    pub sifter: Sifter,
    pub friends: Friends,
    /// If the worker fails, the screen does without the picture and the count.
    pub thinking: Thinking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub game: Game,
    pub is_begun: bool,
    /// Absent until enough puzzles have been tried for it to mean something.
    pub rating: Option<i32>,
    pub solved: usize,
    pub gain_this_week: Option<i32>,
}

impl Home {
    pub fn new(world: &World<'_>) -> Self {
        Self {
            today: world.today,
            picture: None,
            days: SolvedDays::default(),
            streams: Vec::new(),
            sifter: Sifter::new(world),
            friends: Friends::default(),
            thinking: Thinking::default(),
        }
    }

    /// How many of the mistakes found so far are due.
    pub fn mistakes(&self) -> usize {
        self.sifter.found.iter().filter(|mistake| mistake.learnt.due_in(self.today) == Some(0)).count()
    }

    fn read_saves(&mut self, world: &World<'_>) {
        let progress = |game: Game| {
            let history = History::of(world.saves, game);
            let rating = (history.seen().len() >= TRIES_TO_RATE).then(|| history.rating().value());
            Progress {
                game,
                is_begun: !history.is_empty(),
                rating,
                solved: history.solved(),
                gain_this_week: history.gain_this_week(world.date),
            }
        };
        (self.days, self.streams) = (world.solved_days(), stream_games().map(progress).collect());
    }
}

impl Screen for Home {
    /// It has only links.
    type Act = ();

    fn update(&mut self, input: Input<()>, world: &World<'_>) -> Vec<Command> {
        let mut commands = vec![Command::WakeIn(DATE_CHECK)];
        match input {
            Input::Signal(Signal::Heard(answer)) => {
                self.sifter.hear(&answer, &mut self.thinking, world, &mut commands);
                if let Answer::Puzzle(setting) = answer {
                    self.picture = Some(*setting.position());
                }
            }
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(Signal::Leave) => return Vec::new(),
            _ => self.read_saves(world),
        }
        if std::mem::replace(&mut self.today, world.today) != world.today {
            self.picture = None;
            self.thinking.forget(&mut commands);
        }
        commands.extend(self.friends.refresh(world));
        while self.mistakes() < MOST_COUNTED && self.sifter.step(world) {}
        let for_picture = || self.picture.is_none().then_some(Question::Puzzle(PuzzleId::Daily(self.today)));
        let question = self.thinking.unfinished().or_else(for_picture).or_else(|| self.sifter.question());
        self.thinking.want(question, world, &mut commands);
        commands
    }
}
