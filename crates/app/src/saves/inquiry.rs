//! The one request that asks the server about all of this device's seats, and what to make of its answer.
//!
//! Hearing the same answer twice changes nothing, so a request may be lost or repeated.

use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::live::friends::{Inquiry, MOST_ROUNDS, MOST_SEATS, Report, SeatInquiry, Standing};
use noughts_game::live::{Code, PastRound, Request, RoomState, Stamp};
use noughts_game::referee::{Millis, Player};
use noughts_progress::Fact;

use super::friends::News;
use super::preferences::{self, Preference};
use super::seats::{self, Seat};
use super::sorting::sorted;
use super::{Change, Notice, Saves, friends, players, unsent};
use crate::round::Date;

/// How the last inquiry of this visit went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    #[default]
    Unasked,
    Silent,
    Answered,
}

/// When the server last answered an inquiry.
#[derive(Default)]
pub struct Heard(pub Date);

impl Preference for Heard {
    const NAME: &str = "heard";

    fn read(fields: Fields<'_>) -> Option<Self> {
        fields.number("date").map(Self)
    }

    fn write(&self) -> String {
        FieldWriter::default().numbers("date", &[self.0]).finish()
    }
}

/// Every player's seats that are not known to be gone. Past the limit, those that were used longest ago are left out.
pub fn seats(saves: &Saves) -> Vec<(Code, Seat)> {
    let all = players::current_first(saves).into_iter().flat_map(|player| seats::of(saves, player));
    let mut held =
        sorted(all.filter(|(code, seat)| !friends::is_gone(saves, *code, seat)), |(code, seat)| {
            [-i64::from(friends::changed_at(saves, *code, seat)), 0]
        });
    held.truncate(MOST_SEATS);
    held
}

pub fn inquiry(saves: &Saves) -> Inquiry {
    let ask = |(code, seat): (Code, Seat)| SeatInquiry {
        code,
        after: friends::counted(saves, code, &seat),
        unsent: unsent::find(saves, code).filter(|_| seats::find(saves, code).as_ref() == Some(&seat)),
        secret: seat.secret,
    };
    Inquiry { seats: seats(saves).into_iter().map(ask).collect(), push: None }
}

fn news(room: &RoomState, you: Player, has_unseen_result: bool, now: Millis) -> Option<News> {
    let all = [
        (News::Result, has_unseen_result && room.referee.outcome().is_some()),
        (News::Claimable, room.may_claim(you, now)),
        (News::Overdue, room.may_claim(you.other(), now)),
    ];
    all.into_iter().find_map(|(news, applies)| applies.then_some(news))
}

impl Saves {
    /// Takes the answer to an inquiry, if one came. Gives whether there are more rounds to ask for.
    pub fn hear_report(&mut self, inquiry: &Inquiry, report: Option<&Report>, date: Date) -> bool {
        self.contact = if report.is_some() { Contact::Answered } else { Contact::Silent };
        let Some(report) = report.filter(|_| !inquiry.seats.is_empty()) else { return false };
        self.apply(preferences::change(&Heard(date)));
        let length =
            |standing: &Standing| if let Standing::Open { rounds, .. } = standing { rounds.len() } else { 0 };
        let is_cut_short = report.rooms.iter().map(|room| length(&room.1)).sum::<usize>() >= MOST_ROUNDS;
        let held = seats(self);
        let mut questions = inquiry.seats.iter();
        for (code, standing) in &report.rooms {
            let Some(asked) = questions.find(|asked| asked.code == *code) else { break };
            let is_asked = |(held, seat): &&(Code, Seat)| held == code && seat.secret == asked.secret;
            let Some((_, seat)) = held.iter().find(is_asked) else { continue };
            match standing {
                Standing::Gone(why) => {
                    self.store_all(friends::forget_seat(self, *code, seat, *why));
                    self.drop_unsent(*code, asked.unsent.as_ref());
                }
                Standing::Open { room, you, rounds } => {
                    let has_new_result = self.count_rounds(seat, *you, room, rounds, date);
                    // A whole answer leaves out only rounds that the server no longer has.
                    let fetched = rounds.iter().map(|past| past.number).max().unwrap_or(asked.after);
                    let after = if is_cut_short { fetched } else { room.results() };
                    let known = friends::in_seat(self, *code, seat.clone()).and_then(|known| known.news);
                    let news = news(room, *you, has_new_result || known == Some(News::Result), report.now);
                    self.store_all(friends::keep_state(self, seat, *you, room, after, news, date));
                    self.settle_unsent(asked.unsent.as_ref(), room, *you);
                }
            }
        }
        is_cut_short
    }

    /// Counts the past rounds, and the one that the room stands at. Gives whether any was new here.
    fn count_rounds(
        &mut self,
        seat: &Seat,
        you: Player,
        room: &RoomState,
        past: &[PastRound],
        date: Date,
    ) -> bool {
        let mut is_new = false;
        for round in past.iter().chain(&room.finished(u64::from(date) * 1000)) {
            let facts = friends::count_past(self, seat, you, room, round);
            is_new |= !facts.is_empty();
            self.store_all(facts);
        }
        is_new
    }

    fn store_all(&mut self, facts: Vec<Fact>) {
        for fact in facts {
            self.apply(Change::Fact(fact));
        }
    }

    /// A request that has neither happened nor been overtaken is kept for next time.
    fn settle_unsent(&mut self, sent: Option<&(Stamp, Request)>, room: &RoomState, you: Player) {
        let Some((stamp, request)) = sent else { return };
        let is_dropped = room.has_settled(you, *stamp, request) && self.drop_unsent(room.code, sent);
        if is_dropped && !room.has_done(you, *stamp, request) {
            self.notices.insert(Notice::Withdrawn, false);
        }
    }

    /// Whether it was still there. A room that is open may have seen to it meanwhile.
    fn drop_unsent(&mut self, code: Code, sent: Option<&(Stamp, Request)>) -> bool {
        sent.is_some()
            && unsent::find(self, code).as_ref() == sent
            && self.apply(unsent::keep(self, code, None))
    }
}
