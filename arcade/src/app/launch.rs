//! What the next new run is to be, as the command line, a page's address or a menu has asked for it.
//!
//! A `Launch` holds only what was asked for. From that follow the run's `Purpose`, which says whether it
//! sets bests, and its `Setup`, in which chance and the player's profile fill the gaps. A launch lasts
//! through restarts, and is forgotten when the player leaves the game.

use super::{Services, room::RoomLaunch};
use crate::{
    kit::Exhibit,
    prelude::*,
    saves::{Party, Purpose, RunKind},
    sim::{Day, Level, Replay, Ruleset, Run, Seat, Setup, Skill, Trace},
};

/// A file that is meant as a pack.
pub struct PackFile {
    /// What the player knows it by.
    pub name: String,
    /// All that it holds.
    pub bytes: Vec<u8>,
}

/// How the arcade opens. The default is the launcher.
#[derive(Default)]
pub struct Launch {
    /// Goes straight into this game.
    pub game: Option<String>,
    /// The seed to play. With none, each run gets a random one.
    pub seed: Option<u64>,
    /// The wave to start at.
    pub wave: Option<u32>,
    /// The time to start at, in seconds. A bot plays up to there.
    pub seconds: Option<u32>,
    /// Whether nothing can hurt the player.
    pub is_unhurt: bool,
    /// The name of one of the game's levels.
    pub level: Option<String>,
    /// A pack's file. It is added to the player's packs, and its level is played.
    pub pack: Option<PackFile>,
    /// The character to play as. It ignores locks, and makes the run practice.
    pub character: Option<String>,
    /// What the character starts with besides, as in a `Setup`. That too makes the run practice.
    pub give: Vec<String>,
    /// What a rival had unlocked. A race uses the same, so that it offers the same cards.
    pub found: Option<Vec<String>>,
    /// How many players the next run starts with. Later ones start with whoever is playing by then.
    pub players: Option<usize>,
    /// Whether the players fight each other. Someone who is alone gets a bot to fight.
    pub versus: bool,
    /// Changes to fields, each as `Node.field=value`.
    pub sets: Vec<String>,
    /// Whether the editor has started the game. Its runs set no bests, and have the logic inspector.
    pub is_trial: bool,
    /// Where the state is written as the run goes.
    pub trace: Option<Trace>,
    /// Where the last run's replay is written.
    pub record: Option<std::path::PathBuf>,
    /// Plays this back.
    pub replay: Option<Replay>,
    /// Hands the player that replay at this tick.
    pub take_over: Option<u64>,
    /// The seat that the player then has. With none, it is the first that is taken.
    pub take_over_seat: Option<Seat>,
    /// Has a bot play every seat, and start again whenever it loses.
    pub bot: Option<Skill>,
    /// Races this. It supplies the game, level, seed, wave, players, character and unlocks, where those are not given.
    pub ghost: Option<Replay>,
    /// Plays this day's run, whose seed and character take the place of any others.
    pub daily: Option<Day>,
    /// A page's address, or a shared URL, whose parameters fill in what is not given here.
    pub url: Option<String>,
    /// Hosts or joins a room at once. A host starts by itself once as many seats are taken as `players` says.
    pub room: Option<RoomLaunch>,
    /// The name that the others in that room see. With none, it is the profile's.
    pub name: Option<String>,
    /// Whether this machine takes no seat there.
    pub is_watching: bool,
    /// A score for the player to beat.
    pub beat: Option<u64>,
    /// The tick at which the run with that score was won, if it was.
    pub rival_won_at: Option<u64>,
    /// Whether the player has picked a character on the title screen. Until then, a seed gives
    /// everyone the same one.
    pub has_picked_character: bool,
}

impl Launch {
    /// What a run that begins today is for.
    pub(super) fn purpose(&self, today: Day) -> Purpose {
        let mut purpose = Purpose {
            rival_score: self.beat,
            rival_won_at: self.rival_won_at,
            ghost: self.ghost.as_ref().map(Replay::fingerprint),
            ..Purpose::default()
        };
        // A day that has not come yet can be tried, but sets nothing.
        let day = self.daily.filter(|day| *day <= today);
        let is_as_given = !self.is_experiment() && self.wave.is_none() && self.give.is_empty();

        if day.is_some() && is_as_given {
            purpose.kind = RunKind::Daily;
            purpose.day = day;
            purpose.on_its_day = day == Some(today);
        } else if self.is_ordinary() {
            purpose.kind = RunKind::Ranked;
        } else if purpose.has_rival() {
            purpose.kind = RunKind::Race;
        } else {
            purpose.kind = RunKind::Practice;
        }
        purpose
    }

    /// Whether it asks for nothing but a ranked run.
    pub(super) fn is_ordinary(&self) -> bool {
        let names_run = self.seed.is_some()
            || self.wave.is_some()
            || self.daily.is_some()
            || self.ghost.is_some();
        !names_run && !self.is_equipped() && !self.is_experiment()
    }

    /// Whether the data or the player is not the usual one. No saved run answers such a launch.
    pub(super) fn is_experiment(&self) -> bool {
        let is_helped = self.is_unhurt || self.seconds.is_some() || self.bot.is_some();
        self.is_trial || is_helped || !self.sets.is_empty()
    }

    /// Whether it names a character or a gift.
    pub(super) fn is_equipped(&self) -> bool {
        self.character.is_some() || !self.give.is_empty()
    }

