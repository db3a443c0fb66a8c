//! A game's choices.

use noughts_app::round::Round;
use noughts_app::saves::friends::Friend;
use noughts_app::saves::stars::{LADDER, draw_is_enough};
use noughts_app::screens::choices::{Act, Choices, Mode, Resumable};
use noughts_app::screens::play::Mood;
use noughts_app::{art, say, words};
use noughts_game::address::{Address, Level, Study};
use noughts_game::live::Code;
use noughts_game::record::Record;
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::{Game, Mark, OptionKind, Options, Position};
use web_sys::Element;
use yew::prelude::*;

use super::controls::{
    Button, NameField, artwork, back_to_menu, header, labelled, on_enter, radio, segments, segments_showing,
    text,
};
use super::dialog::how_to_play;
use super::faces::{avatar, face};
use super::host::{Host, use_screen};
use super::icons::{self, Icon, icon};
use super::my_games::players;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub game: Game,
}

#[function_component]
pub(super) fn ChoicesScreen(&Props { game }: &Props) -> Html {
    let host = use_screen(|world| Choices::new(game, world));
    let choices = host.screen();
    let modes = vec![
        labelled(icons::COMPUTER, say!("who.computer")),
        labelled(icons::FRIENDS, say!("choices.same-device")),
        labelled(icons::GLOBE, say!("choices.online")),
    ];
    let pick_mode = host.act.reform(|index: usize| Act::Mode(Mode::ALL[index]));
    let start = on_enter(host.act.reform(|_| Act::Start));
    let study = Study::at_end(Record::new(game, choices.options));
    let onkeydown = move |event: KeyboardEvent| {
        if event.target_unchecked_into::<Element>().matches("[type=radio]") == Ok(true) {
            start.emit(event);
        }
    };
    html! {
        <main class="page choices" {onkeydown}>
            { header(words::game_name(game), back_to_menu(), Html::default()) }
            <div class="intro">
                { artwork(art::picture_of(game)) }
                <p class="muted">{ text(words::tagline(game)) }</p>
                <div class="ways-in">
                    <Button icon={icons::HELP} label={say!("choices.how")} on_press={host.on(Act::ShowHelp)} />
                    <a class="button" href={Address::Analyse(study).text()}>{ labelled(icons::MAGNIFIER, say!("analysis.open")) }</a>
                </div>
            </div>
            <div class="stack">
                { segments_showing("opponent", say!("choices.opponent"), modes, choices.mode as usize, pick_mode) }
                <div class="mode">{ mode(&choices, &host) }</div>
                { options(&choices, &host) }
            </div>
            { actions(&choices, &host) }
            if choices.is_showing_help { { how_to_play(game, host.on(Act::Close)) } }
        </main>
    }
}

fn mode(choices: &Choices, host: &Host<Choices>) -> Html {
    let on_change = host.act.reform(|(player, name)| Act::Name(player, name));
    match choices.mode {
        Mode::Computer => html! {
            <>
                <fieldset>
                    <legend class="unseen">{ text(say!("choices.level")) }</legend>
                    <div class="levels">{ for Level::ALL.map(|level| level_choice(choices, level, host)) }</div>
                </fieldset>
                <p class="muted" aria-live="polite">{ text(star_goal(choices)) }</p>
            </>
        },
        Mode::SameDevice => html! {
            <>
                if !choices.others.is_empty() { { partners(choices, host) } }
                if choices.partner.is_none() {
                    <div class="names">
                        for player in Player::BOTH {
                            <NameField {player} name={choices.names[player as usize].clone()} on_change={on_change.clone()}
                                on_done={(player == Player::Two).then(|| host.on(Act::Start))} />
                        }
                    </div>
                }
                <p class="muted">{ text(say!("choices.names-why")) }</p>
            </>
        },
        Mode::Online if choices.by_link => html! { <p class="muted">{ text(say!("choices.by-link")) }</p> },
        Mode::Online => html! {
            <>
                if !choices.friends.is_empty() { { friends(choices, host) } }
                if let Some(friend) = choices.chosen_friend() {
                    <p class="muted" aria-live="polite">{ text(what_is_offered(choices, friend)) }</p>
                } else {
                    <NameField player={Player::One} label={say!("live.your-name")} name={choices.names[0].clone()} {on_change}
                        on_done={host.on(Act::Start)} />
                }
                if choices.is_out_of_reach {
                    <div class="unreachable">
                        <small role="status">{ text(say!("live.unreachable")) }</small>
                        <Button label={say!("live.by-link")} on_press={host.on(Act::ByLink(true))} />
                    </div>
                } else if choices.friends.is_empty() {
                    <p class="muted">{ text(say!("choices.invite-why")) }</p>
                }
            </>
        },
    }
}

