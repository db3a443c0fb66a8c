//! Screens whose code loads on need. `workshop site` moves it to a file of its own, and `assets/boot.js` fetches that.
//!
//! To defer a screen, write it as a hook that gives its `Html`, make it a [`Part`], and set `IS_DEFERRED` on its reducer.
//! They share one component because each brings code of Yew's that cannot be moved.

use noughts_app::{deferred_code, say};
use noughts_game::address::{LiveAddress, Match};
use yew::functional::{Hook, HookContext};
use yew::prelude::*;

use super::controls::{Button, back_to_menu, text};
use super::review::{self, InRoom};
use super::{live, mistakes, my_games, puzzle, settings, statistics};
use crate::platform::{focus, listen, page, window};

#[derive(Clone, PartialEq)]
pub(super) enum Part {
    Review(Match, Option<InRoom>),
    Puzzle(Option<u32>),
    Mistakes,
    Live(LiveAddress),
    Join,
    MyGames,
    Statistics,
    /// The content of a screen or of a dialog.
    Settings,
}

/// Hooks may not be called in a branch, since the branch could change. Here a component keeps to one part for life.
impl Hook for Part {
    type Output = Html;

    #[inline(never)]
    fn run(self, context: &mut HookContext) -> Html {
        deferred_code();
        match self {
            Self::Review(played, room) => review::use_review_screen(played, room).run(context),
            Self::Puzzle(number) => puzzle::use_puzzle_screen(number).run(context),
            Self::Mistakes => mistakes::use_mistakes_screen().run(context),
            Self::Live(address) => live::use_live_screen(address).run(context),
            Self::Join => live::use_join_screen().run(context),
            Self::MyGames => my_games::use_my_games_screen().run(context),
            Self::Statistics => statistics::use_statistics_screen().run(context),
            Self::Settings => settings::use_settings_panel().run(context),
        }
    }
}

fn use_part(part: Part) -> impl Hook<Output = Html> {
    part
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub part: Part,
}

#[function_component]
fn Loaded(props: &Props) -> Html {
    use_part(props.part.clone())
}

/// Shows a part once its code has loaded.
#[function_component]
pub(super) fn Deferred(props: &Props) -> Html {
    let redraw = use_force_update();
    use_effect_with((), |()| {
        let listener = listen(&window(), "morechanged", Callback::from(move |_| redraw.force_update()));
        page::ask_for_deferred_code();
        || drop(listener)
    });
    // The screen's heading was not there to take the focus on arrival.
    use_effect_with(page::flag("data-more"), |_| focus::focus_heading());
    let is_screen = props.part != Part::Settings;
    let waiting = match page::flag("data-more").as_str() {
        "loaded" => return html! { <Loaded part={props.part.clone()} /> },
        "failed" => html! {
            <>
                <p role="alert">{ text(say!("app.more-failed")) }</p>
                <Button class="primary" label={say!("common.try-again")} on_press={|()| page::ask_for_deferred_code()} />
                if is_screen { <Button label={say!("farewell.back")} on_press={back_to_menu()} /> }
            </>
        },
        _ => html! { <p class="muted late">{ text(say!("app.loading")) }</p> },
    };
    html! { <@{if is_screen { "main" } else { "div" }} class="empty">{ waiting }</@> }
}
