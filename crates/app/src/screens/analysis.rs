//! The analysis board: both sides' moves, a line that may leave the game's, and a search that goes on. It saves nothing.

use noughts_game::address::{Address, BadAddress, Level, Match, Opponent, Setup, Study};
use noughts_game::messages::{Answer, Assessment, Findings, Question};
use noughts_game::record::{Record, read_pasted};
use noughts_game::rules::{Action, Mark, Move, Outcome, Position};

use super::feedback::{RefusedPress, sounds_of};
use super::{Command, Input, Navigation, Remark, Screen, Signal, Thinking, World};

pub struct Analysis {
    pub study: Study,
    /// About the position on the board.
    pub findings: Findings,
    pub refusal: Option<RefusedPress>,
    /// What came of the last use of the box of moves.
    notice: Option<Report>,
    /// The study as it was before the player began to type. Each change to the text starts again from this, so that a
    /// half-typed move is not kept as part of the game.
    before_typing: Option<Study>,
    /// While the player chooses an opponent to play from here: the side that they will take.
    pub side: Option<Mark>,
    pub thinking: Thinking,
}

#[derive(Clone)]
pub enum Act {
    Press(Move),
    GoTo(usize),
    ReturnToGame,
    /// The text of the box has changed, or has been entered.
    Type {
        text: String,
        is_entered: bool,
    },
    /// Whether the browser has put the moves on the clipboard.
    Copied(bool),
    ChooseSide(Option<Mark>),
    PlayAgainst(Level),
    RetryThinking,
    Back,
}

/// What the board has to say.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// Not every move has a value yet.
    Looking,
    /// How the player to move stands, their best move, and whether the search is finished.
    Standing(Position, Assessment, Move, bool),
    Over(Outcome),
    Unreadable(BadAddress),
    Copied(bool),
}

impl Analysis {
    pub fn new(study: Study) -> Self {
        Self {
            study,
            findings: Findings::default(),
            refusal: None,
            notice: None,
            before_typing: None,
            side: None,
            thinking: Thinking::default(),
        }
    }

    /// The moves that are on the board.
    pub fn so_far(&self) -> Record {
        self.study.line().truncated(self.study.shown)
    }

    pub fn position(&self) -> &Position {
        &self.study.line().positions()[self.study.shown]
    }