/// "Invite someone", and then each friend.
fn friends(choices: &Choices, host: &Host<Choices>) -> Html {
    let choice = |code: Option<Code>, picture: Html, label: String| {
        radio(
            "friend",
            choices.friend == code,
            host.on(Act::Friend(code)),
            html! { <>{ picture }{ text(label) }</> },
        )
    };
    let friend = |friend: &Friend| {
        choice(
            Some(friend.room.code),
            avatar(&friend.who(), friend.you.other(), Mood::Calm),
            words::friends::label(friend),
        )
    };
    let plus = html! { <span class="avatar new">{ icon(icons::PLUS) }</span> };
    html! {
        <fieldset>
            <legend class="unseen">{ text(say!("places.friends")) }</legend>
            <div class="strip people">{ choice(None, plus, say!("friends.invite")) }{ for choices.friends.iter().map(friend) }</div>
        </fieldset>
    }
}

fn what_is_offered(choices: &Choices, friend: &Friend) -> String {
    if !friend.is_free() {
        return say!("choices.mid-round", game = words::game_name(friend.room.referee.record().game()));
    }
    let terms =
        friend.room.referee.terms(friend.room.mark(friend.you), Offer::Game(choices.game, choices.options));
    words::live::new_round(terms, &friend.who(), true)
}

/// A guest, or another of the device's players, who is then credited with their own results.
fn partners(choices: &Choices, host: &Host<Choices>) -> Html {
    let ids: Vec<_> = [None].into_iter().chain(choices.others.iter().map(|other| Some(other.id))).collect();
    let labels = [say!("choices.guest")]
        .into_iter()
        .chain(choices.others.iter().map(|other| words::player_label(other, &choices.others)))
        .collect();
    let chosen = ids.iter().position(|&id| id == choices.partner).unwrap_or(0);
    segments(
        "partner",
        say!("choices.partner"),
        labels,
        chosen,
        host.act.reform(move |index: usize| Act::Partner(ids[index])),
    )
}

fn level_choice(choices: &Choices, level: Level, host: &Host<Choices>) -> Html {
    let (is_chosen, has_star) = (level == choices.level, choices.stars.has(choices.game, level));
    let star = if has_star {
        "★"
    } else if LADDER.contains(&level) {
        "☆"
    } else {
        ""
    };
    let content = html! {
        <>
            { face(level, if is_chosen { Mood::Glad } else { Mood::Calm }) }
            { text(words::level_name(level, choices.game)) }
            <i class={if has_star { "star earned" } else { "star" }} aria-hidden="true">{ text(star.into()) }</i>
        </>
    };
    radio("level", is_chosen, host.on(Act::Level(level)), content)
}

/// What it takes to earn the chosen level's star.
fn star_goal(choices: &Choices) -> String {
    let (level, name) = (choices.level, words::level_name(choices.level, choices.game));
    match level {
        Level::Random => say!("star.none"),
        _ if choices.stars.has(choices.game, level) => say!("star.have", level = name),
        _ if draw_is_enough(level, &Position::new(choices.game, choices.options)) => {
            say!("star.perfect-draw")
        }
        Level::Perfect if choices.game.is_solved() => say!("star.perfect-win"),
        _ => say!("star.beat", level = name),
    }
}

