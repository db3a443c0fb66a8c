//! This browser's subscription to notifications. The menu's request carries it to the server.

use std::cell::RefCell;

use gloo_events::EventListener;
use js_sys::{Array, Function, Promise, Reflect};
use noughts_app::saves::{friends, players};
use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::live::Code;
use noughts_game::live::friends::{PushChange, Subscription};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Notification, NotificationPermission, PushManager, PushSubscription, PushSubscriptionOptionsInit,
    ServiceWorkerRegistration,
};
use yew::Callback;

use super::storage::saves;
use super::{document, listen, navigator_has, page, window};

/// Present while notifications are wanted, with the subscription once there is one. It belongs to this browser alone,
/// so it is not among the saves, which are exported and copied.
const STORED: &str = "noughts-push";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    On,
    Off,
    /// The browser's own settings forbid them.
    Denied,
    NeedsHomeScreen,
    Unsupported,
    ServerOff,
}

/// What has happened since the page opened.
#[derive(Default)]
struct Visit {
    /// From the latest report.
    server_key: Option<String>,
    is_server_off: bool,
    /// The key that the subscription was last renewed with.
    renewed_with: Option<String>,
    /// The endpoint of a subscription that was turned off.
    ended: Option<String>,
    /// Hears the page go out of sight, which is when notifications begin.
    leaving: Option<EventListener>,
}

thread_local! {
    static VISIT: RefCell<Visit> = RefCell::default();
}

pub(crate) fn status() -> Status {
    let has = |name: &str| Reflect::has(&window(), &name.into()).unwrap_or(false);
    if page::flag("data-offline") != "on" || !window().is_secure_context() {
        Status::Unsupported
    } else if !(has("PushManager") && has("Notification") && navigator_has("serviceWorker")) {
        // Only Apple's browsers have this, and on an iPhone it is false in a tab.
        let is_in_tab = Reflect::get(&window().navigator(), &"standalone".into()) == Ok(JsValue::FALSE);
        if is_in_tab { Status::NeedsHomeScreen } else { Status::Unsupported }
    } else if VISIT.with_borrow(|visit| visit.is_server_off) {
        Status::ServerOff
    } else {
        match Notification::permission() {
            NotificationPermission::Denied => Status::Denied,
            NotificationPermission::Granted if stored().is_some() => Status::On,
            _ => Status::Off,
        }
    }
}

/// Must be called during a tap, or the browser will not ask.
pub(crate) fn turn_on(done: Callback<Status>) {
    if status() != Status::Off {
        return done.emit(status());
    }
    let permission = Notification::request_permission();
    spawn_local(async move {
        if settled::<JsValue>(permission).await.is_some_and(|answer| answer == "granted") {
            store(Some(""));
            tell_worker("language", &page::flag("lang"));
            share_nicknames();
            // With no key yet, the next report brings one.
            if let Some(key) = VISIT.with_borrow(|visit| visit.server_key.clone())
                && renew(key).await.is_none()
            {
                store(None);
                return done.emit(Status::Unsupported);
            }
        }
        done.emit(status());
    });
}

pub(crate) fn turn_off(done: Callback<Status>) {
    let was_wanted = stored().is_some();
    VISIT.with_borrow_mut(|visit| visit.ended = subscription().map(|ended| ended.endpoint));
    store(None);
    share_nicknames();
    spawn_local(async move {
        // Its push service then tells the server, even if no request of ours does.
        if was_wanted && let Some(manager) = push_manager().await {
            unsubscribe(&manager).await;
        }
        done.emit(status());
    });
}

/// What the next request should say. Repeating it changes nothing.
pub(crate) fn change() -> Option<PushChange> {
    subscription()
        .map(PushChange::On)
        .or_else(|| VISIT.with_borrow(|visit| visit.ended.clone()).map(PushChange::Off))
}

/// Takes a report's key. Once in a visit it renews the subscription, and calls `again` if the server has yet to hear of it.
pub(crate) fn hear(server_key: Option<String>, again: Callback<()>) {
    share_nicknames();
    let is_renewed = VISIT.with_borrow_mut(|visit| {
        (visit.is_server_off, visit.server_key) = (server_key.is_none(), server_key.clone());
        visit.renewed_with == server_key
    });
    if let Some(key) = server_key.filter(|_| !is_renewed && status() == Status::On) {
        spawn_local(async move {
            let before = subscription();
            match renew(key).await {
                Some(renewed) if before.as_ref() != Some(&renewed) => again.emit(()),
                // The switch must not show as on with nothing behind it.
                None if before.is_none() => store(None),
                _ => {}
            }
        });
    }
}

