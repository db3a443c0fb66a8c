//! The playing screen. It feeds events to the session and carries out the effects; its views are in the files beside it.

mod coaching;
mod commands;
mod dialogs;
mod panel;
mod saving;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::board::{Decor, board};
use super::feedback::sound_for;
use super::widgets::{Press, back_to_menu, group, header, icon_button};
use crate::platform::storage::report_trouble;
use crate::platform::thinker::{News, Thinker};
use crate::platform::{document, history, listen, page, time, window};
use crate::protocol::{Answer, Question};
use crate::rules::{Illegal, Move};
use crate::session::{Effect, Event, Millis, Session, narration};
use coaching::Coaching;
use commands::{Command, Overlay};
use saving::Saving;

/// The computer's reply appears no sooner than this after its turn began.
const NATURAL_PAUSE: Millis = 450;
/// A tab that is following another's game leaves that one time to make the computer's move.
const FOLLOWER_PAUSE: Millis = 2500;
/// Long enough to see the line drawn, and for a double tap to have ended.
const RESULT_BEAT: u32 = 750;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub session: Session,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// The game is saved as it goes.
    Play,
    /// Someone's finished game is on show. Changing it makes it practice.
    Visit,
    /// The game lives in its address alone, which never leads back into the saved one.
    Practice,
}

pub(super) enum Message {
    Do(Command),
    /// From a timer, the computer or the browser, so it leaves dialogs alone.
    Happened(Event),
    Heard(News),
    BeatPassed,
}

pub(super) struct Play {
    session: Session,
    saving: Option<Saving>,
    is_practice: bool,
    coaching: Coaching,
    thinker: Thinker,
    overlay: Option<Overlay>,
    refusal: Option<(Move, Illegal)>,
    refusals: u32,
    /// When the computer's reply may appear.
    reply_due: Millis,
    /// Whether the last move was made here and its link has yet to be sent.
    link_owed: bool,
    /// What a screen reader should say once any dialog that is closing has gone.
    unspoken: Vec<String>,
    on_press: Callback<Move>,
    clock_timer: Option<Timeout>,
    /// The pause before the computer's reply, or the beat before the result.
    turn_timer: Option<Timeout>,
    _listeners: [EventListener; 2],
}

impl Component for Play {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (link, session) = (context.link(), context.props().session.clone());
        let wake = link.callback(|_| Message::Happened(Event::Wake));
        link.send_message(Message::Happened(Event::Wake));
        Self {
            saving: (context.props().purpose == Purpose::Play).then(|| Saving::new(session.record().game())),
            is_practice: context.props().purpose == Purpose::Practice,
            coaching: Coaching::default(),
            thinker: Thinker::new(link.callback(Message::Heard)),
            overlay: session.record().is_over().then_some(Overlay::Result),
            refusal: None,
            refusals: 0,
            reply_due: time::now() + NATURAL_PAUSE,
            link_owed: false,
            unspoken: narration::last_action_report(session.record())
                .filter(|_| session.setup().by_link)
                .into_iter()
                .collect(),
            on_press: link.callback(|chosen| Message::Happened(Event::Press(chosen))),
            clock_timer: None,
            turn_timer: None,
            _listeners: [
                listen(&document(), "visibilitychange", wake.clone()),
                listen(&window(), "storage", wake),
            ],
            session,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        self.catch_up(context);
        match message {
            Message::Do(command) => self.obey(context, command),
            Message::Happened(event) => self.send(context, event),
            Message::Heard(news) => self.hear(context, news),
            Message::BeatPassed => self.overlay = self.overlay.take().or(Some(Overlay::Result)),
        }
        self.settle(context);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let on =
            |command: Command| -> Press { context.link().callback(move |_| Message::Do(command.clone())) };
        let (session, record) = (&self.session, self.session.record());
        let mut decor = Decor::after(record, record.len());
        decor.refused = self.refusal.map(|(chosen, _)| (chosen, self.refusals));
        self.coaching.decorate(session.position(), &mut decor);
        let more = icon_button("Menu", "M32 50h1M49.5 50h1M67 50h1", on(Command::Open(Overlay::Menu)));
        let title =
            [record.game().name(), if self.is_practice && !record.is_over() { " · practice" } else { "" }];
        let parts = vec![
            header(&title.concat(), back_to_menu(), more),
            panel::players(session),
            panel::countdown(session),
            board(session.position(), decor, session.person_to_move(), Some(self.on_press.clone())),
            self.status(&on),
            super::move_list::recent(record, 12),
            panel::controls(session, &on),
            self.dialog(&on).unwrap_or_default(),
        ];
        group("main", "play", parts)
    }

