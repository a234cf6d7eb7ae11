//! The rules of Survivors, and what the arcade calls its Rules script for.
//!
//! To follow a tick, start at `Tick::play` in `tick/mod.rs`. The modules are listed below from the top layer
//! down. Each imports only from those after it, which `tests/survivors/layers.rs` holds them to.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

// What the arcade, the view and the bots ask of the game.
pub mod checks;
mod playfield;
mod playtest;
mod report;
mod snapshots;
pub mod world;

// The order of a tick, and the script whose state it changes.
mod tick;

pub mod script;

// Levels, cards, the build and unlocks.
pub mod growth;

// Those who fight.
pub mod weapons;

pub mod horde;

pub mod party;

pub mod player;

// What a designer makes.
pub mod abilities;
pub mod content;
pub mod landscape;
mod survey;

// What stands on the field.
pub mod stage;

// Small things that any layer may use.
pub mod commands;
pub mod curves;
pub mod events;
pub mod frame;
pub mod house_rules;
pub mod prey;

use arcade::rules::{logic::Logic, *};
use fyrox::scene::collider::Collider;

use self::{
    commands::{DASH, REROLL, SHIELD, SKIP, SLOW},
    content::compendium::{Compendium, MOST_WEAPONS},
    horde::pickups::MOST_CHESTS,
    landscape::Landscape,
    party::Party,
    player::Player,
    script::{Props, SurvivorsRules},
    stage::Stage,
    survey::Survey,
    tick::{Tick, carrying::Carried, seating::Footing},
    world::World,
};

/// Obstacles are shown this far outside the view, for the sake of their shadows and a shaking camera.
pub const SCENERY_MARGIN: f32 = 1.0;
/// The stage's chart reaches this far beyond the horde, for the sake of ways that lead out and back.
const CHART_MARGIN: f32 = 6.0;

/// The game's own words, as the arcade is told them.
pub const VOCABULARY: Vocabulary = Vocabulary {
    buttons: &[DASH, SLOW, SHIELD],
    choices: &[REROLL, SKIP],
    marks: &[LEVEL_UP, BOSS_ARRIVES],
    characters: Some("heroes"),
    gifts: Some("weapons"),
};

/// Marks a replay's timeline wherever cards are dealt.
pub const LEVEL_UP: Mark = Mark {
    name: "level-up",
    is_on: offers_cards,
};

/// Marks it wherever a boss arrives.
pub const BOSS_ARRIVES: Mark = Mark {
    name: "boss",
    is_on: has_boss,
};

fn offers_cards(graph: &Graph) -> bool {
    let rules = graph.only::<SurvivorsRules>();
    rules.is_some_and(|rules| rules.progress(graph).phase == Phase::Choosing)
}

fn has_boss(graph: &Graph) -> bool {
    World::of(graph).is_some_and(|world| world.boss().is_some())
}

impl Rules for SurvivorsRules {
    fn populate(&mut self, scene: &mut Scene) {
        self.props = make_props(self, scene).unwrap_or_default();

        let upgrades = self.upgrades.get(&scene.graph).cloned().unwrap_or_default();
        let bosses = match self.waves.get(&scene.graph) {
            Some(waves) => waves.boss.prefabs.to_vec(),
            None => Vec::new(),
        };
        let kinds = match self.bestiary.get(&scene.graph) {
            Some(bestiary) => bestiary.kinds.to_vec(),
            None => Vec::new(),
        };
        self.compendium = Compendium::new(&upgrades, &self.heroes, &bosses, &kinds, scene);
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        ensure!(
            start.saved_wave.is_none(),
            "a run of Survivors cannot be resumed"
        );
        ensure!(
            self.compendium.weapons.len() <= MOST_WEAPONS,
            "there are more than {MOST_WEAPONS} weapons, with their follow-ups; list fewer"
        );
        let Survey { house_rules, stage } = Survey::read(start.survey)?;
        let walls = self.field.get(graph).and_then(Landscape::half_walls);
        let stage = Stage::new(stage, walls, Logic::of(graph));
        self.field
            .change(graph, |landscape| landscape.start(start.seed, stage));
        self.compendium.reread(graph);
        let outcome = with_tick(self, graph, |tick| tick.start(&start, house_rules));
        outcome.context("the rules script is missing one of its links")?
    }

    fn begin_tick(&mut self, graph: &mut Graph) {
        self.state.log.begin_tick(Logic::of(graph).is_some());
    }

    fn join(&mut self, graph: &mut Graph, seat: Seat) {
        let seats = Seats::of(graph);
        let entered = self.state.entered.iter();
        let heroes = entered.filter_map(|seat| graph.script::<Player>(seats.node(seat)));
        let footing = Footing::among(heroes, seats.taken(), self.state.ticks);
        with_tick(self, graph, |tick| tick.join(seat, footing));
    }

