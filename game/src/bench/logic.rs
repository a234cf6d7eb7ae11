//! `bench logic`: what triggers and zones add to a tick.
//!
//! A busy run is played three times from the same commands: as it is, with 200 triggers that each have a
//! zone, and with ten times as many. Their actions only count, so the fight is the same each time.

use arcade::{
    Run, Setup, Skill,
    bench::{Timings, count_instructions},
    rules::{
        logic::{Anyone, Counter, Deed, Trigger, When},
        *,
    },
};
use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
    pivot::PivotBuilder,
    transform::TransformBuilder,
};
use serde_json::{Value, json};

const FEW: usize = 200;
const TRIGGERS: [usize; 3] = [0, FEW, 10 * FEW];
const TICKS: usize = 1800;
const ROUNDS: usize = 9;
/// The zones are spread over a disc of this radius, which is Rat Rumble's whole arena.
const SPREAD: f32 = 12.0;
const ZONE_RADIUS: f32 = 0.4;
/// One zone in this many is on the move.
const MOVING_EVERY: usize = 20;

/// A line of figures for each game that has zones and enemies.
pub fn bench_logic(library: &Library) -> Result<Vec<Value>> {
    let setups = setups();
    setups.iter().map(|setup| measure(library, setup)).collect()
}

/// Has the instructions of the same ticks counted.
pub fn count_logic(library: &Library) -> Result<Vec<Value>> {
    let mut lines = Vec::new();
    for setup in setups() {
        let starts = starts_of(library, &setup)?;
        let commands = play_by_bot(&mut starts[0].duplicate());
        for (mut run, triggers) in starts.into_iter().zip(TRIGGERS) {
            let name = format!("{} with {triggers} triggers", setup.game);
            let play = || commands.iter().for_each(|command| run.tick(*command));
            lines.push(count_instructions(&name, TICKS, play));
        }
    }
    Ok(lines)
}

fn setups() -> [Setup; 2] {
    let mut rumble = Setup::new("rat-rumble");
    rumble.wave = 400;
    rumble.sets = vec![
        "Player.max_hp=1000000000".into(),
        "Waves.final_hp=1000000000".into(),
    ];

    let mut survivors = Setup::new("survivors");
    survivors.wave = 10;
    survivors.sets = vec![
        "Player.max_hp=1000000000".into(),
        "Rules.xp_base=1000000000".into(),
    ];

    [rumble, survivors]
}

/// The run before its first tick, with each number of triggers.
fn starts_of(library: &Library, setup: &Setup) -> Result<Vec<Run>> {
    let mut starts = Vec::new();
    for count in TRIGGERS {
        starts.push(Run::with_changes(library, setup, |scene| {
            add_triggers(&mut scene.graph, count)
        })?);
    }
    Ok(starts)
}

fn measure(library: &Library, setup: &Setup) -> Result<Value> {
    let starts = starts_of(library, setup)?;
    let mut played = starts[0].duplicate();
    let commands = play_by_bot(&mut played);

    // The three take turns, so that a slow moment of the machine's falls on them alike.
    let mut timings = [Timings::default(), Timings::default(), Timings::default()];
    let mut firings = [0; 3];
    for _ in 0..ROUNDS {
        for (index, start) in starts.iter().enumerate() {
            let mut run = start.duplicate();
            timings[index].time(|| commands.iter().for_each(|command| run.tick(*command)));

            let is_same_fight = run.state().report == played.state().report;
            ensure!(is_same_fight, "the triggers have changed the fight");
            let triggers = run.logic().into_iter().flat_map(|logic| logic.triggers());
            firings[index] = triggers.map(|trigger| trigger.firings).sum();
        }
    }

    let [plain, few, many] = timings.map(|timings| timings.median() * 1000.0 / TICKS as f64);
    Ok(json!({
        "game": setup.game,
        "enemies": played.state().report.enemies.len(),
        "tick_us": plain,
        "few_added_us": few - plain,
        "few_firings": firings[1],
        "ten_times_added_us": many - plain,
        "ten_times_firings": firings[2],
    }))
}

fn play_by_bot(run: &mut Run) -> Vec<Command> {
    let mut bot = run.bot(Skill::Expert);
    let mut commands = Vec::new();
    for _ in 0..TICKS {
        let command = bot(run);
        run.tick(command);
        commands.push(command);
    }
    commands
}

fn add_triggers(graph: &mut Graph, count: usize) {
    if count == 0 {
        return;
    }
    let counter = PivotBuilder::new(BaseBuilder::new().with_script(Counter::default()));
    let counter = counter.build(graph).to_base();

    for index in 0..count {
        let distance = SPREAD * ((index as f32 + 0.5) / count as f32).sqrt();
        let place = to_world(geometry::spread_heading(index) * distance, 0.0);
        let base = BaseBuilder::new()
            .with_local_transform(TransformBuilder::new().with_local_position(place).build())
            .with_script(trigger(index, counter));
        ColliderBuilder::new(base)
            .with_shape(ColliderShape::ball(ZONE_RADIUS))
            .with_sensor(true)
            .build(graph);
    }
}

/// The triggers take turns at watching for players and for enemies, and at each way to watch a zone.
fn trigger(index: usize, counter: Handle<Node>) -> Trigger {
    let zone = Handle::NONE;
    let who = if index.is_multiple_of(2) {
        Anyone::Player
    } else {
        Anyone::PlayerOrEnemy
    };
    let when = match index % 3 {
        0 => When::EntersZone { who, zone },
        1 => When::StaysInZone {
            who,
            zone,
            every: 0.5,
        },
        _ => When::LeavesZone { who, zone },
    };

    let mut actions = vec![Deed::AddToCounter { counter, amount: 1 }.into()];
    if index.is_multiple_of(MOVING_EVERY) {
        actions.push(
            Deed::Move {
                node: zone,
                to: counter,
                seconds: 600.0,
            }
            .into(),
        );
    }
    Trigger {
        when: when.into(),
        actions: actions.into(),
        ..Trigger::default()
    }
}
