//! `bench horde`: times the tick with a crowd round a hero who is fighting.

use serde_json::{Value, json};

use super::Timings;
use crate::{
    games::survivors::{
        GAME,
        rules::{
            content::{
                perk::Condition,
                weapon_parts::{Aim, CarrierKind},
            },
            horde::script::Horde,
            script::SurvivorsRules,
            world::World,
        },
    },
    sim::{Run, Setup, prelude::*},
};

/// Every shape is in play by then.
const WAVE: u32 = 10;
const SETTLING_TICKS: u32 = 420;
/// Each round ends in a massacre, so 2% of the ticks are one, and the 99th percentile is among them.
const ROUNDS: u32 = 12;
const TICKS_IN_A_ROUND: u32 = 50;

pub fn spiral(index: u32) -> Vec2 {
    geometry::spread_heading(index as usize) * (4.0 + index as f32 * 0.11).sqrt()
}

/// The hero walks in a small circle, through the crowd.
pub fn pacing(run: &Run) -> Command {
    Command::default().walking(geometry::heading(run.ticks() as f32 * 0.03) * 0.5)
}

/// A run with this many enemies pressed round a hero who has six evolved weapons and every card, and
/// neither dies nor levels.
pub fn crowded(library: &Library, enemies: u32) -> Result<Run> {
    let sets = [
        format!("Horde.max_enemies={enemies}"),
        format!("Waves.enemies=1:{enemies}"),
        "Waves.health=1:100".into(),
        "Waves.refill=0.1".into(),
        "Waves.seconds=3600".into(),
        "Waves.boss_seconds=0".into(),
        "Waves.elite_seconds=0".into(),
        "Player.max_hp=1000000000".into(),
        "Rules.free_cards=200".into(),
        "Rules.xp_base=1000000000".into(),
    ];
    let content = Run::new(library, &Setup::new(GAME.rules.id))?.content();
    let give = content
        .into_iter()
        .filter(|(list, _)| *list == "evolutions")
        .flat_map(|(_, names)| names)
        .take(6)
        .collect();
    let mut run = Run::new(
        library,
        &Setup {
            wave: WAVE,
            sets: sets.into(),
            give,
            ..Setup::new(GAME.rules.id)
        },
    )?;
    let horde = World::of(&run.scene.graph)
        .context("the scene is not whole")?
        .rules
        .horde
        .node();
    let horde = run
        .scene
        .graph
        .script_mut::<Horde>(horde)
        .context("the scene has no horde")?;
    let mix = horde
        .state
        .roster
        .iter()
        .zip(horde.roster())
        .flat_map(|(index, kind)| {
            std::iter::repeat_n(
                (*index, (kind.hp * 100.0) as u32),
                (kind.weight * kind.pack as f32).ceil() as usize,
            )
        });
    let (mix, mut random) = (mix.collect::<Vec<_>>(), Random::default());
    horde.state.crowd.reserve(enemies as usize);
    for index in 0..enemies {
        let (kind, hp) = mix[random.below(mix.len())];
        horde.add(kind, spiral(index), hp.max(1));
    }
    horde.sort(Vec2::zeros(), Vec2::zeros());
    for _ in 0..SETTLING_TICKS {
        run.tick(pacing(&run));
    }
    Ok(run)
}

fn rules(run: &mut Run) -> Result<&mut SurvivorsRules> {
    run.scene
        .graph
        .linear_iter_mut()
        .find_map(|node| node.try_get_script_mut())
        .context("the scene has no rules")
}

/// Makes the first weapon one that kills all within this reach, on the next tick.
pub fn arm_for_massacre(rules: &mut SurvivorsRules, reach: f32) {
    let Some(&index) = rules.state.build.weapons.first() else {
        return;
    };
    let (weapon, armed) = (
        &mut rules.compendium.weapons[index].script,
        &mut rules.state.build.arms[index],
    );
    (*weapon.fire.when, *weapon.aim.at, *weapon.hit.damage) = (Condition::Always, Aim::Ahead, 1e9);
    (
        *weapon.carrier.kind,
        *weapon.carrier.width,
        *weapon.carrier.reach,
    ) = (CarrierKind::Arc, 360.0, reach);
    armed.wait = 0;
}

/// Times the whole tick with this many enemies. It needs no window.
pub fn bench_horde_ticks(library: &Library, enemies: u32) -> Result<Value> {
    let mut run = crowded(library, enemies)?;

    let world = World::of(&run.scene.graph).context("the scene is not whole")?;
    let (hero, horde) = (world.rules.player.node(), world.rules.horde.node());
    let (settled, bytes) = (
        (
            world.player.clone(),
            world.horde.clone(),
            world.rules.clone(),
        ),
        world.horde.bytes(),
    );
    let (mut times, mut massacres, mut victims) = (Timings::default(), Timings::default(), 0);
    for _ in 0..ROUNDS {
        let graph = &mut run.scene.graph;
        *graph.script_mut(hero).context("the scene has no hero")? = settled.0.clone();
        *graph.script_mut(horde).context("the scene has no horde")? = settled.1.clone();
        *rules(&mut run)? = settled.2.clone();
        // The copy has no spare room, and this tick makes it.
        run.tick(pacing(&run));
        for _ in 1..TICKS_IN_A_ROUND {
            times.time(|| run.tick(pacing(&run)));
        }
        arm_for_massacre(rules(&mut run)?, spiral(enemies / 2).norm());
        let before = run.progress().score;
        massacres.time(|| run.tick(pacing(&run)));
        victims = run.progress().score - before;
    }
    times.0.extend(&massacres.0);
    Ok(json!({
        "enemies": enemies,
        "tick_ms": times.median(),
        "tick_mean_ms": times.mean(),
        "tick_p99_ms": times.percentile(99),
        "massacre_tick_ms": massacres.median(),
        "massacre_kills": victims,
        "bytes_per_enemy": bytes.div_ceil(enemies.max(1) as usize),
    }))
}
