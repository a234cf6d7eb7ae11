//! Decides which runs a report needs, plays them on all cores, and sums them up.
//!
//! A report has three kinds of entry, and each entry is played on every seed: one for each bot, one for
//! the expert with each hero, and a short trial of each weapon. A report on versus has only matches: each
//! bot against its equals, and the expert against novices.

use std::{io::Write, path::Path};

use anyhow::{Result, ensure};
use arcade::{
    Library, Run, Seat, SeatSet, Series, Setup, Skill,
    rules::{Lineup, Outcome},
};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    life::{self, Ending, Life, MOST_TICKS, ReplayFile, TICKS_PER_SECOND, WaveResult},
    spread::Spread,
    triggers::{self, TriggerTally},
};
use crate::cli::Study;

const MOST_RUNS: u32 = 10_000;
/// The folder, within the report's, that the bots' replays go in.
pub const REPLAYS: &str = "replays";
/// Each weapon is tried at its top rank, for this long from this wave, by one hero who neither dies nor grows.
pub const TRIAL_SECONDS: u64 = 60;
pub const TRIAL_WAVE: u32 = 15;
const TRIAL_SETS: [&str; 3] = [
    "Player.max_hp=1000000000",
    "Rules.xp_base=1000000000",
    "Waves.elite_seconds=0",
];

/// All that a report shows. It is stored as `balance.json`, so its fields keep their names.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub game: String,
    #[serde(default)]
    pub level: Option<String>,
    pub sets: Vec<String>,
    /// How many bots played each run. A report of an earlier release has none, and had one.
    #[serde(default)]
    pub players: Option<usize>,
    #[serde(default)]
    pub versus: bool,
    /// How many seeds each entry was played on.
    pub runs: u32,
    pub difficulty: Vec<Series>,
    pub bots: Vec<BotFindings>,
    /// The expert's runs with each hero.
    #[serde(default)]
    pub heroes: Vec<BotFindings>,
    /// Each weapon's trials.
    #[serde(default)]
    pub weapons: Vec<BotFindings>,
}

/// How one entry went, on each seed in turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BotFindings {
    pub name: String,
    /// Each seed's first round, as the waves that it reached.
    pub lives: Vec<Vec<WaveResult>>,
    #[serde(default)]
    pub endings: Vec<Ending>,
    /// The share of its runs that it won, from 0 to 1. A bot against its equals has none, and nor does a
    /// report of an earlier release.
    #[serde(default)]
    pub win_share: Option<f64>,
    /// In versus, the share of the matches that each seat won.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seat_wins: Vec<f64>,
    #[serde(default)]
    pub triggers: Vec<TriggerTally>,
}

/// One line of the report, played on every seed.
struct Entry {
    name: String,
    skill: Skill,
    /// In versus, the bot in all the other seats.
    rival: Option<Skill>,
    setup: Setup,
    most_ticks: u64,
    is_recorded: bool,
}

impl Entry {
    fn play(&self, library: &Library, seed: u32, out: &Path) -> Result<Life> {
        let mut setup = self.setup.clone();
        setup.seed = u64::from(seed);
        let mut file = None;
        if self.is_recorded {
            file = Some(ReplayFile {
                report_folder: out,
                name: format!("{REPLAYS}/{}-{seed}.replay", self.name),
            });
        }
        let lineup = self.lineup(setup.seed);
        life::play(library, &setup, lineup, self.most_ticks, file)
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        SeatSet::first_of(self.setup.players).iter()
    }

    /// Against a rival, the entry's own bot takes each seat in turn, so that no seat's luck counts for it.
    fn own_seat(&self, seed: u64) -> Option<Seat> {
        Seat::at(seed as usize % self.setup.players)
    }

    fn lineup(&self, seed: u64) -> Lineup {
        let skill_in = |seat| match self.rival {
            Some(rival) if Some(seat) != self.own_seat(seed) => rival,
            _ => self.skill,
        };
        self.seats().map(|seat| (seat, skill_in(seat))).collect()
    }

    /// Sums up its lives, one for each seed.
    fn findings(&self, lives: &[Life]) -> BotFindings {
        let endings: Vec<_> = lives.iter().map(|life| life.ending.clone()).collect();
        let share_of = |is_won: &dyn Fn(&Ending) -> bool| {
            let wins = endings.iter().filter(|ending| is_won(ending)).count();
            wins as f64 / endings.len() as f64
        };

        let mut win_share = None;
        let mut seat_wins = Vec::new();
        if self.setup.versus {
            for seat in self.seats() {
                seat_wins.push(share_of(&|ending| ending.winner == Some(seat)));
            }
            if self.rival.is_some() {
                win_share = Some(share_of(&|ending| {
                    ending.winner == self.own_seat(ending.seed)
                }));
            }
        } else {
            win_share = Some(share_of(&|ending| ending.outcome == Some(Outcome::Won)));
        }

        BotFindings {
            name: self.name.clone(),
            lives: lives.iter().map(|life| life.waves.clone()).collect(),
            endings,
            win_share,
            seat_wins,
            triggers: triggers::sum(lives.iter().map(|life| &life.triggers)),
        }
    }
}

