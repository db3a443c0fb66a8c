//! Gives a screen's reducer a home in a component: inputs go in, commands are run, and the component is drawn again.

use std::any::Any;
use std::cell::{OnceCell, Ref, RefCell};
use std::rc::{Rc, Weak};

use noughts_app::screens::{Input, Screen, Signal, World};
use web_sys::Element;
use yew::prelude::*;

use crate::platform::runner::Runner;
use crate::platform::world::with_world;
use crate::platform::{focus, storage};

pub(super) struct Host<S: Screen> {
    screen: RefCell<S>,
    runner: RefCell<Runner>,
    /// Inputs that arrived while another was being handled.
    waiting: RefCell<Vec<Input<S::Act>>>,
    /// Where the keyboard's focus was at the player's last act.
    focus: RefCell<Option<Element>>,
    redraw: UseForceUpdateHandle,
    /// Takes what the player does.
    pub act: Callback<S::Act>,
}

/// What a component needs of any host. Hooks that know no more than this are compiled once, and not for each screen.
trait Hosted: Any {
    fn after_drawing(&self);
    fn leave(&self);
}

/// The screen lasts as long as the component, and its timer and worker end with it.
#[hook]
pub(super) fn use_screen<S, F>(create: F) -> Rc<Host<S>>
where
    S: Screen + 'static,
    F: FnOnce(&World<'_>) -> S,
{
    let (home, redraw) = (use_home(), use_force_update());
    let host: Rc<dyn Any> = home.get_or_init(|| Host::start(with_world(create), redraw)).clone();
    host.downcast().expect("a component keeps to one screen")
}

#[hook]
fn use_home() -> Rc<OnceCell<Rc<dyn Hosted>>> {
    let home = use_ref(OnceCell::<Rc<dyn Hosted>>::new);
    let (drawn, leaving) = (home.clone(), home.clone());
    use_effect(move || drawn.get().map_or((), |host| host.after_drawing()));
    use_effect_with((), move |()| move || leaving.get().map_or((), |host| host.leave()));
    home
}

impl<S: Screen + 'static> Hosted for Host<S> {
    fn after_drawing(&self) {
        if let Ok(mut runner) = self.runner.try_borrow_mut() {
            runner.speak(&|| self.screen.borrow().is_read_aloud(&storage::saves()));
        }
        self.focus.borrow().iter().for_each(focus::recover);
    }

    fn leave(&self) {
        self.send(Input::Signal(Signal::Leave));
    }
}

impl<S: Screen + 'static> Host<S> {
    fn start(screen: S, redraw: UseForceUpdateHandle) -> Rc<Self> {
        let host = Rc::new_cyclic(|host: &Weak<Self>| {
            let host = host.clone();
            let send = Callback::from(move |input| host.upgrade().map_or((), |host| host.send(input)));
            Self {
                screen: RefCell::new(screen),
                runner: RefCell::new(Runner::new(send.reform(Input::Signal))),
                waiting: RefCell::new(vec![Input::Signal(Signal::Wake)]),
                focus: RefCell::default(),
                redraw,
                act: send.reform(Input::Act),
            }
        });
        host.work();
        host
    }

    pub fn screen(&self) -> Ref<'_, S> {
        self.screen.borrow()
    }

    /// A callback for a control that always does the same.
    pub fn on(&self, act: S::Act) -> Callback<()>
    where
        S::Act: Clone,
    {
        self.act.reform(move |()| act.clone())
    }

    fn send(&self, input: Input<S::Act>) {
        if matches!(input, Input::Act(_)) {
            self.focus.replace(focus::place());
        }
        self.waiting.borrow_mut().insert(0, input);
        self.work();
        self.redraw.force_update();
    }

    fn work(&self) {
        // A command may report back before it returns. That input then waits for the loop that is already running.
        let Ok(mut runner) = self.runner.try_borrow_mut() else { return };
        let next = || self.waiting.borrow_mut().pop();
        while let Some(input) = next() {
            if matches!(input, Input::Signal(Signal::ThinkerFailed)) {
                runner.stop_thinking();
            }
            let is_leaving = matches!(input, Input::Signal(Signal::Leave));
            let commands = with_world(|world| self.screen.borrow_mut().update(input, world));
            if storage::apply(&commands) && !is_leaving {
                self.waiting.borrow_mut().push(Input::Signal(Signal::Wake));
            }
            let failure = runner.run(commands);
            self.waiting.borrow_mut().extend(failure.map(Input::Signal));
        }
    }
}
