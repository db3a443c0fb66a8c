//! The statistics screen.

use yew::prelude::*;

use super::pages::page;
use super::widgets::{group, text};
use crate::platform::storage::saves;
use crate::platform::time;
use crate::record::setup::Opponent;
use crate::rules::Game;
use crate::saves::puzzles::Progress;
use crate::saves::results::Results;
use crate::words::count_of;

pub(super) fn statistics() -> Html {
    let (results, puzzles) = (saves().load::<Results>(), saves().load::<Progress>());
    let mut content: Vec<Html> = Game::all().filter_map(|game| results_table(&results, game)).collect();
    let note = if content.is_empty() {
        "Finish a game, and it will be counted here."
    } else {
        "“Helped” wins used undo or the coach. Games with a friend are counted for X."
    };
    content.push(text("p", "muted note", note));
    if puzzles.best_streak > 0 {
        let streak = count_of(puzzles.streak(time::today()) as usize, "day");
        content.push(text("p", "note", &format!("Puzzle streak: {streak}. Best: {}.", puzzles.best_streak)));
    }
    page("Statistics", content)
}

fn results_table(results: &Results, game: Game) -> Option<Html> {
    let headings = ["Against", "Wins", "Helped", "Draws", "Losses", "Best streak"];
    let mut rows = vec![group("tr", "", headings.iter().map(|heading| text("th", "", heading)).collect())];
    for opponent in (0..Opponent::IDS.len()).map(Opponent::from_index) {
        let Some(totals) = results.get(game, opponent) else { continue };
        let mut cells = vec![text("th", "", opponent.name())];
        for number in [totals.wins, totals.helped_wins, totals.draws, totals.losses, totals.best_streak] {
            cells.push(text("td", "", &number.to_string()));
        }
        rows.push(group("tr", "", cells));
    }
    let has_results = rows.len() > 1;
    let table = group("table", "", vec![text("caption", "", game.name()), group("tbody", "", rows)]);
    has_results.then(
        || html! { <div class="scroller" role="group" aria-label={game.name()} tabindex="0">{ table }</div> },
    )
}