/// The number on the app's icon, where there can be one.
pub(crate) fn set_badge(count: u32) {
    let navigator = window().navigator();
    let set = Reflect::get(&navigator, &"setAppBadge".into()).and_then(JsCast::dyn_into::<Function>);
    let setting = set.and_then(|set| set.call1(&navigator, &count.into())).map(Promise::unchecked_from_js);
    spawn_local(async { drop(settled::<JsValue>(setting).await) });
}

/// Takes away the notification of a room that is now in view.
pub(crate) fn dismiss(room: Code) {
    // In a room, a nickname may change.
    let leaving = listen(&document(), "visibilitychange", Callback::from(|_| share_nicknames()));
    VISIT.with_borrow_mut(|visit| visit.leaving = Some(leaving));
    let close = async move {
        let showing: Array = settled(registration().await?.get_notifications()).await?;
        let mut showing = showing.iter().map(Notification::unchecked_from_js);
        showing.find(|notification| notification.tag() == Some(room.to_string())).map(|found| found.close())
    };
    if status() == Status::On {
        spawn_local(async { close.await.unwrap_or_default() });
    }
}

/// The server knows no nicknames, so the service worker puts them in. It has them only while notifications are wanted.
fn share_nicknames() {
    let (saves, mut nicknames) = (saves(), FieldWriter::default());
    let players = players::all(&saves).into_iter().filter(|_| stored().is_some());
    for friend in players.flat_map(|player| friends::all(&saves, player.id)) {
        nicknames.text(&friend.room.code.to_string(), &friend.nickname);
    }
    // A browser's own parser would read a plus sign as a space.
    tell_worker("nicknames", &nicknames.finish().replace('+', "%2B"));
}

/// A browser gives back the subscription that it has, or makes another if that has lapsed.
async fn renew(key: String) -> Option<Subscription> {
    VISIT.with_borrow_mut(|visit| visit.renewed_with = Some(key.clone()));
    let manager = push_manager().await?;
    // It refuses while it has one for another key, as it will if the server's database has been replaced.
    if Fields(&stored()?).text("key").as_ref() != Some(&key) {
        unsubscribe(&manager).await;
    }
    let options = PushSubscriptionOptionsInit::new();
    options.set_user_visible_only(true);
    options.set_application_server_key_opt_str(Some(&key));
    let made = settled::<PushSubscription>(manager.subscribe_with_options(&options)).await?.to_json().ok()?;
    let keys = made.get_keys()?;
    let made =
        Subscription { endpoint: made.get_endpoint()?, p256dh: keys.get_p256dh()?, auth: keys.get_auth()? };
    // It may have been turned off meanwhile.
    stored()?;
    store(Some(&[made.text(), FieldWriter::default().text("key", &key).finish()].join("&")));
    Some(made)
}

async fn unsubscribe(manager: &PushManager) {
    if let Some(subscription) = settled::<PushSubscription>(manager.get_subscription()).await {
        settled::<JsValue>(subscription.unsubscribe()).await;
    }
}

async fn push_manager() -> Option<PushManager> {
    registration().await?.push_manager().ok()
}

async fn registration() -> Option<ServiceWorkerRegistration> {
    settled(window().navigator().service_worker().ready()).await
}

/// `None` if it throws, is rejected, or gives nothing.
async fn settled<T: JsCast>(promise: Result<Promise, JsValue>) -> Option<T> {
    JsFuture::from(promise.ok()?).await.ok().filter(JsValue::is_truthy).map(T::unchecked_from_js)
}

fn subscription() -> Option<Subscription> {
    Subscription::read(Fields(&stored()?))
}

fn stored() -> Option<String> {
    window().local_storage().ok()??.get_item(STORED).ok()?
}

fn store(text: Option<&str>) {
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = text.map_or_else(|| storage.remove_item(STORED), |text| storage.set_item(STORED, text));
    }
}

#[wasm_bindgen(js_namespace = words)]
extern "C" {
    #[wasm_bindgen(js_name = tellWorker)]
    fn tell_worker(name: &str, text: &str);
}
