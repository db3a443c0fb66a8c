//! A room between rounds: the score, any offer, the last rounds, and the ways to play on.

use noughts_app::round::Who;
use noughts_app::screens::last_rounds::{LastRounds, ShowAll};
use noughts_app::screens::my_games::Row;
use noughts_app::screens::play::{Act, Overlay, Play, Remote};
use noughts_app::screens::{LiveRemark, Remark};
use noughts_app::{art, say, words};
use noughts_game::live::Code;
use noughts_game::referee::{Player, RoundId, Series, Terms};
use noughts_game::rules::Game;
use noughts_progress::{Fate, PlayerId, RoundKey};
use yew::prelude::*;

use crate::platform;
use crate::ui::board::{board, dimensions};
use crate::ui::controls::{Button, artwork, back_to_menu, class_list, header, text};
use crate::ui::faces::avatar;
use crate::ui::host::use_screen;
use crate::ui::play::{self, OfferAnswers, button, menu_button};
use crate::ui::{icons, my_games, notifications};

pub(super) fn between_rounds(play: &Play, remote: &Remote, you: Player, send: &Callback<Act>) -> Html {
    let (round, friend) = (&play.round, play.round.who(you.other()));
    let title = match friend {
        Who::Friend => say!("room.title-nameless"),
        _ => say!("room.title", name = words::name(&friend)),
    };
    let by_game = |(game, score): (Game, Series)| {
        let wins = words::friends::score([you, you.other()].map(|player| score.wins[player as usize]));
        html! { <li>{ text(words::game_name(game)) }{ " " }<b>{ text(wins) }</b></li> }
    };
    let remark = play.remark();
    let is_offered = matches!(remark, Remark::Live(LiveRemark::Offered(..) | LiveRemark::Asked(..)));
    let on_pick = send.reform(|key| Act::Open(Overlay::PastReview(key)));
    html! {
        <main class="page between">
            { header(title, back_to_menu(), menu_button(send)) }
            <div class="stack rivalry">
                { duel(play, remote, you) }
                <ul class="by-game">{ for remote.room.scores().into_iter().map(by_game) }</ul>
                { news(&remark, play, send) }
            </div>
            <section class="stack">
                <h2>{ text(say!("room.last-rounds")) }</h2>
                <div class="rounds">
                    { latest(play, send) }
                    <Earlier player={round.key.player} code={remote.room.code} latest={round.key.id} {on_pick} />
                </div>
            </section>
            <div class="actions">
                { button(if is_offered { "" } else { "primary" }, say!("result.next-round"), Act::NextRound, send) }
                { button("", say!("room.another-game"), Act::AnotherGame, send) }
            </div>
            { play::dialog(play, send).unwrap_or_default() }
        </main>
    }
}

/// The two players, and the score between them.
fn duel(play: &Play, remote: &Remote, you: Player) -> Html {
    let (round, score) = (&play.round, play.score());
    let side = |player: Player| {
        let (who, wins) = (round.who(player), score.wins[player as usize]);
        let presence = play::presence(remote, player, round).filter(|presence| presence.0 != "unknown");
        html! {
            <div class="rival" data-player={player.number().to_string()} data-plays={remote.room.mark(player).id()} data-wins={wins.to_string()}>
                { avatar(&who, player, play.mood()) }
                <b>{ text(words::name(&who)) }</b>
                if let Some((state, words)) = presence { <small data-presence={state}>{ text(words) }</small> }
                if let Some(said) = play::bubble(remote, player) { { said } }
            </div>
        }
    };
    let [mine, theirs] = [you, you.other()].map(|player| score.wins[player as usize]);
    html! {
        <div class="duel">
            { side(you) }
            <p class="tally">
                <b>{ text(format!("{mine} – {theirs}")) }</b>
                if score.draws > 0 { <small>{ text(say!("result.drawn", draws = score.draws)) }</small> }
                if remote.room.watchers > 0 { <small>{ text(say!("room.watchers", watchers = remote.room.watchers)) }</small> }
            </p>
            { side(you.other()) }
        </div>
    }
}

