//! Who is notified of what. The server decides, since a browser must show every push that reaches it.

use noughts_game::fields::FieldWriter;
use noughts_game::live::friends::Subscription;
use noughts_game::live::{Code, Stamp};
use noughts_game::referee::Player;
use noughts_game::rules::{Game, Mark, Outcome};

use super::Room;

/// A notification for one player's devices, which put it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub to: Vec<Subscription>,
    pub code: Code,
    pub kind: NoticeKind,
    /// The friend's.
    pub name: String,
    pub game: Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    Moved,
    /// It is the player's move, for another reason than that the friend has moved.
    Turn,
    Joined,
    /// The friend offers a round of the game.
    Offers,
    /// The friend has made any other offer.
    Asks,
    Won,
    Lost,
    Drawn,
}

impl NoticeKind {
    pub(super) fn of_result(outcome: Outcome, mine: Mark) -> Self {
        match outcome {
            Outcome::Won(winner) if winner == mine => Self::Won,
            Outcome::Won(_) => Self::Lost,
            Outcome::Draw => Self::Drawn,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Moved => "moved",
            Self::Turn => "turn",
            Self::Joined => "joined",
            Self::Offers => "offers",
            Self::Asks => "asks",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

impl Notice {
    /// What the push carries.
    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        fields.add("room", &self.code.to_string()).add("kind", self.kind.word());
        // A browser's own parser would read a plus sign as a space.
        fields.text("name", &self.name).add("game", self.game.id()).finish().replace('+', "%2B")
    }
}

impl Room {
    /// Unless a page of theirs shows the room, or they have had a notification for this turn.
    pub(super) fn notify(&mut self, player: Player, kind: NoticeKind) {
        let (state, seat) = (&self.state, &mut self.seats[player as usize]);
        let (Stamp { round, number, undone, .. }, referee) = (state.stamp(), &state.referee);
        // A round's result, and then the wait for the next, each count as a turn.
        let stage = u32::from(referee.is_over()) + u32::from(referee.is_over() && referee.offer().is_some());
        let turn = [round, number, undone, stage];
        if seat.subscriptions.is_empty()
            || !seat.showing.is_empty()
            || seat.notified.replace(turn) == Some(turn)
        {
            return;
        }
        let offered = referee.offer().map(|(maker, offer)| referee.terms(maker, offer).game);
        self.effects.notices.push(Notice {
            to: seat.subscriptions.clone(),
            code: state.code,
            kind,
            name: state.sitter(player.other()).map(|friend| friend.name.clone()).unwrap_or_default(),
            game: offered.unwrap_or(referee.record().game()),
        });
    }
}
