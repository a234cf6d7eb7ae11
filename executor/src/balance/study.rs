//! Which runs are played, and their sums.

use std::path::Path;

use anyhow::{Result, ensure};
use arcade::{Library, Run, Series, Setup, Skill};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::life::{self, Ending, MOST_TICKS, TICKS_PER_SECOND, WaveResult};
use crate::cli::Study;

const MOST_RUNS: u32 = 10_000;
pub const REPLAYS: &str = "replays";
/// Each weapon is tried at its top rank, for this long from this wave, by a hero who neither dies nor grows.
pub const TRIAL_SECONDS: u64 = 60;
pub const TRIAL_WAVE: u32 = 15;
const TRIAL_SETS: [&str; 3] = [
    "Player.max_hp=1000000000",
    "Rules.xp_base=1000000000",
    "Waves.elite_seconds=0",
];

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub game: String,
    #[serde(default)]
    pub level: Option<String>,
    pub sets: Vec<String>,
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

#[derive(Clone, Serialize, Deserialize)]
pub struct BotFindings {
    pub name: String,
    /// Each seed's first round, as the waves that it reached.
    pub lives: Vec<Vec<WaveResult>>,
    #[serde(default)]
    pub endings: Vec<Ending>,
}

/// One line of the report, played on every seed.
struct Entry {
    name: String,
    skill: Skill,
    setup: Setup,
    most_ticks: u64,
    is_recorded: bool,
}

impl Findings {
    pub fn begin(library: &Library, study: &Study) -> Result<Self> {
        ensure!(
            study.runs.get() <= MOST_RUNS,
            "--runs takes at most {MOST_RUNS}"
        );
        let (game, level, sets) = (study.game.clone(), study.level.clone(), study.set.clone());
        let findings = Self {
            game,
            level,
            sets,
            runs: study.runs.get(),
            ..Self::default()
        };
        let run = Run::new(library, &findings.setup())?;
        Ok(Self {
            game: run.game().into(),
            difficulty: run.difficulty(),
            ..findings
        })
    }

    pub fn play(&mut self, library: &Library, out: &Path) -> Result<()> {
        let content = Run::new(library, &self.setup())?.content();
        let names = |wanted| {
            content
                .iter()
                .filter(move |(list, _)| *list == wanted)
                .flat_map(|(_, names)| names)
        };
        let entry = |name: &str, skill| Entry {
            name: name.into(),
            skill,
            setup: self.setup(),
            most_ticks: MOST_TICKS,
            is_recorded: false,
        };
        let mut entries: Vec<_> = Skill::ALL
            .iter()
            .map(|skill| Entry {
                is_recorded: true,
                ..entry(&skill.to_string(), *skill)
            })
            .collect();
        // The first hero's runs are the expert's own.
        for hero in names("heroes").skip(1) {
            entries.push(entry(hero, Skill::Expert));
            entries
                .last_mut()
                .into_iter()
                .for_each(|entry| entry.setup.hero = Some(hero.clone()));
        }
        let first_trial = entries.len();
        for weapon in names("weapons") {
            let mut trial = Entry {
                most_ticks: TRIAL_SECONDS * TICKS_PER_SECOND,
                ..entry(weapon, Skill::Expert)
            };
            (trial.setup.wave, trial.setup.give) = (TRIAL_WAVE, vec![format!("{weapon}:top")]);
            trial.setup.sets.extend(TRIAL_SETS.map(String::from));
            match Run::new(library, &trial.setup) {
                Ok(_) => entries.push(trial),
                Err(error) => eprintln!("warning: {weapon} has no trial: {error:#}"),
            }
        }

        self.bots = self.play_all(library, &entries, out)?;
        self.weapons = self.bots.split_off(first_trial);
        self.heroes = self.bots.split_off(Skill::ALL.len());
        let expert = self
            .bots
            .iter()
            .find(|bot| bot.name == Skill::Expert.to_string());
        if let Some((first, expert)) = names("heroes").next().zip(expert) {
            self.heroes.insert(
                0,
                BotFindings {
                    name: first.clone(),
                    ..expert.clone()
                },
            );
        }
        Ok(())
    }

