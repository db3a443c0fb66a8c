//! The part of Settings about the copy on the server: how it stands, another device, erasing it, and leaving this device.

use noughts_game::referee::Millis;
use noughts_progress::copy::{Answer, CopyRefusal, Request};

use super::{Command, CopyCommand, Input, Screen, Shared, Signal, Step, World};
use crate::round::Date;
use crate::saves::Saves;
use crate::saves::copy::ServerState;
use crate::saves::joining::LINK_LIFE;
use crate::saves::preferences::KeepsCopy;

/// How often to ask whether the other device has joined.
const POLL: Millis = 3_000;

pub struct CopyForm {
    /// The page's address up to its `#`.
    page: String,
    pub status: CopyStatus,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyStatus {
    NoServer,
    /// The player has chosen to keep none.
    Declined,
    NothingYet,
    /// With when it last changed, and how many devices share it.
    Kept(Date, u32),
    /// With the server's reason, if it gave one.
    Behind(Option<CopyRefusal>),
    NoCookie,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Idle,
    ConfirmErase,
    ConfirmForget,
    Waiting,
    Inviting(Invitation),
    Joined,
    /// With the server's reason, if it gave one.
    Failed(Option<CopyRefusal>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub link: String,
    /// The QR code's path, on a square of this size.
    pub qr: (String, u32),
    /// Whether the clipboard took the link, once no share sheet has.
    pub is_copied: Option<bool>,
    /// How many devices shared the copy before.
    devices: u32,
    poll_at: Millis,
    ends_at: Millis,
}

#[derive(Clone, Copy)]
pub enum Act {
    Invite,
    /// Hands on the link that is on show.
    Share,
    /// Each of these two asks first.
    Erase,
    Forget,
    KeepOne,
    Cancel,
}

impl CopyStatus {
    pub fn of(saves: &Saves) -> Self {
        let copy = &saves.copy;
        match copy.server {
            ServerState::Absent => Self::NoServer,
            _ if !saves.get::<KeepsCopy>().0 => Self::Declined,
            ServerState::NoCookie => Self::NoCookie,
            _ if !copy.exists() && !saves.has_progress() => Self::NothingYet,
            ServerState::Refused(why) => Self::Behind(Some(why)),
            ServerState::Silent if copy.is_behind() || !copy.exists() => Self::Behind(None),
            _ if copy.exists() => Self::Kept(copy.kept_at, copy.devices),
            _ => Self::NothingYet,
        }
    }
}

impl CopyForm {
    pub fn new(page: String) -> Self {
        Self { page, status: CopyStatus::NothingYet, task: Task::Idle }
    }

    fn act(&mut self, act: Act, step: &mut Step<'_>) -> Task {
        let command = match (act, &self.task) {
            (Act::Invite, _) => CopyCommand::Ask(Request::Invite {
                page: self.page.clone(),
                player: step.world.saves.player().0,
            }),
            (Act::Share, task) => {
                if let Task::Inviting(invitation) = task {
                    step.commands.push(Command::Share(invitation.link.clone(), None));
                }
                return task.clone();
            }
            (Act::Erase, Task::ConfirmErase) => CopyCommand::Ask(Request::Erase),
            (Act::Erase, _) => return Task::ConfirmErase,
            (Act::Forget, Task::ConfirmForget) => CopyCommand::ForgetDevice,
            (Act::Forget, _) => return Task::ConfirmForget,
            (Act::KeepOne, _) => {
                step.edit(|keeps: &mut KeepsCopy| keeps.0 = true);
                step.commands.push(Command::Copy(CopyCommand::Exchange));
                return Task::Idle;
            }
            (Act::Cancel, _) => return Task::Idle,
        };
        step.commands.push(Command::Copy(command));
        Task::Waiting
    }

    fn watch_invitation(&mut self, step: &mut Step<'_>) {
        let (Task::Inviting(invitation), now) = (&mut self.task, step.world.now) else { return };
        if step.world.saves.copy.devices > invitation.devices {
            self.task = Task::Joined;
        } else if invitation.ends_at <= now {
            self.task = Task::Failed(Some(CopyRefusal::BadLink));
        } else {
            if invitation.poll_at <= now {
                invitation.poll_at = now + POLL;
                step.commands.push(Command::Copy(CopyCommand::Exchange));
            }
            step.wake_at(Some(invitation.poll_at));
        }
    }
}

fn after(answer: Option<Answer>, world: &World<'_>) -> Task {
    match answer {
        Some(Answer::Invitation { link, size, path }) => {
            let (poll_at, ends_at) = (world.now + POLL, world.now + Millis::from(LINK_LIFE) * 1000);
            Task::Inviting(Invitation {
                link,
                qr: (path, size),
                is_copied: None,
                devices: world.saves.copy.devices.max(1),
                poll_at,
                ends_at,
            })
        }
        Some(Answer::Refused(why)) => Task::Failed(Some(why)),
        Some(_) => Task::Idle,
        None => Task::Failed(None),
    }
}

impl Screen for CopyForm {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        match input {
            Input::Act(_) if self.task == Task::Waiting => {}
            Input::Act(act) => self.task = self.act(act, &mut step),
            Input::Signal(Signal::Copy(answer)) => self.task = after(answer, world),
            Input::Signal(Signal::Shared(Shared::Unsent(unsent))) => {
                if let Task::Inviting(invitation) = &mut self.task {
                    invitation.is_copied = Some(unsent.is_copied);
                }
            }
            Input::Signal(_) => {}
        }
        self.status = CopyStatus::of(world.saves);
        self.watch_invitation(&mut step);
        step.commands
    }
}
