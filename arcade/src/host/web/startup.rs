//! Opens the canvas before the data is read, so that the driver compiles its shaders meanwhile.
//!
//! The event loop therefore starts with no arcade. `begin` returns a function which hands one over, and
//! from then on every event goes to the usual `Host`.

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
    host::{backend::Backend, graphics::open_screen, window::Host},
    prelude::*,
    render::{Renderer, rehearsal::rehearse},
};

type SharedArcade = Rc<RefCell<Arcade>>;

struct Startup {
    page: Page,
    registry: &'static Registry,
    screen: Option<(Renderer, Window)>,
    /// Empty until the arcade has loaded.
    arcade: Rc<Cell<Option<SharedArcade>>>,
    /// Takes the screen, and every event, once there is an arcade.
    host: Option<Host<Page>>,
}

/// Starts the event loop, and gives the function that shows an arcade in it.
pub fn begin(page: Page, registry: &'static Registry) -> Result<impl FnOnce(SharedArcade)> {
    let event_loop = event_loop()?;
    let slot = Rc::new(Cell::new(None));
    let waker = event_loop.create_proxy();
    event_loop.spawn_app(Startup {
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

impl Startup {
    /// Opens the canvas, and has the driver compile the shaders.
    fn prepare_screen(&self, event_loop: &ActiveEventLoop) -> Result<(Renderer, Window)> {
        let (mut renderer, window) = open_screen(&self.page, self.registry, event_loop)?;
        rehearse(&mut renderer)?;
        Ok((renderer, window))
    }
}

impl ApplicationHandler for Startup {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() || self.host.is_some() {
            return;
        }
        match self.prepare_screen(event_loop) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => {
                self.page.fail(error);
                event_loop.exit();
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(arcade) = self.arcade.take()
            && let Some(screen) = self.screen.take()
        {
            let mut host = Host::new(arcade, self.page.clone());
            host.show_on(screen);
            self.host = Some(host);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some(host) = &mut self.host {
            host.window_event(event_loop, window, event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(host) = &mut self.host {
            host.about_to_wait(event_loop);
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(host) = &mut self.host {
            host.exiting(event_loop);
        }
    }
}
