//! Threats that can be seen on the board, in any game. All is found by asking the rules.

use fastrand::Rng;
use noughts_game::rules::{Game, Move, Options, Outcome, Position};

/// The most threats in a run of forcing moves.
pub const LONGEST_RUN: usize = 7;

/// Whether a line is good for its maker, going by how some games at random end.
pub fn lines_are_good(game: Game) -> bool {
    let mut rng = Rng::with_seed(0);
    let mut position = Position::new(game, Options::default());
    loop {
        position = match position.outcome() {
            Some(Outcome::Won(winner)) => {
                return position.lines(winner).len() > position.lines(winner.other()).len();
            }
            Some(Outcome::Draw) => Position::new(game, Options::default()),
            None => rng.choice(position.children().collect::<Vec<_>>()).expect("the game is not over").1,
        };
    }
}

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
