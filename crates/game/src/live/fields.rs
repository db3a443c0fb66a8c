//! Fields that several of the protocol's messages have.

use super::Word;
use crate::fields::{FieldWriter, Fields};
use crate::record::Record;
use crate::referee::{Clock, Concession, Millis, Offer, Referee, Series};
use crate::rules::{Game, OptionKind, Options};

/// Comes before the keys of a game that is on offer, to tell them from those of the game that is on.
const OFFERED: &str = "next-";

pub(super) fn word<T: Word>(fields: Fields<'_>, key: &str) -> Option<T> {
    T::from_word(fields.get(key)?)
}

pub(super) fn time(fields: Fields<'_>, key: &str) -> Option<Millis> {
    fields.get(key)?.parse().ok()
}

/// Every option that the game offers is named, so that a change of default cannot change a stored room.
pub(super) fn write_game(fields: &mut FieldWriter, prefix: &str, game: Game, options: Options) {
    fields.add(&[prefix, "game"].concat(), game.id());
    for &kind in game.about().options {
        fields.add(&[prefix, kind.key()].concat(), options.value(kind));
    }
}

pub(super) fn read_game(fields: Fields<'_>, prefix: &str) -> Option<(Game, Options)> {
    let get = |key| fields.get(&[prefix, key].concat());
    let game = Game::from_id(get("game")?)?;
    let choose = |options: Options, &kind: &OptionKind| match get(kind.key()) {
        Some(value) => Some(options.with(kind, kind.choice_named(value)?)),
        None => Some(options),
    };
    Some((game, game.about().options.iter().try_fold(Options::default(), choose)?))
}

pub(super) fn write_offer(fields: &mut FieldWriter, offer: Offer) {
    let word = match offer {
        Offer::TakeBack => "take-back",
        Offer::Draw => "draw",
        Offer::Restart => "restart",
        Offer::NextRound => "next-round",
        Offer::Game(..) => "another-game",
    };
    fields.add("offer", word);
    if let Offer::Game(game, options) = offer {
        write_game(fields, OFFERED, game, options);
    }
}

pub(super) fn read_offer(fields: Fields<'_>) -> Option<Offer> {
    Some(match fields.get("offer")? {
        "take-back" => Offer::TakeBack,
        "draw" => Offer::Draw,
        "restart" => Offer::Restart,
        "next-round" => Offer::NextRound,
        "another-game" => read_game(fields, OFFERED).map(|(game, options)| Offer::Game(game, options))?,
        _ => return None,
    })
}

/// A round, whether it is on or past.
pub(super) fn write_round(fields: &mut FieldWriter, referee: &Referee) {
    let record = referee.record();
    write_game(fields, "", record.game(), record.options());
    fields.numbers("series", &referee.series().numbers()).list("moves", record.actions());
    match referee.clock() {
        Clock::Off => &mut *fields,
        Clock::Paused { left } => fields.value("left", &left),
        Clock::Running { deadline } => fields.value("deadline", &deadline),
    };
    if let Some(banks) = referee.banks() {
        fields.list("banks", &banks);
    }
    if let Some((maker, offer)) = referee.offer() {
        write_offer(fields, offer);
        fields.add("from", maker.word());
    }
    match referee.conceded() {
        // `conceded` keeps to the two words that every client knows.
        Some((loser, how @ Concession::OutOfTime)) => fields
            .add("conceded", Concession::Left.word())
            .add("cause", how.word())
            .add("loser", loser.word()),
        Some((loser, how)) => fields.add("conceded", how.word()).add("loser", loser.word()),
        None => &mut *fields,
    };
    if let Some(seat) = referee.called_off() {
        fields.add("called-off", seat.word());
    }
}

/// Replays the moves, so a round that can be read is always a legal game.
pub(super) fn read_round(fields: Fields<'_>) -> Option<Referee> {
    let (game, options) = read_game(fields, "")?;
    let mut record = Record::new(game, options);
    record.replay(fields.get("moves")?).ok()?;
    let series = Series::from_numbers(fields.numbers("series")?)?;
    let clock = match (time(fields, "deadline"), time(fields, "left")) {
        (Some(deadline), _) => Clock::Running { deadline },
        (None, Some(left)) => Clock::Paused { left },
        (None, None) => Clock::Off,
    };
    let offer = word(fields, "from").zip(read_offer(fields));
    let conceded = word(fields, "loser").zip(word(fields, "cause").or_else(|| word(fields, "conceded")));
    let referee =
        Referee::restored(record, series, clock, offer, conceded).called_off_by(word(fields, "called-off"));
    Some(match fields.numbers("banks") {
        Some(banks) => referee.with_banks(banks.map(Millis::from)),
        None => referee,
    })
}
