//! `bench horde`: times the tick and its vertices, with a crowd round a hero who is fighting.
//!
//! A crowd of the wanted size is put round the hero, and left to settle. Each round then starts from that
//! same moment, times some ordinary ticks, and ends with one in which half the crowd dies.

use arcade::{
    Run, Setup,
    bench::{Batcher, Timings},
    rules::*,
    view::CameraView,
};
use serde_json::{Value, json};

use crate::survivors::{
    GAME,
    rules::{
        content::{
            perk::Condition,
            weapon_parts::{Aim, CarrierKind},
        },
        frame::Frame,
        horde::script::Horde,
        script::SurvivorsRules,
        world::World,
    },
    view::enemies::EnemySprites,
};

/// Every shape is in play by then.
const WAVE: u32 = 10;
const SETTLING_TICKS: u32 = 420;
/// Each round ends in a massacre, so 2% of the ticks are one, and the 99th percentile is among them.
pub const ROUNDS: u32 = 12;
const TICKS_IN_A_ROUND: u32 = 50;

const EVOLVED_WEAPONS: usize = 6;
/// Enemies have this many times their usual health, so that the crowd keeps its size.
const TOUGHNESS: f32 = 100.0;

/// Where the enemy with this index starts. The places fill a disc evenly, from its middle outwards.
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
    let mut setup = Setup::new(GAME.rules.id);
    setup.wave = WAVE;
    setup.give = evolved_weapons(library)?;
    setup.sets = vec![
        format!("Horde.max_enemies={enemies}"),
        format!("Waves.enemies=1:{enemies}"),
        format!("Waves.health=1:{TOUGHNESS}"),
        "Waves.refill=0.1".into(),
        "Waves.seconds=3600".into(),
        "Waves.boss_seconds=0".into(),
        "Waves.elite_seconds=0".into(),
        "Player.max_hp=1000000000".into(),
        "Rules.free_cards=200".into(),
        "Rules.xp_base=1000000000".into(),
    ];
    let mut run = Run::new(library, &setup)?;

    let graph = &mut run.scene.graph;
    let world = World::of(graph).context("the scene is not whole")?;
    let horde = world.rules.horde.node();
    let horde = graph.script_mut(horde).context("the scene has no horde")?;
    fill(horde, enemies);

    for _ in 0..SETTLING_TICKS {
        run.tick(pacing(&run));
    }
    Ok(run)
}

fn evolved_weapons(library: &Library) -> Result<Vec<String>> {
    let content = Run::new(library, &Setup::new(GAME.rules.id))?.content();
    let evolutions = content
        .into_iter()
        .filter(|(list, _)| *list == "evolutions");
    let names = evolutions.flat_map(|(_, names)| names);
    Ok(names.take(EVOLVED_WEAPONS).collect())
}

/// Adds this many enemies, with each kind as common as it is in play.
fn fill(horde: &mut Horde, enemies: u32) {
    let mut lottery = Vec::new();
    for (&index, kind) in horde.state.roster.iter().zip(horde.roster()) {
        let hp = ((kind.hp * TOUGHNESS) as u32).max(1);
        let tickets = (kind.weight * kind.pack as f32).ceil() as usize;
        lottery.extend(std::iter::repeat_n((index, hp), tickets));
    }

    let mut random = Random::default();
    horde.state.crowd.reserve(enemies as usize);
    for index in 0..enemies {
        let (kind, hp) = lottery[random.below(lottery.len())];
        horde.add(kind, spiral(index), hp);
    }
    horde.sort(Frame::round([], Vec2::zeros()));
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
    let Some(&index) = rules.state.builds[0].weapons.first() else {
        return;
    };
    let weapon = &mut rules.compendium.weapons[index].script;
    *weapon.fire.when = Condition::Always;
    *weapon.aim.at = Aim::Ahead;
    *weapon.hit.damage = 1e9;
    *weapon.carrier.kind = CarrierKind::Arc;
    *weapon.carrier.width = 360.0;
    *weapon.carrier.reach = reach;
    rules.state.builds[0].arms[index].wait = 0;
}

/// A crowded run, and the times of the rounds that have been played in it.
pub struct Fight {
    /// The moment that each round starts from.
    pub settled: Run,
    run: Run,
    enemies: u32,
    batcher: Batcher,
    /// The node that draws the enemies.
    sprites: Handle<Node>,
    /// Each tick with its vertices.
    whole: Timings,
    /// The same ticks without them.
    of_rules: Timings,
    massacres: Timings,
    victims: u64,
    /// The triangles of the last ordinary tick.
    triangles: usize,
}

impl Fight {
    pub fn new(library: &Library, enemies: u32) -> Result<Self> {
        let settled = crowded(library, enemies)?;
        let sprites = settled
            .scene
            .graph
            .pair_iter()
            .find(|(_, node)| node.has_script::<EnemySprites>())
            .map(|(handle, _)| handle);
        Ok(Self {
            sprites: sprites.context("the scene draws no enemies")?,
            run: settled.duplicate(),
            settled,
            enemies,
            batcher: Batcher::new(library.registry),
            whole: Timings::default(),
            of_rules: Timings::default(),
            massacres: Timings::default(),
            victims: 0,
            triangles: 0,
        })
    }

    /// Plays a tick, and builds the vertices of all the enemies in the rules' view.
    pub fn tick(&mut self) {
        self.whole.time(|| {
            self.of_rules.time(|| self.run.tick(pacing(&self.run)));
            let graph = &self.run.scene.graph;
            self.batcher
                .gather_from(self.sprites, graph, CameraView::default());
        });
    }

    /// Goes back to the settled moment.
    pub fn rewind(&mut self) {
        self.run = self.settled.duplicate();
        // The copy's lists have no spare room. This tick makes it, and so is not timed.
        self.run.tick(pacing(&self.run));
    }

    pub fn play_round(&mut self) -> Result<()> {
        self.rewind();
        for _ in 1..TICKS_IN_A_ROUND {
            self.tick();
        }
        self.triangles = self.batcher.batch.sheets.triangles.len();

        arm_for_massacre(rules(&mut self.run)?, spiral(self.enemies / 2).norm());
        let score_before = self.run.progress().score;
        self.tick();
        self.massacres.0.extend(self.whole.0.last());
        self.victims = self.run.progress().score - score_before;
        Ok(())
    }

    /// Every time includes the vertices, apart from those whose names begin with `rules`.
    pub fn figures(&self) -> Result<Value> {
        let world = World::of(&self.settled.scene.graph).context("the scene is not whole")?;
        Ok(json!({
            "enemies": self.enemies,
            "tick_ms": self.whole.median(),
            "tick_mean_ms": self.whole.mean(),
            "tick_p99_ms": self.whole.percentile(99),
            "rules_tick_ms": self.of_rules.median(),
            "rules_tick_p99_ms": self.of_rules.percentile(99),
            "massacre_tick_ms": self.massacres.median(),
            "massacre_kills": self.victims,
            "triangles": self.triangles,
            "bytes_per_enemy": world.horde.bytes().div_ceil(self.enemies.max(1) as usize),
        }))
    }
}

/// Times the tick and its vertices with this many enemies. It needs no window.
pub fn bench_horde_ticks(library: &Library, enemies: u32) -> Result<Value> {
    let mut fight = Fight::new(library, enemies)?;
    for _ in 0..ROUNDS {
        fight.play_round()?;
    }
    fight.figures()
}
