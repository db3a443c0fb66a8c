//! Sounds, synthesised with Web Audio, and vibration. Both wait for the player's first tap or key.
//!
//! Starting the audio system and building a tune take longer than drawing a move, so they come after its frame.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use noughts_app::saves::settings::Settings;
use noughts_app::screens::Sound;
use noughts_game::referee::Millis;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AudioContext, AudioContextState, OscillatorType};
use yew::Callback;

use super::storage::saves;
use super::tunes::{Note, notes};
use super::{document, listen, time, window};

/// A context takes a moment to wake after a gesture. Later than this, a sound would only queue up behind it.
const WAKING_MS: Millis = 300;

thread_local! {
    static CONTEXT: RefCell<Option<AudioContext>> = const { RefCell::new(None) };
    static LAST_GESTURE: Cell<Option<Millis>> = const { Cell::new(None) };
    /// On iOS a context that was interrupted can stay silent for good, whatever its state says.
    static WAS_HIDDEN: Cell<bool> = const { Cell::new(false) };
}

/// Watches for the page being hidden, for as long as the listener is kept.
pub(crate) fn watch() -> EventListener {
    listen(&document(), "visibilitychange", Callback::from(|_| WAS_HIDDEN.set(true)))
}

/// To be called on every tap and key: Safari allows audio to start only within a few seconds of one.
pub(super) fn note_gesture() {
    after_the_frame(wake);
}

fn wake() {
    let is_wanted = saves().get::<Settings>().sound;
    if WAS_HIDDEN.take() || !is_wanted {
        stop();
    }
    if is_wanted {
        let context = CONTEXT.take().or_else(|| AudioContext::new().ok());
        if let Some(asleep) = context.as_ref().filter(|context| context.state() != AudioContextState::Running)
        {
            let _ = asleep.resume();
        }
        CONTEXT.set(context);
    }
    LAST_GESTURE.set(Some(time::now()));
}

/// Cuts off whatever is playing.
pub(crate) fn stop() {
    if let Some(context) = CONTEXT.take() {
        let _ = context.close();
    }
}

pub(super) fn play(sound: Sound) {
    if !document().hidden() {
        after_the_frame(move || play_now(sound));
    } else if sound == Sound::YourTurn {
        // A hidden page has no frames to wait for.
        play_now(sound);
    }
}

/// An animation frame's callbacks run just before it is drawn, so a timer set in one runs just after.
fn after_the_frame(then: impl FnOnce() + 'static) {
    let set_timer =
        move || _ = window().set_timeout_with_callback(Closure::once_into_js(then).unchecked_ref());
    let _ = window().request_animation_frame(Closure::once_into_js(set_timer).unchecked_ref());
}

fn play_now(sound: Sound) {
    let Some(last_gesture) = LAST_GESTURE.get() else { return };
    let settings: Settings = saves().get();
    let buzz_ms = match sound {
        Sound::Move(_) => Some(12),
        Sound::Tick => Some(40),
        _ => None,
    };
    if let Some(length) = buzz_ms.filter(|_| settings.vibration && can_vibrate()) {
        window().navigator().vibrate_with_duration(length);
    }
    let is_awake = |context: &AudioContext| {
        context.state() == AudioContextState::Running || time::now().saturating_sub(last_gesture) < WAKING_MS
    };
    if let Some(context) =
        CONTEXT.with_borrow(Clone::clone).filter(|context| settings.sound && is_awake(context))
    {
        // A game without sound is still a game.
        let _ = notes(sound).iter().try_for_each(|note| pluck(&context, note));
    }
}

pub(crate) fn can_vibrate() -> bool {
    super::navigator_has("vibrate")
}

/// A wave rich in overtones, through a filter that closes as it fades: bright at the strike and round after it.
fn pluck(context: &AudioContext, &Note(delay, length, from, to): &Note) -> Result<(), JsValue> {
    let start = context.current_time() + f64::from(delay) / 1000.0;
    let (end, from, to) = (start + f64::from(length) / 1000.0, f32::from(from), f32::from(to));
    let (tone, filter, envelope) =
        (context.create_oscillator()?, context.create_biquad_filter()?, context.create_gain()?);
    tone.set_type(OscillatorType::Sawtooth);
    tone.frequency().set_value_at_time(from, start)?.exponential_ramp_to_value_at_time(to, end)?;
    filter
        .frequency()
        .set_value_at_time(from * 8.0, start)?
        .exponential_ramp_to_value_at_time(to * 1.5, start + 0.12)?;
    // Rising from silence and fading back to it avoids clicks. Four notes at once stay under full scale.
    let volume = envelope.gain().set_value_at_time(0.001, start)?;
    volume
        .exponential_ramp_to_value_at_time(0.2, start + 0.005)?
        .exponential_ramp_to_value_at_time(0.001, end)?;
    tone.connect_with_audio_node(&filter)?
        .connect_with_audio_node(&envelope)?
        .connect_with_audio_node(&context.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(end)
}
