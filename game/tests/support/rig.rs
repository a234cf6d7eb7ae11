//! The whole arcade with no window: keys go in, and state, texts, sounds and triangles come out.

use std::sync::Arc;

use arcade::{
    DataFiles, Launch, Phase, Run, Skill, State,
    internals::{
        app::{
            Arcade, Platform, Request, presenting,
            room::{Network, Offline},
            seats::prompts::JoiningLinks,
        },
        input::{Input, Key},
        render::{Batch, Batcher, CameraView},
        saves::{History, Purpose, Record},
        sim::TICK_SECONDS,
        ui::{Action, Label, Panel},
    },
    rules::*,
};
use fyrox::{gui::Control, keyboard::KeyCode};

use super::{Heard, Memory};

/// The widgets of one type that show on a screen.
fn shown_in<T: Control>(screen: &UserInterface) -> Vec<&T> {
    let widgets = screen.nodes().iter();
    let shown = widgets.filter(|widget| widget.is_globally_visible());
    shown.filter_map(|widget| widget.cast()).collect()
}

pub struct Rig {
    pub arcade: Arcade,
    pub storage: Memory,
    pub heard: Heard,
}

impl Rig {
    pub fn open(files: DataFiles, storage: Memory, launch: Launch) -> Self {
        Self::on_network(files, storage, launch, Box::new(Offline))
    }

    pub fn on_network(
        files: DataFiles,
        storage: Memory,
        launch: Launch,
        network: Box<dyn Network>,
    ) -> Self {
        let heard = Heard::default();
        let platform = Platform {
            network,
            ..Platform::desktop(Box::new(heard.clone()), Arc::new(storage.clone()))
        };
        let library = super::load_playable(files).unwrap();
        let mut arcade = Arcade::new(library, platform, launch).unwrap();
        // Half a tick in, so that rounding never moves a tick to the next frame.
        arcade.advance(TICK_SECONDS / 2.0);
        Self {
            arcade,
            storage,
            heard,
        }
    }

    pub fn launcher(storage: &Memory) -> Self {
        Self::open(super::files(), storage.clone(), Launch::default())
    }

    /// As with `--game GAME`.
    pub fn ranked(game: &str, storage: &Memory) -> Self {
        let launch = Launch {
            game: Some(game.into()),
            ..Launch::default()
        };
        Self::open(super::files(), storage.clone(), launch)
    }

    /// As when a page is opened at this address.
    pub fn by_url(url: &str, storage: &Memory) -> Self {
        let launch = Launch {
            url: Some(url.into()),
            ..Launch::default()
        };
        Self::open(super::files(), storage.clone(), launch)
    }

    /// What the run on screen is for.
    pub fn purpose(&self) -> Purpose {
        self.arcade.runs.session.as_ref().unwrap().purpose
    }

    /// Presses Share, and gives the link that it copies.
    pub fn share(&mut self) -> String {
        self.click(Action::Share, "", 0);
        let Some(Request::Copy(url)) = self.arcade.services.requests.pop() else {
            panic!("nothing was copied");
        };
        url
    }

    /// Has bots take every seat of a run that still counts.
    pub fn hand_to_bot(&mut self, skill: Skill) {
        let session = self.arcade.runs.session.as_mut().unwrap();
        session.autopilot = Some(Bots::everywhere(&session.run, skill));
    }

