//! Young players, in Settings: each player's Read aloud and Helper.

use noughts_app::saves::aids::Aid;
use noughts_app::saves::players::Profile;
use noughts_app::screens::aids::{Aids, Switch};
use noughts_app::{say, words};
use yew::prelude::*;

use super::controls::{switch, text};
use super::host::use_screen;
use super::players::badge;
use crate::platform::voice;

#[function_component]
pub(super) fn AidsPanel() -> Html {
    let (host, redraw) = (use_screen(|_| Aids::default()), use_force_update());
    use_memo((), |()| voice::watch(Callback::from(move |()| redraw.force_update())));
    let aids = host.screen();
    let control = |profile: &Profile, aid: Aid, label: String| {
        let player = profile.id;
        let on_change = host.act.reform(move |is_on| {
            // Hearing it shows that it works, and iOS lets a page speak only once it has done so in a tap.
            if aid == Aid::ReadAloud && is_on && voice::has_voice() {
                voice::read(say!("aids.voice-on"));
            }
            Switch { player, aid, is_on }
        });
        switch(label, aids.is_on(player, aid), on_change)
    };
    let has_several = aids.players.len() > 1;
    let switches = |profile: &Profile| {
        html! {
            <div class="aids" role={has_several.then_some("group")} aria-label={has_several.then(|| words::player_label(profile, &aids.players))}>
                if has_several { <p>{ badge(profile, &aids.players) }</p> }
                { control(profile, Aid::ReadAloud, say!("aids.read-aloud")) }
                { control(profile, Aid::Helper, say!("aids.helper")) }
            </div>
        }
    };
    html! {
        <section class="box stack">
            <h2>{ text(say!("aids.name")) }</h2>
            <p class="muted">{ text(say!("aids.why")) }</p>
            { for aids.players.iter().map(switches) }
            if aids.needs_voice() && !voice::has_voice() {
                <p class="problem" role="alert">{ text(say!("aids.no-voice")) }</p>
            }
        </section>
    }
}
