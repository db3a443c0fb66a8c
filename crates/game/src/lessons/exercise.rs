//! A lesson's positions, each with the answer to every move that the pupil can make.

use std::fmt::{self, Display};

use super::LessonId;
use crate::fields::join;
use crate::messages::Grade;
use crate::record::Record;
use crate::rules::{Cell, Cells, Move, Options};

/// One position of a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// What is asked, such as `win-now`, and the number that goes with it, as in `win-in:2`.
    pub goal: String,
    /// Whether the squares to look at are marked from the start.
    pub is_guided: bool,
    pub start: Record,
    /// Each position that the pupil can be asked about, beginning with the start.
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// Both sides' moves since the start.
    pub moves: Vec<Move>,
    /// The squares that a hint marks.
    pub look: Cells,
    /// One for each legal move.
    pub replies: Vec<Reply>,
}

/// What comes of one of the pupil's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub grade: Grade,
    /// That move, and those that are then played on the board.
    pub line: Vec<Move>,
}

impl Exercise {
    /// A lesson's positions, from the text of them all. `None` if it has none, or they cannot be read.
    pub fn read_all(text: &str, lesson: LessonId) -> Option<Vec<Self>> {
        let mut lines = text.lines().map(str::trim);
        lines.find(|line| line.strip_prefix("lesson ") == Some(lesson.name))?;
        let mut exercises: Vec<Self> = Vec::new();
        for line in lines.take_while(|line| !line.starts_with("lesson ")) {
            let mut words = line.split(' ');
            match words.next()? {
                "" => {}
                "turn" => exercises.last_mut()?.turns.push(Turn::read(words)?),
                kind @ ("position" | "guided") => {
                    let (goal, mut start) =
                        (words.next()?.into(), Record::new(lesson.game, Options::default()));
                    start.replay(words.next().unwrap_or("")).ok()?;
                    exercises.push(Self { goal, is_guided: kind == "guided", start, turns: Vec::new() });
                }
                _ => return None,
            }
        }
        (!exercises.is_empty()).then_some(exercises)
    }

    /// The goal's name, and its number or nothing.
    pub fn goal_parts(&self) -> (&str, &str) {
        self.goal.split_once(':').unwrap_or((&self.goal, ""))
    }

    /// What is asked after these moves. With nothing more to ask, the position is solved.
    pub fn turn_after(&self, moves: &[Move]) -> Option<&Turn> {
        self.turns.iter().find(|turn| turn.moves == moves)
    }
}

impl Turn {
    /// Each label applies to the lists of numbers that follow it.
    fn read<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut turn, mut label) = (Self::default(), "");
        for word in words {
            let Some(numbers) = word.split('-').map(|number| number.parse().ok().map(Move)).collect() else {
                label = word;
                continue;
            };
            match label {
                "after" => turn.moves = numbers,
                "look" => turn.look = numbers.iter().map(|&Move(number)| Cell(number)).collect(),
                _ => {
                    let grade = GRADES.into_iter().find(|grade| grade.id() == label)?;
                    turn.replies.push(Reply { grade, line: numbers });
                }
            }
        }
        Some(turn)
    }

    pub fn reply_to(&self, chosen: Move) -> Option<&Reply> {
        self.replies.iter().find(|reply| reply.line.first() == Some(&chosen))
    }

    /// The moves that do the job.
    pub fn answers(&self) -> impl Iterator<Item = Move> {
        self.replies.iter().filter(|reply| reply.grade == Grade::Best).map(|reply| reply.line[0])
    }
}

const GRADES: [Grade; 3] = [Grade::Best, Grade::Better, Grade::Wrong];

/// As [`Exercise::read_all`] reads it.
impl Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_guided { "guided" } else { "position" };
        writeln!(f, "{}", format!("{kind} {} {}", self.goal, self.start.moves_text()).trim_end())?;
        self.turns.iter().try_for_each(|turn| writeln!(f, "  {turn}"))
    }
}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let look: Vec<u8> = self.look.iter().map(|Cell(number)| number).collect();
        let written = |moves: &[Move]| join(&moves.iter().map(|chosen| chosen.0).collect::<Vec<_>>());
        let mut labelled = vec![("after", written(&self.moves)), ("look", join(&look))];
        for grade in GRADES {
            let replies = self.replies.iter().filter(|reply| reply.grade == grade);
            labelled
                .push((grade.id(), replies.map(|reply| written(&reply.line)).collect::<Vec<_>>().join(" ")));
        }
        f.write_str("turn")?;
        labelled.retain(|(_, lists)| !lists.is_empty());
        labelled.iter().try_for_each(|(label, lists)| write!(f, " {label} {lists}"))
    }
}
