//! The one place that stores. It holds the page's [`Saves`], loads them, and carries their writes to the disk and to other tabs.

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;

use indexed_db_futures::KeyRange;
use noughts_app::saves::{Notice, PAST_SHELF, Saves, Writes};
use noughts_app::screens::{self, Command};
use noughts_app::words;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, Event, MessageEvent, PageTransitionEvent, Storage};
use yew::Callback;

use super::database::{self, Records};
use super::{entries, entropy, listen, page, time, window};

/// Sent to the window when the saves have changed other than by a screen's own command.
pub(super) const CHANGED: &str = "saveschanged";
/// Sent to the window when the server's copy should hear of a change soon.
pub(super) const URGENT: &str = "savesurgent";
/// The key in `sessionStorage` for what the database has refused, so that it outlasts a reload.
const UNSAVED: &str = "noughts.unsaved";
/// Tells other tabs that what they hold no longer applies.
const RELOAD: &str = "reload";
/// A database that has not answered by then may never, and the game must start without it.
const PATIENCE_MS: u32 = 5_000;
/// The menu gets this long to be drawn before the finished rounds, which it does not show, are loaded.
const MENU_FIRST_MS: u32 = 200;

/// How much has been read from the database.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Loaded {
    Nothing,
    /// Enough for the menu: all but finished rounds.
    Present,
    Everything,
}

type Waiter = (Loaded, Box<dyn FnOnce()>);

thread_local! {
    static SAVES: &'static RefCell<Saves> = Box::leak(Box::new(RefCell::new(Saves::new(entries::all(), entropy()))));
    static TABS: Option<BroadcastChannel> = BroadcastChannel::new("noughts").ok();
    static LOADED: Cell<Loaded> = const { Cell::new(Loaded::Nothing) };
    static WAITING: RefCell<Vec<Waiter>> = const { RefCell::new(Vec::new()) };
    /// What the database has refused. It is tried again after the next write that works.
    static REFUSED: RefCell<BTreeMap<String, Option<String>>> = const { RefCell::new(BTreeMap::new()) };
    /// Starts loading the finished rounds, until that has been done.
    static HISTORY: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
    static IS_HISTORY_NEEDED: Cell<bool> = const { Cell::new(false) };
    static IS_ERASED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn saves() -> Ref<'static, Saves> {
    SAVES.with(|saves| saves.borrow())
}

/// Loads the saves, and keeps up with other tabs for as long as the page lasts.
pub(crate) fn start() {
    listen(&window(), "storage", Callback::from(hear_entry)).forget();
    TABS.with(|tabs| tabs.iter().for_each(|tabs| listen(tabs, "message", Callback::from(hear_tab)).forget()));
    // A page that Back has brought out of the browser's cache has missed what other tabs said.
    let on_show = |event: Event| {
        if event.unchecked_ref::<PageTransitionEvent>().persisted() {
            spawn_local(load());
        }
    };
    listen(&window(), "pageshow", Callback::from(on_show)).forget();
    time::after(PATIENCE_MS, Box::new(|| reach(Loaded::Everything))).forget();
    spawn_local(load());
}

pub(crate) fn is_loaded(needed: Loaded) -> bool {
    LOADED.get() >= needed
}

/// Calls back once that much is loaded, which may be at once.
pub(crate) fn when_loaded(needed: Loaded, then: impl FnOnce() + 'static) {
    if is_loaded(needed) {
        then()
    } else {
        WAITING.with_borrow_mut(|waiting| waiting.push((needed, Box::new(then))))
    }
}

fn reach(loaded: Loaded) {
    if loaded > LOADED.get() {
        LOADED.set(loaded);
        WAITING.take().into_iter().for_each(|(needed, then)| when_loaded(needed, then));
    }
}

fn take(values: Vec<String>) {
    SAVES.with(|saves| values.iter().for_each(|value| saves.borrow_mut().load_record(value)));
}

async fn load() {
    let is_open = database::open().await.is_some();
    // A first visit has nothing to wait for.
    if is_open && database::take_was_created() {
        take_up_leftovers();
        return finish_loading(true);
    }
    let present = vec![KeyRange::UpperBound(PAST_SHELF.into(), true)];
    let is_read = is_open && database::read(present, take).await.is_some();
    take_up_leftovers();
    reach(Loaded::Present);
    HISTORY.set(Some(Box::new(move || spawn_local(load_history(is_read)))));
    if IS_HISTORY_NEEDED.get() {
        need_history();
    } else {
        time::after(MENU_FIRST_MS, Box::new(need_history)).forget();
    }
}

/// Stores what the database refused before a reload, and what an earlier release left in `localStorage`.
fn take_up_leftovers() {
    let unsaved = session().and_then(|session| session.get_item(UNSAVED).ok()?).unwrap_or_default();
    change_and_tell(|saves| {
        saves.retry(&unsaved);
        saves.migrate();
    });
}

/// Has the finished rounds loaded now, or as soon as the rest is.
pub(crate) fn need_history() {
    IS_HISTORY_NEEDED.set(true);
    HISTORY.take().into_iter().for_each(|load| load());
}

