//! A link that the player pastes into the game.
//!
//! A portal shows the game in a frame and passes none of its own address on, and a desktop has no address at all.
//! Pasting a shared link starts the same run that opening it in a browser would.

use super::{Arcade, Launch, link};
use crate::{prelude::*, sim::Run};

impl Arcade {
    /// Starts the run that the link in `text` names. If there is none, the player is told and play goes on.
    pub fn open_link(&mut self, text: &str) {
        if let Err(cause) = self.follow_link(link_within(text)) {
            self.services
                .notices
                .show(|texts| &texts.link_refused, cause);
        }
        self.is_stale = true;
    }

    fn follow_link(&mut self, text: &str) -> Result<()> {
        let Self { runs, services, .. } = self;
        ensure!(
            link::parameter(text, "game").is_some(),
            "it names no game; copy the whole link"
        );

        let mut launch = Launch {
            is_trial: runs.launch.is_trial,
            ..Launch::default()
        };
        let ghost_error = link::follow(text, &mut launch, &services.library)?;
        launch.follow_ghost();
        let level = launch
            .opening(&services.library)?
            .context("it names no game")?;
        // The run in play is left only for one that can start.
        Run::new(&services.library, &launch.setup(&level, &services.library)?)?;

        runs.leave(services);
        runs.launch = launch;
        runs.enter(&level, services)?;
        if let Some(cause) = ghost_error {
            services.notices.show(|texts| &texts.ghost_off, cause);
        }
        Ok(())
    }
}

/// The link in a text that may be a whole message.
fn link_within(text: &str) -> &str {
    text.split_whitespace()
        .find(|word| word.contains("?game="))
        .unwrap_or(text)
}
