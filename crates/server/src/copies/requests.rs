//! What each request does. All of it is one transaction, which a refusal undoes.

use std::net::IpAddr;

use noughts_game::live;
use noughts_progress::Fact;
use noughts_progress::copy::{Answer, Changes, CopyRefusal, Cursor, Request};

use super::secret::CopySecret;
use super::tables::{self, Device, InvitationRow, OpenCopy, Visitor};
use super::{CookieChange, Failure, facts};
use crate::invitation::invitation;
use crate::settings::{CopyLimits, Switch};
use crate::store::Sql;

const INVITATION_LIFE: i64 = 10 * 60_000;
const MOST_DEVICES: i64 = 100;
/// What a copy counts for before it has any facts.
const EMPTY_COPY_BYTES: i64 = 1_000;

pub struct Transaction<'a> {
    pub sql: &'a mut Sql,
    pub limits: &'a CopyLimits,
    /// Where this server listens, for the link in an invitation.
    pub listening: IpAddr,
    pub now: i64,
    /// Whether the client's address is still within its share of new cookies.
    pub may_give_cookie: bool,
    /// What is to become of the cookie if the transaction commits.
    pub cookie_change: CookieChange,
}

impl Transaction<'_> {
    pub async fn answer(&mut self, cookie: Option<CopySecret>, request: Request) -> Result<Answer, Failure> {
        // What was stored before the host switched copies off can still be erased.
        if self.limits.copies == Switch::Off && !matches!(request, Request::Erase | Request::Forget) {
            return Err(CopyRefusal::Off.into());
        }
        let visitor = Visitor::find(self.sql, cookie).await?;
        match request {
            Request::Exchange(_, facts) if facts.is_empty() && matches!(visitor, Visitor::Stranger) => {
                Ok(Answer::Changes(Changes::default()))
            }
            Request::Exchange(cursor, facts) => self.exchange(visitor, cursor, facts).await,
            Request::Invite { page, player } => self.invite(visitor, &page, player).await,
            Request::Join(token) => self.join(visitor, &token).await,
            Request::Erase | Request::Forget => {
                match visitor {
                    Visitor::Known(device) if request == Request::Erase => {
                        tables::erase(self.sql, device.copy.id).await?
                    }
                    Visitor::Known(device) => device.leave(self.sql).await?,
                    Visitor::Stranger | Visitor::Former => {}
                }
                self.cookie_change = CookieChange::Remove;
                Ok(Answer::Done)
            }
        }
    }

    async fn exchange(
        &mut self,
        visitor: Visitor,
        cursor: Cursor,
        sent: Vec<Fact>,
    ) -> Result<Answer, Failure> {
        let mut device = self.device(visitor).await?;
        let copy = &mut device.copy;
        let before = (copy.number, copy.revision);
        let mut since = if copy.number == i64::from(cursor.copy) { cursor.since.into() } else { 0 };
        if since > device.revision_sent {
            // It has what we never sent, so the database has gone back to a backup. A new number makes every device
            // send everything again.
            (copy.number, since) = (tables::random_number(), 0);
        }
        let merged = facts::merge(self.sql, copy, sent).await?;
        if (copy.number, copy.revision) != before {
            self.resize(copy, merged.growth).await?;
        }
        let (lines, until) = facts::changes(self.sql, copy, since, &merged.as_sent).await?;
        let changes = Changes {
            cursor: Cursor { copy: narrow(copy.number)?, since: narrow(until)? },
            has_more: until < copy.revision,
            devices: narrow(tables::count_devices(self.sql, copy.id).await?)?,
            lines,
        };
        // A visit that finds nothing new writes only once a day, if copies are kept for 400.
        if until > device.revision_sent
            || self.now - device.used_at > self.limits.keep_copies.cast_signed() / 400
        {
            (device.revision_sent, device.used_at) = (until.max(device.revision_sent), self.now);
            device.save(self.sql).await?;
        }
        Ok(Answer::Changes(changes))
    }

    async fn invite(&mut self, visitor: Visitor, page: &str, player: u32) -> Result<Answer, Failure> {
        let token = CopySecret::random();
        let route = format!("device/{}-{player}", token.reveal());
        let live::Invitation { link, size, path } =
            invitation(page, &route, self.listening).ok_or(CopyRefusal::Unreadable)?;
        let device = self.device(visitor).await?;
        InvitationRow::add(self.sql, &token, &device, self.now + INVITATION_LIFE).await?;
        Ok(Answer::Invitation { link, size, path })
    }

    async fn join(&mut self, visitor: Visitor, token: &str) -> Result<Answer, Failure> {
        let token = CopySecret::parse(token).ok_or(CopyRefusal::BadLink)?;
        let invitation =
            InvitationRow::find(self.sql, &token, self.now).await?.ok_or(CopyRefusal::BadLink)?;
        // The request was repeated, or a device has opened its own link.
        if matches!(&visitor, Visitor::Known(device) if device.copy.id == invitation.copy_id) {
            return Ok(Answer::Done);
        }
        let copy =
            OpenCopy::load(self.sql, invitation.copy_id, invitation.key.ok_or(CopyRefusal::BadLink)?).await?;
        if tables::count_devices(self.sql, copy.id).await? >= MOST_DEVICES {
            return Err(CopyRefusal::CopyFull.into());
        }
        // A device keeps its cookie, so it has joined even if this answer is lost.
        let cookie = match visitor {
            Visitor::Known(device) => device.leave(self.sql).await.map(|()| device.cookie)?,
            Visitor::Stranger | Visitor::Former => self.new_cookie()?,
        };
        Device { cookie, copy, revision_sent: 0, used_at: self.now }.save(self.sql).await?;
        InvitationRow::use_up(self.sql, &token).await?;
        Ok(Answer::Done)
    }

    /// A stranger is given a cookie and an empty copy.
    async fn device(&mut self, visitor: Visitor) -> Result<Device, Failure> {
        match visitor {
            Visitor::Known(device) => Ok(*device),
            Visitor::Former => Err(CopyRefusal::Erased.into()),
            Visitor::Stranger => {
                let (cookie, mut copy) = (self.new_cookie()?, OpenCopy::empty());
                self.resize(&mut copy, EMPTY_COPY_BYTES).await?;
                let device = Device { cookie, copy, revision_sent: 0, used_at: self.now };
                device.save(self.sql).await?;
                Ok(device)
            }
        }
    }

    /// Always of our own making: a cookie that we do not know may have been chosen by someone else.
    fn new_cookie(&mut self) -> Result<CopySecret, CopyRefusal> {
        if !self.may_give_cookie {
            return Err(CopyRefusal::TooManyCopies);
        }
        let cookie = CopySecret::random();
        self.cookie_change = CookieChange::Set(cookie.clone());
        Ok(cookie)
    }

    /// Saves the copy's row. Shrinking is always allowed, so a deletion reaches a copy that is full.
    async fn resize(&mut self, copy: &mut OpenCopy, growth: i64) -> Result<(), Failure> {
        copy.bytes += growth;
        let total = tables::add_to_total(self.sql, growth).await?;
        let passes = |bytes, megabytes: u32| growth > 0 && bytes > i64::from(megabytes) * 1_000_000;
        if passes(copy.bytes, self.limits.max_copy) {
            return Err(CopyRefusal::CopyFull.into());
        }
        if passes(total, self.limits.max_all_copies) {
            return Err(CopyRefusal::ServerFull.into());
        }
        Ok(copy.save(self.sql).await?)
    }
}

fn narrow(number: i64) -> anyhow::Result<u32> {
    Ok(number.try_into()?)
}
