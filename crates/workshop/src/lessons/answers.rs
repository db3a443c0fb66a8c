//! Grades every move in a lesson's position, and finds what to play on the board after each.

use fastrand::Rng;
use noughts_engine::oracle::{self, Oracle};
use noughts_engine::tactics::{blockers, cells_of_lines_made, gain, wins};
use noughts_engine::{Engine, TABLE_MEGABYTES, perfect};
use noughts_game::address::Level;
use noughts_game::lessons::{Reply, Turn};
use noughts_game::messages::Grade;
use noughts_game::rules::{Cells, Game, Group, Mark, Move, Options, Position};

use super::brute_force::{longest_defence, winning_line, wins_within};
use super::goal::{Goal, Merit};

/// A win in more moves than this is too long to be shown as a punishment.
pub const LONGEST_PUNISHMENT: u32 = 3;
/// With at most this many squares left, best play is shown to the end.
const MOST_SQUARES_PLAYED_OUT: usize = 18;

pub struct Teacher {
    /// Absent in a game that has no solver.
    oracle: Option<Oracle>,
}

impl Teacher {
    pub fn new(game: Game) -> Self {
        Self { oracle: Oracle::new(&Position::new(game, Options::default()), TABLE_MEGABYTES, true) }
    }

    /// 1, 0 or -1 as the mover wins, draws or loses with best play, where there is a solver to say.
    pub fn result(&mut self, position: &Position) -> Option<i32> {
        self.oracle.as_mut()?.solve(position, oracle::Goal::Outcome).sign()
    }

    /// `Best` does the job. `Better` still wins, but not in the moves that were asked for.
    pub fn grade(&mut self, goal: Goal, position: &Position, chosen: Move) -> Grade {
        let child = position.after(chosen).expect("only legal moves are graded");
        let does_job = match goal {
            Goal::WinIn(moves) => wins_within(position.to_move(), &child, moves - 1),
            Goal::Win => self.result(&child) == Some(-1),
            Goal::Hold(_) => self.result(&child).is_some_and(|result| result <= 0),
            Goal::Most(merit) => {
                let own = merit.of(position, chosen, &child);
                position.children().all(|(other, child)| merit.of(position, other, &child) <= own)
            }
        };
        match goal {
            _ if does_job => Grade::Best,
            Goal::WinIn(_) if self.result(&child) == Some(-1) => Grade::Better,
            _ => Grade::Wrong,
        }
    }

    /// The turn in this position, which `moves` led to, and every turn that can follow it.
    pub fn turns(&mut self, goal: Goal, position: &Position, moves: &[Move]) -> Vec<Turn> {
        let grades: Vec<(Move, Grade)> =
            position.legal_moves().map(|chosen| (chosen, self.grade(goal, position, chosen))).collect();
        let answer = grades.iter().find(|graded| graded.1 == Grade::Best).expect("some move does the job").0;
        let (mut replies, mut later) = (Vec::new(), Vec::new());
        for (&(chosen, grade), (_, child)) in grades.iter().zip(position.children()) {
            let following = match grade {
                _ if child.outcome().is_some() => Vec::new(),
                Grade::Best => self.continuation(goal, &child),
                Grade::Better => Vec::new(),
                Grade::Wrong => self.punishment(goal, &child, answer),
            };
            let line = [vec![chosen], following].concat();
            let next = after(position, &line);
            if let Some(rest) = goal.rest().filter(|_| grade == Grade::Best && next.outcome().is_none()) {
                later.extend(self.turns(rest, &next, &[moves, &line].concat()));
            }
            replies.push(Reply { grade, line });
        }
        let look = look(goal, position, answer, &replies);
        [vec![Turn { moves: moves.to_vec(), look, replies }], later].concat()
    }

    /// What follows a good move: the stiffest reply, or else the win that it has kept.
    fn continuation(&mut self, goal: Goal, position: &Position) -> Vec<Move> {
        match goal {
            Goal::WinIn(moves) => Vec::from_iter(longest_defence(position, moves - 1).map(|reply| reply.0)),
            Goal::Hold(2..) => vec![self.trickiest(position)],
            Goal::Win if position.vacant().len() <= MOST_SQUARES_PLAYED_OUT => self.best_play(position),
            _ => Vec::new(),
        }
    }

    /// What follows a wrong move. `answer` would have done the job.
    fn punishment(&mut self, goal: Goal, position: &Position, answer: Move) -> Vec<Move> {
        // Where points decide, the game's end says little about one move.
        let is_for_points = position.points(position.to_move()).is_some();
        let short_win = winning_line(position, if is_for_points { 0 } else { LONGEST_PUNISHMENT });
        short_win.unwrap_or_else(|| match goal {
            Goal::Win | Goal::Hold(_) if position.vacant().len() <= MOST_SQUARES_PLAYED_OUT => {
                self.best_play(position)
            }
            Goal::Win | Goal::Hold(_) => vec![self.best_move(position, oracle::Goal::Outcome, answer)],
            Goal::WinIn(_) if self.oracle.is_some() => {
                vec![self.best_move(position, oracle::Goal::Outcome, answer)]
            }
            Goal::WinIn(moves) => Vec::from_iter(longest_defence(position, moves).map(|reply| reply.0)),
            Goal::Most(merit) => vec![greediest(merit, position, answer)],
        })
    }

