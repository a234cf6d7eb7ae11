//! A game's two screens, and the widgets on them that the arcade itself shows and hides.

use super::Services;
use crate::{
    assets::clock_time,
    kit::prelude::*,
    saves::{RunKind, SavedRun},
    sim::Level,
};

/// They outlast a restart.
pub struct Screens {
    pub hud: Screen,
    pub pause: Screen,
}

/// What decides which of a HUD's common widgets show.
pub struct Situation<'a> {
    pub level: &'a Level,
    /// The rules' phase, or `Menu` at the title.
    pub phase: Phase,
    /// `None` in a replay.
    pub kind: Option<RunKind>,
    pub is_paused: bool,
    pub is_slowed: bool,
}

impl Screens {
    pub fn load(library: &Library, game: &Ruleset) -> Result<Self> {
        let load = |name| Screen::load(library, &game.file(name));
        Ok(Self {
            hud: load("hud.ui")?,
            pause: load("pause.ui")?,
        })
    }

    pub fn show_common_widgets(&mut self, situation: Situation, services: &Services) {
        let (
            Situation {
                level,
                phase,
                kind,
                is_paused,
                is_slowed,
            },
            links,
        ) = (situation, self.hud.links::<CommonHud>());
        let (is_touched, is_playing) = (
            services.viewport.is_touch,
            matches!(phase, Phase::Playing | Phase::Between),
        );
        let (is_played, is_in_play) = (kind.is_some(), kind.is_some() && is_playing && !is_paused);
        for (widgets, is_shown) in [
            (&links.title, phase == Phase::Menu),
            (&links.in_play, phase != Phase::Menu),
            (&links.choosing, phase == Phase::Choosing && !is_paused),
            (&links.over, phase == Phase::Over && !is_paused),
            (&links.playing, is_playing),
            (&links.best, services.saves.profile.best(level).score > 0),
            (&links.not_in_replay, is_played),
            (&links.key_help, is_played && !is_touched),
            (&links.touch, is_in_play && is_touched),
            (
                &links.pause_button,
                is_in_play && (is_touched || services.is_pointing)
                    || is_played && phase == Phase::Choosing && !is_paused,
            ),
            (&links.audio_hint, services.mixer.is_waiting()),
            (
                &links.practice,
                matches!(kind, Some(RunKind::Practice | RunKind::Custom)),
            ),
            (&links.slowed, is_slowed),
        ] {
            self.hud.show(widgets, is_shown);
        }
        self.hud.fit(&services.viewport);
        self.hud
            .set("audio", services.launcher.audio(services.mixer.status()));
    }

    pub fn offer_way_back(&mut self, replaced: Option<&SavedRun>) {
        self.pause.show(
            &self.pause.links::<PauseLinks>().undo_restart,
            replaced.is_some(),
        );
        self.pause.set("wave", replaced.map_or(0, |run| run.wave));
        self.pause.set(
            "time",
            clock_time(replaced.map_or(0, |run| whole_seconds(run.tick))),
        );
    }
}
