//! What `assets/notifications.js` says. A push may come offline and in any language, so the worker holds them all.

use noughts_app::{say, words};
use noughts_game::rules::Game;
use serde_json::{Map, Value, json};

/// In the language being spoken. The worker fills the slots.
pub fn words() -> Value {
    let (name, game) = ("{name}", "{game}");
    let games: Map<_, _> =
        Game::all().map(|game| (game.id().into(), words::game_name(game).into())).collect();
    json!({
        "direction": say!("language.direction"),
        "title": say!("app.name"),
        "friend": say!("live.friend"),
        "games": games,
        "kinds": {
            "moved": say!("push.moved", name = name, game = game),
            "turn": say!("push.turn", name = name),
            "joined": say!("push.joined", name = name),
            "offers": say!("push.offers", name = name, game = game),
            "asks": say!("push.asks", name = name),
            "won": say!("push.won", name = name, game = game),
            "lost": say!("push.lost", name = name, game = game),
            "drawn": say!("push.drawn", name = name, game = game),
        },
        // "Your friend" can only begin a sentence.
        "namelessKinds": {
            "turn": format!("{} · {game}", say!("games.turn-here")),
            "won": format!("{} · {game}", say!("games.won")),
            "drawn": format!("{} · {game}", say!("games.drawn")),
        },
    })
}
