//! The result dialog, and the celebration.

use noughts_app::round::{Fate, Round, Who};
use noughts_app::screens::play::{Act, Mood, Play};
use noughts_app::{say, words};
use noughts_game::address::Level;
use noughts_game::referee::Player;
use noughts_game::rules::{Mark, Outcome};
use yew::prelude::*;

use crate::ui::controls::{Button, text};
use crate::ui::dialog::{Kind, close_button, dialog};
use crate::ui::faces::avatar;
use crate::ui::host::Host;

const CONFETTI: u32 = 53;

pub(super) fn result(play: &Play, outcome: Outcome, host: &Host<Play>) -> Html {
    let round = &play.round;
    let is_loss = matches!(play.winner(), Some(Who::Computer(..) | Who::Friend));
    let next_starter = round.who_plays(Mark::O);
    let then = if is_loss {
        say!("result.see-review")
    } else if play.has_missed_star() {
        say!("star.missed")
    } else {
        words::who_starts_next(&next_starter)
    };
    let is_link_owed = round.seating.is_link_owed();
    let has_second = is_link_owed || play.next_level().is_some();
    let content = html! {
        <>
            { score(round, play.mood()) }
            <h2>{ text(words::result_title(outcome, play.winner().as_ref())) }</h2>
            if let Some(level) = play.new_star {
                <p class="new-star"><i aria-hidden="true">{ "★" }</i>{ text(new_star(play, level)) }</p>
            } else {
                <p>{ text(words::paragraph(&[Some(words::result_detail(round.record())), Some(then)])) }</p>
            }
            <div class="actions">
                if is_link_owed {
                    <Button class="primary half" label={say!("play.send-link")} on_press={host.on(Act::Share)} />
                }
                <Button label={say!("result.next-round")} on_press={host.on(Act::NextRound)}
                    class={if is_link_owed { "half" } else if has_second { "primary half" } else { "primary wide" }} />
                if let Some(level) = play.next_level() {
                    <Button class="gold half" label={say!("star.next", level = words::level_name(level, round.game()))} on_press={host.on(Act::Challenge(level))} />
                }
                <Button label={say!("play.restart-game")} on_press={host.on(Act::Restart)} />
                <Button class={if is_loss { "pointed" } else { "" }} label={say!("review.name")} on_press={host.on(Act::Review)} />
                <Button label={say!("play.exit-game")} on_press={host.on(Act::Exit)} />
            </div>
            { close_button(host.on(Act::Close)) }
        </>
    };
    // The result has been announced already, so the dialog's name does not repeat it.
    dialog(Kind::Result, say!("result.name"), host.on(Act::Close), content)
}

fn new_star(play: &Play, level: Level) -> String {
    let round = &play.round;
    let level = words::level_name(level, round.game());
    let earned = match round.fate() {
        Some(Fate::Drew) => say!("star.new-draw", level = level),
        _ => say!("star.new-win", level = level),
    };
    words::paragraph(&[Some(earned), play.has_all_stars().then(|| say!("star.all"))])
}

/// The person at this device, or else Player 1, comes first.
pub(in crate::ui) fn score(round: &Round, mood: Mood) -> Html {
    let (score, first) = (round.referee.score(), round.seating.me().unwrap_or(Player::One));
    let [(one, one_wins), (other, other_wins)] =
        [first, first.other()].map(|player| (round.who(player), score.wins[player as usize]));
    let spoken = say!(
        "result.score",
        first = words::name(&one),
        first_wins = one_wins,
        second = words::name(&other),
        second_wins = other_wins
    );
    html! {
        <div class="score">
            { avatar(&one, first, mood) }
            <b aria-hidden="true">{ text(format!("{one_wins} – {other_wins}")) }</b>
            <span class="unseen">{ text(spoken) }</span>
            { avatar(&other, first.other(), mood) }
            if score.draws > 0 {
                <small>{ text(say!("result.drawn", draws = score.draws)) }</small>
            }
        </div>
    }
}

/// Each piece is placed by steps that share no factor with their range, which scatters them with no chance involved.
pub(in crate::ui) fn confetti() -> Html {
    let piece = |index: u32| {
        let style =
            format!("--across:{};--down:{};--turn:{}", index * 37 % 101, index * 23 % 53, index * 71 % 180);
        html! { <i {style} /> }
    };
    html! { <div class="confetti" aria-hidden="true">{ for (0..CONFETTI).map(piece) }</div> }
}
