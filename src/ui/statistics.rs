//! The statistics screen.

use noughts_app::saves::puzzles::SolvedDays;
use noughts_app::saves::results::Totals;
use noughts_app::saves::stars::LADDER;
use noughts_app::screens::statistics::Statistics;
use noughts_app::{art, say, words};
use noughts_game::address::{Address, Opponent};
use noughts_game::rules::Game;
use yew::prelude::*;

use super::controls::{artwork, class_list, empty_state, text};
use super::host::use_screen;
use super::icons::{self, Icon, icon};
use super::menu::emblem;
use super::places::progress_top;
use crate::platform::words::weekday;

#[function_component]
pub(super) fn StatisticsScreen() -> Html {
    let host = use_screen(|_| Statistics::default());
    let statistics = host.screen();
    html! {
        <main class="page place">
            { progress_top(&Address::Statistics, &statistics.friends) }
            if statistics.is_empty() {
                { empty_state(emblem(), say!("statistics.empty"), say!("statistics.empty-why")) }
            } else {
                { summary(&statistics) }
                <div class="columns">{ for Game::all().filter_map(|game| results(&statistics, game)) }</div>
                <p class="muted note">{ text(say!("statistics.note")) }</p>
            }
        </main>
    }
}

fn summary(statistics: &Statistics) -> Html {
    let (rounds, streak) = (statistics.results.rounds(), statistics.days.streak);
    let stars: usize = Game::all().map(|game| statistics.stars.count(game)).sum();
    let figure = |picture: Icon, to: Address, number: u32, unit: String| {
        html! {
            <a class="box figure" href={to.text()}>
                { icon(picture) }<span class="about"><b>{ text(words::number(number)) }</b>{ " " }<small>{ text(unit) }</small></span>
            </a>
        }
    };
    html! {
        <div class="summary">
            { figure(icons::GRID, Address::MyGames, rounds, say!("statistics.rounds", count = rounds)) }
            { figure(icons::STAR, Address::Menu, stars as u32, say!("statistics.stars", most = Game::all().count() * LADDER.len())) }
            { figure(icons::LEARN, Address::Learn(None), statistics.lessons_done, say!("learn.count", count = statistics.lessons_done))}
            { figure(icons::HINT, Address::Puzzles, statistics.puzzles_solved, say!("stream.count", count = statistics.puzzles_solved))}
            <a class="box daily" href={Address::Puzzle(None).text()}>
                <span class="about">
                    <b>{ text(say!("puzzle.today")) }</b>{ " " }
                    <small>{ text(words::parts(&[say!("puzzle.streak", count = streak), say!("statistics.best", days = statistics.days.best_streak)])) }</small>
                </span>
                { week(&statistics.days, statistics.today) }
            </a>
        </div>
    }
}

/// The seven days up to today, with those that were solved filled in.
pub(super) fn week(solved: &SolvedDays, today: u32) -> Html {
    let days = today.saturating_sub(6)..today + 1;
    let day = |number: u32| {
        let class = class_list(&[("solved", solved.has(number)), ("today", number == today)]);
        html! { <i {class}>{ text(weekday(number)) }</i> }
    };
    let label = say!("puzzle.week", days = days.clone().filter(|&day| solved.has(day)).count());
    html! { <div class="week" role="img" aria-label={label}>{ for days.map(day) }</div> }
}

fn results(statistics: &Statistics, game: Game) -> Option<Html> {
    let played =
        |opponent| Some(row(words::opponent_name(opponent, game), statistics.results.get(game, opponent)?));
    let rows: Vec<Html> = Opponent::ALL.into_iter().filter_map(played).collect();
    let headings = [
        say!("statistics.against"),
        say!("statistics.wins"),
        say!("statistics.helped"),
        say!("statistics.draws"),
        say!("statistics.losses"),
        say!("statistics.streak"),
    ];
    let together = statistics.results.together(game);
    (!rows.is_empty() || together > 0).then(|| html! {
        <section class="box">
            <div class="heading">
                { artwork(art::picture_of(game)) }
                <h2>{ text(words::game_name(game)) }</h2>
                { artwork(art::stars(&statistics.stars, game)) }
            </div>
            if !rows.is_empty() {
                <div class="scroller" role="group" aria-label={words::game_name(game)} tabindex="0">
                    <table>
                        <thead><tr>{ for headings.map(|heading| html! { <th>{ text(heading) }</th> }) }</tr></thead>
                        <tbody>{ for rows }</tbody>
                    </table>
                </div>
            }
            if together > 0 { <p class="together" data-together={together.to_string()}>{ text(say!("statistics.together", rounds = together)) }</p> }
        </section>
    })
}

fn row(opponent: String, totals: Totals) -> Html {
    let cell = |number: u32| html! { <td class={if number == 0 { "muted" } else { "" }}>{ text(words::number(number)) }</td> };
    html! {
        <tr>
            <th>{ text(opponent) }</th>
            { for [totals.wins, totals.helped_wins, totals.draws, totals.losses, totals.best_streak].map(cell) }
        </tr>
    }
}
