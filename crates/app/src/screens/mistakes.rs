//! Your mistakes: the player's own key moments from My games, each of which comes back until it is solved.

use noughts_game::address::Address;
use noughts_progress::RoundKey;

use super::review::{self, Review};
use super::{Command, Input, Navigation, Remark, Screen, Signal, World};
use crate::saves::Change;
use crate::saves::mistakes::GameMistakes;
use crate::saves::rounds;

pub struct Mistakes {
    /// The games still to look through, the newest last.
    waiting: Vec<RoundKey>,
    /// The game in hand. Absent once there are no more.
    pub current: Option<(Review, GameMistakes)>,
    /// Its moments still to be set, the next last. Absent until it has been judged.
    to_come: Option<Vec<usize>>,
    /// Whether any was passed over, and so will come back.
    pub has_unsolved: bool,
    is_solved: bool,
}

#[derive(Clone, Copy)]
pub enum Act {
    Review(review::Act),
    Next,
    OpenGame,
}

impl Mistakes {
    pub fn new(world: &World<'_>) -> Self {
        let ended = rounds::ended(world.saves, world.saves.player()).into_iter().rev();
        let past = ended.filter(|saved| saved.fate.is_some()).map(|saved| saved.key).collect();
        let mut mistakes =
            Self { waiting: past, current: None, to_come: None, has_unsolved: false, is_solved: true };
        mistakes.next_game(world);
        mistakes
    }

    /// The review, once it has a mistake on show.
    pub fn on_show(&self) -> Option<&Review> {
        self.current.as_ref().filter(|_| self.to_come.is_some()).map(|current| &current.0)
    }

    fn next_game(&mut self, world: &World<'_>) {
        let open = |key| {
            let saved = rounds::ending(world.saves, key).filter(|saved| !saved.moves().is_empty())?;
            let mistakes = GameMistakes::of(saved).filter(|mistakes| !mistakes.is_cleared(world.saves))?;
            saved.replayed().map(|round| (Review::of_side(round.played(), round.own_mark()), mistakes))
        };
        self.current = std::iter::from_fn(|| self.waiting.pop()).find_map(open);
        self.to_come = None;
    }

    /// Sets the next unsolved moment of the game in hand, or else takes up the next game.
    fn advance(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let Some((review, mistakes)) = &mut self.current else { return };
        let is_open = |&ply: &usize| !mistakes.is_solved(world.saves, ply);
        let open: Vec<usize> = review.own_mistakes().into_iter().rev().filter(is_open).collect();
        if open.is_empty() {
            commands.push(Command::Save(Change::Fact(mistakes.clear(world.saves))));
        }
        self.has_unsolved |= !self.is_solved;
        let next = self.to_come.get_or_insert(open).pop();
        self.is_solved = next.is_none();
        match next {
            Some(ply) => commands.extend(review.update(Input::Act(review::Act::Moment(ply)), world)),
            None => {
                review.thinking.forget(commands);
                self.next_game(world);
            }
        }
    }
}

impl Screen for Mistakes {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let Some((review, mistakes)) = &mut self.current else { return Vec::new() };
        let is_next = matches!(input, Input::Act(Act::Next)) && self.to_come.is_some();
        let mut commands = match input {
            Input::Act(Act::Review(act)) => review.update(Input::Act(act), world),
            Input::Act(Act::Next) => Vec::new(),
            Input::Act(Act::OpenGame) => {
                vec![Command::Go(Navigation::Push(
                    Address::Moment(review.played.clone(), review.current()).text(),
                ))]
            }
            Input::Signal(signal) => review.update(Input::Signal(signal), world),
        };
        if let Some(quiz) = review.quiz.as_ref().filter(|quiz| quiz.is_solved() && !self.is_solved) {
            commands.push(Command::Save(Change::Fact(mistakes.solve(world.saves, quiz.ply()))));
            self.is_solved = true;
        }
        if self.to_come.is_none() {
            // The review's own choice of where to open is not shown, so it is not spoken either.
            commands.retain(|command| !matches!(command, Command::Announce(Remark::Review(_))));
        }
        if is_next || (self.to_come.is_none() && review.is_complete) {
            self.advance(world, &mut commands);
            if let (Some((review, _)), None) = (&mut self.current, &self.to_come) {
                commands.extend(review.update(Input::Signal(Signal::Wake), world));
            }
        }
        commands
    }
}