    fn leave(&mut self, graph: &mut Graph, seat: Seat) {
        let seats = Seats::of(graph);
        let node = seats.node(seat);
        if seats.are_held()
            && let Some(mut hero) = graph.script_mut::<Player>(node).map(std::mem::take)
        {
            with_tick(self, graph, |tick| tick.step_away(&mut hero));
            graph.change(node, |own: &mut Player| *own = hero);
        }
        with_tick(self, graph, |tick| tick.leave(seat));
    }

    fn announce(&self, announcer: &mut Announcer) {
        announcer.announce(&self.state.log.events);
    }

    fn is_sound(&self, graph: &Graph) -> bool {
        World::with(self, graph).is_some_and(|world| snapshots::is_sound(world, graph))
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        if self.state.is_over {
            return;
        }
        let shift = recentre(self, graph);
        set_stage(self, graph);
        let orders = std::mem::take(&mut self.orders);
        with_tick(self, graph, |tick| {
            if let Some(by) = shift {
                tick.shift(by);
            }
            if let Some(logic) = tick.logic {
                tick.take_up_effects(logic);
                tick.obey(&orders);
            }
            tick.play(command.choice());
        });
    }
}

impl Playtest for SurvivorsRules {
    fn set_unhurt(&mut self, graph: &mut Graph, is_unhurt: bool) {
        let seats = Seats::of(graph);
        for seat in seats.all() {
            graph.change(seats.node(seat), |player: &mut Player| {
                player.state.is_unhurt = is_unhurt
            });
        }
    }

    fn carry_from(&self, graph: &Graph, old: &Graph) -> Option<serde_json::Value> {
        let carried = playtest::carried_between(World::of(old)?, World::with(self, graph)?);
        serde_json::to_value(carried).ok()
    }

    fn take_up(&mut self, graph: &mut Graph, carried: &serde_json::Value) -> Result<()> {
        let carried = Carried::read(carried)?;
        set_stage(self, graph);
        let outcome = with_tick(self, graph, |tick| tick.take_up(&carried));
        outcome.context("the rules script is missing one of its links")
    }
}

impl RunStatus for SurvivorsRules {
    fn progress(&self, _: &Graph) -> Progress {
        let state = &self.state;
        let phase = if state.is_over {
            Phase::Over
        } else if state.levels.hand.is_empty() {
            Phase::Playing
        } else {
            Phase::Choosing
        };
        Progress {
            phase,
            wave: state.wave,
            score: state.log.score(),
            damage_taken: state.log.damage_taken,
            rounds_ended: state.is_over.into(),
        }
    }

    fn stance(&self, graph: &Graph) -> (Vec2, Vec2) {
        let Some(world) = World::with(self, graph) else {
            return (Vec2::zeros(), Vec2::zeros());
        };
        let player = &world.player.state;
        (world.content.landscape.in_scene(player.at), player.facing)
    }

    fn report(&self, graph: &Graph) -> Report {
        World::with(self, graph).map(report::of).unwrap_or_default()
    }

    fn chooser(&self) -> Option<Seat> {
        let levels = &self.state.levels;
        (!levels.hand.is_empty()).then_some(levels.chooser)
    }

    fn stand_in(&self) -> Option<Seat> {
        self.state.stand_in.map(|stand_in| stand_in.seat)
    }

    fn has_won(&self) -> bool {
        self.state.has_won
    }

    fn last_attacker(&self, graph: &Graph) -> Option<String> {
        World::with(self, graph)?.last_attacker().map(Into::into)
    }

    fn finds(&self) -> &[String] {
        &self.state.unlocks.finds
    }
}

impl LevelOutline for SurvivorsRules {
    fn last_wave(&self, graph: &Graph) -> u32 {
        self.waves.get(graph).map_or(0, |waves| *waves.last_start)
    }

    fn player_node(&self) -> Handle<Node> {
        self.player.node()
    }

    fn survey(&self, graph: &Graph) -> serde_json::Value {
        serde_json::json!(Survey::of(graph, self.player.node()))
    }