    fn outcome(&self) -> Option<Outcome> {
        self.study.line().outcome().filter(|_| self.study.shown == self.study.line().len())
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn is_searching(&self) -> bool {
        !self.is_over() && !self.findings.is_finished
    }

    /// How many actions the variation shares with the game.
    pub fn fork(&self) -> Option<usize> {
        let pairs = self.study.variation.as_ref()?.actions().iter().zip(self.study.game.actions());
        Some(pairs.take_while(|(ours, theirs)| ours == theirs).count())
    }

    /// The moves on the board, for the box. Four in a row's are run together, as its players write them.
    pub fn moves_text(&self) -> String {
        let text = self.so_far().moves_text();
        if self.position().shape().marks_fall { text.replace('-', "") } else { text }
    }

    pub fn remark(&self) -> Remark {
        let report = || Remark::Analysis(self.notice.clone().unwrap_or_else(|| self.report()));
        self.refusal.map_or_else(report, |refusal| Remark::Refused(refusal.why))
    }

    fn report(&self) -> Report {
        match (self.outcome(), self.findings.standing()) {
            (Some(outcome), _) => Report::Over(outcome),
            (_, Some(standing)) => {
                Report::Standing(*self.position(), standing, self.findings.line[0], self.findings.is_finished)
            }
            _ => Report::Looking,
        }
    }

    /// Puts another position on the board.
    fn show(&mut self, study: Study, commands: &mut Vec<Command>) {
        let before = self.so_far();
        self.study = study;
        commands.push(Command::Go(Navigation::Follow(Address::Analyse(self.study.clone()).text())));
        let now = self.so_far();
        if now != before {
            self.findings = Findings::default();
            commands.extend(
                now.last().map(|(&position, action)| Command::Announce(Remark::Played(position, action))),
            );
            commands.extend(self.is_over().then(|| Command::Announce(self.remark())));
        }
    }

    fn press(&mut self, chosen: Move, last_refusal: Option<RefusedPress>, commands: &mut Vec<Command>) {
        let mut line = self.so_far();
        match line.push(Action::Place(chosen)) {
            Ok(()) => {
                commands.extend(sounds_of(self.position(), Action::Place(chosen)));
                self.show(with_line(self.study.clone(), line), commands);
            }
            Err(why) => self.refusal = Some(RefusedPress::new(chosen, why, last_refusal, commands)),
        }
    }

    /// A link takes the game's place. Text that cannot be played leaves the board as it is.
    fn read(&mut self, text: &str, is_entered: bool, commands: &mut Vec<Command>) {
        let why = match linked(text) {
            Some(Ok(study)) if study.game.game() == self.study.game.game() => {
                self.before_typing = None;
                return self.show(study, commands);
            }
            Some(Ok(study)) => {
                return commands.push(Command::Go(Navigation::Replace(Address::Analyse(study).text())));
            }
            Some(Err(why)) => why,
            None => match read_pasted(text, &self.study.game.truncated(0)) {
                Ok(line) => {
                    let before = self.before_typing.get_or_insert_with(|| self.study.clone()).clone();
                    return self.show(with_line(before, line), commands);
                }
                Err(why) => BadAddress::Moves(why),
            },
        };
        self.notice = Some(Report::Unreadable(why));
        commands.extend(is_entered.then(|| Command::Announce(self.remark())));
    }

    fn act(&mut self, act: Act, commands: &mut Vec<Command>) {
        let last_refusal = self.refusal.take();
        self.notice = None;
        if !matches!(act, Act::Type { .. } | Act::Copied(_)) {
            self.before_typing = None;
        }
        match act {
            Act::Press(chosen) => self.press(chosen, last_refusal, commands),
            Act::GoTo(shown) => {
                self.show(Study { shown: shown.min(self.study.line().len()), ..self.study.clone() }, commands)
            }
            Act::ReturnToGame => {
                let shown = self.fork().map_or(self.study.shown, |fork| fork.min(self.study.shown));
                self.show(Study::new(self.study.game.clone(), shown), commands);
            }
            Act::Type { text, is_entered } => self.read(&text, is_entered, commands),
            Act::Copied(is_copied) => {
                self.notice = Some(Report::Copied(is_copied));
                commands.push(Command::Announce(self.remark()));
            }
            Act::ChooseSide(side) => self.side = side.filter(|_| !self.is_over()),
            Act::PlayAgainst(level) => {
                let side = self.side.take().unwrap_or(self.position().to_move());
                let played = Match::new(Setup::new(Opponent::Computer(level), side, false), self.so_far());
                commands.push(Command::Go(Navigation::Push(Address::Retry(played, None).text())));
            }
            Act::RetryThinking => self.thinking.forget(commands),
            Act::Back => {
                commands.push(Command::Go(Navigation::Up(Address::Choices(self.study.game.game()).text())))
            }
        }
    }

    fn hear(&mut self, answer: Answer, commands: &mut Vec<Command>) {
        let current = Question::Analyse(self.so_far());
        let is_current = self.thinking.hear(&answer) == Some(&current);
        match answer {
            Answer::Findings(findings) if is_current => {
                let before = self.report();
                self.findings = findings;
                // Its first view and its last are spoken, and none of those between.
                if self.report() != before && (before == Report::Looking || self.findings.is_finished) {
                    commands.push(Command::Announce(Remark::Analysis(self.report())));
                }
            }
            // The next spell is the same question again.
            Answer::Done => self.thinking.forget(commands),
            _ => {}
        }
    }
}

/// At the end of a line. The game loses no move: a line that goes on from its end lengthens it, and one that leaves it is
/// a variation.
fn with_line(Study { game, variation, .. }: Study, line: Record) -> Study {
    let shown = line.len();
    let (game, variation) = match variation {
        _ if game.continues(&line) => (game, None),
        Some(variation) if variation.continues(&line) => (game, Some(variation)),
        _ if line.continues(&game) => (line, None),
        _ => (game, Some(line)),
    };
    Study { game, variation, shown }
}

/// The round in one of our own links, if the text has one.
fn linked(text: &str) -> Option<Result<Study, BadAddress>> {
    match Address::parse(&text[text.find("#/")?..]) {
        Ok(Address::Analyse(study)) => Some(Ok(study)),
        Ok(
            Address::Play(played)
            | Address::Review(played)
            | Address::Moment(played, _)
            | Address::Retry(played, _),
        ) => Some(Ok(Study::at_end(played.record))),
        Ok(_) => None,
        Err(why) => Some(Err(why)),
    }
}

impl Screen for Analysis {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        match input {
            Input::Act(act) => self.act(act, &mut commands),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, &mut commands),
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(_) => {}
        }
        // A spell is let finish even if the board has changed, since ending the worker would lose what it has proved.
        let next = || (self.is_searching() && !world.is_hidden).then(|| Question::Analyse(self.so_far()));
        self.thinking.want(self.thinking.unfinished().or_else(next), world, &mut commands);
        commands
    }
}
