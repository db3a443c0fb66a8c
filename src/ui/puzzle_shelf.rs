//! More puzzles: the kinds to practise on, and the calendar of solved days.

use noughts_app::say;
use noughts_app::screens::puzzle::{Act, Overlay, Practice, Puzzle};
use noughts_game::calendar::Month;
use yew::prelude::*;

use super::controls::{Button, class_list, text};
use super::dialog::panel;
use super::host::Host;
use super::icons;
use crate::platform::words;

/// `day` is any in the month to show.
pub(super) fn shelf(puzzle: &Puzzle, day: u32, host: &Host<Puzzle>) -> Html {
    let practise =
        |label: String, kind: Practice| html! { <Button {label} on_press={host.on(Act::Practise(kind))} /> };
    let content = html! {
        <>
            <div class="shelf" role="group" aria-label={say!("puzzle.for-practice")}>
                { practise(say!("puzzle.easy"), Practice::Easy) }
                { practise(say!("puzzle.medium"), Practice::Medium) }
                { practise(say!("puzzle.hard"), Practice::Hard) }
                { practise(say!("game.five-by-five.name"), Practice::FiveByFive) }
                { practise(say!("game.ultimate.name"), Practice::Ultimate) }
                <Button label={say!("mistakes.name")} on_press={host.on(Act::OpenMistakes)} />
            </div>
            { calendar(puzzle, &Month::of(day), host) }
        </>
    };
    panel(say!("puzzle.more"), host.on(Act::Close), content)
}

fn calendar(puzzle: &Puzzle, month: &Month, host: &Host<Puzzle>) -> Html {
    let days = month.days();
    let turn_to = |day: u32| host.on(Act::Open(Overlay::Shelf(day.min(puzzle.today))));
    let square = |day: u32| {
        let class = class_list(&[("solved", puzzle.days.has(day)), ("today", day == puzzle.today)]);
        html! { <i {class} style={format!("grid-column:{}", day % 7 + 1)}>{ text(month.date(day).to_string()) }</i> }
    };
    let solved: Vec<String> =
        days.clone().filter(|&day| puzzle.days.has(day)).map(|day| month.date(day).to_string()).collect();
    let label = if solved.is_empty() {
        say!("puzzle.none-solved")
    } else {
        say!("puzzle.solved-on", dates = solved.join(", "))
    };
    html! {
        <section class="calendar">
            <div class="bar">
                <Button class="round" icon={icons::BACK} label={say!("puzzle.earlier")} repeats=true on_press={turn_to(days.start.saturating_sub(1))} />
                <h3 aria-live="polite">{ text(words::month(days.start)) }</h3>
                <Button class="round" icon={icons::FORWARD} label={say!("puzzle.later")} repeats=true on_press={turn_to(days.end)} is_unavailable={days.end > puzzle.today} />
            </div>
            <div class="week" role="img" aria-label={label}>
                { for (0..7).map(|day| html! { <small>{ text(words::weekday(day)) }</small> }) }
                { for days.map(square) }
            </div>
        </section>
    }
}
