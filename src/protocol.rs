//! What the page asks the worker and what the worker answers, as text. Both ship together, so it may change freely.

use std::fmt;

use crate::record::Record;
use crate::record::address::{Address, Match};
use crate::record::setup::{Level, Setup};
use crate::rules::{Cells, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// The computer's move.
    Move(Level, Record),
    Hint(Record),
    /// Where each legal move leads.
    Values(Record),
    Review(Record),
    /// The best defence to a move in a puzzle, and where it leads.
    Defence(Record),
    /// The puzzle with this number.
    Puzzle(u32),
}

/// Where best play leads, for one player. A count is of the winner's own moves, and is absent if not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forecast {
    Win(Option<u32>),
    Draw,
    Loss(Option<u32>),
    /// The final lead, in a game that keeps score.
    Lead(i32),
}

/// A move and a sentence about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub chosen: Move,
    /// The cells that the sentence speaks of.
    pub cells: Cells,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Proved as good as any other move.
    Best,
    /// Keeps the result.
    Good,
    /// Worsens the result. The advice names a better move; then comes the reply that takes advantage.
    Mistake(Advice, Option<Move>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Judgement {
    /// The action's number, from 1.
    pub ply: usize,
    /// For X, before and after the action.
    pub standing: [Forecast; 2],
    pub verdict: Verdict,
}

/// A question gets any number of answers, and then `Done`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Move(Move),
    Hint(Advice),
    /// For the player who makes the move. A later value for the same move says more.
    Value(Move, Forecast),
    Judgement(Judgement),
    Puzzle(Record),
    Done,
}

impl Forecast {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> i32 {
        match self {
            Self::Win(_) => 1,
            Self::Draw => 0,
            Self::Loss(_) => -1,
            Self::Lead(lead) => lead.signum(),
        }
    }

    /// The same, for the other player.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win(moves) => Self::Loss(moves),
            Self::Draw => Self::Draw,
            Self::Loss(moves) => Self::Win(moves),
            Self::Lead(lead) => Self::Lead(-lead),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (kind, number) = text.split_at_checked(1)?;
        let number: Option<u32> = number.parse().ok();
        Some(match kind {
            "w" => Self::Win(number),
            "l" => Self::Loss(number),
            "+" => Self::Lead(number? as i32),
            "-" => Self::Lead(-(number? as i32)),
            _ => Self::Draw,
        })
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(Some(moves)) => write!(f, "w{moves}"),
            Self::Win(None) => f.write_str("w"),
            Self::Draw => f.write_str("d"),
            Self::Loss(Some(moves)) => write!(f, "l{moves}"),
            Self::Loss(None) => f.write_str("l"),
            Self::Lead(lead) => write!(f, "{lead:+}"),
        }
    }
}

fn write_record(record: &Record) -> String {
    Match { setup: Setup::default(), record: record.clone() }.address("")
}

fn read_record(text: &str) -> Option<Record> {
    match Address::parse(text) {
        Ok(Address::Play(played)) => Some(played.record),
        _ => None,
    }
}

impl Question {
    pub fn encode(&self) -> String {
        let (task, record) = match self {
            Self::Move(level, record) => (level.id(), record),
            Self::Hint(record) => ("hint", record),
            Self::Values(record) => ("values", record),
            Self::Review(record) => ("review", record),
            Self::Defence(record) => ("defence", record),
            Self::Puzzle(number) => return format!("puzzle {number}"),
        };
        format!("{task} {}", write_record(record))
    }

    pub fn decode(text: &str) -> Option<Self> {
        let (task, subject) = text.split_once(' ')?;
        if task == "puzzle" {
            return subject.parse().ok().map(Self::Puzzle);
        }
        let record = read_record(subject)?;
        Some(match task {
            "hint" => Self::Hint(record),
            "values" => Self::Values(record),
            "review" => Self::Review(record),
            "defence" => Self::Defence(record),
            level => Self::Move(Level::ALL.into_iter().find(|known| known.id() == level)?, record),
        })
    }
}

impl Answer {
    pub fn encode(&self) -> String {
        let advice = |advice: &Advice| format!("{}|{}|{}", advice.chosen.0, advice.cells.0, advice.text);
        match self {
            Self::Move(chosen) => format!("move|{}", chosen.0),
            Self::Hint(hint) => format!("hint|{}", advice(hint)),
            Self::Value(chosen, forecast) => format!("value|{}|{forecast}", chosen.0),
            Self::Judgement(Judgement { ply, standing: [before, after], verdict }) => {
                let verdict = match verdict {
                    Verdict::Best => "best".into(),
                    Verdict::Good => "good".into(),
                    Verdict::Mistake(better, reply) => {
                        format!("mistake|{}|{}", advice(better), reply.map_or(0, |reply| reply.0))
                    }
                };
                format!("judgement|{ply}|{before}|{after}|{verdict}")
            }
            Self::Puzzle(record) => format!("puzzle|{}", write_record(record)),
            Self::Done => "done".into(),
        }
    }

    pub fn decode(text: &str) -> Option<Self> {
        let chosen =
            |text: &str| text.parse::<u32>().ok().filter(|&number| number > 0).map(|n| Move(n as u8));
        let advice = |named: &str, cells: &str, text: &str| {
            Some(Advice { chosen: chosen(named)?, cells: Cells(cells.parse().ok()?), text: text.into() })
        };
        Some(match *text.split('|').collect::<Vec<_>>() {
            ["move", named] => Self::Move(chosen(named)?),
            ["hint", named, cells, text] => Self::Hint(advice(named, cells, text)?),
            ["value", named, forecast] => Self::Value(chosen(named)?, Forecast::parse(forecast)?),
            ["judgement", ply, before, after, ref verdict @ ..] => Self::Judgement(Judgement {
                ply: ply.parse::<u32>().ok()? as usize,
                standing: [Forecast::parse(before)?, Forecast::parse(after)?],
                verdict: match *verdict {
                    ["mistake", named, cells, text, reply] => {
                        Verdict::Mistake(advice(named, cells, text)?, chosen(reply))
                    }
                    ["best"] => Verdict::Best,
                    _ => Verdict::Good,
                },
            }),
            ["puzzle", record] => Self::Puzzle(read_record(record)?),
            ["done"] => Self::Done,
            _ => return None,
        })
    }
}
