use noughts_progress::copy::Answer;

use crate::screens::copy::{Act, CopyForm, Task};
use crate::screens::{Command, Shared, Signal, Unsent};
use crate::testing::Tab;

#[test]
fn the_link_for_another_device_can_be_shared_and_stays_on_show() {
    let (tab, link) = (Tab::new(), "https://noughts.example/#/device/secret".to_owned());
    let mut form = tab.show(CopyForm::new(String::new()));
    let invitation = Answer::Invitation { link: link.clone(), size: 1, path: String::new() };
    tab.signal(&mut form, Signal::Copy(Some(invitation)));
    assert!(tab.act(&mut form, Act::Share).contains(&Command::Share(link.clone(), None)));
    tab.signal(&mut form, Signal::Shared(Shared::Unsent(Unsent { text: link, is_copied: true })));
    assert!(matches!(form.task, Task::Inviting(shown) if shown.is_copied == Some(true)));
}