    pub fn run(&self) -> &Run {
        &self.arcade.runs.session.as_ref().unwrap().run
    }

    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.arcade.runs.session.as_mut().unwrap().run
    }

    /// Has the view react and draw a frame, after the test itself has moved the run.
    pub fn show_by_hand(&mut self) {
        let session = self.arcade.runs.session.as_mut().unwrap();
        let services = &mut self.arcade.services;
        let viewport = services.viewport;
        presenting::after_tick(session, services);
        presenting::frame(session, TICK_SECONDS, &viewport, services);
    }

    /// Has a bot play until `is_done`, and then takes the controls back.
    pub fn autoplay(&mut self, skill: Skill, is_done: impl Fn(&Self) -> bool) {
        self.hand_to_bot(skill);
        self.until(60_000, is_done);
        self.arcade.runs.session.as_mut().unwrap().autopilot = None;
    }

    /// Waits until a replay has been read through.
    pub fn settle(&mut self) {
        self.until(60_000, |rig| {
            !rig.arcade.runs.session.as_ref().unwrap().is_busy()
        });
        self.frames(1);
    }

    /// As with `--game GAME --seed 1 --wave WAVE --set …`.
    pub fn playing(game: &str, wave: u32, sets: &[&str]) -> Self {
        Self::playing_with(super::files(), game, wave, sets)
    }

    pub fn playing_with(files: DataFiles, game: &str, wave: u32, sets: &[&str]) -> Self {
        let launch = Launch {
            game: Some(game.into()),
            seed: Some(1),
            wave: Some(wave),
            sets: sets.iter().map(ToString::to_string).collect(),
            ..Launch::default()
        };
        Self::open(files, Memory::default(), launch)
    }

    /// One tick each, while the game is in play.
    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.arcade.services.saves.finish();
            self.arcade.advance(TICK_SECONDS);
        }
        self.arcade.services.saves.finish();
    }

    /// The same, with a step to the right in the first, so that the run is one that the player has touched.
    pub fn play(&mut self, frames: u32) {
        self.down(KeyCode::KeyD);
        self.frames(1);
        self.up(KeyCode::KeyD);
        self.frames(frames - 1);
    }

    pub fn history(&self) -> &History {
        &self.arcade.services.saves.history
    }

    pub fn newest_run(&self) -> Record {
        self.history().runs()[0].clone()
    }

    /// The stored file of the newest run, which `Replay::decode` takes.
    pub fn newest_replay(&self) -> Vec<u8> {
        self.storage.file(&self.newest_run().file_name()).unwrap()
    }

    /// Fails after `limit` frames.
    pub fn until(&mut self, limit: u32, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..limit {
            if is_done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("it did not happen within {limit} frames");
    }

    pub fn down(&mut self, key: KeyCode) {
        self.arcade.input(Input::Down(Key::keyboard(key)));
    }

    pub fn up(&mut self, key: KeyCode) {
        self.arcade.input(Input::Up(Key::keyboard(key)));
    }

    /// Presses and releases, then plays a frame.
    pub fn tap(&mut self, key: KeyCode) {
        self.down(key);
        self.up(key);
        self.frames(1);
    }

    pub fn tap_pad(&mut self, button: &str) {
        self.arcade.input(Input::Down(Key::pad(button)));
        self.arcade.input(Input::Up(Key::pad(button)));
        self.frames(1);
    }

    /// The middle of the topmost showing button with this action and argument, in this row.
    pub fn button(&self, action: Action, argument: &str, row: usize) -> Option<Vec2> {
        let mut found = None;
        for panel in self.shown::<Panel>() {
            if *panel.action == action && *panel.argument == argument && panel.state.row == row {
                found = Some(panel.screen_bounds().center());
            }
        }
        found
    }

    pub fn click(&mut self, action: Action, argument: &str, row: usize) {
        let pixel = self.place_of(action, argument, row);
        self.arcade.input(Input::MouseMoved(Vec2::zeros()));
        self.click_at(pixel);
    }

    /// The screens on show, from back to front. The overlay is the last.
    pub fn screens(&self) -> Vec<&UserInterface> {
        let (_, screens) = self.arcade.picture();
        screens
    }

    /// The screen just under the overlay, the prompts for joining and a room's strip: a page, the pause card or the HUD.
    pub fn front_screen(&self) -> &UserInterface {
        use arcade::internals::app::menus::lobby::presence::PresenceLinks;

        let mut screens = self.screens();
        screens.retain(|ui| ui.user_data.data_ref::<JoiningLinks>().is_err());
        screens.retain(|ui| ui.user_data.data_ref::<PresenceLinks>().is_err());
        screens[screens.len() - 2]
    }

    /// The widgets of one type that show, on any screen.
    pub fn shown<T: Control>(&self) -> Vec<&T> {
        self.screens().into_iter().flat_map(shown_in).collect()
    }

    /// From the launcher, whether or not that game has a saved run.
    pub fn new_run(&mut self, row: usize) {
        if self.button(Action::NewRun, "", row).is_some() {
            self.click(Action::NewRun, "", row);
        } else {
            self.click(Action::Play, "", row);
        }
    }

    #[track_caller]
    pub fn place_of(&self, action: Action, argument: &str, row: usize) -> Vec2 {
        self.button(action, argument, row)
            .unwrap_or_else(|| panic!("no {action:?} {argument} button in {:?}", self.texts()))
    }

    pub fn click_at(&mut self, pixel: Vec2) {
        self.send([
            Input::MouseMoved(pixel),
            Input::MouseDown(pixel),
            Input::MouseUp(pixel),
        ]);
    }

    pub fn touch_at(&mut self, pixel: Vec2) {
        self.send([Input::TouchBegan(7, pixel), Input::TouchEnded(7)]);
    }

    /// Then plays a frame.
    pub fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.arcade.input(input);
        }
        self.frames(1);
    }

    pub fn state(&self) -> State {
        self.arcade.report().state
    }

    pub fn graph(&self) -> &Graph {
        &self.arcade.picture().0.graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.arcade.runs.session.as_mut().unwrap().run.scene.graph
    }

    pub fn labels(&self) -> Vec<&Label> {
        self.shown()
    }

    pub fn texts(&self) -> Vec<String> {
        self.labels()
            .iter()
            .map(|label| label.text.to_string())
            .collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        assert!(self.shows(words), "no `{words}` in {:?}", self.texts());
    }

    #[track_caller]
    pub fn assert_hides(&self, words: &str) {
        assert!(!self.shows(words), "`{words}` is in {:?}", self.texts());
    }

    /// The triangles that a window would be given.
    pub fn batch(&self) -> Batch {
        let mut batcher = Batcher::new(&crate::REGISTRY);
        batcher.ghosts = self.arcade.ghost_figures();
        batcher.gather(
            self.graph(),
            CameraView::of(self.graph(), self.arcade.services.viewport.size).unwrap(),
        );
        batcher.batch
    }

    /// Opens the speakers and finishes the synthesis, without a tick passing.
    pub fn listen(&mut self) {
        self.arcade.services.jukebox.wake().unwrap();
        while self.arcade.services.jukebox.is_preparing() {
            self.arcade.services.jukebox.synthesise();
        }
        self.arcade.services.jukebox.update(0.0);
    }

    /// The jukebox's number for the sound on the node of this name, or for the menus' `click`.
    pub fn sound_index(&self, name: &str) -> Option<usize> {
        let jukebox = &self.arcade.services.jukebox;
        if name == "click" {
            return jukebox.index(None);
        }
        let mut sounds = arcade::internals::audio::sounds(self.graph());
        let (node, _) = sounds.find(|(node, _)| self.graph()[*node].name() == name)?;
        jukebox.index(Some(node))
    }

    /// The screen whose buttons have the keys.
    pub fn menu(&self) -> Option<&UserInterface> {
        let is_in_play = matches!(self.state().phase, Phase::Playing | Phase::Between);
        if is_in_play && self.arcade.menus.top().is_none() {
            return None;
        }
        Some(self.front_screen())
    }

    pub fn times_played(&self, sound: &str) -> usize {
        let index = self.sound_index(sound);
        let log = self.heard.0.borrow();
        log.played.iter().filter(|it| Some(**it) == index).count()
    }

    pub fn is_looping(&self, music: &str) -> bool {
        self.sound_index(music)
            .is_some_and(|index| self.heard.0.borrow().unstopped.contains(&index))
    }
}
