//! Applies a designer's save to the running game.

use super::{
    Arcade, SHELL_SCENE,
    overlay::Overlay,
    pages::Pages,
    session::{Screens, Session, Source},
};
use crate::{
    data::library::Library,
    prelude::*,
    run::{Replay, Run, Setup},
};

impl Arcade {
    /// Takes up new data, and goes on at the same wave. If that fails, the old data stays.
    pub fn reload(&mut self, library: Library) -> Result<()> {
        let restaged = self.session.as_ref().filter(|session| !session.is_replay()).map(|session| {
            let fresh = Setup { wave: 1, resume: None, ..session.run.setup.clone() };
            let trial = Run::new(&library, &fresh)?;
            let wave = session.run.progress().wave.min(trial.rules().last_wave(&trial.scene.graph));
            let resume = session.checkpoint.as_ref().map(|saved| saved.checkpoint.clone());
            let run = Run::new(&library, &Setup { wave, resume, ..fresh })?;
            anyhow::Ok((Screens::load(&library, &run)?, run))
        });
        let restaged = restaged.transpose()?;
        (self.backdrop, self.overlay) = (library.scene(SHELL_SCENE)?, Overlay::load(&library)?);
        let open = std::mem::replace(&mut self.pages, Pages::load(&library)?).open;
        self.library = library;
        if let Some((screens, run)) = restaged {
            self.bank();
            let old = self.session.take().context("no game is open")?;
            self.mixer.load(&[&run.scene, &self.backdrop]);
            let source = Source::Player(Replay::of(&run));
            let mut session = Session::new(run, source, screens, old.standing)?;
            (session.is_paused, session.is_at_title, session.is_slowed) =
                (old.is_paused, old.is_at_title, old.is_slowed);
            self.raise_curtain(session);
        }
        open.into_iter().for_each(|page| self.open_page(page));
        self.refresh();
        Ok(())
    }
}
