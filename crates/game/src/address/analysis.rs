//! What the analysis board holds, and its address.

use super::BadAddress;
use super::played::{options, write_options};
use crate::fields::{FieldWriter, Fields};
use crate::record::Record;
use crate::rules::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    pub game: Record,
    /// A line that leaves the game's, with the moves that they share.
    pub variation: Option<Record>,
    /// How many actions of the variation, or else of the game, are on the board.
    pub shown: usize,
}

impl Study {
    /// A round, after that many of its actions.
    pub fn new(game: Record, shown: usize) -> Self {
        Self { shown: shown.min(game.len()), game, variation: None }
    }

    pub fn at_end(game: Record) -> Self {
        Self::new(game, usize::MAX)
    }

    /// The line that the board is on.
    pub fn line(&self) -> &Record {
        self.variation.as_ref().unwrap_or(&self.game)
    }

    pub(super) fn read(game: Game, fields: Fields<'_>) -> Result<Self, BadAddress> {
        let blank = Record::new(game, options(fields)?.without_time());
        let replayed = |moves: &str| {
            let mut record = blank.clone();
            record.replay(moves).map(|()| record).map_err(BadAddress::Moves)
        };
        let game = replayed(fields.get("moves").unwrap_or(""))?;
        let variation = fields.get("line").map(replayed).transpose()?.filter(|line| !game.continues(line));
        let length = variation.as_ref().unwrap_or(&game).len();
        let shown = fields.number("at").map_or(length, |at| length.min(at as usize));
        Ok(Self { game, variation, shown })
    }

    pub(super) fn address(&self) -> String {
        let mut fields = FieldWriter::default();
        write_options(&mut fields, self.game.options().without_time());
        fields.optional("moves", (!self.game.is_empty()).then(|| self.game.moves_text()));
        fields.optional("line", self.variation.as_ref().map(Record::moves_text));
        fields.optional("at", (self.shown < self.line().len()).then_some(self.shown));
        format!("#/{}/analyse?{}", self.game.game().id(), fields.finish()).trim_end_matches('?').to_owned()
    }
}
