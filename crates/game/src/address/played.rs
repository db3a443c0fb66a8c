//! A game and its players, as the query of an address.

use super::tidy::before_foreign_text;
use super::{BadAddress, Level, Opponent, Setup};
use crate::fields::{FieldWriter, Fields, check_value, excerpt};
use crate::live::Word;
use crate::record::Record;
use crate::referee::{Concession, RoundId, Series};
use crate::rules::{Game, Mark, OptionKind, Options};

/// A game and who is playing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub setup: Setup,
    pub record: Record,
    /// Which round it is, and the score before it. Typed addresses, and the first release's links, do not say.
    pub round: Option<(RoundId, Series)>,
    /// By link: the round before and its last position, which the friend may not have been sent.
    pub previous: Option<(RoundId, Record)>,
    /// Who lost it off the board, and how. Only a review's address says.
    pub conceded: Option<(Mark, Concession)>,
}

impl Match {
    pub fn new(setup: Setup, record: Record) -> Self {
        Self { setup, record, round: None, previous: None, conceded: None }
    }

    /// Reads a query, and holds it to its check value if it has one.
    pub(super) fn from_link(game: Game, fields: Fields<'_>) -> Result<Self, BadAddress> {
        let Some(check) = fields.get("check") else {
            let is_cut_in_check = !fields.0.is_empty() && "check".starts_with(fields.0);
            return if is_cut_in_check { Err(BadAddress::CutShort) } else { Self::from_fields(game, fields) };
        };
        let checked = |fields: Fields<'_>| {
            // Our links go on from the check value to `vs`, so one that stops sooner has been cut.
            fields.get("vs").filter(|opponent| !opponent.is_empty())?;
            Self::from_fields(game, fields).ok().filter(|played| played.check_value() == check)
        };
        // The check value shows where a link ends, even when a sentence runs straight on from it.
        let shortened = || before_foreign_text(fields.0, "=&-").into_iter().map(Fields).find_map(checked);
        checked(fields).or_else(shortened).ok_or(BadAddress::CutShort)
    }

    pub fn from_fields(game: Game, fields: Fields<'_>) -> Result<Self, BadAddress> {
        let opponent = match fields.get("vs") {
            // This names the top level of every game, whatever it is called there.
            Some("perfect") => Opponent::Computer(Level::Perfect),
            _ => Opponent::ALL[choose(fields, "vs", Opponent::ids_in(game))?],
        };
        let you = Mark::BOTH[choose(fields, "you", &["x", "o"])?];
        let setup = Setup::new(opponent, you, fields.get("by") == Some("link"));
        let options = if setup.may_be_timed() { options(fields)? } else { options(fields)?.without_time() };
        let replayed = |key| {
            let mut record = Record::new(game, options);
            record.replay(fields.get(key).unwrap_or("")).map(|()| record).map_err(BadAddress::Moves)
        };
        let after = fields.get("after").and_then(RoundId::parse).filter(|_| setup.by_link);
        let previous = after.map(|id| Ok((id, replayed("before")?))).transpose()?;
        Ok(Self { round: round(fields), previous, ..Self::new(setup, replayed("moves")?) })
    }

    /// As [`Match::from_link`], with any ending that the moves do not show.
    pub(super) fn from_review(game: Game, fields: Fields<'_>) -> Result<Self, BadAddress> {
        let played = Self::from_link(game, fields)?;
        Ok(Self { conceded: conceded(fields).filter(|_| !played.record.is_over()), ..played })
    }

    /// The fields in their one fixed order, leaving out defaults. Check values depend on this exact form.
    pub fn fields(&self) -> FieldWriter {
        let mut fields = FieldWriter::default();
        fields.add("vs", self.setup.opponent.id_in(self.record.game()));
        if self.setup.you == Mark::O {
            fields.add("you", "o");
        }
        if self.setup.by_link {
            fields.add("by", "link");
        }
        write_options(&mut fields, self.record.options());
        if let Some((id, series)) = self.round {
            fields.add("round", &id.to_string());
            if series != Series::default() {
                fields.numbers("series", &series.numbers());
            }
        }
        if let Some((id, record)) = &self.previous {
            fields.add("after", &id.to_string()).add("before", &record.moves_text());
        }
        if !self.record.is_empty() {
            fields.add("moves", &self.record.moves_text());
        }
        fields
    }

    /// The address of one of this game's pages.
    pub fn address(&self, page: &str) -> String {
        let mut fields = self.fields();
        if let Some((loser, how)) = self.conceded.filter(|_| page == "/review") {
            fields.add("conceded", how.word()).add("loser", loser.word());
        }
        format!("#/{}{page}?{}", self.record.game().id(), fields.finish())
    }

    /// An address to send. Its check value comes first, so that it survives if the end is cut off.
    pub fn link(&self) -> String {
        format!("#/{}?check={}&{}", self.record.game().id(), self.check_value(), self.fields().finish())
    }

    /// Links that have been sent are checked by this, so it must not change. It leaves out the round.
    fn check_value(&self) -> String {
        check_value(&Self { round: None, ..self.clone() }.address(""))
    }
}

/// The first release ignored these fields whatever they held, so any that cannot be read are ignored still.
fn round(fields: Fields<'_>) -> Option<(RoundId, Series)> {
    let series = fields.numbers("series").and_then(Series::from_numbers);
    Some((RoundId::parse(fields.get("round")?)?, series.unwrap_or_default()))
}

fn conceded(fields: Fields<'_>) -> Option<(Mark, Concession)> {
    Some((Mark::from_word(fields.get("loser")?)?, Concession::from_word(fields.get("conceded")?)?))
}

/// Whether a query has any parameter of a game's, or the start of one that was cut off.
pub(super) fn is_of_game(fields: Fields<'_>) -> bool {
    let ours = || {
        ["check", "vs", "you", "by", "round", "moves"].into_iter().chain(OptionKind::ALL.map(OptionKind::key))
    };
    fields.iter().any(|(key, _)| !key.is_empty() && ours().any(|known| known.starts_with(key.trim_ascii())))
}

pub(super) fn options(fields: Fields<'_>) -> Result<Options, BadAddress> {
    let mut options = Options::default();
    for kind in OptionKind::ALL {
        let choice = choose(fields, kind.key(), kind.values());
        // Addresses with any `time` at all have always opened.
        options = options.with(kind, if kind == OptionKind::Time { choice.unwrap_or(0) } else { choice? });
    }
    Ok(options)
}

/// Those that are not the default.
pub(super) fn write_options(fields: &mut FieldWriter, options: Options) {
    for kind in OptionKind::ALL.into_iter().filter(|&kind| options.choice(kind) != 0) {
        fields.add(kind.key(), options.value(kind));
    }
}

/// Which of `allowed` a field names; the first if the field is absent or empty.
pub(super) fn choose(
    fields: Fields<'_>,
    key: &'static str,
    allowed: &'static [&'static str],
) -> Result<usize, BadAddress> {
    let Some(value) = fields.get(key).filter(|value| !value.is_empty()) else { return Ok(0) };
    let unknown = || BadAddress::UnknownValue { key, value: excerpt(value), allowed };
    allowed.iter().position(|&known| known == value).ok_or_else(unknown)
}
