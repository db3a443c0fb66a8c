//! A random sample of all that the coach says in hints and reviews, for a reader to grade against the board.
//!
//! Each draw picks a game, then a round of it between two levels, then one of six kinds of message. Nothing is left out
//! for what it says.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_app::screens::Remark;
use noughts_app::screens::commentary::{Commentary, Marks};
use noughts_app::screens::hints::Hint;
use noughts_app::screens::quiz::{self, Quiz};
use noughts_app::screens::review::Review;
use noughts_app::words;
use noughts_engine::Engine;
use noughts_game::address::{Level, Match};
use noughts_game::lessons::LessonId;
use noughts_game::messages::{Answer, Question};
use noughts_game::record::Record;
use noughts_game::rules::{Cell, Mark, Options, Position, Task};

use super::{ask, reviewed, round};

const KEY: &str =
    "Cells are numbered from 1 in reading order. In Ultimate so are the boards, and the squares of each.
[ ] is a marked square, * the coach's move, and ! a square to keep off, such as the move being criticised.
? is the opponent's reply, which is drawn faintly.
< is the last move on the board, which the page outlines.
In Advanced, marks are numbered from the oldest. A side that has three loses its oldest as it places another.";

struct Sample {
    /// The round, as far as the board shows it.
    record: Record,
    marks: Marks,
    said: Remark,
}

pub fn print(count: usize, seed: u64) -> io::Result<()> {
    let (mut out, mut rng, games) = (io::stdout(), Rng::with_seed(seed), LessonId::games());
    let mut engine = Engine::new(seed);
    writeln!(out, "{KEY}")?;
    for number in 1..=count {
        let blank = Record::new(games[rng.usize(..games.len())], Options::default());
        let sample = std::iter::repeat_with(|| draw(&mut engine, &blank, &mut rng)).flatten().next();
        let Sample { record, marks, said } = sample.expect("the draws go on");
        writeln!(
            out,
            "\n{number}. {}\n{}{}",
            heading(record.position()),
            picture(&record, marks),
            words::remark(&said)
        )?;
    }
    Ok(())
}

/// None if the round has no message of the kind that was drawn.
fn draw(engine: &mut Engine, blank: &Record, rng: &mut Rng) -> Option<Sample> {
    let levels = [[Level::Easy, Level::Medium][rng.usize(..2)], [Level::Medium, Level::Hard][rng.usize(..2)]];
    let played = round(engine, blank, Mark::BOTH[rng.usize(..2)], levels);
    let kind = rng.usize(..6);
    if kind < 2 {
        return hint(engine, &played, kind == 0, rng);
    }
    let mut review = reviewed(engine, played);
    if kind == 2 {
        review.shown = rng.usize(1..=review.record().len());
        return Some(told(review.record().truncated(review.drawn()), review.commentary()));
    }
    let mut quiz = at_a_fault(&review, rng)?;
    if kind == 3 {
        quiz.act(quiz::Act::Reveal, &mut Vec::new());
    } else if kind == 4 {
        let answer = rng.choice(Vec::from_iter(quiz.before.position().legal_moves()))?;
        quiz.act(quiz::Act::Press(answer), &mut Vec::new());
        quiz.hear(&ask(engine, &quiz.question()?).pop()?, 0, &mut Vec::new());
    }
    // The board that stays with the words, once any punishment has been taken back.
    quiz.take_back();
    let (record, marks) = quiz.scene();
    Some(Sample { marks, ..told(record, quiz.commentary()) })
}

fn hint(engine: &mut Engine, played: &Match, is_nudge: bool, rng: &mut Rng) -> Option<Sample> {
    let record = played.record.truncated(rng.usize(..played.record.len()));
    let position = *record.position();
    let Answer::Hint(advice) = ask(engine, &Question::Hint(record.clone())).pop()? else { return None };
    let marks = if is_nudge { Marks::default() } else { Marks::of_advice(&advice, &position) };
    let hint = Hint { position, advice, is_nudge, against: None, warns_of_estimates: false };
    Some(Sample { record, marks, said: Remark::Hint(hint) })
}

fn at_a_fault(review: &Review, rng: &mut Rng) -> Option<Quiz> {
    let ply = rng.choice(review.own_mistakes())?;
    Some(Quiz::at_fault(review.record(), ply, review.fault(ply)?, true))
}

fn told(record: Record, commentary: Commentary) -> Sample {
    Sample { record, marks: commentary.marks(), said: Remark::Review(commentary) }
}

/// What the screen shows around the board.
fn heading(position: &Position) -> String {
    let (game, mover) = (position.game().about().name, position.to_move());
    let points = position.points(Mark::X).zip(position.points(Mark::O));
    let score = points.map(|(x, o)| format!(", X has {x} and O has {o}")).unwrap_or_default();
    match position.view().task {
        _ if position.outcome().is_some() => format!("{game}, over{score}"),
        Task::PlayInBoard(board) => format!("{game}, {mover} to move in board {board}"),
        _ => format!("{game}, {mover} to move{score}"),
    }
}

fn picture(record: &Record, marks: Marks) -> String {
    let (before, position) = (&record.positions()[record.len().saturating_sub(1)], record.position());
    let last = (position.taken() - before.taken()).iter().next();
    let (view, shape) = (position.view(), position.shape());
    let square = |cell: Cell| {
        let order =
            view.squares.iter().find(|square| square.cell == cell).and_then(|square| square.leaving_order);
        let mark = position.mark_at(cell).map_or(".".into(), |mark| mark.to_string());
        let age = order.map(|order| order.to_string()).unwrap_or_default();
        let signs = [(marks.suggested, '*'), (marks.barred, '!'), (marks.foreseen, '?'), (last, '<')];
        let sign: String = signs.iter().filter(|sign| sign.0 == Some(cell)).map(|sign| sign.1).collect();
        let [open, close] = if marks.highlighted.has(cell) { ['[', ']'] } else { [' '; 2] };
        format!("{:6}", format!("{open}{mark}{age}{close}{sign}"))
    };
    let mut picture = String::new();
    for row in 0..shape.rows {
        if shape.has_groups && row > 0 && row % 3 == 0 {
            picture += "------------------+------------------+------------------\n";
        }
        for column in 0..shape.columns {
            picture += if shape.has_groups && column > 0 && column % 3 == 0 { "|" } else { "" };
            let cell = shape.cells().iter().find(|&cell| shape.place(cell) == (row, column));
            picture += &cell.map_or(" ".repeat(6), square);
        }
        picture += "\n";
    }
    picture
}