    /// Of equal moves, `preferred`.
    fn best_move(&mut self, position: &Position, proof: oracle::Goal, preferred: Move) -> Move {
        let oracle = self.oracle.as_mut().expect("only a solved game has this goal");
        let (value, order) = (oracle.solve(position, proof), |chosen| usize::from(chosen != preferred));
        perfect::preferred_move_worth(oracle, position, value, &order, &mut Rng::with_seed(0))
    }

    fn best_play(&mut self, position: &Position) -> Vec<Move> {
        let (mut line, mut position) = (Vec::new(), *position);
        while position.outcome().is_none() && line.len() < MOST_SQUARES_PLAYED_OUT {
            let block = blockers(&position).first().copied().unwrap_or(Move(0));
            let chosen = self.best_move(&position, oracle::Goal::Score, block);
            line.push(chosen);
            position = after(&position, &[chosen]);
        }
        line
    }

    /// A sound move that leaves the most ways to go wrong, and no plain block if it can help it.
    fn trickiest(&mut self, position: &Position) -> Move {
        let rated = position.children().max_by_key(|(_, child)| {
            let slips = child.children().filter(|(_, next)| self.result(next) == Some(1)).count();
            (self.result(child).map(|result| -result), slips > 0 && blockers(child).is_empty(), slips)
        });
        rated.expect("the game goes on").0
    }
}

pub fn after(position: &Position, line: &[Move]) -> Position {
    line.iter().fold(*position, |position, &chosen| position.after(chosen).expect("a line is legal"))
}

/// The reply that takes the most points or boards, or the square that the pupil should have taken.
fn greediest(merit: Merit, position: &Position, answer: Move) -> Move {
    let boards = |position: &Position| position.view().groups.iter().filter_map(Group::winner).count();
    let sensible = Engine::new(0).choose(Level::Hard, position);
    let rated = position.children().max_by_key(|&(chosen, ref child)| {
        let is_spoiler = chosen == answer && !matches!(merit, Merit::Deny | Merit::KeepBoards);
        (boards(child), is_spoiler, gain(position, child), chosen == sensible)
    });
    rated.expect("the game goes on").0
}

/// The marks to look at: those that the win or the punishments use, or else those in line with the answer.
fn look(goal: Goal, position: &Position, answer: Move, replies: &[Reply]) -> Cells {
    let (mover, shape) = (position.to_move(), position.shape());
    let lines_graded =
        |grade| replies.iter().filter(move |reply| reply.grade == grade).map(|reply| &reply.line);
    let maker = if goal.is_defensive() == position.lines_win() { mover.other() } else { mover };
    let used_in = |line: &Vec<Move>| marks_used(position, line, maker);
    let used: Cells = match goal {
        Goal::Most(Merit::Send(board)) => shape.group(board),
        Goal::Most(Merit::NoFreeMove) => {
            lines_graded(Grade::Wrong).map(|line| shape.group(line[0].0 % 10)).collect()
        }
        _ if goal.is_defensive() => lines_graded(Grade::Wrong).map(used_in).collect(),
        Goal::WinIn(moves) => winning_line(position, moves).iter().map(used_in).collect(),
        _ => lines_graded(Grade::Best).take(1).map(used_in).collect(),
    };
    if used.is_empty() { in_line_with(position, answer, position.marks(maker)) } else { used }
}

/// Those of `maker`'s marks that are in a line which these moves make, or threaten at the last.
fn marks_used(position: &Position, moves: &[Move], maker: Mark) -> Cells {
    let (marks, end) = (position.marks(maker), after(position, moves));
    let made = position.shape().lines_within(end.marks(maker)).filter(|&line| !marks.covers(line));
    // A win by two threats makes only one of its lines.
    let cornered = after(position, &moves[..moves.len().saturating_sub(2)]).passed();
    let threatened = wins(&cornered).into_iter().map(|threat| cells_of_lines_made(&cornered, threat));
    made.chain(threatened).collect::<Cells>() & marks
}

/// Those of `marks` on the fullest lines that they could still make through a move.
fn in_line_with(position: &Position, chosen: Move, marks: Cells) -> Cells {
    let cell = position.target(chosen).expect("the answer is legal");
    let through = position.shape().lines_within(marks | position.vacant()).filter(|line| line.has(cell));
    let begun: Vec<Cells> = through.map(|line| line & marks).collect();
    let most = begun.iter().map(|marks| marks.len()).max();
    begun.into_iter().filter(|marks| Some(marks.len()) == most).collect()
}
