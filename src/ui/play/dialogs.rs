//! The playing screen's dialogs.

use yew::prelude::*;

use super::panel::On;
use super::{Command, Overlay, Play};
use crate::platform::storage::{saves, settings};
use crate::rules::{Mark, Outcome};
use crate::session::{Event, Session, narration};
use crate::ui::dialog::{ask, close_button, dialog, how_to_play, panel, shared_text, thinker_failed};
use crate::ui::move_list;
use crate::ui::settings::SettingsForm;
use crate::ui::widgets::{back_to_menu, button, button_if, group, mark_icon, switch, text};

impl Play {
    pub(super) fn dialog(&self, on: On<'_>) -> Option<Html> {
        let (session, close) = (&self.session, on(Command::Close));
        let restart = |class| button(class, "Restart Game", on(Command::Send(Event::Restart)));
        let exit = |class| button(class, "Exit Game", on(Command::Exit));
        let stay = button("", "Keep playing", close.clone());
        if session.times_up {
            let (go_on, penalty) =
                (on(Command::Send(Event::Continue)), narration::last_action_report(session.record())?);
            let buttons = vec![button("primary wide", "Continue", go_on.clone()), restart(""), exit("")];
            return Some(ask("alarm", "Time's up", &penalty, go_on, buttons));
        }
        if self.thinker.has_failed() {
            let give_up = if session.person_to_move() { on(Command::DismissCoach) } else { back_to_menu() };
            return Some(thinker_failed(on(Command::RetryThinking), give_up));
        }
        Some(match self.overlay.as_ref()? {
            Overlay::Menu => panel("Menu", close, menu(session, on)),
            Overlay::Help => how_to_play(session.record().game(), close),
            Overlay::Moves if session.record().len() == 0 => {
                panel("Moves", close, text("p", "muted", "None yet."))
            }
            Overlay::Moves => panel("Moves", close, move_list::recent(session.record(), usize::MAX / 2)),
            Overlay::Settings => panel("Settings", close, html! { <SettingsForm /> }),
            Overlay::ConfirmRestart => ask(
                "notice",
                "Restart this game?",
                "The board will be cleared.",
                close,
                vec![stay, restart("primary")],
            ),
            Overlay::ConfirmExit => {
                let is_kept = self.saving.is_some() && saves().trouble().is_none();
                let fate = if is_kept { "You can resume it from the menu." } else { "It may not be kept." };
                ask("notice", "Exit this game?", fate, close, vec![stay, exit("primary")])
            }
            Overlay::Link(unshared) => shared_text(unshared, close),
            Overlay::Result => {
                let mut buttons =
                    vec![restart("primary wide"), button("", "Review", on(Command::Review)), exit("")];
                if session.setup().by_link {
                    buttons[0] = restart("");
                    buttons.insert(0, button("primary", "Send link", on(Command::Share)));
                } else if session.setup().opponent.level().is_some() {
                    buttons[0] = restart("primary");
                    buttons.insert(1, button("", "Swap sides", on(Command::Send(Event::SwapSides))));
                }
                let mut parts = result(session)?;
                parts.extend([group("div", "actions", buttons), close_button(close.clone())]);
                // The result has been announced already, so the dialog's name does not repeat it.
                dialog("result", "Game over", close, parts)
            }
        })
    }
}

fn result(session: &Session) -> Option<Vec<Html>> {
    let (position, setup, outcome) = (session.position(), session.setup(), session.position().outcome()?);
    let emblem = match outcome {
        Outcome::Won(mark) => vec![mark_icon(mark)],
        Outcome::Draw => Mark::BOTH.map(mark_icon).into(),
    };
    let ([x, o], [x_wins, o_wins, draws]) =
        (Mark::BOTH.map(|mark| narration::player_name(mark, setup)), session.tally());
    Some(vec![
        group("div", "emblem", emblem),
        text("h2", "", &narration::result_title(outcome, setup)),
        text("p", "", &narration::result_detail(position, setup)),
        text("p", "tally", &format!("{x} {x_wins} · {o} {o_wins} · Drawn {draws}")),
    ])
}

fn menu(session: &Session, on: On<'_>) -> Html {
    let open = |label, overlay| button("", label, on(Command::Open(overlay)));
    let buttons = vec![
        open("How to play", Overlay::Help),
        button_if(!session.undone.is_empty(), "", "Redo", on(Command::Send(Event::Redo))),
        open("Moves", Overlay::Moves),
        button("", "Share", on(Command::Share)),
        button("wide", "Settings", on(Command::Open(Overlay::Settings))),
    ];
    let values = switch("Show every move’s result", settings().values, on(Command::ToggleValues));
    group(
        "div",
        "stack",
        vec![
            group("div", "actions", buttons),
            values,
            switch("Sound", settings().sound, on(Command::ToggleSound)),
        ],
    )
}
