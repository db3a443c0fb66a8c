//! Carries out one screen's commands. It owns that screen's timer, listeners and worker, and dropping it ends them.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use noughts_app::screens::{Command, Navigation, Remark, Signal};
use noughts_app::{say, words};
use noughts_game::messages::Question;
use yew::Callback;

use super::live::Connection;
use super::thinker::Thinker;
use super::{
    copy, document, files, friends, history, listen, page, share, sound, storage, time, voice, window,
};

pub(crate) struct Runner {
    report: Callback<Signal>,
    thinker: Option<Thinker>,
    connection: Connection,
    timer: Option<Timeout>,
    /// What a screen reader should say once any dialog that is closing has gone.
    unspoken: Vec<Remark>,
    /// Whether it has had anything read aloud, which must stop when it closes.
    has_read_aloud: bool,
    /// Once the screen has sent the player elsewhere, the address bar is no longer its own.
    has_left: bool,
    _listeners: [EventListener; 2],
}

impl Drop for Runner {
    fn drop(&mut self) {
        if self.has_read_aloud {
            voice::stop();
        }
    }
}

impl Runner {
    pub fn new(report: Callback<Signal>) -> Self {
        let wake = report.reform(|_| Signal::Wake);
        let _listeners = [
            listen(&document(), "visibilitychange", wake.clone()),
            listen(&window(), storage::CHANGED, wake),
        ];
        Self {
            report,
            thinker: None,
            connection: Connection::default(),
            timer: None,
            unspoken: Vec::new(),
            has_read_aloud: false,
            has_left: false,
            _listeners,
        }
    }

    /// Gives a signal that the screen must hear at once.
    pub fn run(&mut self, commands: Vec<Command>) -> Option<Signal> {
        let (mut soonest, mut signal) = (u64::MAX, None);
        for command in commands {
            match command {
                // The host has made these already.
                Command::Save(_) => {}
                Command::Copy(command) => copy::carry_out(command, self.report.reform(Signal::Copy)),
                Command::Ask(question) => signal = (!self.ask(&question)).then_some(Signal::ThinkerFailed),
                Command::StopThinking => self.stop_thinking(),
                Command::WakeIn(wait) => soonest = soonest.min(wait),
                Command::Play(played) => sound::play(played),
                Command::Announce(remark) => self.unspoken.push(remark),
                Command::Go(navigation) => self.go(navigation),
                Command::Share(address, boast) => self.share(boast.map(words::boast).as_deref(), &address),
                Command::Live(command) => self.connection.carry_out(command, &self.report),
                Command::AskForRooms => friends::ask(),
                Command::Download(members) => files::download(&members)
                    .unwrap_or_else(|_| page::show_notice(&say!("settings.no-download"))),
            }
        }
        let report = self.report.clone();
        self.timer = u32::try_from(soonest)
            .ok()
            .map(|wait| time::after(wait, Box::new(move || report.emit(Signal::Wake))));
        super::theme::apply();
        super::words::follow_choice();
        storage::report_notice();
        signal
    }

    pub fn stop_thinking(&mut self) {
        self.thinker = None;
    }

    /// To be called once the screen is drawn.
    pub fn speak(&mut self, is_read_aloud: &dyn Fn() -> bool) {
        let (mut announced, mut aloud) = (Vec::new(), Vec::new());
        for remark in std::mem::take(&mut self.unspoken) {
            let said = words::remark(&remark);
            aloud.extend(remark.is_read_aloud().then(|| said.clone()));
            announced.push(said);
        }
        if !announced.is_empty() {
            page::announce(&announced.join(" "));
        }
        if !aloud.is_empty() && is_read_aloud() {
            self.has_read_aloud = true;
            voice::read(aloud.join(" "));
        }
    }

    fn share(&self, message: Option<&str>, address: &str) {
        share::share(message, &history::url_of(address), self.report.reform(Signal::Shared));
    }

    fn ask(&mut self, question: &Question) -> bool {
        self.thinker = self.thinker.take().or_else(|| Thinker::start(&self.report));
        self.thinker.as_ref().is_some_and(|thinker| thinker.ask(question))
    }

    fn go(&mut self, navigation: Navigation) {
        self.has_left |= !matches!(navigation, Navigation::Follow(_));
        match navigation {
            Navigation::Follow(_) if self.has_left => {}
            Navigation::Follow(address) => history::follow(&address),
            Navigation::Push(address) => history::push(&address),
            Navigation::Replace(address) => history::replace(&address),
            Navigation::Up(otherwise) => history::up(&otherwise),
            Navigation::Menu => history::to_menu(),
        }
    }
}
