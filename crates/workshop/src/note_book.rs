//! Fills the books of notes. Stop it at any time: it carries on from its last checkpoint.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_engine::notes::{self, Note};
use noughts_engine::oracle::Oracle;
use noughts_engine::self_play::variants;
use noughts_engine::{TABLE_MEGABYTES, levels, perfect, solvers};
use noughts_game::address::Level;
use noughts_game::rules::{Mark, Move, Position};

use crate::files;

/// A decision that takes more nodes than this is slow: about a fifth of a second in a browser.
const SLOW: u64 = 900_000;
/// Later decisions are rarely slow and almost never met twice.
const LAST_SLOW_TURN: u32 = 14;
/// Positions this early are slow to solve, and the coach may be asked about any.
const FEWEST_PLIES: usize = 2;
/// Neighbouring positions share most of their search through a table this large.
const REPERTOIRE_MEGABYTES: usize = 1024;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(20);

/// A book being written. Its first line counts the games that have been searched for slow decisions.
struct Draft {
    path: String,
    start: Position,
    games: usize,
    lines: BTreeSet<String>,
    oracle: Oracle,
    saved_at: Instant,
}

impl Draft {
    fn open(name: &str, table_megabytes: usize) -> io::Result<Self> {
        let mut starts = variants().into_iter().map(|(_, blank)| *blank.position());
        let start = starts.find(|start| notes::shipped(start).is_some_and(|(file, _)| file == name));
        let start = start
            .ok_or_else(|| io::Error::other(format!("assets/books has no book of notes called “{name}”")))?;
        let path = format!("assets/books/{name}");
        let text = files::read_text(&path)?;
        let games =
            text.lines().next().and_then(|line| line.strip_prefix("games=")?.parse().ok()).unwrap_or(0);
        // The file is the only source of notes, whatever copy of it this program was built with.
        let solver = solvers::for_game_of(&start, true).expect("a game with a book has a solver");
        let oracle = Oracle::with_solver(&start, solver, table_megabytes);
        let mut draft = Self { path, start, games, lines: BTreeSet::new(), oracle, saved_at: Instant::now() };
        text.lines().filter_map(Note::parse).for_each(|note| draft.add(&note));
        Ok(draft)
    }

    fn add(&mut self, note: &Note) {
        self.oracle.learn(note);
        self.lines.insert(note.line());
    }

    fn checkpoint(&mut self) -> io::Result<()> {
        if self.saved_at.elapsed() > CHECKPOINT_EVERY { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> io::Result<()> {
        let text = self.lines.iter().fold(format!("games={}\n", self.games), |text, line| text + line + "\n");
        self.saved_at = Instant::now();
        eprintln!("{} notes, {} games", self.lines.len(), self.games);
        files::write_atomically(&self.path, text.as_bytes())
    }

    /// Perfect's decision after `moves`, as a note.
    fn decide(&mut self, position: &Position, moves: &[Move], rng: &mut Rng) -> Note {
        let goal = perfect::goal(&self.oracle, position);
        let (chosen, value) = perfect::best_move(&mut self.oracle, position, goal, rng);
        Note { moves: [moves, &[chosen]].concat(), value }
    }

    fn has_note(&self, position: &Position) -> bool {
        position.children().any(|(_, child)| self.oracle.is_book_move(position, &child))
    }
}

/// Empties a book, so that it is made from nothing.
pub fn clear(name: &str) -> io::Result<()> {
    let mut draft = Draft::open(name, 1)?;
    (draft.games, draft.lines) = (0, BTreeSet::new());
    draft.save()
}

/// Plays Perfect against every level until the book has seen `games` games, and notes each decision that was slow.
pub fn add_slow_decisions(name: &str, games: usize) -> io::Result<()> {
    let mut draft = Draft::open(name, TABLE_MEGABYTES)?;
    while draft.games < games {
        let (side, rival) = (Mark::BOTH[draft.games % 2], Level::ALL[draft.games % Level::ALL.len()]);
        let (mut rng, mut position, mut moves) =
            (Rng::with_seed(draft.games as u64), draft.start, Vec::new());
        // A player's worker starts with an empty table.
        draft.oracle.forget();
        while position.outcome().is_none() && position.turns() <= LAST_SLOW_TURN {
            if position.to_move() == side || rival == Level::Perfect {
                let nodes = draft.oracle.nodes();
                let note = draft.decide(&position, &moves, &mut rng);
                if draft.oracle.nodes() - nodes > SLOW {
                    draft.add(&note);
                }
                moves = note.moves;
            } else {
                moves.push(levels::choose(rival, &position, &mut rng));
            }
            position = position.after(moves[moves.len() - 1]).expect("the computer plays legal moves");
        }
        draft.games += 1;
        draft.checkpoint()?;
    }
    draft.save()
}

/// Notes every position of up to `plies`, or of up to [`FEWEST_PLIES`] if that is more.
pub fn add_repertoire(name: &str, plies: usize) -> io::Result<()> {
    let (mut draft, mut rng) = (Draft::open(name, REPERTOIRE_MEGABYTES)?, Rng::with_seed(0));
    let (mut seen, mut unvisited) = (HashSet::new(), vec![(draft.start, Vec::new())]);
    while let Some((position, moves)) = unvisited.pop() {
        if moves.len() > plies.max(FEWEST_PLIES)
            || position.outcome().is_some()
            || !seen.insert(draft.oracle.solver().key(&position))
        {
            continue;
        }
        if !draft.has_note(&position) {
            let note = draft.decide(&position, &moves, &mut rng);
            draft.add(&note);
            draft.checkpoint()?;
        }
        unvisited
            .extend(position.children().map(|(chosen, child)| (child, [&moves[..], &[chosen]].concat())));
    }
    draft.save()
}