impl Findings {
    /// Makes sure that the study can be played, and returns its findings with no runs in them yet.
    pub fn begin(library: &Library, study: &Study) -> Result<Self> {
        let runs = study.runs.get();
        ensure!(runs <= MOST_RUNS, "--runs takes at most {MOST_RUNS}");

        let fewest_players = if study.versus { 2 } else { 1 };
        let players = study.players.map_or(fewest_players, usize::from);
        ensure!(
            players >= fewest_players,
            "--versus takes at least two players"
        );

        let level = library.level(study.game.as_deref(), study.level.as_deref())?;
        let pack_title = level.pack().map(|pack| pack.title.clone());
        let mut findings = Self {
            game: level.game.id.into(),
            level: pack_title.or(study.level.clone()),
            sets: study.set.clone(),
            players: Some(players),
            versus: study.versus,
            runs,
            ..Self::default()
        };
        let run = Run::new(library, &findings.setup())?;
        findings.difficulty = run.difficulty();
        Ok(findings)
    }

    /// Plays every run, and writes the bots' replays into the report's folder.
    pub fn play(&mut self, library: &Library, study: &Study) -> Result<()> {
        let mut entries = self.bots_entries(study);
        if study.versus || study.bot.is_some() {
            self.bots = self.play_all(library, &entries, study)?;
            return Ok(());
        }

        let run = Run::new(library, &self.setup())?;
        let heroes = names_in(&run, "heroes");

        // The expert's own entry plays the first hero, so that hero needs no other.
        let first_hero_entry = entries.len();
        for hero in heroes.iter().skip(1) {
            let mut entry = self.entry(hero, Skill::Expert);
            entry.setup.character = Some(hero.clone());
            entries.push(entry);
        }

        let first_trial = entries.len();
        for weapon in names_in(&run, "weapons") {
            let trial = self.trial(&weapon);
            match Run::new(library, &trial.setup) {
                Ok(_) => entries.push(trial),
                Err(error) => eprintln!("warning: {weapon} has no trial: {error:#}"),
            }
        }

        let mut results = self.play_all(library, &entries, study)?;
        self.weapons = results.split_off(first_trial);
        self.heroes = results.split_off(first_hero_entry);
        self.bots = results;
        if let Some(first_hero) = heroes.first() {
            self.list_expert_as(first_hero);
        }
        Ok(())
    }

    /// The entries of the summary, whose runs are recorded.
    fn bots_entries(&self, study: &Study) -> Vec<Entry> {
        let pairings = match study.bot {
            Some(skill) => vec![(skill, study.rival)],
            // Idle bots would never end a match.
            None if study.versus => vec![
                (Skill::Novice, None),
                (Skill::Expert, None),
                (Skill::Regular, None),
                (Skill::Expert, Some(Skill::Novice)),
            ],
            None => Skill::ALL.iter().map(|skill| (*skill, None)).collect(),
        };

        let mut entries = Vec::new();
        for (skill, rival) in pairings {
            let name = match rival {
                Some(rival) => format!("{skill}-v-{rival}"),
                None => skill.to_string(),
            };
            entries.push(Entry {
                rival,
                is_recorded: true,
                ..self.entry(&name, skill)
            });
        }
        entries
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::new(&self.game);
        setup.level = self.level.clone();
        setup.sets = self.sets.clone();
        setup.players = self.players.unwrap_or(1);
        setup.versus = self.versus;
        setup
    }

    fn entry(&self, name: &str, skill: Skill) -> Entry {
        Entry {
            name: name.into(),
            skill,
            rival: None,
            setup: self.setup(),
            most_ticks: MOST_TICKS,
            is_recorded: false,
        }
    }

    fn trial(&self, weapon: &str) -> Entry {
        let mut trial = self.entry(weapon, Skill::Expert);
        trial.most_ticks = TRIAL_SECONDS * TICKS_PER_SECOND;
        trial.setup.players = 1;
        trial.setup.wave = TRIAL_WAVE;
        trial.setup.give = vec![format!("{weapon}:top")];
        trial.setup.sets.extend(TRIAL_SETS.map(String::from));
        trial
    }

    /// Copies the expert's runs to the top of the heroes, under this hero's name.
    fn list_expert_as(&mut self, hero: &str) {
        let expert_name = Skill::Expert.to_string();
        if let Some(expert) = self.bots.iter().find(|bot| bot.name == expert_name) {
            let mut copy = expert.clone();
            copy.name = hero.into();
            self.heroes.insert(0, copy);
        }
    }

