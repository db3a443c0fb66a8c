//! A record in a message: its game, options and actions. Reading one replays it, so it is always legal.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Record;
use crate::rules::{Action, Game, OptionKind, Options};

type Choices = [usize; OptionKind::ALL.len()];

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let choices: Choices = OptionKind::ALL.map(|kind| self.options().choice(kind));
        (self.game().id(), choices, self.actions()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (id, choices, actions) = <(&str, Choices, Vec<Action>)>::deserialize(deserializer)?;
        replayed(id, choices, &actions).ok_or_else(|| D::Error::custom("not a legal game"))
    }
}

fn replayed(id: &str, choices: Choices, actions: &[Action]) -> Option<Record> {
    let mut options = Options::default();
    for (kind, choice) in OptionKind::ALL.into_iter().zip(choices) {
        kind.values().get(choice)?;
        options = options.with(kind, choice);
    }
    let mut record = Record::new(Game::from_id(id)?, options);
    record.extend(actions).ok()?;
    Some(record)
}
