//! Opens the canvas before the data is read, so that the driver compiles its shaders meanwhile.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use fyrox::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    platform::web::EventLoopExtWebSys,
    window::{Window, WindowId},
};

use super::{Page, event_loop};
use crate::{
    app::Arcade,
    host::window::{Backend, Host, open_screen},
    prelude::*,
    render::{Renderer, rehearsal::rehearse},
};

type SharedArcade = Rc<RefCell<Arcade>>;

struct Opening {
    page: Page,
    registry: &'static Registry,
    screen: Option<(Renderer, Window)>,
    arcade: Rc<Cell<Option<SharedArcade>>>,
    /// Takes the screen, and every event, once there is an arcade.
    host: Option<Host<Page>>,
}

/// Starts the event loop. What it gives shows an arcade in that.
pub fn begin(page: Page, registry: &'static Registry) -> Result<impl FnOnce(SharedArcade)> {
    let (event_loop, slot) = (event_loop()?, Rc::new(Cell::new(None)));
    let waker = event_loop.create_proxy();
    event_loop.spawn_app(Opening {
        page,
        registry,
        screen: None,
        arcade: slot.clone(),
        host: None,
    });
    Ok(move |arcade| {
        slot.set(Some(arcade));
        // A loop that has ended has told the page why.
        let _ = waker.send_event(());
    })
}

impl ApplicationHandler for Opening {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() || self.host.is_some() {
            return;
        }
        let opened = open_screen(&self.page, self.registry, event_loop);
        match opened.and_then(|mut screen| rehearse(&mut screen.0).map(|()| screen)) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => {
                self.page.fail(error);
                event_loop.exit();
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some((arcade, screen)) = self.arcade.take().zip(self.screen.take()) {
            self.host
                .insert(Host::new(arcade, self.page.clone()))
                .show_on(screen);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some(host) = &mut self.host {
            host.window_event(event_loop, window, event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.host
            .iter_mut()
            .for_each(|host| host.about_to_wait(event_loop));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.host
            .iter_mut()
            .for_each(|host| host.exiting(event_loop));
    }
}