/// Folded away, under a line that says how they stand.
fn options(choices: &Choices, host: &Host<Choices>) -> Html {
    let has_sides = choices.has_choice_of_side();
    let value = |kind: OptionKind| words::option_summary(kind, choices.options);
    let starter = match choices.side {
        Mark::X => say!("choices.you-start"),
        Mark::O if choices.mode == Mode::Online => say!("choices.friend-starts"),
        Mark::O => {
            words::capitalised(say!("choices.they-start", name = words::rival(choices.level, choices.game)))
        }
    };
    let is_online = choices.mode == Mode::Online;
    let way = (is_online && choices.by_link).then(|| say!("choices.links"));
    let options = choices.offered().filter(|&kind| kind != OptionKind::Timed).map(value);
    let standing: Vec<String> = way.into_iter().chain(has_sides.then_some(starter)).chain(options).collect();
    let on_option = host.act.reform(|(kind, choice)| Act::Option(kind, choice));
    let ways = vec![say!("choices.live"), say!("choices.links")];
    let pick_way = host.act.reform(|index| Act::ByLink(index == 1));
    let sides = vec![say!("choices.side-x"), say!("choices.side-o")];
    let pick_side = host.act.reform(|index: usize| Act::Side(Mark::BOTH[index]));
    // On a short screen they would otherwise unfold out of sight.
    let ontoggle = |event: Event| event.target_unchecked_into::<web_sys::Element>().scroll_into_view();
    html! {
        <details class={if standing.is_empty() && !is_online { "options none" } else { "options" }} {ontoggle}>
            <summary><b>{ text(say!("choices.options")) }</b><small>{ text(words::parts(&standing)) }</small>{ icon(icons::FORWARD) }</summary>
            <div class="stack">
                if has_sides { { segments("you", say!("choices.side"), sides, choices.side as usize, pick_side) } }
                { for choices.offered().map(|kind| option(kind, choices.options, &on_option)) }
                if is_online { { segments("way", say!("choices.way"), ways, choices.by_link.into(), pick_way) } }
            </div>
        </details>
    }
}

/// The values of one option, to pick from.
pub(super) fn option(kind: OptionKind, options: Options, on_pick: &Callback<(OptionKind, usize)>) -> Html {
    let labels = kind.values().iter().map(|value| words::option_value(kind, value)).collect();
    let on_pick = on_pick.reform(move |choice| (kind, choice));
    segments(kind.key(), words::option_name(kind), labels, options.choice(kind), on_pick)
}

/// A round's game, players and main option.
fn described(round: &Round) -> String {
    let option = round
        .game()
        .about()
        .options
        .iter()
        .find(|&&kind| kind != OptionKind::Time || round.referee.is_timed())
        .map(|&kind| words::option_summary(kind, round.record().options()));
    words::parts(&Vec::from_iter([players(round)].into_iter().chain(option)))
}

fn actions(choices: &Choices, host: &Host<Choices>) -> Html {
    // The main button always has the same icon, for those who cannot read it.
    let button = |class: &'static str, otherwise: Icon, label: String, act: Act| {
        html! { <Button {class} icon={if class.is_empty() { otherwise } else { icons::PLAY }} {label} on_press={host.on(act)} /> }
    };
    let start = |class, label| button(class, icons::PLUS, label, Act::Start);
    let resume = |class, label| button(class, icons::REDO, label, Act::Resume);
    html! {
        <div class="actions">
            if let Some(friend) = choices.chosen_friend() {
                { start("primary wide", if friend.is_free() { say!("friends.offer") } else { say!("common.resume") }) }
            } else if let Some(Resumable { start: round, score, .. }) = &choices.resumable {
                // It says what Resume opens, since the choices above are for Start alone.
                <small class="wide">{ text(say!("choices.resumes", game = described(round))) }</small>
                if let Some([first, second]) = score.map(|score| score.wins) {
                    { resume("", if [first, second] == [0, 0] { say!("games.play-on") } else { say!("choices.resume-score", first = first, second = second) }) }
                    { start("primary", say!("choices.start")) }
                } else {
                    { resume("primary", say!("common.resume")) }
                    { start("", if choices.mode == Mode::Online || round.seating.is_apart() { say!("choices.start") } else { say!("choices.start-afresh") }) }
                }
            } else {
                { start("primary wide", say!("choices.start")) }
            }
            if choices.more_waiting > 0 {
                <a class="button quiet wide" href={Address::MyGames.text()}>{ text(say!("choices.more", count = choices.more_waiting)) }</a>
            }
        </div>
    }
}