fn news(remark: &Remark, play: &Play, send: &Callback<Act>) -> Html {
    match remark {
        Remark::Live(LiveRemark::Offered(who, terms)) => {
            let answers = html! { <OfferAnswers offer={terms.offer} send={send.clone()} /> };
            offer(words::live::offered_game(who, terms.game), *terms, who, false, answers)
        }
        Remark::Live(LiveRemark::Asked(who, terms)) => {
            let answers = html! {
                <>
                    { button("", say!("live.withdraw"), Act::Withdraw, send) }
                    { notifications::offer() }
                </>
            };
            offer(say!("friends.you-offer", game = words::game_name(terms.game)), *terms, who, true, answers)
        }
        // The latest round says how it ended.
        Remark::Live(LiveRemark::CalledOff(_)) | Remark::Ended(..) | Remark::Wins(_) => Html::default(),
        _ => html! { <div class="status said"><p>{ text(words::game_remark(play, remark)) }</p></div> },
    }
}

fn offer(headline: String, terms: Terms, friend: &Who, is_ours: bool, answers: Html) -> Html {
    html! {
        <div class={class_list(&[("box offer", true), ("pointed", !is_ours)])}>
            { artwork(art::picture_of(terms.game)) }
            <p class="about"><b>{ text(headline) }</b>{ " " }<small>{ text(words::live::new_round(terms, friend, is_ours)) }</small></p>
            <div class="actions">{ answers }</div>
        </div>
    }
}

/// The round that the room stopped at, and how it ended.
fn latest(play: &Play, send: &Callback<Act>) -> Html {
    let (round, record) = (&play.round, play.round.record());
    let (headline, detail) = match (round.fate(), round.referee.called_off()) {
        (Some(fate), _) => (words::friends::past_result(fate), words::result_detail(round)),
        (None, by) => (
            say!("room.no-result"),
            by.map(|mark| words::live::called_off(&round.who_plays(mark))).unwrap_or_default(),
        ),
    };
    html! {
        <div class="latest" style={dimensions(record.position().shape())}>
            { board(record, record.len(), play::decor(play), false, None) }
            <div class="about">
                <small>{ text(words::game_name(round.game())) }</small>
                <b>{ text(headline) }</b>
                <small>{ text(detail) }</small>
            </div>
            if play.allows(&Act::Review) { { button("", say!("review.name"), Act::Review, send) } }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    player: PlayerId,
    code: Code,
    /// It has a place of its own.
    latest: RoundId,
    on_pick: Callback<RoundKey>,
}

#[function_component]
fn Earlier(props: &Props) -> Html {
    let host = use_screen(|_| LastRounds::new(props.player, props.code));
    let rounds = host.screen();
    let row = |row: &Row| {
        let (start, key) = (&row.start, row.start.key);
        let how = row.conceded.map(|(loser, how)| words::live::concession(start.who_plays(loser), how));
        let detail: Vec<String> = [platform::words::day(start.date)].into_iter().chain(how).collect();
        html! {
            <button key={key.id.to_string()} data-past-game={start.game().id()} onclick={props.on_pick.reform(move |_| key)}>
                { my_games::picture(row) }
                <span class="about"><b>{ text(words::game_name(start.game())) }</b>{ " " }<small>{ text(words::parts(&detail)) }</small></span>
                <small class={if row.fate == Some(Fate::Won) { "won" } else { "" }}>{ text(my_games::result(row)) }</small>
            </button>
        }
    };
    html! {
        <>
            <>{ for rounds.rows.iter().filter(|row| row.start.key.id != props.latest).map(row) }</>
            if rounds.hidden > 0 { <Button class="more" icon={icons::PLUS} label={say!("games.more", more = rounds.hidden)} on_press={host.on(ShowAll)} /> }
        </>
    }
}
