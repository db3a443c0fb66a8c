//! The page's end of the worker: loads it on first need, and stops it when its answer is no longer wanted.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::protocol::{Answer, Question};

/// How long the worker may take to load before we call it a failure.
const PATIENCE_MS: u32 = 20_000;

/// News from the worker, to be handed to [`Thinker::hear`].
pub(crate) enum News {
    Ready,
    Answer(Answer),
    Failed,
}

pub(crate) struct Thinker {
    on_news: Callback<News>,
    running: Option<Running>,
    asked: Option<Question>,
    busy: bool,
    failed: bool,
}

/// Dropping it ends the worker, and with the listeners gone no late answer can arrive.
struct Running {
    worker: Worker,
    _listeners: [EventListener; 2],
    loading: Option<Timeout>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Thinker {
    pub fn new(on_news: Callback<News>) -> Self {
        Self { on_news, running: None, asked: None, busy: false, failed: false }
    }

    /// Says what the screen needs now. Asking the same again does nothing; anything else cancels work in hand.
    pub fn want(&mut self, question: Option<Question>) {
        if question == self.asked {
            return;
        }
        if self.busy {
            self.running = None;
        }
        (self.busy, self.failed) = (question.is_some(), false);
        if let Some(question) = &question {
            self.running = self.running.take().or_else(|| self.start());
            let post = |running: &Running| running.worker.post_message(&question.encode().into()).is_ok();
            if !self.running.as_ref().is_some_and(post) {
                self.hear(News::Failed);
            }
        }
        self.asked = question;
    }

    /// Keeps track of the worker, and passes on an answer.
    pub fn hear(&mut self, news: News) -> Option<Answer> {
        match news {
            News::Ready => self.running.as_mut()?.loading = None,
            News::Failed => (self.failed, self.busy, self.running) = (self.busy, false, None),
            News::Answer(answer) => {
                self.busy &= answer != Answer::Done;
                return Some(answer);
            }
        }
        None
    }

    pub fn asked(&self) -> Option<&Question> {
        self.asked.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// Whether the question in hand will never be answered.
    pub fn has_failed(&self) -> bool {
        self.failed
    }

    /// Lets the next [`Thinker::want`] ask the same question again.
    pub fn reset(&mut self) {
        self.want(None);
    }

    fn start(&self) -> Option<Running> {
        let worker = Worker::new(&[&super::page::flag("data-code"), "/thinker.js"].concat()).ok()?;
        worker.post_message(&super::entropy().into()).ok()?;
        let listen = |name| {
            let on_news = self.on_news.clone();
            EventListener::new(&worker, name, move |event| {
                let text = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
                on_news.emit(match text.as_deref() {
                    Some("ready") => News::Ready,
                    text => text.and_then(Answer::decode).map_or(News::Failed, News::Answer),
                });
            })
        };
        let on_news = self.on_news.clone();
        let loading = Some(super::time::after(PATIENCE_MS, Box::new(move || on_news.emit(News::Failed))));
        Some(Running { _listeners: [listen("message"), listen("error")], worker, loading })
    }
}
