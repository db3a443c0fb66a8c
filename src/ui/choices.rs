//! A game's choices: opponent, side and options, with the last ones preselected.

use yew::prelude::*;

use super::dialog::how_to_play;
use super::pages::begin;
use super::widgets::{artwork, back_to_menu, button, group, header, options, switch, text};
use crate::art;
use crate::platform::history;
use crate::platform::storage::saves;
use crate::record::Record;
use crate::record::address::Match;
use crate::record::setup::{Level, Opponent, Setup};
use crate::rules::{Game, Mark, OptionKind, Options};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub game: Game,
}

#[derive(Clone, Copy)]
pub(super) enum Message {
    Opponent(usize),
    Side(usize),
    ToggleByLink,
    Option(OptionKind, usize),
    ShowHelp(bool),
    Start,
    Resume,
}

pub(super) struct Choices {
    setup: Setup,
    options: Options,
    /// The address of the game under way.
    resumable: Option<String>,
    showing_help: bool,
}

impl Component for Choices {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let saved = saves().session(context.props().game);
        let newcomer = Setup { opponent: Opponent::Computer(Level::Easy), ..Setup::default() };
        let (setup, options) = saved
            .as_ref()
            .map_or((newcomer, Options::default()), |saved| (saved.setup(), saved.record().options()));
        let resumable =
            saved.filter(|saved| saved.record().is_under_way()).map(|saved| saved.played.address(""));
        Self { setup, options, resumable, showing_help: false }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Opponent(index) => self.setup.opponent = Opponent::from_index(index),
            Message::Side(index) => self.setup.you = Mark::BOTH[index],
            Message::ToggleByLink => {
                self.setup.by_link ^= true;
                self.options = if self.setup.by_link { self.options.untimed() } else { self.options };
            }
            Message::Option(kind, choice) => {
                self.options = self.options.with(kind, choice);
                self.setup.by_link &= kind != OptionKind::Clock || self.options.clock_seconds().is_none();
            }
            Message::ShowHelp(showing) => self.showing_help = showing,
            Message::Start => {
                let setup = Setup::new(self.setup.opponent, self.setup.you, self.setup.by_link);
                begin(&Match { setup, record: Record::new(context.props().game, self.options) });
            }
            Message::Resume => self.resumable.iter().for_each(|address| history::replace(address)),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (game, link) = (context.props().game, context.link());
        let on = |message: Message| link.callback(move |_| message);
        let about = game.rules().about();
        let summary = vec![
            text("p", "muted", about.tagline),
            button("quiet", "How to play", on(Message::ShowHelp(true))),
        ];
        let intro = group(
            "div",
            "intro",
            vec![artwork(art::miniature(game, about.sample)), group("div", "", summary)],
        );
        let side = match self.setup.opponent {
            Opponent::Friend => {
                let by_link =
                    switch("Send a link after each move", self.setup.by_link, on(Message::ToggleByLink));
                group("fieldset", "", vec![text("legend", "", "Not in the same room?"), by_link])
            }
            Opponent::Computer(_) => options(
                "You play",
                &["X, first", "O, second"],
                self.setup.you as usize,
                &link.callback(Message::Side),
            ),
        };
        let opponent = options(
            "Opponent",
            &Opponent::NAMES,
            self.setup.opponent.index(),
            &link.callback(Message::Opponent),
        );
        let mut form = vec![opponent, side];
        for &kind in game.rules().options() {
            let labels: Vec<&str> = kind.spec().values.iter().map(|value| value.1).collect();
            let on_pick = link.callback(move |choice| Message::Option(kind, choice));
            form.push(options(kind.spec().label, &labels, self.options.choice(kind), &on_pick));
        }
        let actions = match self.resumable {
            Some(_) => vec![
                button("primary", "Resume", on(Message::Resume)),
                button("start", "Start afresh", on(Message::Start)),
            ],
            None => vec![button("primary wide start", "Start", on(Message::Start))],
        };
        let help = self.showing_help.then(|| how_to_play(game, on(Message::ShowHelp(false))));
        let title = header(game.name(), back_to_menu(), Html::default());
        let parts = vec![
            title,
            intro,
            group("div", "stack", form),
            group("div", "actions", actions),
            help.unwrap_or_default(),
        ];
        group("main", "page choices", parts)
    }
}
