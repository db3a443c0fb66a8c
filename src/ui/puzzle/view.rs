//! What the puzzle screen shows.

use yew::prelude::*;

use super::{Command, Overlay, PuzzleScreen};
use crate::calendar;
use crate::platform::storage::saves;
use crate::rules::{Mark, Options, Position};
use crate::saves::puzzles::Progress;
use crate::session::puzzle::Stage;
use crate::ui::board::{Decor, board};
use crate::ui::dialog::{close_button, dialog, how_to_play, shared_text, thinker_failed};
use crate::ui::widgets::{Press, back_to_menu, button, group, header, mark_icon, text};
use crate::words::count_of;

impl PuzzleScreen {
    pub(super) fn screen(&self, obey: &Callback<Command>) -> Html {
        let on = |command: Command| -> Press { obey.reform(move |_| command.clone()) };
        let game = calendar::theme(self.number).0;
        let (position, mut decor, status) = match &self.puzzle {
            Some(puzzle) => (
                *puzzle.record.position(),
                Decor::after(&puzzle.record, puzzle.record.len()),
                puzzle.status(),
            ),
            None => (Position::new(game, Options::default()), Decor::default(), "Setting up…".into()),
        };
        decor.refused = self.refused;
        let stage = self.puzzle.as_ref().map(|puzzle| puzzle.stage);
        let first = match stage {
            Some(Stage::Refuted(_)) => button("primary", "Try again", on(Command::TryAgain)),
            Some(Stage::Solved) if self.is_daily() => button("", "Share result", on(Command::Share)),
            _ => button("", "How to play", on(Command::Show(Some(Overlay::Help)))),
        };
        let task = vec![text("b", "", &calendar::title(self.number)), text("small", "", &self.standing())];
        let on_press = obey.reform(Command::Press);
        let parts = vec![
            header(
                if self.is_daily() { "Today's puzzle" } else { "Practice puzzle" },
                back_to_menu(),
                Html::default(),
            ),
            group(
                "div",
                "players",
                vec![group(
                    "div",
                    "player x current wide",
                    vec![mark_icon(Mark::X), group("span", "who", task)],
                )],
            ),
            board(&position, decor, stage == Some(Stage::Solving), Some(on_press)),
            group("div", "status", vec![text("p", "", &status)]),
            group("div", "controls", vec![first, button("", "Another puzzle", on(Command::Another))]),
            self.dialog(&on).unwrap_or_default(),
        ];
        group("main", "play puzzling", parts)
    }

    fn standing(&self) -> String {
        let progress = saves().load::<Progress>();
        let solved = if progress.is_solved(self.number) { "Solved · " } else { "" };
        match self.is_daily() {
            true => format!("{solved}Streak: {}", count_of(progress.streak(self.number) as usize, "day")),
            false => "Just for practice".into(),
        }
    }

    fn dialog(&self, on: &dyn Fn(Command) -> Press) -> Option<Html> {
        let close = on(Command::Show(None));
        if self.thinker.has_failed() {
            return Some(thinker_failed(on(Command::RetryThinking), back_to_menu()));
        }
        Some(match self.overlay.as_ref()? {
            Overlay::Help => how_to_play(calendar::theme(self.number).0, close),
            Overlay::Link(unshared) => shared_text(unshared, close),
            Overlay::Solved => {
                let mut buttons = vec![
                    button("", "Another puzzle", on(Command::Another)),
                    button("", "Menu", back_to_menu()),
                ];
                if self.is_daily() {
                    buttons.insert(0, button("primary wide", "Share result", on(Command::Share)));
                }
                let parts = vec![
                    group("div", "emblem", vec![mark_icon(Mark::X)]),
                    text("h2", "", "You found it!"),
                    text(
                        "p",
                        "",
                        &if self.is_daily() { self.standing() } else { calendar::title(self.number) },
                    ),
                    group("div", "actions", buttons),
                    close_button(close.clone()),
                ];
                dialog("result", "Puzzle solved", close, parts)
            }
        })
    }
}
