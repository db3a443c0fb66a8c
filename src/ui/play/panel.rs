//! What surrounds the board: the players, the countdown, the status line and the four buttons.

use yew::prelude::*;

use super::{Command, Overlay, Play};
use crate::platform::time;
use crate::rules::{Mark, Outcome};
use crate::session::{Event, Session, narration};
use crate::ui::widgets::{Press, button, button_if, group, mark_icon, text};
use crate::words::count_of;

/// Turns a command into something for a button to call.
pub(super) type On<'a> = &'a dyn Fn(Command) -> Press;

/// The turn indicator. Its big number is rounds won, or the live count in a game that keeps score.
pub(super) fn players(session: &Session) -> Html {
    let (position, keeps_score) = (session.position(), session.record().game().rules().keeps_score());
    let player = |mark: Mark| {
        let is_to_move = position.outcome().is_none() && position.to_move() == mark;
        let rounds = session.tally()[mark as usize] as usize;
        let note = match position.outcome() {
            Some(Outcome::Won(winner)) if winner == mark => "Winner".into(),
            _ if is_to_move => "To move".into(),
            _ if keeps_score && rounds > 0 => count_of(rounds, "win"),
            _ if session.setup().computer_as(mark).is_some() => "Computer".into(),
            _ => count_of(position.marks(mark).len(), "mark"),
        };
        let (number, unit) =
            if keeps_score { (position.lines(mark).len(), " threes") } else { (rounds, " rounds won") };
        let name = text("b", "", narration::player_name(mark, session.setup()));
        let parts = vec![
            mark_icon(mark),
            group("span", "who", vec![name, text("small", "", &note)]),
            group("span", "count", vec![number.to_string().into(), text("span", "unseen", unit)]),
        ];
        let classes = [["player x", "player o"], ["player x current", "player o current"]];
        group("div", classes[usize::from(is_to_move)][mark as usize], parts)
    };
    group("div", "players", Mark::BOTH.map(player).into())
}

/// The clock, or the space that it keeps in a game that has one.
pub(super) fn countdown(session: &Session) -> Html {
    let position = session.position();
    if !session.is_timed_game() {
        return Html::default();
    }
    let Some((seconds, allowed)) = session.clock.seconds(time::now()).zip(position.clock_seconds()) else {
        return group("div", "clock", vec![group("span", "track", vec![])]);
    };
    // The bar drains over each second, from where the seconds stand to where they will.
    let style = format!("--seconds:{seconds};--allowed:{allowed}");
    let class = if session.clock.is_running() {
        ["fill running", "fill running again"][seconds as usize % 2]
    } else {
        "fill"
    };
    let track = group("span", "track", vec![html! { <span {class} {style} /> }]);
    let timer = html! { <span role="timer" aria-label="Seconds left">{ seconds.to_string() }</span> };
    group("div", ["clock x", "clock o"][position.to_move() as usize], vec![track, timer])
}

impl Play {
    pub(super) fn status(&self, on: On<'_>) -> Html {
        let (session, record) = (&self.session, self.session.record());
        let by_link = session.setup().by_link && !record.is_over();
        let words = match (
            self.refusal,
            self.coaching.remark(session.position()),
            narration::last_action_report(record),
        ) {
            (Some((_, why)), ..) => narration::refusal(why),
            (_, Some(remark), _) => remark.to_owned(),
            _ if by_link && self.link_owed => "Now send the link to your friend".into(),
            (.., Some(last_move)) if by_link => {
                format!("{last_move} {} is next.", session.position().to_move())
            }
            _ => narration::prompt(session),
        };
        let offer = if by_link && self.link_owed {
            button("primary", "Send link", on(Command::Share))
        } else if record.may_agree_draw() {
            button("quiet", "Call it a draw", on(Command::Send(Event::AgreeDraw)))
        } else if by_link && record.len() > 0 {
            button("quiet", "Send link", on(Command::Share))
        } else {
            Html::default()
        };
        group("div", "status", vec![text("p", "", &words), offer])
    }
}

pub(super) fn controls(session: &Session, on: On<'_>) -> Html {
    let ask_first =
        |question, command| if session.record().is_under_way() { Command::Open(question) } else { command };
    let coach = match session.record().is_over() {
        true => button("", "Review", on(Command::Review)),
        false => button_if(session.person_to_move(), "", "Hint", on(Command::Hint)),
    };
    let buttons = vec![
        button_if(session.can_undo(), "", "Undo", on(Command::Send(Event::Undo))),
        coach,
        button("", "Restart", on(ask_first(Overlay::ConfirmRestart, Command::Send(Event::Restart)))),
        button("", "Exit", on(ask_first(Overlay::ConfirmExit, Command::Exit))),
    ];
    group("div", "controls", buttons)
}
