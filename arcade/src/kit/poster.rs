//! How a game presents itself to the arcade: its card in the launcher, and its menus' timing.
//!
//! The designer puts one `Poster` script in the game's scene. The launcher and the lists of runs take
//! all their words for the game from it, so they need know nothing of the game itself.

use crate::{
    assets::{clock_time, fill_blanks_from},
    audio::Sound,
    prelude::*,
    saves::{Aim, Attempt, Best, precise_time},
    sim::whole_seconds,
};

/// One way to say how well a run went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The furthest wave.
    Wave,
    /// How long the run lasted.
    Time,
    /// The points.
    Score,
}

impl Measure {
    /// Every measure, in the order in which a result shows them.
    pub const ALL: [Self; 3] = [Self::Wave, Self::Time, Self::Score];

    /// Its value in a result. A time is in seconds.
    pub fn of(self, result: Best) -> u64 {
        match self {
            Self::Wave => result.wave.into(),
            Self::Time => result.seconds,
            Self::Score => result.score,
        }
    }

    /// The name of its blank in a designer's words.
    pub fn blank(self) -> &'static str {
        match self {
            Self::Wave => "wave",
            Self::Time => "time",
            Self::Score => "score",
        }
    }
}

/// A game's card in the launcher, and its words for results.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "669bdd05-415d-403a-9adf-2a9c06bce06b")]
#[visit(optional)]
pub struct Poster {
    /// The game's name in the launcher.
    pub title: Tunable<String>,
    /// Who made the level, as its pack tells players. It may be empty.
    pub author: Tunable<String>,
    /// One line that says what the game is.
    pub blurb: Tunable<String>,
    /// The controls in a few words. Blanks such as {move} follow the player's bindings.
    pub controls: Tunable<String>,
    /// What the level asks of the player. If that is a win, only wins count for its best.
    pub aim: Tunable<Aim>,
    /// The best results, with the blanks {score}, {wave} and {time}. Each is the highest of any run, or
    /// in a level that is to be won, that of the best win.
    pub best: Tunable<String>,
    /// What lists call a run's {score}, as in "{score} kills". Leave it empty if the game has no score.
    pub score_words: Tunable<String>,
    /// What lists call a run's {wave}. Leave it empty if the game has no waves.
    pub wave_words: Tunable<String>,
    /// What lists call a run's {time}. Leave it empty if lasting longer is not the aim.
    pub time_words: Tunable<String>,
    /// The picture on the launcher's card.
    pub picture: Tunable<Option<TextureResource>>,
    /// The icon of this level when it is exported alone. With none, it is the middle of the Picture.
    pub icon: Tunable<Option<TextureResource>>,
    /// The colour of the title on the card.
    pub accent: Tunable<Color>,
    /// A card that appears in play takes no choice until the keys have rested this long, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub input_guard: Tunable<f32>,
    /// After a restart, the pause card offers to go back to the last run. It prefers an earlier run to
    /// one of under five seconds, unless that had reached this wave.
    #[reflect(min_value = 1.0)]
    pub undo_from_wave: Tunable<u32>,
    /// The Sound of this game's buttons. With none, they click like the launcher's.
    #[reflect(tag = "optional")]
    pub click: Link<Sound>,
}

impl ScriptTrait for Poster {}

impl Poster {
    /// The measures that the game has words for.
    pub fn measures(&self) -> Vec<Measure> {
        Measure::ALL
            .into_iter()
            .filter(|measure| self.has(*measure))
            .collect()
    }

    /// One measure in the game's words, as in "72 kills". With no words for it, this gives the bare
    /// figure.
    pub fn measure_text(&self, measure: Measure, value: u64) -> String {
        let figure = match measure {
            Measure::Time => clock_time(value),
            Measure::Wave | Measure::Score => value.to_string(),
        };
        self.worded(measure, figure)
    }

    fn worded(&self, measure: Measure, figure: String) -> String {
        if !self.has(measure) {
            return figure;
        }
        fill_blanks_from(self.words(measure), &[(measure.blank(), figure)])
    }

    /// A result in each of the game's measures, as in "1:27 • 72 kills". A win against the clock
    /// begins with its precise time.
    pub fn result_text(&self, result: Best, attempt: Attempt) -> String {
        let mut measures = self.measures();
        let mut texts = Vec::new();
        if let Some(tick) = attempt.won_at
            && *self.aim == Aim::WinInBestTime
        {
            measures.retain(|measure| *measure != Measure::Time);
            texts.push(self.worded(Measure::Time, precise_time(tick)));
        }
        for measure in measures {
            texts.push(self.measure_text(measure, measure.of(result)));
        }
        texts.join(" • ")
    }

    /// Where an unfinished run stands: its wave, or in a game with no waves its time.
    pub fn progress_text(&self, wave: u32, tick: u64) -> String {
        if self.has(Measure::Wave) {
            self.measure_text(Measure::Wave, wave.into())
        } else {
            self.measure_text(Measure::Time, whole_seconds(tick))
        }
    }

    fn has(&self, measure: Measure) -> bool {
        !self.words(measure).trim().is_empty()
    }

    fn words(&self, measure: Measure) -> &str {
        match measure {
            Measure::Wave => &self.wave_words,
            Measure::Time => &self.time_words,
            Measure::Score => &self.score_words,
        }
    }
}