    fn play_all(
        &self,
        library: &Library,
        entries: &[Entry],
        out: &Path,
    ) -> Result<Vec<BotFindings>> {
        let jobs: Vec<_> = entries
            .iter()
            .flat_map(|entry| (1..=self.runs).map(move |seed| (entry, seed)))
            .collect();
        let bar = ProgressBar::new(jobs.len() as u64).with_style(ProgressStyle::with_template(
            "{wide_bar} {pos}/{len} runs, {elapsed}",
        )?);
        // The expert's runs are far the longest, so they are shared out one by one.
        let lives = jobs.par_iter().with_max_len(1).map(|(entry, seed)| {
            let mut setup = entry.setup.clone();
            setup.seed = u64::from(*seed);
            let replay = entry
                .is_recorded
                .then(|| (out, format!("{REPLAYS}/{}-{seed}.replay", entry.name)));
            life::play(library, &setup, entry.skill, entry.most_ticks, replay)
        });
        let lives: Vec<_> = lives.progress_with(bar).collect::<Result<_>>()?;
        let findings =
            entries
                .iter()
                .zip(lives.chunks(self.runs as usize))
                .map(|(entry, lives)| {
                    let (lives, endings) = lives.iter().cloned().unzip();
                    BotFindings {
                        name: entry.name.clone(),
                        lives,
                        endings,
                    }
                });
        Ok(findings.collect())
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::new(&self.game);
        (setup.level, setup.sets) = (self.level.clone(), self.sets.clone());
        setup
    }
}

/// The least, the median and the most.
pub fn spread(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let (at, last) = (
        |index: usize| values.get(index).copied().unwrap_or(0.0),
        values.len().saturating_sub(1),
    );
    [at(0), (at(last / 2) + at(values.len() / 2)) / 2.0, at(last)]
}

impl BotFindings {
    pub fn last_wave_spread(&self) -> [f64; 3] {
        spread(self.lives.iter().map(|life| life.len() as f64))
    }

    pub fn seconds_spread(&self) -> [f64; 3] {
        spread(self.lives.iter().map(|life| {
            life.iter().map(|wave| wave.ticks as f64).sum::<f64>() / TICKS_PER_SECOND as f64
        }))
    }

    /// The percentage of runs that reached each wave, up to the first that none did.
    pub fn survival(&self) -> Vec<f32> {
        let reached = |wave| self.lives.iter().filter(|life| life.len() >= wave).count();
        let waves = 1..=self.last_wave_spread()[2] as usize + 1;
        waves
            .map(|wave| 100.0 * reached(wave) as f32 / self.lives.len().max(1) as f32)
            .collect()
    }

    pub fn seconds(&self) -> Vec<f32> {
        self.mean(|wave| wave.ticks as f32 / TICKS_PER_SECOND as f32)
    }

    pub fn damage(&self) -> Vec<f32> {
        self.mean(|wave| wave.damage as f32)
    }

    /// Over the runs that finished each wave. The one that a run ended in was cut short, and would show as a dip.
    fn mean(&self, measure: fn(&WaveResult) -> f32) -> Vec<f32> {
        let of_wave = |index: usize| {
            let finished = self.lives.iter().filter(|life| index + 1 < life.len());
            let values: Vec<_> = finished.map(|life| measure(&life[index])).collect();
            (!values.is_empty()).then(|| values.iter().sum::<f32>() / values.len() as f32)
        };
        (0..).map_while(of_wave).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lasting(waves: [usize; 2]) -> BotFindings {
        let life = |waves| {
            [
                vec![
                    WaveResult {
                        ticks: 600,
                        damage: 4
                    };
                    waves - 1
                ],
                vec![WaveResult {
                    ticks: 6,
                    damage: 1,
                }],
            ]
            .concat()
        };
        BotFindings {
            name: String::new(),
            lives: waves.map(life).into(),
            endings: Vec::new(),
        }
    }

    #[test]
    fn the_median_of_14_and_20_is_17() {
        assert_eq!(lasting([20, 14]).last_wave_spread(), [14.0, 17.0, 20.0]);
    }

    #[test]
    fn the_fatal_wave_is_no_dip() {
        assert_eq!(
            (lasting([3, 5]).seconds(), lasting([3, 5]).damage()),
            (vec![10.0; 4], vec![4.0; 4])
        );
    }
}
