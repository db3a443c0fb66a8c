//! Questions and answers as text. The page and the worker ship together, so it may change freely.

use std::fmt;

use super::{Advice, Answer, Forecast, Judgement, Question, Verdict};
use crate::record::Record;
use crate::record::address::{Address, Match};
use crate::record::setup::{Level, Setup};
use crate::rules::{Cells, Move};

impl Forecast {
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