    /// Whether a saved run of this party is one that the launch may continue, or be begun in place of.
    pub(super) fn admits(&self, party: Party) -> bool {
        let has_its_players = self.players.is_none_or(|players| players == party.players);
        has_its_players && party.versus == self.versus
    }

    /// Drops all that was asked for one game, so that the next is an ordinary run.
    pub(super) fn forget_run(&mut self) {
        *self = Self {
            is_trial: self.is_trial,
            bot: self.bot,
            players: self.players,
            ..Self::default()
        };
    }

    /// Asks for the ghost's run, in whatever has not been asked for otherwise.
    pub(super) fn follow_ghost(&mut self) {
        if let Some(ghost) = &self.ghost {
            self.fill_from(ghost.setup());
        }
    }

    /// Asks again for what a continued run was for, so that starting over gives the same race or day.
    pub(super) fn follow_record(&mut self, purpose: Purpose, setup: Setup, ghost: Option<Replay>) {
        let is_practice = purpose.kind == RunKind::Practice;
        if is_practice && self.ghost.is_none() && self.beat.is_none() && self.daily.is_none() {
            return;
        }

        let sets = std::mem::take(&mut self.sets);
        self.forget_run();
        if !purpose.counts() {
            self.sets = sets;
        }
        self.daily = purpose.day;
        self.beat = purpose.rival_score;
        self.rival_won_at = purpose.rival_won_at;
        self.ghost = ghost;
        if purpose.kind == RunKind::Race {
            self.fill_from(setup);
        }
    }

    fn fill_from(&mut self, setup: Setup) {
        self.game.get_or_insert(setup.game);
        self.seed.get_or_insert(setup.seed);
        if setup.wave > 1 {
            self.wave.get_or_insert(setup.wave);
        }
        if setup.players > 1 {
            self.players.get_or_insert(setup.players);
        }
        self.versus |= setup.versus;
        self.level = self.level.take().or(setup.level);
        self.character = self.character.take().or(setup.character);
        self.found = self.found.take().or(setup.found);
        if self.give.is_empty() {
            self.give = setup.give;
        }
    }

    /// How many seats are taken as a run starts that nobody is playing yet.
    fn first_players(&self) -> usize {
        let fewest = if self.versus { 2 } else { 1 };
        self.players.unwrap_or(1).max(fewest)
    }

    /// The set-up that it asks for, whoever plays it.
    pub(super) fn setup(&self, level: &Level, library: &Library) -> Result<Setup> {
        let random_seed = || fyrox::rand::random::<u32>().into();
        let mut setup = Setup {
            seed: self.seed.unwrap_or_else(random_seed),
            wave: self.wave.unwrap_or(1),
            sets: self.sets.clone(),
            level: level.stored_id(),
            character: self.character.clone(),
            give: self.give.clone(),
            found: self.found.clone(),
            players: self.first_players(),
            versus: self.versus,
            unhurt_for: if self.is_unhurt { Setup::ALWAYS } else { 0 },
            ..Setup::new(level.game.id)
        };
        if let Some(day) = self.daily {
            day.apply(&mut setup, library)?;
        }
        Ok(setup)
    }

    /// The same, with the player's unlocks and chosen character where those apply.
    pub(super) fn players_setup(
        &self,
        level: &Level,
        kind: RunKind,
        services: &Services,
    ) -> Result<Setup> {
        let mut setup = self.setup(level, &services.library)?;
        let exhibits = services.exhibits(level);
        let found = services.saves.history.found(level.family());

        // Anywhere else, locks would make the same seed another run for each player.
        if kind == RunKind::Ranked && !exhibits.is_empty() {
            setup.found = Some(found.to_vec());
        }
        let is_players_pick = self.seed.is_none() || self.has_picked_character;
        if setup.character.is_none()
            && is_players_pick
            && let Some(chosen) = services.saves.profile.characters.get(level.family())
        {
            let is_chosen =
                |it: &&Exhibit| it.is_character && it.is_open(found) && it.is_called(chosen);
            let character = exhibits.iter().find(is_chosen);
            setup.character = character.map(|it| it.key().into());
        }
        Ok(setup)
    }

    /// The level to go straight into. With no game named, a level, a character, a day or versus picks the first game
    /// that has it, and the other choices must suit at least one.
    pub(super) fn first_level(&self, library: &Library) -> Result<Option<Level>> {
        if let Some(game) = &self.game {
            return Level::named(library, game, self.level.as_deref()).map(Some);
        }
        let names_content =
            self.level.is_some() || self.is_equipped() || self.daily.is_some() || self.versus;
        if self.is_ordinary() && !names_content {
            return Ok(None);
        }

        let mut first_error = None;
        for game in Ruleset::offered(library) {
            match self.try_game(game, library) {
                Ok(level) if names_content => return Ok(Some(level)),
                Ok(_) => return Ok(None),
                Err(error) => {
                    first_error.get_or_insert(error);
                }
            }
        }
        ensure!(
            !names_content,
            "no game has that level, character or gift; name the game to see what it has"
        );
        match first_error {
            Some(error) => Err(error),
            None => Ok(None),
        }
    }

    /// The level of this game that it asks for, if a run can start there.
    fn try_game(&self, game: &str, library: &Library) -> Result<Level> {
        let level = Level::named(library, game, self.level.as_deref())?;
        self.try_level(&level, library)?;
        Ok(level)
    }

    /// Fails unless the run that it asks for can start in this level.
    pub(super) fn try_level(&self, level: &Level, library: &Library) -> Result<()> {
        Run::new(library, &self.setup(level, library)?)?;
        Ok(())
    }
}
