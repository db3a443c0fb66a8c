//! Accept and Decline, outside a dialog.

use noughts_app::gestures::SETTLING_MS;
use noughts_app::say;
use noughts_app::screens::play::Act;
use noughts_game::referee::Offer;
use yew::prelude::*;

use super::buttons::on;
use crate::platform::time;
use crate::ui::controls::Button;
use crate::ui::icons;

#[derive(PartialEq, Properties)]
pub(in crate::ui) struct Props {
    pub offer: Offer,
    pub send: Callback<Act>,
}

/// They appear unasked, where something else was, so at first they take no press.
#[function_component]
pub(in crate::ui) fn OfferAnswers(props: &Props) -> Html {
    let settled = use_state(|| None);
    let settle = settled.setter();
    use_effect_with(props.offer, move |&offer| {
        let timer = time::after(SETTLING_MS, Box::new(move || settle.set(Some(offer))));
        move || drop(timer)
    });
    let is_unavailable = *settled != Some(props.offer);
    let answer = |act| if is_unavailable { Callback::noop() } else { on(&props.send, act) };
    html! {
        <>
            <Button class="primary" icon={icons::TICK} label={say!("live.accept")} {is_unavailable} on_press={answer(Act::Accept(props.offer))} />
            <Button icon={icons::CLOSE} label={say!("live.decline")} {is_unavailable} on_press={answer(Act::Decline)} />
        </>
    }
}
