//! What the desktop program's subcommands call: the ways to load a [`Library`], and what they ask of it.

use std::path::Path;

use crate::{
    app::{
        self, Cover,
        launcher_script::Launcher,
        packs::{admission, making},
    },
    assets::{self, DataFiles, pack::Pack},
    host,
    prelude::*,
    sim,
};

/// Every sound as `GAME-NAME` with its samples: left and right in turn, at `SAMPLE_RATE`.
pub fn render_sounds(library: &Library) -> Result<Vec<(String, Vec<f32>)>> {
    Ok(named_samples(app::sounds::render_all(library)?))
}

/// The same, for one level's sounds.
pub fn render_level_sounds(
    library: &Library,
    level: &sim::Level,
) -> Result<Vec<(String, Vec<f32>)>> {
    Ok(named_samples(app::sounds::render_level(library, level)?))
}

fn named_samples(sounds: Vec<app::sounds::Rendered>) -> Vec<(String, Vec<f32>)> {
    let pairs = sounds.into_iter().map(|sound| (sound.name, sound.samples));
    pairs.collect()
}

/// What a host tells its room of the run that it will begin, for the others' lobbies.
pub fn room_description(run: &sim::Run) -> Vec<u8> {
    app::room::Plan::of(&run.level, run.setup.versus, &run.library).encode()
}

impl Pack {
    /// The pack of one of the data's levels. The error lists that level's faults.
    pub fn of_level(
        files: DataFiles,
        level: &sim::Level,
        version: u64,
        registry: &'static Registry,
    ) -> Result<Self> {
        making::pack(files, level, version, registry)
    }

    /// Its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        making::zipped(self)
    }
}

impl DataFiles {
    /// The same data, which now opens straight on this level, under its title and icon.
    pub fn with_only(self, level: &sim::Level, registry: &'static Registry) -> Result<Self> {
        making::level_alone(self, level, registry)
    }
}

/// The runs in a save folder, or in the user's own, the newest first. Each is a JSON object.
pub fn history(
    library: &Library,
    save_dir: Option<&Path>,
    game: Option<&str>,
) -> Result<Vec<serde_json::Value>> {
    let folder = match save_dir {
        Some(folder) => folder.into(),
        None => host::place::Place::of(library)?.folder(),
    };
    host::history::list(library, &folder, game)
}

/// What a project's Launcher says of the rooms that its players host.
#[derive(Default)]
pub struct RoomSettings {
    /// The address of the project's relay, if it names one.
    pub relay: Option<String>,
    /// The ticks that the others wait for a player to choose a card.
    pub patience: u32,
}

impl Library {
    /// What its Launcher says of rooms.
    pub fn room_settings(&self) -> Result<RoomSettings> {
        self.inspect(app::LAUNCHER_SCENE, |graph| {
            let Some(launcher) = graph.only::<Launcher>() else {
                return RoomSettings::default();
            };
            let relay = launcher.relay.trim();
            RoomSettings {
                relay: Some(relay.to_owned()).filter(|relay| !relay.is_empty()),
                patience: sim::ticks(launcher.card_patience_seconds),
            }
        })
    }

    /// Loads all that the games use. The error lists each fault with its file, node and field.
    pub fn load(files: DataFiles, registry: &'static Registry) -> Result<Self> {
        let library = Self::load_playable(files, registry)?;
        library.check()?;
        Ok(library)
    }

    /// Loads the menus, and fails only if they cannot work. A level is loaded, or fails, in `Run::new`.
    pub fn load_playable(files: DataFiles, registry: &'static Registry) -> Result<Self> {
        fyrox::core::futures::executor::block_on(app::load(files, registry))
    }

    /// The name of the folder, or of the browser's database, in which players of this data have their saves.
    pub fn save_place(&self) -> Result<String> {
        Ok(host::place::Place::of(self)?.name().into())
    }

    /// A library for runs with no window. It loads only the levels that are played, and none of their
    /// pictures or sound files.
    pub fn without_pictures(files: DataFiles, registry: &'static Registry) -> Result<Self> {
        app::loading::open(files, assets::budget::Media::Skip, registry)
    }