    fn collider_warning(&self, graph: &Graph, collider: &Node) -> Option<&'static str> {
        if collider.cast::<Collider>()?.is_sensor() || logic::is_part(collider) {
            return None;
        }
        survey::obstacle(graph, collider, self.player.node()).err()
    }

    fn can_be_won(&self, graph: &Graph) -> bool {
        self.waves
            .get(graph)
            .is_some_and(|waves| *waves.win_after > 0.0)
    }

    fn id_of(&self, name: &str) -> Option<String> {
        Some(self.compendium.find(name)?.id.into())
    }

    fn content(&self, graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        let mut enemies = Vec::new();
        if let Some(bestiary) = self.bestiary.get(graph) {
            enemies = bestiary
                .shapes
                .iter()
                .map(|shape| shape.name.clone())
                .collect();
        }
        let kinds = self.compendium.kinds.iter();
        enemies.extend(kinds.map(|kind| kind.script.name.to_string()));
        let mut lists = vec![("enemies", enemies)];
        lists.extend(self.compendium.names());
        lists
    }

    fn difficulty(&self, graph: &Graph) -> Vec<Series> {
        match World::with(self, graph) {
            Some(world) => world.content.waves.curves(*world.horde.max_enemies),
            None => Vec::new(),
        }
    }
}

impl Validate for SurvivorsRules {
    fn validate(&self, validator: &mut Validator) {
        checks::validate(self, validator);
    }
}

/// Instantiates the trees, rocks and pickups that the view will need.
fn make_props(rules: &SurvivorsRules, scene: &mut Scene) -> Option<Props> {
    let landscape = rules.field.get(&scene.graph)?.clone();
    let drops = rules.horde.get(&scene.graph)?.drop.clone();
    let widest_view = rules.view_for(Seat::COUNT);
    let obstacles = landscape.most_obstacles((widest_view / 2.0).add_scalar(SCENERY_MARGIN));
    let power_ups = *drops.limit as usize;

    let mut make = |prefab: &Option<ModelResource>, count: usize| {
        let nodes = pool(prefab, count, scene);
        // Translucent things are drawn in the scene's order, and these belong under the player.
        for &node in &nodes {
            scene.graph.link_nodes(node, rules.horde.node());
        }
        nodes
    };
    Some(Props {
        trees: make(&landscape.tree, obstacles),
        rocks: make(&landscape.rock, obstacles),
        heals: make(&drops.heal_prefab, power_ups),
        powers: make(&drops.power_prefab, power_ups),
        chests: make(&drops.chest_prefab, MOST_CHESTS),
    })
}

/// Lets the landscape's origin follow the first player. If it moved, this gives what to add to every position.
fn recentre(rules: &SurvivorsRules, graph: &mut Graph) -> Option<Vec2> {
    let seats = Seats::of(graph);
    let player = graph.script::<Player>(seats.node(seats.first()))?.state.at;
    rules.field.get_mut(graph)?.recentre(player)
}

/// Puts the logic's obstacles where they stand in this tick, and keeps the stage's chart up to date.
fn set_stage(rules: &SurvivorsRules, graph: &mut Graph) -> Option<()> {
    let is_choosing = !rules.state.levels.hand.is_empty();
    if is_choosing || !rules.field.get(graph)?.state.stage.is_anchored {
        return None;
    }
    let movables = stage::obstacles_of(Logic::of(graph));
    let world = World::with(rules, graph)?;
    let heroes = world.prey();
    let frame = world.frame();
    let half = world.horde.bounds(frame.size).add_scalar(CHART_MARGIN);
    let stage = &mut rules.field.get_mut(graph)?.state.stage;
    stage.begin_tick(&movables, heroes, frame.centre, half);
    Some(())
}

/// Gathers the game's scripts into a `Tick`. It is `None` if one of the links is broken.
///
/// A tick changes the Players and the Horde while it reads other scripts of the same graph. So those
/// are taken out of their nodes, and put back afterwards.
fn with_tick<R>(
    rules: &mut SurvivorsRules,
    graph: &mut Graph,
    work: impl FnOnce(&mut Tick) -> R,
) -> Option<R> {
    rules.player.get(graph)?;
    let mut horde = std::mem::take(rules.horde.get_mut(graph)?);
    let seats = Seats::of(graph);
    let mut party = Party::default();
    for seat in seats.taken().iter() {
        party.by_seat[seat.index()] = graph.script_mut(seats.node(seat)).map(std::mem::take);
    }

    let mut outcome = None;
    if let Some(content) = rules.linked_content(graph) {
        outcome = Some(work(&mut Tick {
            view: rules.view_for(seats.taken().len()),
            state: &mut rules.state,
            seats: &seats,
            party: &mut party,
            horde: &mut horde,
            content,
            compendium: &rules.compendium,
            xp: &rules.xp,
            together: &rules.together,
            free_cards: *rules.free_cards,
            logic: Logic::of(graph),
        }));
    }

    for seat in seats.taken().iter() {
        if let Some(player) = party.by_seat[seat.index()].take() {
            graph.change(seats.node(seat), |own: &mut Player| *own = player);
        }
    }
    *rules.horde.get_mut(graph)? = horde;
    outcome
}
