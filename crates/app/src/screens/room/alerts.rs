//! Reaches a player who is not looking at the screen: by the page's title, a sound, or a screen reader.

use crate::round::Who;
use crate::screens::play::{Play, Remote};
use crate::screens::{Command, LiveCommand, LiveRemark, Sound, Step};

/// What the player was last told.
#[derive(Default)]
pub(super) struct Alerts {
    is_my_turn: bool,
    standing: Option<LiveRemark>,
    /// The opponent, from when their absence is announced until their return is.
    absentee: Option<Who>,
}

impl Alerts {
    /// `is_cut_off` is for the lobby, and `has_returned` says that the page has just come back into view.
    pub fn update(&mut self, game: Option<&Play>, is_cut_off: bool, has_returned: bool, step: &mut Step<'_>) {
        let is_my_turn = game.is_some_and(|game| game.turn_here().is_some());
        let has_changed = std::mem::replace(&mut self.is_my_turn, is_my_turn) != is_my_turn;
        if has_changed {
            step.live(LiveCommand::ShowTurnInTitle(is_my_turn));
        }
        if is_my_turn && (has_returned || has_changed && step.world.is_hidden) {
            step.commands.push(Command::Play(Sound::YourTurn));
        }

        let remote = game.and_then(|game| game.remote.as_ref());
        let is_away = remote.is_some_and(Remote::is_friend_away);
        let is_back = !is_away && remote.is_some_and(|remote| remote.is_connected);
        if let Some(who) = self.absentee.take_if(|_| is_back).filter(|_| game.is_some_and(Play::is_playing)) {
            step.announce(LiveRemark::Back(who).into());
        }
        let standing = game.and_then(Play::standing).or(is_cut_off.then_some(LiveRemark::Reconnecting));
        if let Some(LiveRemark::Away(who) | LiveRemark::Claimable(who)) =
            standing.as_ref().filter(|_| is_away)
        {
            self.absentee = Some(who.clone());
        }
        if standing != self.standing {
            step.commands.extend(standing.clone().map(|remark| Command::Announce(remark.into())));
            self.standing = standing;
        }
    }
}
