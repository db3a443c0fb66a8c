//! Threats that can be seen on the board, in any game. All is found by asking the rules.

use noughts_game::rules::{Cells, Move, Outcome, Position};

/// The most threats in a run of forcing moves.
pub const LONGEST_RUN: usize = 7;

/// The moves that win at once.
pub fn wins(position: &Position) -> Vec<Move> {
    let won = Some(Outcome::Won(position.to_move()));
    position.children().filter(|(_, child)| child.outcome() == won).map(|(chosen, _)| chosen).collect()
}

/// The moves with which the opponent would win at once, if it were their turn.
pub fn threats(position: &Position) -> Vec<Move> {
    wins(&position.passed())
}

/// The moves that neither lose nor let the opponent win at once.
pub fn safe_moves(position: &Position) -> Vec<Move> {
    let lost = Some(Outcome::Won(position.to_move().other()));
    let is_safe = |child: &Position| child.outcome() != lost && wins(child).is_empty();
    position.children().filter(|(_, child)| is_safe(child)).map(|(chosen, _)| chosen).collect()
}

/// What a move brings the mover at once: its points where points decide, and elsewhere 1 for a win.
pub fn gain(position: &Position, child: &Position) -> u32 {
    let mover = position.to_move();
    match position.points(mover).zip(child.points(mover)) {
        Some((before, after)) => after.saturating_sub(before),
        None => u32::from(child.outcome() == Some(Outcome::Won(mover))),
    }
}

/// The most that any move brings at once.
pub fn most_gain(position: &Position) -> u32 {
    position.children().map(|(_, child)| gain(position, &child)).max().unwrap_or(0)
}

/// The moves that win or score at once.
pub fn finishers(position: &Position) -> Vec<Move> {
    position.children().filter(|(_, child)| gain(position, child) > 0).map(|(chosen, _)| chosen).collect()
}

/// The moves that take a cell where the opponent could win or score.
pub fn blockers(position: &Position) -> Vec<Move> {
    finishers(&position.passed())
}

/// The cells of the lines that `chosen` would complete.
pub fn cells_of_lines_made(position: &Position, chosen: Move) -> Cells {
    let mover = position.to_move();
    let (Ok(cell), Some(child)) = (position.target(chosen), position.after(chosen)) else {
        return Cells::NONE;
    };
    child.lines(mover).into_iter().filter(|line| line.has(cell)).collect()
}

/// The lines with which the mover could win at once.
pub fn winning_lines(position: &Position) -> Cells {
    wins(position).into_iter().map(|chosen| cells_of_lines_made(position, chosen)).collect()
}

/// The mover's shortest win by a run of threats: both sides' moves, to the end of the game.
pub fn forcing_run(position: &Position) -> Option<Vec<Move>> {
    let moves: Vec<Move> = position.legal_moves().collect();
    shortest_run(position, &moves)
}

/// The same, beginning with one of `first`.
pub fn shortest_run(position: &Position, first: &[Move]) -> Option<Vec<Move>> {
    let within = |most: usize| first.iter().find_map(|&chosen| run_from(position, chosen, most));
    // Most positions have none, and one search shows that.
    let longest = within(LONGEST_RUN)?;
    (1..longest.len() / 2).find_map(within).or(Some(longest))
}

fn run_from(position: &Position, chosen: Move, most_threats: usize) -> Option<Vec<Move>> {
    let child = position.after(chosen).filter(|_| most_threats > 0)?;
    let block = *threats(&child).first().filter(|_| wins(&child).is_empty())?;
    let rest = match safe_moves(&child)[..] {
        [] => {
            let reply = if child.after(block).is_some() { block } else { child.legal_moves().next()? };
            vec![reply, *wins(&child.after(reply)?).first()?]
        }
        [reply] => {
            let next = child.after(reply)?;
            [vec![reply], next.legal_moves().find_map(|again| run_from(&next, again, most_threats - 1))?]
                .concat()
        }
        _ => return None,
    };
    Some([vec![chosen], rest].concat())
}