async fn load_history(is_read: bool) {
    // A key goes on with a hash in base 32, so these split a long history into pieces of much the same size.
    let bounds: Vec<String> =
        "02468acegjmprtwy~".chars().map(|digit| format!("{PAST_SHELF}{digit}")).collect();
    let ranges = bounds.windows(2).map(|pair| (pair[0].clone()..pair[1].clone()).into()).collect();
    finish_loading(is_read && database::read(ranges, take).await.is_some());
}

fn finish_loading(is_read: bool) {
    change_and_tell(
        |saves| if is_read { saves.tell_of_unreadable() } else { saves.notify(Notice::CannotWrite) },
    );
    reach(Loaded::Everything);
}

/// Makes the changes that are among a screen's commands. Whether they changed anything.
pub(crate) fn apply(commands: &[Command]) -> bool {
    change(|saves| screens::apply_saves(commands, saves))
}

/// Changes the saves from outside any screen, and wakes the screens.
pub(super) fn change_and_tell<T>(edit: impl FnOnce(&mut Saves) -> T) -> T {
    let result = change(edit);
    tell(CHANGED);
    report_notice();
    result
}

fn change<T>(edit: impl FnOnce(&mut Saves) -> T) -> T {
    let (result, writes) = SAVES.with(|saves| {
        let mut saves = saves.borrow_mut();
        (edit(&mut saves), saves.take_writes())
    });
    if !IS_ERASED.get() {
        carry_out(writes);
    }
    result
}

fn carry_out(Writes { records, entries, migrated, is_urgent, has_rekeyed }: Writes) {
    if entries.iter().filter(|(name, text)| !entries::set(name, text)).count() > 0 {
        SAVES.with(|saves| saves.borrow_mut().notify(Notice::CannotWrite));
    }
    if records.is_empty() && migrated.is_empty() {
        return;
    }
    if !has_rekeyed {
        tell_tabs(&values(records.iter().map(|record| &record.1)));
    }
    if is_urgent {
        tell(URGENT);
    }
    spawn_local(async move {
        if write(records).await {
            migrated.iter().for_each(|(name, text)| entries::remove(name, text));
        }
        if has_rekeyed {
            tell_tabs(RELOAD);
        }
    });
}

/// Whether they are on the disk. What was refused before follows them, since they may have made room for it.
async fn write(mut records: Records) -> bool {
    REFUSED.with_borrow_mut(|refused| records.iter().for_each(|(key, _)| drop(refused.remove(key))));
    let is_written = database::write(Some(&records)).await;
    if is_written {
        records = REFUSED.take().into_iter().collect();
        if !records.is_empty() && database::write(Some(&records)).await {
            records.clear();
        }
    }
    REFUSED.with_borrow_mut(|refused| refused.extend(records));
    let unsaved = REFUSED.with_borrow(|refused| values(refused.values()));
    let _ = session().map(|session| {
        if unsaved.is_empty() { session.remove_item(UNSAVED) } else { session.set_item(UNSAVED, &unsaved) }
    });
    change(|saves| {
        saves.set_failing(!unsaved.is_empty());
        if database::take_was_created() {
            saves.write_everything();
        }
    });
    report_notice();
    is_written
}

fn values<'a>(values: impl Iterator<Item = &'a Option<String>>) -> String {
    values.flatten().map(String::as_str).collect::<Vec<_>>().join("\n")
}

/// Erases all that this browser holds, and starts every tab afresh. It returns only if that has failed.
pub(super) async fn erase() {
    IS_ERASED.set(true);
    if !database::write(None).await {
        return IS_ERASED.set(false);
    }
    entries::all().iter().for_each(|(name, text)| entries::remove(name, text));
    let _ = session().map(|session| session.remove_item(UNSAVED));
    tell_tabs(RELOAD);
    start_afresh();
}

/// From the menu, since this tab's address may name a round that has gone.
fn start_afresh() {
    IS_ERASED.set(true);
    let _ = window().location().replace("#/").and_then(|()| window().location().reload());
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

fn tell(event: &str) {
    let _ = Event::new(event).and_then(|event| window().dispatch_event(&event));
}

fn tell_tabs(message: &str) {
    TABS.with(|tabs| tabs.iter().for_each(|tabs| drop(tabs.post_message(&message.into()))));
}

fn hear_tab(event: Event) {
    match event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default().as_str() {
        RELOAD => start_afresh(),
        values => change_and_tell(|saves| values.lines().for_each(|value| saves.hear_record(value))),
    }
}

fn hear_entry(event: Event) {
    if let Some((name, text)) = entries::changed(event.unchecked_ref()) {
        change_and_tell(|saves| saves.load_entry(name, text));
    }
}

/// Tells the player of anything new about storage, once there is a screen to show it on.
pub(crate) fn report_notice() {
    let is_showing = page::flag("data-phase") == "running";
    if let Some(notice) = SAVES.with(|saves| is_showing.then(|| saves.borrow_mut().take_notice()).flatten()) {
        let show = if notice.is_good_news() { page::show_good_news } else { page::show_notice };
        show(&words::notice(notice));
    }
}