    fn play_all(
        &self,
        library: &Library,
        entries: &[Entry],
        study: &Study,
    ) -> Result<Vec<BotFindings>> {
        let mut jobs = Vec::new();
        for entry in entries {
            for seed in 1..=self.runs {
                jobs.push((entry, seed));
            }
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {elapsed}")?;
        let bar = ProgressBar::new(jobs.len() as u64).with_style(style);
        // The expert's runs are far the longest, so the jobs are shared out one by one.
        let lives: Vec<Life> = jobs
            .par_iter()
            .with_max_len(1)
            .map(|(entry, seed)| entry.play(library, *seed, &study.out))
            .progress_with(bar.clone())
            .inspect(|_| {
                if study.progress {
                    print_progress(bar.position(), jobs.len());
                }
            })
            .collect::<Result<_>>()?;

        let mut findings = Vec::new();
        for (entry, lives) in entries.iter().zip(lives.chunks(self.runs as usize)) {
            findings.push(entry.findings(lives));
        }
        Ok(findings)
    }
}

fn print_progress(done: u64, total: usize) {
    // The report is written even if nobody is listening any more.
    let _ = writeln!(std::io::stdout(), "[{done}/{total}] The bots are playing");
}

/// The names in one list of a game's content. A game that has no such list gives none.
fn names_in(run: &Run, wanted: &str) -> Vec<String> {
    let content = run.content().into_iter();
    content
        .filter(|(list, _)| *list == wanted)
        .flat_map(|(_, names)| names)
        .collect()
}

fn percentage(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl BotFindings {
    /// Its share of wins, as in "83%".
    pub fn wins(&self) -> String {
        match self.win_share {
            Some(share) => percentage(share),
            None => "–".into(),
        }
    }

    /// In versus, each seat's share of wins, in the same form.
    pub fn wins_by_seat(&self) -> Vec<String> {
        self.seat_wins.iter().copied().map(percentage).collect()
    }

    /// How long the lives lasted on average.
    pub fn mean_seconds(&self) -> f64 {
        let all: f64 = self.endings.iter().map(Ending::seconds).sum();
        all / self.endings.len().max(1) as f64
    }

    /// The waves on which the lives ended.
    pub fn last_wave_spread(&self) -> Spread {
        Spread::of(self.lives.iter().map(|waves| waves.len() as f64))
    }

    /// How long the lives lasted.
    pub fn seconds_spread(&self) -> Spread {
        Spread::of(self.lives.iter().map(|waves| {
            let ticks: f64 = waves.iter().map(|wave| wave.ticks as f64).sum();
            ticks / TICKS_PER_SECOND as f64
        }))
    }

    /// The percentage of runs that reached each wave, up to the first that none did.
    pub fn survival(&self) -> Vec<f32> {
        let furthest = self.last_wave_spread().most as usize;
        let runs = self.lives.len().max(1);

        let mut percentages = Vec::new();
        for wave in 1..=furthest + 1 {
            let reaching = self.lives.iter().filter(|waves| waves.len() >= wave);
            percentages.push(100.0 * reaching.count() as f32 / runs as f32);
        }
        percentages
    }

    /// The mean time that each wave took.
    pub fn seconds(&self) -> Vec<f32> {
        self.mean_by_wave(|wave| wave.ticks as f32 / TICKS_PER_SECOND as f32)
    }

    /// The mean damage taken in each wave.
    pub fn damage(&self) -> Vec<f32> {
        self.mean_by_wave(|wave| wave.damage as f32)
    }

    /// A wave counts only in the runs that finished it. The one that a run ended in was cut short, and
    /// would show as a dip.
    fn mean_by_wave(&self, measure: fn(&WaveResult) -> f32) -> Vec<f32> {
        let mut means = Vec::new();
        loop {
            let index = means.len();
            let finishers = self.lives.iter().filter(|waves| index + 1 < waves.len());
            let values: Vec<f32> = finishers.map(|waves| measure(&waves[index])).collect();
            if values.is_empty() {
                return means;
            }
            means.push(values.iter().sum::<f32>() / values.len() as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHOLE_WAVE: WaveResult = WaveResult {
        ticks: 600,
        damage: 4,
    };
    const FATAL_WAVE: WaveResult = WaveResult {
        ticks: 6,
        damage: 1,
    };

    fn ending_on(last_waves: [usize; 2]) -> BotFindings {
        let life = |last_wave| {
            let mut waves = vec![WHOLE_WAVE; last_wave - 1];
            waves.push(FATAL_WAVE);
            waves
        };
        BotFindings {
            lives: last_waves.map(life).into(),
            ..BotFindings::default()
        }
    }

    #[test]
    fn the_median_of_14_and_20_is_17() {
        let spread = ending_on([20, 14]).last_wave_spread();
        assert_eq!(spread.least, 14.0);
        assert_eq!(spread.median, 17.0);
        assert_eq!(spread.most, 20.0);
    }

    #[test]
    fn the_fatal_wave_is_no_dip() {
        let findings = ending_on([3, 5]);
        assert_eq!(findings.seconds(), [10.0; 4]);
        assert_eq!(findings.damage(), [4.0; 4]);
    }
}
