//! Plays the runs, and sums them up by wave.

use anyhow::{Result, ensure};
use arcade::{Library, Run, Series, Setup, Skill};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cli::Study;

const MOST_RUNS: u32 = 10_000;
const TICKS_PER_SECOND: u64 = 60;
/// A run ends here, or on a wave that neither side can finish in half an hour.
const MOST_TICKS: u64 = 12 * 60 * 60 * TICKS_PER_SECOND;
const MOST_TICKS_IN_A_WAVE: u64 = 30 * 60 * TICKS_PER_SECOND;

#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub game: String,
    pub sets: Vec<String>,
    pub runs: u32,
    pub difficulty: Vec<Series>,
    pub bots: Vec<BotFindings>,
}

#[derive(Serialize, Deserialize)]
pub struct BotFindings {
    pub name: String,
    /// Each seed's first round, as the waves that it reached.
    pub lives: Vec<Vec<WaveResult>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct WaveResult {
    pub ticks: u64,
    pub damage: u64,
}

impl Findings {
    pub fn begin(library: &Library, study: &Study) -> Result<Self> {
        ensure!(study.runs.get() <= MOST_RUNS, "--runs takes at most {MOST_RUNS}");
        let mut findings = Self {
            game: study.game.clone(),
            sets: study.set.clone(),
            runs: study.runs.get(),
            difficulty: Vec::new(),
            bots: Vec::new(),
        };
        let run = Run::new(library, &findings.setup(1))?;
        (findings.game, findings.difficulty) = (run.game().into(), run.difficulty());
        Ok(findings)
    }

    pub fn play(&mut self, library: &Library) -> Result<()> {
        let jobs: Vec<_> =
            Skill::ALL.iter().flat_map(|skill| (1..=self.runs).map(|seed| (*skill, seed))).collect();
        let bar = ProgressBar::new(jobs.len() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {elapsed}")?);
        // The expert's runs are far the longest, so they are shared out one by one.
        let lives =
            jobs.par_iter().with_max_len(1).map(|(skill, seed)| life(library, &self.setup(*seed), *skill));
        let lives: Vec<_> = lives.progress_with(bar).collect::<Result<_>>()?;
        let by_bot = Skill::ALL.iter().zip(lives.chunks(self.runs as usize));
        self.bots = by_bot
            .map(|(skill, lives)| BotFindings { name: skill.to_string(), lives: lives.to_vec() })
            .collect();
        Ok(())
    }

    fn setup(&self, seed: u32) -> Setup {
        let mut setup = Setup::new(&self.game);
        (setup.seed, setup.sets) = (seed.into(), self.sets.clone());
        setup
    }
}

fn life(library: &Library, setup: &Setup, skill: Skill) -> Result<Vec<WaveResult>> {
    let mut run = Run::new(library, setup)?;
    let mut bot = run.bot(skill);
    let mut waves: Vec<WaveResult> = Vec::new();
    let mut before = run.progress();
    while before.rounds_ended == 0 && !run.is_over() && run.ticks() < MOST_TICKS {
        run.tick(bot(&run));
        let now = run.progress();
        waves.resize(waves.len().max(before.wave as usize), WaveResult::default());
        if let Some(wave) = waves.last_mut() {
            wave.ticks += 1;
            wave.damage += now.damage_taken - before.damage_taken;
            if wave.ticks == MOST_TICKS_IN_A_WAVE {
                break;
            }
        }
        before = now;
    }
    Ok(waves)
}

fn spread(mut values: Vec<u64>) -> [u64; 3] {
    values.sort_unstable();
    [values.first(), values.get(values.len() / 2), values.last()].map(|value| value.copied().unwrap_or(0))
}

impl BotFindings {
    /// The least, the median and the most.
    pub fn last_wave_spread(&self) -> [u64; 3] {
        spread(self.lives.iter().map(|life| life.len() as u64).collect())
    }

    pub fn median_seconds(&self) -> u64 {
        spread(
            self.lives
                .iter()
                .map(|life| life.iter().fold(0, |sum, wave| wave.ticks.saturating_add(sum)))
                .collect(),
        )[1] / TICKS_PER_SECOND
    }

    /// The percentage of runs that reached each wave, up to the first that none did.
    pub fn survival(&self) -> Vec<f32> {
        let reached = |wave| self.lives.iter().filter(|life| life.len() as u64 >= wave).count();
        (1..=self.last_wave_spread()[2] + 1)
            .map(|wave| 100.0 * reached(wave) as f32 / self.lives.len().max(1) as f32)
            .collect()
    }

    pub fn seconds(&self) -> Vec<f32> {
        self.mean(|wave| wave.ticks as f32 / TICKS_PER_SECOND as f32)
    }

    pub fn damage(&self) -> Vec<f32> {
        self.mean(|wave| wave.damage as f32)
    }

    /// Over the runs that reached each wave.
    fn mean(&self, measure: fn(&WaveResult) -> f32) -> Vec<f32> {
        let of_wave = |index| {
            let values: Vec<_> = self.lives.iter().filter_map(|life| life.get(index)).map(measure).collect();
            values.iter().sum::<f32>() / values.len() as f32
        };
        (0..self.last_wave_spread()[2] as usize).map(of_wave).collect()
    }
}
