//! What a statement is given, and what it gives, in either database.

use anyhow::{Context, bail};
use noughts_game::live::Code;
use noughts_game::referee::Millis;

#[derive(Clone, Debug)]
pub enum Value {
    Number(i64),
    Bytes(Vec<u8>),
    Text(String),
    /// A list, which a statement reads with `IN (SELECT unnest($1))`.
    Numbers(Vec<i64>),
    /// The same for texts of only letters and digits.
    Words(Vec<String>),
}

impl Value {
    pub fn codes(codes: &[Code]) -> Self {
        Self::Words(codes.iter().map(Code::to_string).collect())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<Millis> for Value {
    fn from(time: Millis) -> Self {
        Self::Number(time.cast_signed())
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

/// One row of a query's result.
pub struct Columns(pub(super) Vec<Value>);

impl Columns {
    pub fn number(&self, column: usize) -> anyhow::Result<i64> {
        match self.0.get(column) {
            Some(&Value::Number(number)) => Ok(number),
            _ => bail!("column {column} is not a number"),
        }
    }

    pub fn bytes(&self, column: usize) -> anyhow::Result<&[u8]> {
        match self.0.get(column) {
            Some(Value::Bytes(bytes)) => Ok(bytes),
            _ => bail!("column {column} is not bytes"),
        }
    }

    pub fn text(&self, column: usize) -> anyhow::Result<&str> {
        match self.0.get(column) {
            Some(Value::Text(text)) => Ok(text),
            _ => bail!("column {column} is not text"),
        }
    }

    pub fn code(&self, column: usize) -> anyhow::Result<Code> {
        Code::parse(self.text(column)?).context("a stored room has a bad code")
    }
}
