//! A run's screens, and the widgets on them that the arcade itself shows and hides.
//!
//! The HUD and the pause card are the game's. Its view fills in its own widgets, and the arcade takes care
//! of the ones that `CommonHud` and `PauseLinks` lead to. The others are the same in every game.

use std::collections::BTreeMap;

use super::{
    Services, ending,
    logic_view::hud::{self, LogicHud},
    menus::Page,
    players_hud::{self, PlayersHud},
    seats::prompts::{self, Prompts},
};
use crate::{
    assets::clock_time,
    kit::prelude::*,
    saves::{Record, RunKind},
    sim::{Run, logic::Logic},
    ui::Viewport,
};

/// A restart keeps the same ones.
pub struct Screens {
    pub hud: Screen,
    pub pause: Screen,
    /// The level's own layer over the HUD.
    pub logic: LogicHud,
    /// The markers and plates of several players, over the HUD.
    pub players: PlayersHud,
    /// What is said to players who come and go, over all the others.
    pub prompts: Prompts,
    /// Seconds of play for which the prompts still show the players' keys.
    pub keys_left: f32,
    /// The card that takes the HUD's place after a win.
    pub ending: Screen,
    /// The last verdict that had to be given as a notice.
    noticed_verdict: String,
}

/// What decides which of a HUD's common widgets show.
pub struct Situation {
    /// The rules' phase, or `Menu` at the title.
    pub phase: Phase,
    /// `None` in a replay.
    pub kind: Option<RunKind>,
    pub has_best: bool,
    pub is_paused: bool,
    pub is_slowed: bool,
    pub is_alone: bool,
}

impl Screens {
    /// The game's own two come from the run's library, and the others from the arcade's.
    pub fn load(library: &Library, run: &Run) -> Result<Self> {
        let [hud, pause_card] = run.level.interfaces();
        Ok(Self {
            hud: Screen::load(&run.library, &hud)?,
            pause: Screen::load(&run.library, &pause_card)?,
            logic: LogicHud::load(library, hud::FILE)?,
            players: PlayersHud::load(library, players_hud::FILE)?,
            prompts: Prompts::load(library, prompts::FILE)?,
            keys_left: 0.0,
            ending: Screen::load(library, ending::FILE)?,
            noticed_verdict: String::new(),
        })
    }

    /// Readies screens that the last run has used for a new one.
    pub fn begin_run(&mut self) {
        self.hud.drop_focus();
        self.ending.drop_focus();
        self.noticed_verdict.clear();
    }

    /// The screens that have buttons, and words of a designer's that may name controls or counters.
    pub fn worded(&mut self) -> [&mut Screen; 3] {
        [&mut self.hud, &mut self.pause, &mut self.ending]
    }

    /// Lets any text show one of the level's counters. Of two with one name, the first counts.
    pub fn set_counters(&mut self, logic: Option<&Logic>) {
        let mut counters = BTreeMap::new();
        for counter in logic.into_iter().flat_map(Logic::counters) {
            counters
                .entry(counter.name.to_owned())
                .or_insert_with(|| counter.text());
        }
        for screen in self.worded() {
            screen.set_counters(&counters);
        }
        self.logic.screen.set_counters(&counters);
    }

    pub fn has_title(&self) -> bool {
        let links = self.hud.links::<CommonHud>();
        !self.hud.widgets(&links.title).is_empty()
    }

    /// Whether the pause card has a button for the Players page.
    pub fn leads_to_players(&self) -> bool {
        self.pause.has_button(Action::Open, Page::Seats.as_ref())
    }

    pub fn show_common_widgets(
        &mut self,
        situation: Situation,
        viewport: &Viewport,
        services: &Services,
    ) {
        let Situation {
            phase, is_paused, ..
        } = situation;
        let is_touched = viewport.is_touch;
        let is_played = situation.kind.is_some();
        let is_playing = matches!(phase, Phase::Playing | Phase::Between);
        let is_in_play = is_played && is_playing && !is_paused;
        let is_choosing = is_played && phase == Phase::Choosing && !is_paused;
        let is_practice = matches!(situation.kind, Some(RunKind::Practice | RunKind::Race));
        let room = services.rooms.room.as_ref();
        let is_watching = room.is_some_and(|room| room.is_watching);

        let hud = &mut self.hud;
        let links = hud.links::<CommonHud>();
        hud.show(&links.title, phase == Phase::Menu);
        hud.show(&links.in_play, phase != Phase::Menu);
        hud.show(&links.choosing, phase == Phase::Choosing && !is_paused);
        hud.show(&links.over, phase == Phase::Over && !is_paused);
        hud.show(&links.playing, is_playing);
        hud.show(&links.best, situation.has_best);
        hud.show(&links.not_in_replay, is_played);
        hud.show(&links.key_help, is_played && !is_touched);
        hud.show(&links.touch, is_in_play && is_touched);
        hud.show(
            &links.pause_button,
            is_choosing || (is_in_play && (is_touched || services.is_pointing)),
        );
        hud.show(&links.audio_hint, services.jukebox.is_waiting());
        hud.show(&links.practice, is_practice && !is_watching);
        hud.show(&links.slowed, situation.is_slowed);
        hud.show(&links.alone, situation.is_alone);
        hud.show(&links.together, !situation.is_alone);
        hud.fit(viewport);
        hud.set("audio", services.launcher.audio(services.jukebox.status()));
    }

    /// Where the card on screen has no place for the verdict, the player gets it as a notice.
    pub fn show_verdict(&mut self, verdict: &str, phase: Phase, services: &mut Services) {
        let on_hud = self.hud.links::<CommonHud>().verdict;
        let on_pause_card = self.pause.links::<PauseLinks>().verdict;
        self.hud.set("verdict", verdict);
        self.hud.show(&on_hud, !verdict.is_empty());
        self.pause.set("verdict", verdict);
        self.pause.show(&on_pause_card, !verdict.is_empty());

        let has_no_place = match phase {
            Phase::Over => on_hud.is_empty(),
            Phase::Paused => on_pause_card.is_empty(),
            _ => false,
        };
        if has_no_place && !verdict.is_empty() && verdict != self.noticed_verdict {
            self.noticed_verdict = verdict.into();
            services.notices.show(|texts| &texts.action_failed, verdict);
        }
    }

    pub fn offer_way_back(&mut self, replaced: Option<&Record>, poster: &Poster) {
        let card = &mut self.pause;
        card.show(&card.links::<PauseLinks>().undo_restart, replaced.is_some());

        let (wave, tick) = replaced.map_or((0, 0), |record| (record.wave, record.timed_ticks()));
        card.set("progress", poster.progress_text(wave, tick));
        card.set("wave", wave);
        card.set("time", clock_time(whole_seconds(tick)));
    }
}
