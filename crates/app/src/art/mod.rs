//! Markup that the build and the page share: pictures of boards, and the menu. No text from a user or a link comes here.

mod menu;
mod places;
mod players;

pub use menu::{cards, menu, stars};
pub use places::{
    FRIENDS_ICON, GRID_ICON, HINT_ICON, LEARN_ICON, PROGRESS_ICON, Place, SETTINGS_ICON, places,
};
pub use players::player_picture;

use noughts_game::rules::{
    BoardView, Cell, Cells, Game, Group, Mark, Move, Options, Position, Shape, Square,
};

/// Drawings are 100 units to a cell.
const UNIT: u32 = 100;
/// How much closer together the squares of a small board are.
const GROUP_SQUEEZE: u32 = 10;

/// A square within a cell. Its thick stroke fills it out and rounds it.
const TILE: &str = "m20 20h60v60h-60z";

/// A mark as one path within a cell, so that it can draw itself.
pub fn stroke(mark: Mark) -> &'static str {
    match mark {
        Mark::X => "m28 28 44 44m0-44-44 44",
        Mark::O => "m50 25a25 25 0 0 0 0 50a25 25 0 0 0 0-50",
    }
}

pub fn view_box(shape: &Shape) -> String {
    format!("0 0 {} {}", u32::from(shape.columns) * UNIT, u32::from(shape.rows) * UNIT)
}

/// The top left of a cell.
fn corner(shape: &Shape, cell: Cell) -> (u32, u32) {
    let (row, column) = shape.place(cell);
    // The squares of a small board draw towards its middle.
    let inset = |index: u32| if shape.has_groups { index % 3 * GROUP_SQUEEZE } else { 0 };
    let offset = |index: u8| u32::from(index) * UNIT + inset(1) - inset(index.into());
    (offset(column), offset(row))
}

/// The middles of a line's first and last cells.
pub fn ends(shape: &Shape, line: Cells) -> [(u32, u32); 2] {
    [line.iter().next(), line.iter().last()].map(|cell| {
        let (x, y) = cell.map_or((0, 0), |cell| corner(shape, cell));
        (x + UNIT / 2, y + UNIT / 2)
    })
}

/// A game's board after some moves.
pub fn sample(game: Game, moves: &[u8]) -> Position {
    let start = Position::new(game, Options::default());
    moves.iter().fold(start, |position, &chosen| position.after(Move(chosen)).unwrap_or(position))
}

/// A picture of a board. The first small board to be won shows the three that has just won it.
pub fn miniature(position: &Position) -> String {
    let (view, mover) = (position.view(), position.to_move().other());
    let mut won = view.groups.iter().filter(|group| group.winner().is_some());
    let three = match (won.next(), won.next()) {
        (Some(only), None) if only.winner() == Some(mover) => only.cells & position.marks(mover),
        _ => Cells::NONE,
    };
    drawing(&view, if three.len() == 3 { three } else { Cells::NONE })
}

/// `three` is lit, and its small board is left uncovered. All squares of one kind share a path, so that 200 pictures
/// make a light page.
fn drawing(view: &BoardView, three: Cells) -> String {
    let lit = view.winning_cells | three;
    let is_uncovered = |group: &Group| !(group.cells & three).is_empty();
    let mut layers: Vec<(String, String)> = Vec::new();
    let mut draw = |class: String, cell: Cell, path: &str| {
        let (x, y) = corner(view.shape, cell);
        let path = format!("M{x} {y}{path}");
        match layers.iter_mut().find(|layer| layer.0 == class) {
            Some(layer) => layer.1 += &path,
            None => layers.push((class, path)),
        }
    };
    let class = |kind: &str, square: &Square| {
        let state = if lit.has(square.cell) {
            " lit"
        } else if square.is_leaving {
            " faint"
        } else {
            ""
        };
        square.mark.map_or(kind.to_owned(), |mark| format!("{kind} {}{state}", mark.id()))
    };
    // A small board that has been won is drawn as one large square.
    let is_shown = |square: &&Square| {
        view.group_of(square.cell).is_none_or(|group| group.winner().is_none() || is_uncovered(group))
    };
    let tile = if view.shape.has_groups { "m26 26h48v48h-48z" } else { TILE };
    for square in view.squares.iter().filter(is_shown) {
        draw(class("tile", square), square.cell, tile);
    }
    for square in view.squares.iter().filter(is_shown) {
        if let Some(mark) = square.mark {
            draw(class("ink", square), square.cell, stroke(mark));
        }
        for dot in 0..square.leaving_order.unwrap_or(0) {
            let x = 50 + 12 * dot - 6 * (square.leaving_order.unwrap_or(1) - 1);
            draw("dot".into(), square.cell, &format!("m{x} 87h0"));
        }
    }
    for &(owner, line) in view.lines.iter().filter(|line| !lit.covers(line.1)) {
        let [(x1, y1), (x2, y2)] = ends(view.shape, line);
        layers.push((format!("strike {}", owner.id()), format!("M{x1} {y1} {x2} {y2}")));
    }
    let paths: String =
        layers.iter().map(|(class, path)| format!(r#"<path class="{class}" d="{path}"/>"#)).collect();
    let groups: String = view
        .groups
        .iter()
        .filter(|group| !is_uncovered(group))
        .filter_map(|group| large_square(view, group))
        .collect();
    let view_box = view_box(view.shape);
    format!(r#"<svg class="miniature" aria-hidden="true" viewBox="{view_box}">{paths}{groups}</svg>"#)
}

/// What stands for a game wherever one is chosen.
pub fn picture_of(game: Game) -> String {
    drawing(&sample(game, game.about().sample).view(), Cells::NONE)
}

/// A small board's winner, or the ring round one that is open.
fn large_square(view: &BoardView, group: &Group) -> Option<String> {
    let lit = if view.winning_cells.covers(group.cells) { " lit" } else { "" };
    let paths = match group.winner() {
        Some(winner) => {
            let (id, ink) = (winner.id(), stroke(winner));
            format!(r#"<path class="tile {id}{lit}" d="{TILE}"/><path class="ink {id}{lit}" d="{ink}"/>"#)
        }
        None if group.is_open => r#"<rect class="ring" x="3" y="3" width="94" height="94" rx="9"/>"#.into(),
        None => return None,
    };
    let (row, column) = view.shape.place(group.cells.iter().next()?);
    let (x, y) = (u32::from(column) * UNIT, u32::from(row) * UNIT);
    Some(format!(r#"<g transform="translate({x} {y})scale(3)">{paths}</g>"#))
}

/// A catalogue's text, fit for markup.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
