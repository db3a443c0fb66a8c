//! Static markup: miniature boards and the menu. The build writes the menu into the page for the first paint, and
//! the app draws the very same markup over it, so nothing shifts. No text from a user or a link comes here.

use crate::rules::{Cell, Cells, Game, Mark, Move, Options, Position, Shape};

/// Drawings are 100 units to a cell.
pub(crate) const UNIT: u32 = 100;

/// A mark as one path within a cell, so that it can draw itself.
pub(crate) fn stroke(mark: Mark) -> &'static str {
    match mark {
        Mark::X => "M27 27 73 73M73 27 27 73",
        Mark::O => "M50 24a26 26 0 0 0 0 52a26 26 0 0 0 0-52",
    }
}

/// A path through a line, from the middle of its first cell to the middle of its last.
pub(crate) fn strike(shape: &Shape, line: Cells) -> String {
    let middle = |cell: Option<Cell>| {
        let (row, column) = cell.map_or((0, 0), |cell| shape.place(cell));
        (u32::from(column) * UNIT + UNIT / 2, u32::from(row) * UNIT + UNIT / 2)
    };
    let ((x1, y1), (x2, y2)) = (middle(line.iter().next()), middle(line.iter().last()));
    format!("M{x1} {y1} {x2} {y2}")
}

pub(crate) fn view_box(shape: &Shape) -> String {
    format!("0 0 {} {}", u32::from(shape.columns) * UNIT, u32::from(shape.rows) * UNIT)
}

/// A picture of the board after some moves.
pub(crate) fn miniature(game: Game, moves: &[u8]) -> String {
    let start = Position::new(game, Options::default());
    let position =
        moves.iter().fold(start, |position, &chosen| position.after(Move(chosen)).unwrap_or(position));
    let shape = game.shape();
    let mut svg = format!(r#"<svg class="miniature" aria-hidden="true" viewBox="{}">"#, view_box(shape));
    for cell in shape.cells().iter() {
        let (row, column) = shape.place(cell);
        let (x, y) = (u32::from(column) * UNIT, u32::from(row) * UNIT);
        svg += &format!(
            r#"<g transform="translate({x} {y})"><rect x="5" y="5" width="90" height="90" rx="18"/>"#
        );
        if let Some(mark) = position.mark_at(cell) {
            let faint = if position.next_to_go(mark) == Some(cell) { " faint" } else { "" };
            svg.extend([r#"<path class=""#, mark.id(), faint, r#"" d=""#, stroke(mark), r#""/>"#]);
        }
        svg += "</g>";
    }
    for mark in Mark::BOTH {
        for line in position.lines(mark) {
            svg.extend([r#"<path class="strike "#, mark.id(), r#"" d=""#, &strike(shape, line), r#""/>"#]);
        }
    }
    svg + "</svg>"
}

/// The menu. `resume` gives the address of a game under way; `puzzle` is the line under "Today's puzzle".
pub(crate) fn menu(resume: &dyn Fn(Game) -> Option<String>, puzzle: &str) -> String {
    let mut html = String::from(
        r#"<header><h1 tabindex="-1">Noughts</h1><p>Five games of tic-tac-toe</p></header><ul class="cards">"#,
    );
    for game in Game::all() {
        let about = game.rules().about();
        html.extend([r##"<li><a class="card" href="#/"##, about.id, r#"">"#, &miniature(game, about.sample)]);
        html.extend(["<span><b>", about.name, "</b> <small>", about.tagline, "</small></span></a>"]);
        if let Some(address) = resume(game) {
            html.extend([
                r#"<a class="pill" href=""#,
                &address,
                r#"" aria-label="Resume "#,
                about.name,
                r#"">Resume</a>"#,
            ]);
        }
        html += "</li>";
    }
    html.extend([
        r##"<li><a class="card puzzle" href="#/puzzle"><span><b>Today's puzzle</b> <small>"##,
        puzzle,
        r##"</small></span><span class="pill">Play</span></a></li></ul>"##,
        r##"<footer><a href="#/statistics">Statistics</a><a href="#/settings">Settings</a></footer>"##,
    ]);
    html
}
