//! The `--inputs` file: commands that a person or a script has written, as a JSON list of steps.
//!
//! Each step is a command, or one for each player, and the number of ticks that it lasts. It names buttons and choices by the
//! words in the game's `Vocabulary`. One file may serve several games, so a word that only another game
//! has is accepted and does nothing. A word that no game has is an error.

use std::{collections::BTreeMap, iter::repeat_n, num::NonZeroU8};

use serde_json::Value;

use super::{Command, Commands, Ruleset, Run, Seat, SeatSet, Vocabulary};
use crate::{assets::files::BYTE_ORDER_MARK, prelude::*};

#[derive(Deserialize)]
#[serde(expecting = "a step like {\"ticks\": 60}")]
struct WrittenStep {
    /// Scripts often write a whole number as `60.0`.
    ticks: Option<f64>,
    /// What each seat does, in place of the fields below. A seat with `null`, or with nothing, is empty.
    players: Option<Vec<Option<WrittenStep>>>,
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
    commands: Commands,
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
            seat_count: run.seats().all().count(),
        };
        let mut steps = Vec::new();
        let mut seats = run.seats().taken();
        for (index, step) in written.iter().enumerate() {
            let step = reader.read(step, seats);
            let step = step.with_context(|| format!("step {}", index + 1))?;
            seats = step.commands.seats();
            steps.push(step);
        }
        Ok(Self(steps))
    }

    /// The commands for each tick.
    pub fn commands(self) -> impl Iterator<Item = Commands> {
        let steps = self.0.into_iter();
        steps.flat_map(|step| repeat_n(step.commands, step.ticks as usize))
    }
}

struct StepReader<'a> {
    /// The words of the game that is being played.
    own: &'a Vocabulary,
    registry: &'a Registry,
    /// How many seats the level has.
    seat_count: usize,
}

impl StepReader<'_> {
    /// `seats` are those that are taken as the step begins.
    fn read(&self, step: &WrittenStep, seats: SeatSet) -> Result<Step> {
        let own_command = self.command(step)?;
        let commands = match &step.players {
            Some(players) => {
                ensure!(
                    own_command == Command::default(),
                    "it has `players`, so each command belongs in that list"
                );
                self.for_each_seat(players)?
            }
            None => for_the_first(seats, own_command),
        };

        let ticks = step.ticks.context("missing field `ticks`")?;
        ensure!(
            f64::from(ticks as u32) == ticks,
            "`ticks` is {ticks}, and not a whole number from 0 up"
        );
        Ok(Step {
            commands,
            ticks: ticks as u32,
        })
    }

    fn for_each_seat(&self, players: &[Option<WrittenStep>]) -> Result<Commands> {
        ensure!(
            players.len() <= self.seat_count,
            "`players` has {} entries, and the level seats {}",
            players.len(),
            self.seat_count
        );
        let mut commands = Commands::default();
        for (seat, player) in Seat::all().zip(players) {
            let Some(player) = player else {
                continue;
            };
            ensure!(
                player.ticks.is_none() && player.players.is_none(),
                "player {seat} has `ticks` or `players`, which belong to the whole step"
            );
            let command = self
                .command(player)
                .with_context(|| format!("player {seat}"))?;
            commands = commands.with(seat, command);
        }
        ensure!(!commands.seats().is_empty(), "`players` has nobody in it");
        Ok(commands)
    }

    fn command(&self, step: &WrittenStep) -> Result<Command> {
        let mut command = Command::default()
            .walking(direction(step.walk)?)
            .aiming(direction(step.aim)?)
            .choosing(self.choice(step)?);
        for name in step.hold.iter().flatten() {
            command = self.holding(command, name)?;
        }
        Ok(command)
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
        let mut names = vec!["ticks", "players", "move", "aim", "hold", "choose"];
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

/// The first of the seats gets the command, and the others stay where they are and touch nothing.
fn for_the_first(seats: SeatSet, command: Command) -> Commands {
    let given = std::iter::once(command).chain(std::iter::repeat(Command::default()));
    seats.iter().zip(given).collect()
}

fn direction(written: Option<[f32; 2]>) -> Result<Vec2> {
    let [x, y] = written.unwrap_or_default();
    ensure!(x.is_finite() && y.is_finite(), "a direction is too large");
    Ok(Vec2::new(x, y))
}
