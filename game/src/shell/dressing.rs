//! Brings the scene and the screens that are showing up to date for a frame.

use super::{Arcade, session::Standing};
use crate::{run::Phase, ui::Action};

impl Arcade {
    pub(super) fn dress(&mut self, game_dt: f32) {
        self.dress_overlay();
        if let Some(page) = self.pages.top() {
            self.dress_page(page);
        }
        let way_back = self.way_back().map(|saved| saved.wave);
        let (audio, is_touched, frame) = (self.mixer.status(), self.is_touched, self.frame);
        let Some(session) = &mut self.session else { return };
        let has_best = self.saves.profile.best(session.run.cabinet.id).score > 0;
        let (is_live, has_card) = (!session.is_replay(), session.shows_card());
        let phase = if session.is_at_title { Phase::Menu } else { session.run.progress().phase };
        let is_paused = session.is_paused;
        let hud = &mut session.screens.hud;
        hud.fit(&frame);
        hud.set("audio", audio);
        for (name, is_shown) in [
            ("Menu", phase == Phase::Menu),
            ("InPlay", phase != Phase::Menu),
            ("Choosing", phase == Phase::Choosing && !is_paused),
            ("Over", phase == Phase::Over && !is_paused),
            ("Playing", matches!(phase, Phase::Playing | Phase::Between)),
            ("Best", has_best),
            ("Live", is_live),
            ("Help", is_live && !is_touched),
            ("Touch", is_live && is_touched && !has_card),
            ("AudioHint", self.mixer.is_waiting()),
            ("Practice", session.standing == Standing::Practice),
            ("Slowed", session.is_slowed),
        ] {
            hud.show(name, is_shown);
        }
        let time_scale = self.perform(game_dt, |show, stage| {
            show.frame(stage);
            show.time_scale()
        });
        let Some(session) = &mut self.session else { return };
        self.animator.update(&mut session.run.scene, game_dt * time_scale.unwrap_or(1.0));
        let screens = &mut session.screens;
        if has_card && is_live && !is_paused {
            screens.hud.update_with_focus(&frame, &[Action::Choose, Action::Resume, Action::Restart]);
        } else {
            screens.hud.update(&frame);
        }
        if is_paused && is_live {
            screens.pause.show("WayBack", way_back.is_some());
            screens.pause.set("wave", way_back.unwrap_or(0));
            screens.pause.update_with_focus(&frame, &[Action::Resume]);
        }
    }
}
