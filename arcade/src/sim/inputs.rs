//! The `--inputs` file: commands that a person or a script has written, as a JSON list of steps.
//!
//! Each step is one command and the number of ticks that it lasts. It names buttons and choices by the
//! words in the game's `Vocabulary`. One file may serve several games, so a word that only another game
//! has is accepted and does nothing. A word that no game has is an error.

use std::{collections::BTreeMap, iter::repeat_n, num::NonZeroU8};

use serde_json::Value;

use super::{Command, Ruleset, Run, Vocabulary};
use crate::{assets::files::BYTE_ORDER_MARK, prelude::*};

#[derive(Deserialize)]
#[serde(expecting = "a step like {\"ticks\": 60}")]
struct WrittenStep {
    /// Scripts often write a whole number as `60.0`.
    ticks: Option<f64>,
    #[serde(rename = "move")]
    walk: Option<[f32; 2]>,
    aim: Option<[f32; 2]>,
    hold: Option<Vec<String>>,
    /// A card, counted from 1.
    choose: Option<NonZeroU8>,
    /// Any other field is the name of one of the game's choices, with `true` to make it.
    #[serde(flatten)]
    choices: BTreeMap<String, Value>,
}

struct Step {
    command: Command,
    ticks: u32,
}

/// Commands that were written by hand. `docs/file-formats.md` describes the file.
pub struct Inputs(Vec<Step>);

impl Inputs {
    /// Reads a file's bytes as commands for this run. The error names the step that is wrong.
    pub fn parse(json: &[u8], run: &Run) -> Result<Self> {
        let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json);
        let written: Vec<WrittenStep> = serde_json::from_slice(json)?;

        let reader = StepReader {
            own: &run.level.game.vocabulary,
            registry: run.registry,
        };
        let mut steps = Vec::new();
        for (index, step) in written.iter().enumerate() {
            let step = reader.read(step);
            steps.push(step.with_context(|| format!("step {}", index + 1))?);
        }
        Ok(Self(steps))
    }

    /// One command for each tick.
    pub fn commands(self) -> impl Iterator<Item = Command> {
        let steps = self.0.into_iter();
        steps.flat_map(|step| repeat_n(step.command, step.ticks as usize))
    }
}

struct StepReader<'a> {
    /// The words of the game that is being played.
    own: &'a Vocabulary,
    registry: &'a Registry,
}

impl StepReader<'_> {
    fn read(&self, step: &WrittenStep) -> Result<Step> {
        let mut command = Command::default()
            .walking(direction(step.walk)?)
            .aiming(direction(step.aim)?)
            .choosing(self.choice(step)?);
        for name in step.hold.iter().flatten() {
            command = self.holding(command, name)?;
        }

        let ticks = step.ticks.context("missing field `ticks`")?;
        ensure!(
            f64::from(ticks as u32) == ticks,
            "`ticks` is {ticks}, and not a whole number from 0 up"
        );
        Ok(Step {
            command,
            ticks: ticks as u32,
        })
    }

    fn holding(&self, command: Command, name: &str) -> Result<Command> {
        if let Some(button) = self.own.button(name) {
            return Ok(command.holding(button, true));
        }
        if self.any_game(|words| words.button(name).is_some()) {
            return Ok(command);
        }

        let names: Vec<_> = self.own.buttons.iter().map(|it| it.name).collect();
        if names.is_empty() {
            bail!("unknown button `{name:.80}`; this game has no buttons");
        }
        let names = names.join(", ");
        bail!("unknown button `{name:.80}`; the buttons are {names}")
    }

    /// The number of what the step chooses, or 0 if it chooses nothing.
    fn choice(&self, step: &WrittenStep) -> Result<u8> {
        let mut number = 0;
        let mut chosen = Vec::new();
        if let Some(card) = step.choose {
            number = card.get();
            chosen.push("choose");
        }

        for (name, value) in &step.choices {
            ensure!(
                self.any_game(|words| words.choice(name).is_some()),
                "unknown field `{name:.80}`; a step has {}",
                self.field_names()
            );
            let Value::Bool(is_made) = *value else {
                bail!("`{name}` is neither true nor false");
            };
            if !is_made {
                continue;
            }
            chosen.push(name);
            if let Some(choice) = self.own.choice(name) {
                number = choice.number;
            }
        }

        ensure!(
            chosen.len() <= 1,
            "it has more than one of `{}`",
            chosen.join("` and `")
        );
        Ok(number)
    }

    fn field_names(&self) -> String {
        let mut names = vec!["ticks", "move", "aim", "hold", "choose"];
        for choice in self.own.choices {
            names.push(choice.name);
        }
        names.join(", ")
    }

    fn any_game(&self, has_word: impl Fn(&Vocabulary) -> bool) -> bool {
        let mut games = self.registry.all::<Ruleset>();
        games.any(|game| has_word(&game.vocabulary))
    }
}

fn direction(written: Option<[f32; 2]>) -> Result<Vec2> {
    let [x, y] = written.unwrap_or_default();
    ensure!(x.is_finite() && y.is_finite(), "a direction is too large");
    Ok(Vec2::new(x, y))
}
