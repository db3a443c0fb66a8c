//! The choice of language in Settings.

use noughts_app::say;
use web_sys::Element;
use yew::prelude::*;

use super::controls::text;
use crate::platform::words;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// A language's code, or empty for the browser's.
    pub chosen: String,
    /// Hears of a choice only once its catalogue has come.
    pub on_choose: Callback<String>,
}

#[derive(PartialEq)]
enum Download {
    Idle,
    Awaited(String),
    Failed,
}

/// Buttons, since the arrow keys would pick each radio button on their way, and each pick redraws the screen.
#[function_component]
pub(super) fn Languages(Props { chosen, on_choose }: &Props) -> Html {
    let download = use_state(|| Download::Idle);
    let choose = {
        let (download, on_choose) = (download.setter(), on_choose.clone());
        Callback::from(move |code: String| {
            download.set(Download::Awaited(code.clone()));
            let (download, on_choose) = (download.clone(), on_choose.clone());
            words::choose(code.clone(), move |has_come| {
                download.set(if has_come { Download::Idle } else { Download::Failed });
                if has_come {
                    on_choose.emit(code);
                }
            });
        })
    };
    let button = |code: &str, name: String| {
        let is_awaited = matches!(&*download, Download::Awaited(awaited) if awaited == code);
        let lang = (!code.is_empty() && !is_awaited).then(|| code.to_owned());
        let (is_chosen, code) = (code == chosen, code.to_owned());
        html! {
            <button translate={lang.as_ref().map(|_| "no")} {lang} aria-pressed={is_chosen.to_string()}
                onclick={choose.reform(move |_| code.clone())}>
                { text(if is_awaited { say!("app.loading") } else { name }) }
            </button>
        }
    };
    html! {
        <section class="box stack">
            <h2>{ text(say!("settings.language")) }</h2>
            <div class="languages">
                { button("", say!("settings.browser-language")) }
                { for words::languages().chunks(2).map(|pair| button(&pair[0], pair[1].clone())) }
            </div>
            if *download == Download::Failed {
                <Failure />
            }
        </section>
    }
}

/// It comes last in the panel, where it would often be below the screen.
#[function_component]
fn Failure() -> Html {
    let message = use_node_ref();
    use_effect_with(message.clone(), |message| {
        if let Some(message) = message.cast::<Element>() {
            message.scroll_into_view_with_bool(false);
        }
    });
    html! { <p ref={message} class="problem" role="alert">{ text(say!("app.words-failed")) }</p> }
}
