//! The link by which one more device shares a player's progress.

/// `#/device/TOKEN-PLAYER`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceLink {
    /// The server's, which is good for one use.
    pub token: String,
    /// The number of the player who made the link.
    pub player: u32,
}

impl DeviceLink {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (token, player) = text.split_once('-')?;
        let is_token =
            (1..=100).contains(&token.len()) && token.bytes().all(|byte| byte.is_ascii_alphanumeric());
        Some(Self { token: is_token.then(|| token.to_owned())?, player: player.parse().ok()? })
    }

    pub(super) fn text(&self) -> String {
        format!("#/device/{}-{}", self.token, self.player)
    }
}
