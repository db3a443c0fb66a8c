//! What can be pointed at on the board to explain a move. Nothing here searches for the result.

use noughts_game::messages::{Advice, Assessment, Forecast, Reason};
use noughts_game::rules::{Cell, Cells, Mark, Move};

use crate::coach::rivals::{Rivals, pick};
use crate::ultimate::grid::{self, FULL, Grid, LINES};
use crate::ultimate::short_wins::counted_line;
use crate::ultimate::state::{Spot, State};

/// A reason, the number that it names, and the cells that show it.
type Finding = (Reason, u8, Cells);

struct Candidate<'a> {
    before: &'a State,
    after: State,
    spot: Spot,
    mover: Mark,
}

/// The most telling first. All but the last are gains: the page adds what the move gives away.
const FINDERS: [fn(&Candidate<'_>) -> Option<Finding>; 15] = [
    completes_line,
    no_boards_in_line,
    no_safe_move,
    leaves_no_defence,
    lines_up_boards,
    takes_board,
    guards_game,
    saves_board,
    threatens_board,
    keeps_from_board,
    denies_free_move,
    sends_to_quiet_board,
    spoils,
    most_lines,
    gives_lone_board,
];

/// A legal move, with the most telling of the wanted reasons.
pub fn advice(
    state: &State,
    spot: Spot,
    outlook: Assessment,
    rivals: &Rivals,
    is_wanted: fn(Reason) -> bool,
) -> Advice {
    let (chosen, candidate) = (spot.into(), Candidate::new(state, spot));
    let advise = |(reason, number, cells): Finding| Advice {
        chosen,
        reason,
        number,
        cells,
        outlook,
        is_shared: false,
    };
    let wanted = |finding: Option<Finding>| finding.filter(|finding| is_wanted(finding.0));
    let found = pick(FINDERS.iter().map(|find| {
        let finding = wanted(find(&candidate))?;
        let claim = |rival: Move| {
            let other = Candidate::new(state, rival.into());
            // The words tell what a move gives away, which sets it apart from one that gives more.
            let is_alike = rivals.played == Some(rival) || other.cost() <= candidate.cost();
            // Taking a board saves it too.
            let has_saved = finding.0 == Reason::SavesBoard
                && other.spot.board() == spot.board()
                && takes(state, other.spot);
            let found = if has_saved { Some(finding) } else { find(&other) };
            found.filter(|_| is_alike).map(|(reason, number, _)| (reason, number))
        };
        rivals.weigh(advise(finding), claim)
    }));
    found.map(|(_, advice)| advice).unwrap_or_else(|| {
        let finding = wanted(ending(&candidate, outlook)).or_else(|| wanted(sends(&candidate)));
        advise(finding.unwrap_or((Reason::Verdict, 0, candidate.cell())))
    })
}

impl<'a> Candidate<'a> {
    fn new(before: &'a State, spot: Spot) -> Self {
        Self { before, after: before.after(spot), spot, mover: before.mover() }
    }

    /// How many it gives away, of a free move and a board.
    fn cost(&self) -> u8 {
        u8::from(is_free(&self.after)) + u8::from(takeable(&self.after, FULL).is_some())
    }

    fn cell(&self) -> Cells {
        Cell::from(self.spot).into()
    }

    fn options(&self) -> impl Iterator<Item = State> {
        self.before.moves().map(|spot| self.before.after(spot))
    }

    /// The lines of its small board that the move is on, and that these marks would complete with it.
    fn lines_with(&self, marks: Grid) -> Cells {
        let square = grid::only(self.spot.square());
        let lines = LINES.into_iter().filter(|line| line & !marks == square);
        lines.map(|line| cells(self.spot.board(), line)).collect()
    }
}

/// As a player counts boards.
fn number(board: usize) -> u8 {
    board as u8 + 1
}

fn takes(state: &State, spot: Spot) -> bool {
    grid::has(state.takers(state.mover(), spot.board()), spot.square())
}

/// Whether the mover has a choice of boards.
fn is_free(state: &State) -> bool {
    state.playable().count_ones() > 1
}

/// One of these boards that the mover can win with this move.
fn takeable(state: &State, boards: Grid) -> Option<usize> {
    grid::places(state.playable() & boards).find(|&board| state.takers(state.mover(), board) != 0)
}

/// The lines in a board that the player is one mark from making.
fn taking_lines(state: &State, player: Mark, board: usize) -> Cells {
    let (own, vacant) = (state.marks(player, board), state.vacant(board));
    let lines = LINES.into_iter().filter(|line| (line & own).count_ones() == 2 && line & vacant != 0);
    lines.map(|line| cells(board, line)).collect()
}

/// For a win or loss that is near enough to count: the line in a small board on which best play ends.
fn ending(candidate: &Candidate<'_>, outlook: Assessment) -> Option<Finding> {
    let reason = match outlook {
        Assessment::Proved(Forecast::Win(Some(_))) => Reason::WinsLater,
        Assessment::Proved(Forecast::Loss(Some(_))) => Reason::LosesLater,
        _ => return None,
    };
    let line = counted_line(&candidate.after)?;
    let (&last, earlier) = line.split_last()?;
    let state = earlier.iter().fold(candidate.after, |state, &spot| state.after(spot));
    Some((reason, 0, completes_line(&Candidate::new(&state, last))?.2))
}

fn sends(candidate: &Candidate<'_>) -> Option<Finding> {
    let board = candidate.after.sent_to().filter(|_| !candidate.after.is_over())?;
    Some((Reason::Sends, number(board), cells(board, FULL)))
}

fn completes_line(candidate: &Candidate<'_>) -> Option<Finding> {
    let own = candidate.before.marks(candidate.mover, candidate.spot.board());
    grid::has_line(candidate.after.won(candidate.mover))
        .then(|| (Reason::CompletesLine, number(candidate.spot.board()), candidate.lines_with(own)))
}

fn no_safe_move(candidate: &Candidate<'_>) -> Option<Finding> {
    let board = takeable(&candidate.after, candidate.after.deciders(candidate.mover.other()))?;
    let is_lost = candidate.options().all(|option| option.can_win_at_once());
    is_lost.then(|| (Reason::NoSafeMove, 0, taking_lines(&candidate.after, candidate.mover.other(), board)))
}

fn leaves_no_defence(candidate: &Candidate<'_>) -> Option<Finding> {
    let after = &candidate.after;
    let is_won = !after.is_over() && after.moves().all(|reply| after.after(reply).can_win_at_once());
    let lines = grid::places(after.deciders(candidate.mover))
        .map(|board| taking_lines(after, candidate.mover, board));
    is_won.then(|| (Reason::LeavesNoDefence, 0, lines.collect()))
}

fn lines_up_boards(candidate: &Candidate<'_>) -> Option<Finding> {
    let new = candidate.after.deciders(candidate.mover) & !candidate.before.deciders(candidate.mover);
    let has_room =
        |&board: &usize| grid::has_line(FULL & !candidate.after.marks(candidate.mover.other(), board));
    let board = grid::places(new).find(has_room)?;
    Some((Reason::LinesUpBoards, number(board), cells(board, FULL)))
}

fn takes_board(candidate: &Candidate<'_>) -> Option<Finding> {
    let own = candidate.before.marks(candidate.mover, candidate.spot.board());
    takes(candidate.before, candidate.spot)
        .then(|| (Reason::TakesBoard, number(candidate.spot.board()), candidate.lines_with(own)))
}

fn guards_game(candidate: &Candidate<'_>) -> Option<Finding> {
    let other = candidate.mover.other();
    let board = candidate.options().find_map(|option| takeable(&option, option.deciders(other)))?;
    (!candidate.after.can_win_at_once())
        .then(|| (Reason::GuardsGame, number(board), taking_lines(candidate.before, other, board)))
}

fn saves_board(candidate: &Candidate<'_>) -> Option<Finding> {
    let (other, board) = (candidate.mover.other(), candidate.spot.board());
    (candidate.before.takers(other, board) == grid::only(candidate.spot.square()))
        .then(|| (Reason::SavesBoard, number(board), taking_lines(candidate.before, other, board)))
}

fn threatens_board(candidate: &Candidate<'_>) -> Option<Finding> {
    let board = candidate.spot.board();
    // With two in a row there already, the question would be why the board is not taken.
    let [had_two, has_two] =
        [candidate.before, &candidate.after].map(|state| state.takers(candidate.mover, board) != 0);
    let decides = grid::has(candidate.after.deciders(candidate.mover), board);
    let reason = if decides { Reason::ThreatensGame } else { Reason::ThreatensBoard };
    (has_two && !had_two)
        .then(|| (reason, number(board), taking_lines(&candidate.after, candidate.mover, board)))
}

fn keeps_from_board(candidate: &Candidate<'_>) -> Option<Finding> {
    let board = candidate.options().find_map(|option| takeable(&option, FULL))?;
    let lines = taking_lines(candidate.before, candidate.mover.other(), board);
    takeable(&candidate.after, FULL).is_none().then_some((Reason::KeepsFromBoard, number(board), lines))
}

fn denies_free_move(candidate: &Candidate<'_>) -> Option<Finding> {
    let board = candidate.after.sent_to()?;
    let freeing = candidate.before.moves().filter(|&spot| is_free(&candidate.before.after(spot)));
    let freeing: Cells = freeing.map(Cell::from).collect();
    // What nearly every move does is no reason for this one.
    (3 * freeing.len() >= candidate.before.moves().count()).then_some((
        Reason::DeniesFreeMove,
        number(board),
        freeing,
    ))
}

fn no_boards_in_line(candidate: &Candidate<'_>) -> Option<Finding> {
    let is_dead = Mark::BOTH.into_iter().all(|player| !candidate.before.has_room_to_win(player));
    is_dead.then(|| (Reason::NoBoardsInLine, 0, candidate.cell()))
}

fn sends_to_quiet_board(candidate: &Candidate<'_>) -> Option<Finding> {
    let quiet_board = |after: &State| {
        let board = after.sent_to()?;
        let [own, theirs] = [candidate.mover, after.mover()].map(|player| after.marks(player, board));
        LINES.into_iter().all(|line| line & theirs == 0 || line & own != 0).then_some(board)
    };
    let board = quiet_board(&candidate.after)?;
    let is_a_choice = candidate.options().any(|option| quiet_board(&option).is_none());
    is_a_choice.then(|| (Reason::SendsToQuietBoard, number(board), cells(board, FULL)))
}

fn gives_lone_board(Candidate { after, .. }: &Candidate<'_>) -> Option<Finding> {
    let (other, board) = (after.mover(), takeable(after, FULL).filter(|_| !is_free(after))?);
    let (theirs, usable) = (after.won(other), after.won(other) | after.open());
    let lines_up = |line: Grid| grid::has(line, board) && line & theirs != 0 && line & !usable == 0;
    // Of a first board, it would be as true of every one.
    let is_lone = theirs != 0 && !LINES.into_iter().any(lines_up);
    is_lone.then(|| (Reason::GivesLoneBoard, number(board), taking_lines(after, other, board)))
}

/// The lines through the move's square that hold none of the other's marks, and at least `fewest` of the player's.
fn lines_through(candidate: &Candidate<'_>, player: Mark, fewest: u32, reason: Reason) -> Option<Finding> {
    let (board, square) = (candidate.spot.board(), candidate.spot.square());
    let [own, theirs] = [player, player.other()].map(|owner| candidate.before.marks(owner, board));
    let is_open =
        |&line: &Grid| grid::has(line, square) && line & theirs == 0 && (line & own).count_ones() >= fewest;
    let lines: Vec<Cells> = LINES.into_iter().filter(is_open).map(|line| cells(board, line)).collect();
    // So small a gain is no reason to give anything away.
    (!lines.is_empty() && candidate.cost() == 0)
        .then(|| (reason, lines.len() as u8, lines.into_iter().collect()))
}

fn spoils(candidate: &Candidate<'_>) -> Option<Finding> {
    lines_through(candidate, candidate.mover.other(), 1, Reason::Spoils)
}

fn most_lines(candidate: &Candidate<'_>) -> Option<Finding> {
    let on_lines =
        |spot| lines_through(&Candidate::new(candidate.before, spot), candidate.mover, 0, Reason::MostLines);
    let is_most = |own: &Finding| candidate.before.moves().filter_map(on_lines).all(|other| other.1 <= own.1);
    on_lines(candidate.spot).filter(is_most)
}

fn cells(board: usize, squares: Grid) -> Cells {
    grid::places(squares).map(|square| Cell::from(Spot::new(board, square))).collect()
}