    fn rendered(&mut self, _context: &Context<Self>, _first: bool) {
        if !self.unspoken.is_empty() {
            page::announce(&std::mem::take(&mut self.unspoken).join(" "));
        }
    }

    fn destroy(&mut self, _context: &Context<Self>) {
        // Leaving stops the clock where it stands, unless the entry has since been given to another game.
        if let Some(saving) =
            self.saving.as_mut().filter(|saving| self.session.clock.is_running() && saving.is_current())
        {
            saving.save(&self.session);
        }
    }
}

impl Play {
    fn hear(&mut self, context: &Context<Self>, news: News) {
        let Some(answer) = self.thinker.hear(news) else { return };
        match (answer, self.thinker.asked()) {
            (Answer::Move(chosen), Some(Question::Move(_, record))) if record == self.session.record() => {
                let reply = Message::Happened(Event::Reply(*record.position(), chosen));
                self.turn_timer =
                    Some(later(context, self.reply_due.saturating_sub(time::now()) as u32, reply));
            }
            (answer, Some(question)) => {
                if self.coaching.hear(question, answer) {
                    self.send(context, Event::Helped);
                }
            }
            (_, None) => {}
        }
    }

    /// Gives the session an event, and carries out its effects.
    fn send(&mut self, context: &Context<Self>, event: Event) {
        for effect in self.session.apply(event, time::now()) {
            sound_for(effect, self.session.setup());
            self.unspoken.extend(narration::announcement(effect, &self.session));
            match (effect, event) {
                (Effect::Played(..) | Effect::TookBack | Effect::Restarted, _) => {
                    self.begin_turn(context, NATURAL_PAUSE);
                    self.link_owed = matches!(effect, Effect::Played(..));
                }
                (Effect::Refused(why), Event::Press(chosen)) => {
                    self.refusal = Some((chosen, why));
                    self.refusals += 1;
                }
                (Effect::Count(outcome), _) => {
                    self.saving.iter_mut().for_each(|saving| saving.count(&self.session, outcome))
                }
                _ => {}
            }
        }
    }

    /// Drops all that belonged to the position before.
    fn begin_turn(&mut self, context: &Context<Self>, pause: Millis) {
        (self.coaching, self.refusal, self.reply_due) = (Coaching::default(), None, time::now() + pause);
        self.thinker.reset();
        self.overlay = self.overlay.take().filter(|overlay| *overlay != Overlay::Result);
        self.turn_timer =
            self.session.record().is_over().then(|| later(context, RESULT_BEAT, Message::BeatPassed));
    }

    /// Takes on whatever another tab has done to this game.
    fn catch_up(&mut self, context: &Context<Self>) {
        let Some(newer) = self.saving.as_mut().and_then(Saving::newer) else { return };
        let has_moved =
            newer.record() != self.session.record() || !newer.setup().same_players(self.session.setup());
        self.session.catch_up(newer, time::now());
        self.saving.iter_mut().for_each(|saving| saving.mark_as_saved(&self.session));
        if has_moved {
            self.begin_turn(context, FOLLOWER_PAUSE);
        }
    }

    /// Brings the clock, the worker, the save and the address into line with the session.
    fn settle(&mut self, context: &Context<Self>) {
        self.thinker.want(match self.session.computer_to_move() {
            Some(_) if self.session.times_up => None,
            Some(level) => Some(Question::Move(level, self.session.record().clone())),
            None => self.coaching.question(self.session.record()),
        });
        let is_covered = self.overlay.is_some() || self.thinker.has_failed() || document().hidden();
        self.send(context, Event::Pause(is_covered));
        let tick = self.session.clock.next_tick(time::now());
        self.clock_timer = tick.map(|wait| later(context, wait as u32, Message::Happened(Event::Wake)));
        if let Some(saving) = &mut self.saving {
            saving.save_if_changed(&self.session);
            history::follow(&self.session.played.address(""));
        }
        self.is_practice |= self.saving.is_none() && self.session.played != context.props().session.played;
        if self.is_practice {
            history::follow(&self.session.played.address("/retry"));
        }
        report_trouble();
    }
}

fn later(context: &Context<Play>, millis: u32, message: Message) -> Timeout {
    let link = context.link().clone();
    time::after(millis, Box::new(move || link.send_message(message)))
}
