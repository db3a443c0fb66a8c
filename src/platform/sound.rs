//! Sounds, synthesised with Web Audio, and vibration. Both wait for the player's first tap or key.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

use super::{storage, time};
use crate::rules::Mark;
use crate::session::Millis;

/// A context takes a moment to wake after a gesture. Later than this, a sound would only queue up behind it.
const WAKING_MS: Millis = 300;

#[derive(Clone, Copy)]
pub(crate) enum Sound {
    Move(Mark),
    Refused,
    Vanish,
    Tick,
    Win,
    Loss,
    Draw,
}

/// A note as (start in ms, length in ms, first pitch in Hz, last pitch in Hz).
type Note = (u16, u16, u16, u16);

impl Sound {
    fn notes(self) -> &'static [Note] {
        match self {
            Self::Move(Mark::X) => &[(0, 90, 520, 620)],
            Self::Move(Mark::O) => &[(0, 90, 390, 470)],
            Self::Refused => &[(0, 80, 170, 150), (100, 110, 150, 120)],
            Self::Vanish => &[(70, 220, 700, 230)],
            Self::Tick => &[(0, 60, 990, 990)],
            Self::Win => {
                &[(150, 160, 523, 523), (260, 160, 659, 659), (370, 160, 784, 784), (480, 450, 1047, 1047)]
            }
            Self::Loss => &[(150, 220, 392, 392), (340, 220, 330, 330), (530, 450, 262, 247)],
            Self::Draw => &[(150, 200, 440, 440), (350, 350, 440, 440)],
        }
    }
}

thread_local! {
    static CONTEXT: RefCell<Option<AudioContext>> = const { RefCell::new(None) };
    static LAST_GESTURE: Cell<Option<Millis>> = const { Cell::new(None) };
}

/// To be called on every tap and key: browsers allow audio to start only then.
pub(crate) fn note_gesture() {
    if storage::settings().sound {
        CONTEXT.with_borrow_mut(|context| {
            *context = context.take().or_else(|| AudioContext::new().ok());
            if let Some(asleep) =
                context.as_ref().filter(|context| context.state() != AudioContextState::Running)
            {
                let _ = asleep.resume();
            }
        });
    }
    LAST_GESTURE.set(Some(time::now()));
}

/// Cuts off whatever is playing.
pub(crate) fn stop() {
    if let Some(context) = CONTEXT.take() {
        let _ = context.close();
    }
}

pub(crate) fn play(sound: Sound) {
    let Some(last_gesture) = LAST_GESTURE.get().filter(|_| !super::document().hidden()) else { return };
    let settings = storage::settings();
    if settings.vibration && matches!(sound, Sound::Move(_)) && can_vibrate() {
        super::window().navigator().vibrate_with_duration(12);
    }
    let is_awake = |context: &AudioContext| {
        context.state() == AudioContextState::Running || time::now().saturating_sub(last_gesture) < WAKING_MS
    };
    if let Some(context) =
        CONTEXT.with_borrow(Clone::clone).filter(|context| settings.sound && is_awake(context))
    {
        // A game without sound is still a game.
        let _ = sound.notes().iter().try_for_each(|&note| schedule(&context, note));
    }
}

pub(crate) fn can_vibrate() -> bool {
    super::navigator_has("vibrate")
}

fn schedule(context: &AudioContext, (delay, length, from, to): Note) -> Result<(), JsValue> {
    let start = context.current_time() + f64::from(delay) / 1000.0;
    let end = start + f64::from(length) / 1000.0;
    let (tone, envelope) = (context.create_oscillator()?, context.create_gain()?);
    tone.set_type(OscillatorType::Triangle);
    tone.frequency()
        .set_value_at_time(from.into(), start)?
        .exponential_ramp_to_value_at_time(to.into(), end)?;
    // Rising from silence and fading back to it avoids clicks.
    let volume = envelope.gain().set_value_at_time(0.001, start)?;
    volume
        .exponential_ramp_to_value_at_time(0.25, start + 0.008)?
        .exponential_ramp_to_value_at_time(0.001, end)?;
    tone.connect_with_audio_node(&envelope)?.connect_with_audio_node(&context.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(end)
}
