//! What cannot be read is kept, exported, and taken up once it can be.

use super::*;
use crate::saves::settings::Settings;

#[test]
fn a_later_version_s_entries_are_never_overwritten_and_the_player_is_told_once() {
    let later = ["results", "settings", "stars"].map(|name| (name.to_owned(), "v=9&anything".to_owned()));
    let tab = Tab::with_entries(later.to_vec());
    beat(&tab, "easy");
    let change = tab.saves().edit(|settings: &mut Settings| settings.sound = false);
    tab.apply(change);
    assert!(!tab.saves().get::<Settings>().sound);
    assert!(later.iter().all(|(name, text)| tab.browser.borrow().entries[name] == *text));
    assert_eq!([take_notices(&tab), take_notices(&tab.beside())], [vec![Notice::FromLaterVersion], vec![]]);
    assert_eq!(tab.export().iter().filter(|member| member.1 == "v=9&anything").count(), 3);
}

#[test]
fn an_entry_that_can_be_read_again_is_merged_in() {
    let results = preferences::seal("classic.easy=5-0-0-0-5-5");
    for name in ["results", "aside.results.abcdef"] {
        let tab = Tab::with_entries(vec![(name.into(), results.replace("v=3", "v=9"))]);
        beat(&tab, "easy");
        tab.browser.borrow_mut().entries.insert(name.into(), results.clone());
        assert_eq!(tab.beside().results("classic?vs=easy"), [6, 0, 0, 0]);
    }
}

#[test]
fn a_record_cut_short_anywhere_is_kept_and_goes_through_an_export() {
    let source = Tab::new();
    source.play(FRIEND, &X_WINS);
    let (key, value) = source.browser.borrow().records.clone().pop_first().unwrap();
    for length in 3..value.len() {
        let tab = Tab::new();
        tab.browser.borrow_mut().records.insert(key.clone(), value[..length].into());
        let (tab, other) = (tab.beside(), Tab::new());
        tab.play(FRIEND, &X_WINS);
        other.import(tab.export()).unwrap();
        assert_eq!((take_notices(&tab), together(&tab)), (vec![Notice::Damaged], 1));
        assert!(
            [tab.beside(), other]
                .iter()
                .all(|tab| tab.export().iter().any(|member| member.1 == value[2..length]))
        );
    }
}

#[test]
fn a_damaged_preference_is_copied_before_it_is_replaced() {
    let tab = Tab::with_entries(vec![("settings".into(), "torn".into())]);
    let change = tab.saves().edit(|settings: &mut Settings| settings.theme = 2);
    tab.apply(change);
    let tab = tab.beside();
    assert_eq!((take_notices(&tab), tab.saves().get::<Settings>().theme), (vec![], 2));
    assert!(tab.export().iter().any(|(name, text)| name.starts_with("aside.settings.") && text == "torn"));
}
