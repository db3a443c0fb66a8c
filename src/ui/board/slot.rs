//! What one presses to make a move: a cell, or a whole column.
//!
//! A finger's mark is painted a frame ahead of the rest of the screen. The slot draws it alone, and reports the
//! press once that frame is done, so saving, sound and layout never stand between a tap and its mark.

use std::rc::Rc;

use yew::prelude::*;

use super::View;
use super::square::square;
use crate::platform::paint::{AfterPaint, after_paint};
use crate::platform::{focus, sound, touch};
use crate::rules::Move;
use crate::session::narration::{forecast_phrase, move_label};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub view: Rc<View>,
    pub chosen: Move,
}

pub(super) enum Message {
    Tapped,
    Painted,
}

pub(super) struct Slot {
    /// Present while the mark is showing and its press has yet to be reported.
    ahead: Option<AfterPaint>,
}

impl Component for Slot {
    type Message = Message;
    type Properties = Props;

    fn create(_context: &Context<Self>) -> Self {
        Self { ahead: None }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Props { view, chosen } = context.props();
        let is_due = match message {
            Message::Tapped => {
                self.ahead = after_paint(context.link().callback(|()| Message::Painted));
                self.ahead.is_none()
            }
            Message::Painted => self.ahead.take().is_some(),
        };
        if let Some(on_press) = view.on_press.as_ref().filter(|_| is_due) {
            // The tap has made no click, which is what starts the sound otherwise.
            sound::note_gesture();
            on_press.emit(*chosen);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (view, chosen) = (&*context.props().view, context.props().chosen);
        let (position, shape) = (&view.position, view.position.shape());
        let value = view.decor.values.iter().rev().find(|value| value.0 == chosen).map(|value| value.1);
        let cells = || shape.cells().iter().filter(|&cell| shape.move_to(cell) == chosen);
        let content: Html = cells().map(|cell| square(view, cell, value, self.ahead.is_some())).collect();
        let (row, column) = cells().next().map_or((0, 0), |cell| shape.place(cell));
        let style = format!("grid-area:{}/{}/span {}", row + 1, column + 1, cells().count());
        let mut label = move_label(position, chosen);
        if let Some(value) = value {
            label.extend([", ", &forecast_phrase(value)]);
        }
        let Some(on_press) = &view.on_press else {
            return html! { <div class="slot" role="img" aria-label={label} {style}>{ content }</div> };
        };
        let class = match view.decor.refused {
            Some((refused, count)) if refused == chosen => {
                ["slot shake", "slot shake again"][count as usize % 2]
            }
            _ => "slot",
        };
        // Any other touch is left to become a click.
        let takes_mark = view.inviting && position.target(chosen).is_ok();
        let ontouchend = context.link().batch_callback(move |event: TouchEvent| {
            (takes_mark && touch::claim_tap(&event)).then_some(Message::Tapped)
        });
        let number = chosen.0.to_string();
        html! {
            <button {class} {style} aria-label={label} aria-keyshortcuts={(shape.move_count() <= 9).then(|| number.clone())}
                data-move={number} tabindex={if chosen == Move(1) { "0" } else { "-1" }}
                onclick={on_press.reform(move |_| chosen)} onfocus={focus::move_tab_stop} {ontouchend}>{ content }</button>
        }
    }
}
