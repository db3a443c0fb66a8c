//! Markup that the build and the page share: pictures of boards, and the menu. No text from a user or a link comes here.

mod menu;

pub use menu::{menu, stars};

use noughts_game::rules::{Cell, Cells, Game, Mark, Move, Options, Position, Shape, Square};

/// Drawings are 100 units to a cell.
const UNIT: u32 = 100;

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
    (u32::from(column) * UNIT, u32::from(row) * UNIT)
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

/// A picture of a board. All squares of one kind share a path, so that 200 pictures make a light page.
pub fn miniature(position: &Position) -> String {
    let view = position.view();
    let lit = view.winning_cells;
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
    for square in &view.squares {
        draw(class("tile", square), square.cell, "m20 20h60v60h-60z");
    }
    for square in &view.squares {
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
    format!(r#"<svg class="miniature" aria-hidden="true" viewBox="{}">{paths}</svg>"#, view_box(view.shape))
}

/// A catalogue's text, fit for markup.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
