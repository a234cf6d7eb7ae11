//! The `--inputs` file: a JSON list of steps.

use strum::VariantNames;

use super::{Button, Command};
use crate::{assets::files::BYTE_ORDER_MARK, prelude::*};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step like {\"ticks\": 60}")]
struct Step {
    /// Scripts often write a whole number as `60.0`.
    ticks: f64,
    #[serde(rename = "move")]
    walk: Option<[f32; 2]>,
    aim: Option<[f32; 2]>,
    hold: Option<Vec<String>>,
    choose: Option<std::num::NonZeroU8>,
    #[serde(default)]
    reroll: bool,
    #[serde(default)]
    skip: bool,
}

/// Commands written by hand.
pub struct Inputs(Vec<(Command, u32)>);

impl Inputs {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let steps: Vec<Step> =
            serde_json::from_slice(json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json))?;
        let numbered = |(step, number): (&Step, usize)| {
            Ok((
                step.command().with_context(|| format!("step {number}"))?,
                step.ticks as u32,
            ))
        };
        steps
            .iter()
            .zip(1..)
            .map(numbered)
            .collect::<Result<_>>()
            .map(Self)
    }

    /// One command for each tick.
    pub fn commands(self) -> impl Iterator<Item = Command> {
        self.0
            .into_iter()
            .flat_map(|(command, ticks)| std::iter::repeat_n(command, ticks as usize))
    }
}

impl Step {
    fn command(&self) -> Result<Command> {
        ensure!(
            f64::from(self.ticks as u32) == self.ticks,
            "`ticks` is {}, and not a whole number from 0 up",
            self.ticks
        );
        let [walk, aim] = [self.walk, self.aim].map(|stick| Vec2::from(stick.unwrap_or_default()));
        ensure!(
            walk.iter().chain(&aim).all(|part| part.is_finite()),
            "a direction is too large"
        );
        let choice = match (self.choose, self.reroll, self.skip) {
            (card, false, false) => card.map_or(0, u8::from),
            (None, true, false) => Command::REROLL,
            (None, false, true) => Command::SKIP,
            _ => bail!("it has more than one of `choose`, `reroll` and `skip`"),
        };
        let command = Command::default()
            .walking(walk)
            .aiming(aim)
            .choosing(choice);
        self.hold
            .iter()
            .flatten()
            .try_fold(command, |command, name| {
                let unknown = |_| {
                    anyhow!(
                        "unknown button `{name}`; the buttons are {}",
                        Button::VARIANTS.join(", ")
                    )
                };
                Ok(command.holding(name.trim().parse().map_err(unknown)?, true))
            })
    }
}