    /// For checking and shipping the data. It finds the faults in every picture and sound, but keeps none.
    pub fn for_checking(files: DataFiles, registry: &'static Registry) -> Result<Self> {
        app::loading::open_with_menus(files, assets::budget::Media::Verify, registry)
    }

    /// A library of a pack's level alone, once that has passed all the checks that a player's game makes.
    pub fn of_pack(file: &[u8], registry: &'static Registry) -> Result<Self> {
        Ok(admission::admit(file, registry)?.library)
    }

    /// The level that a command's flags name. With no game, it is that of the first game that has the
    /// level. With no level, it is the game's own scene.
    pub fn level(&self, game: Option<&str>, level: Option<&str>) -> Result<sim::Level> {
        let game = match (game.or(self.only), level) {
            (Some(game), _) => game,
            (None, Some(level)) => match self.game_with_scene(level) {
                Some(game) => game,
                None => self.game_with_level(level)?,
            },
            (None, None) => bail!("say which level, with --game or --level"),
        };
        sim::Level::named(self, game, level)
    }

    /// The game that has a level at this path, even if the launcher hides that game.
    fn game_with_scene(&self, path: &str) -> Option<&'static str> {
        let has_it = |game: &&'static sim::Ruleset| {
            let levels = sim::Level::all(self, game);
            levels.iter().any(|level| level.scene == path)
        };
        Some(self.registry.all::<sim::Ruleset>().find(has_it)?.id)
    }

    /// Leaves out the example levels, and so the files that only they use. Call it before any level is loaded.
    pub fn without_examples(mut self) -> Self {
        self.has_examples = false;
        self
    }

    /// The scenes of the offered games' example levels. Data of one level has none.
    pub fn examples(&self) -> Vec<String> {
        let mut scenes = Vec::new();
        for game in self.games() {
            scenes.extend(self.further_levels(game));
        }
        scenes.retain(|scene| assets::examples::is_example(scene, &self.io.files));
        scenes
    }

    /// The first of the offered games that has a level of this name.
    pub fn game_with_level(&self, level: &str) -> Result<&'static str> {
        let has_it = |game: &&str| sim::Level::named(self, game, Some(level)).is_ok();
        self.games().into_iter().find(has_it).with_context(|| {
            format!("unknown level `{level:.80}`; name the game to see its levels")
        })
    }

    /// Loads every level. The error lists each fault with its file, node and field.
    pub fn check(&self) -> Result<()> {
        assets::Fault::fail_if_any(self.load_everything())
    }

    /// All that a designer has made and that does not play, a line each.
    pub fn warnings(&self) -> Vec<String> {
        app::warnings::all(self)
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    /// The games that it has for players, by the names that `--game` takes.
    pub fn games(&self) -> Vec<&'static str> {
        sim::Ruleset::offered(self)
    }

    /// Each game's name and its folder inside the data folder, whether or not the launcher lists it.
    pub fn game_folders(&self) -> Vec<(&'static str, &'static str)> {
        let games = self.registry.all::<sim::Ruleset>();
        games
            .filter_map(|game| Some((game.id, game.folder().strip_prefix("data/")?)))
            .collect()
    }

    /// The title, icon and cards that an export shows before the game has loaded.
    pub fn cover(&self) -> Cover {
        Cover::of(self)
    }

    /// The names of a game's levels, as `Setup::level` takes them. The game's own scene is first, and
    /// the examples are last.
    pub fn levels(&self, game: &str) -> Result<Vec<String>> {
        let levels = sim::Level::all(self, sim::Ruleset::named(self.registry, game)?);
        Ok(levels.iter().map(|level| level.name().into()).collect())
    }

    /// The files that a package needs, by their paths inside the data folder.
    pub fn used_files(&self) -> Vec<(&str, &[u8])> {
        let mut files = Vec::new();
        for path in app::warnings::used_paths(self) {
            if let Some(inside) = path.strip_prefix("data/")
                && let Some(bytes) = self.io.files.get(path)
            {
                files.push((inside, bytes));
            }
        }
        files
    }
}
