//! Turns the rules' events into sound and effects, and their state into the picture.

mod actor;
pub mod camera;
pub mod floor;
pub mod hud;
pub mod knockout;
pub mod model;
pub mod shockwave;
pub mod trails;

use self::{
    actor::{Cue, cue, enemy_model},
    camera::FollowCamera,
    hud::{RumbleHud, Skin},
    knockout::Knockouts,
    shockwave::Shockwave,
    trails::Trails,
};
use crate::games::rat_rumble::rules::{
    Event, RumbleRules, body::Body, enemy::EnemyRat, player::PlayerRat, rounds::Match,
};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1caf0dab-1c59-4e57-baad-5d8a279b8742")]
#[visit(optional)]
pub struct RumbleView {
    /// The player's skins. The first is the default, and each gets a button in the picker.
    pub skins: Tunable<Vec<Skin>>,
    /// How the numbers over bitten and healed rats move.
    pub popup: PopupStyle,
    /// The colour of the number on a bitten enemy.
    pub bitten_color: Tunable<Color>,
    /// The colour of the number on the bitten player.
    pub hurt_color: Tunable<Color>,
    /// The colour of the number on a heal.
    pub healed_color: Tunable<Color>,
    /// How long the heal's banner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub heal_banner_seconds: Tunable<f32>,
    /// How a pad rumbles when the player is bitten.
    pub rumble: Rumble,
    /// The nodes with the Sound for each moment.
    pub sound: Sounds,
    /// The node with the Camera script.
    pub camera: Link<FollowCamera>,
    /// The node with the Trails script.
    pub trails: Link<Trails>,
    /// The Sparks for a bite that lands.
    pub hit_sparks: Link<Sparks>,
    /// The Sparks for a kill, which take the enemy's colour.
    pub kill_sparks: Link<Sparks>,
    /// The Sparks for a heal.
    pub heal_sparks: Link<Sparks>,
    /// The Sparks for each enemy that arrives, which take its colour.
    #[reflect(tag = "optional")]
    pub arrival_sparks: Link<Sparks>,
    /// The Shockwave for a bite that lands.
    #[reflect(tag = "optional")]
    pub hit_ring: Link<Shockwave>,
    /// The Shockwave for a kill or an arrival, which takes the enemy's colour.
    #[reflect(tag = "optional")]
    pub enemy_ring: Link<Shockwave>,
    /// The Shockwave from the middle of the arena as a wave starts.
    #[reflect(tag = "optional")]
    pub wave_ring: Link<Shockwave>,
    /// How a beaten enemy leaves.
    pub knockout: Knockouts,
    #[visit(skip)]
    #[reflect(hidden)]
    popups: Popups,
    #[visit(skip)]
    #[reflect(hidden)]
    heal_banner_left: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    has_begun: bool,
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Sounds {
    /// The tune.
    music: Link<Sound>,
    /// The player snaps.
    bite: Link<Sound>,
    /// A bite lands.
    hit: Link<Sound>,
    /// An enemy dies.
    kill: Link<Sound>,
    /// A wave starts.
    wave: Link<Sound>,
    /// Cheese is eaten.
    heal: Link<Sound>,
    /// The player is bitten.
    #[reflect(tag = "optional")]
    hurt: Link<Sound>,
    /// A round is won.
    #[reflect(tag = "optional")]
    win: Link<Sound>,
    /// A round is lost.
    #[reflect(tag = "optional")]
    lose: Link<Sound>,
}

/// A copy of the rules' state and the player, to read while the graph is changed.
fn read_rules(graph: &Graph) -> Option<(Match, Handle<Node>, PlayerRat)> {
    let rules = graph.only::<RumbleRules>()?;
    Some((
        rules.state.clone(),
        rules.player.node(),
        rules.player.get(graph)?.clone(),
    ))
}

fn dye(graph: &mut Graph, enemy: Handle<Node>, color: Color) {
    if let Some(model) = graph
        .script::<EnemyRat>(enemy)
        .filter(|it| !*it.keeps_colors)
        .map(|it| *it.model)
    {
        Tint::set_coat(graph, model, color);
    }
}

impl RumbleView {
    fn react(
        &mut self,
        event: Event,
        state: &Match,
        player: &PlayerRat,
        context: &mut ViewContext,
    ) {
        let (graph, here) = (&mut *context.graph, player.state.body.position);
        match event {
            Event::WaveStarted => {
                context.mixer.play(&self.sound.wave);
                cue(graph, *player.model, Cue::GetsUp);
                self.knockout.clear(graph);
                self.wave_ring
                    .change(graph, |ring| ring.start(Vec2::zeros(), Color::WHITE));
                for (index, &enemy) in state.enemies.iter().enumerate() {
                    let Some((model, at)) = graph
                        .script::<EnemyRat>(enemy)
                        .map(|it| (*it.model, it.state.body.position))
                    else {
                        continue;
                    };
                    cue(
                        graph,
                        model,
                        Cue::Arrives(index as f32 / state.enemies.len() as f32),
                    );
                    dye(graph, enemy, state.wave.color);
                    self.enemy_ring
                        .change(graph, |ring| ring.start(at, state.wave.color));
                    self.arrival_sparks.change(graph, |sparks| {
                        sparks.burst(to_world(at, 0.0), Some(state.wave.color))
                    });
                }
            }
            Event::Snapped => {
                context.mixer.play(&self.sound.bite);
                cue(graph, *player.model, Cue::Bites);
                self.trails.change(graph, |trails| {
                    trails.bite(&player.state.body, &player.bite)
                });
            }
            Event::Bitten { enemy, at, damage } => {
                context.mixer.play(&self.sound.hit);
                self.popups
                    .add(damage.to_string(), *self.bitten_color, to_world(at, 0.0));
                self.hit_sparks
                    .change(graph, |sparks| sparks.burst(to_world(at, 0.0), None));
                self.hit_ring
                    .change(graph, |ring| ring.start(at, Color::WHITE));
                cue(
                    graph,
                    enemy_model(graph, enemy),
                    Cue::IsHurt {
                        may_flash: context.feedback.may_flash(),
                    },
                );
            }
            Event::Killed { enemy, at } => {
                context.mixer.play(&self.sound.kill);
                cue(graph, enemy_model(graph, enemy), Cue::Falls);
                self.knockout.add(graph, enemy, at, here);
                self.camera
                    .change(graph, |camera| camera.since_kick = Some(0.0));
                self.enemy_ring
                    .change(graph, |ring| ring.start(at, state.wave.color));
                self.kill_sparks.change(graph, |sparks| {
                    sparks.burst(to_world(at, 0.0), Some(state.wave.color))
                });
            }
            Event::EnemySnapped { enemy } => cue(graph, enemy_model(graph, enemy), Cue::Bites),
            Event::Hurt { damage } => {
                context.mixer.play(&self.sound.hurt);
                context.feedback.rumble(&self.rumble);
                self.popups
                    .add(damage.to_string(), *self.hurt_color, to_world(here, 0.0));
                self.camera
                    .change(graph, |camera| camera.since_jolt = Some(0.0));
                cue(
                    graph,
                    *player.model,
                    Cue::IsHurt {
                        may_flash: context.feedback.may_flash(),
                    },
                );
            }
            Event::Healed { amount } => {
                context.mixer.play(&self.sound.heal);
                context.hud.set("heal", amount);
                self.heal_banner_left = *self.heal_banner_seconds;
                self.popups.add(
                    format!("+{amount}"),
                    *self.healed_color,
                    to_world(here, 0.0),
                );
                self.heal_sparks
                    .change(graph, |sparks| sparks.burst(to_world(here, 0.0), None));
            }
            Event::RoundEnded { is_won: true } => context.mixer.play(&self.sound.win),
            Event::RoundEnded { is_won: false } => {
                context.mixer.play(&self.sound.lose);
                cue(graph, *player.model, Cue::Falls);
            }
        }
    }

    /// Returns where the player is drawn.
    fn place_actors(&mut self, context: &mut ViewContext) -> Option<Vec2> {
        let (state, player_node, player) = read_rules(context.graph)?;
        let graph = &mut *context.graph;
        let is_frozen = !state.phase.is_in_play();
        let place_rat = |graph: &mut Graph, node, model, body: Body, rearing: f32| {
            let (position, facing) = body.blended(context.blend);
            graph.place(node, to_world(position, 0.0), geometry::yaw(facing));
            let (speed, rearing) = if is_frozen {
                (0.0, 0.0)
            } else {
                (body.velocity.norm(), rearing)
            };
            cue(graph, model, Cue::Moves { speed, rearing });
            position
        };
        self.knockout.frame(
            graph,
            context.dt,
            *graph.only::<RumbleRules>()?.arena_radius,
        );
        for &node in state.enemy_pools.iter().flatten() {
            graph.enable(
                node,
                state.enemies.contains(&node) || self.knockout.holds(node),
            );
            if let Some(enemy) = graph
                .script::<EnemyRat>(node)
                .filter(|_| state.enemies.contains(&node))
            {
                let (model, body, rearing) = (*enemy.model, enemy.state.body, enemy.rearing());
                place_rat(graph, node, model, body, rearing);
            }
        }
        for (index, &node) in state.cheese_pool.iter().enumerate() {
            let dropped = state.tally.cheeses.get(index);
            graph.enable(node, dropped.is_some());
            dropped.inspect(|dropped| graph.place(node, to_world(dropped.position, 0.0), 0.0));
        }
        self.skins
            .get(context.skin)
            .inspect(|skin| Tint::set_coat(graph, *player.model, skin.color));
        Some(place_rat(
            graph,
            player_node,
            *player.model,
            player.state.body,
            0.0,
        ))
    }
}

impl ScriptTrait for RumbleView {}

impl View for RumbleView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        let Some((state, _, player)) = read_rules(context.graph) else {
            return;
        };
        if !std::mem::replace(&mut self.has_begun, true) {
            state
                .enemies
                .iter()
                .for_each(|enemy| dye(context.graph, *enemy, state.wave.color));
        }
        for &event in &state.events {
            self.react(event, &state, &player, context);
        }
        if player.state.dashing_for > 0 {
            self.trails
                .change(context.graph, |trails| trails.dash(&player.state.body));
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        context.mixer.set_music(Some(&self.sound.music));
        let Some(here) = self.place_actors(context) else {
            return;
        };
        let graph = &mut *context.graph;
        self.trails.change(graph, |trails| trails.player = here);
        let view = self
            .camera
            .get_mut(graph)
            .map(|camera| camera.follow(here, context.dt, context.feedback.shake));
        if let Some((position, rotation)) = view {
            graph[self.camera.node()]
                .local_transform_mut()
                .set_position(position)
                .set_rotation(rotation);
        }

        let links = context.hud.links::<RumbleHud>();
        self.popups.frame(&self.popup, &links.popup, context);
        self.heal_banner_left -= context.dt;
        context
            .hud
            .show(&links.heal_banner, self.heal_banner_left > 0.0);
        links.fill_picker(context.hud, &self.skins, context.skin);
        if let Some(rules) = context.graph.only::<RumbleRules>() {
            rules
                .player
                .get(context.graph)
                .inspect(|player| links.fill_status(context.hud, rules, player));
        }
    }

    fn figure(&self, graph: &Graph) -> Handle<Node> {
        graph
            .only::<RumbleRules>()
            .map_or(Handle::NONE, |rules| rules.player.node())
    }

    fn skins(&self) -> Vec<String> {
        self.skins.iter().map(|skin| skin.name.clone()).collect()
    }
}

impl Validate for RumbleView {
    fn validate(&self, validator: &mut Validator) {
        validator.require(
            !self.skins.is_empty(),
            "skins",
            "the player needs at least one skin",
        );
        for (index, skin) in self.skins.iter().enumerate() {
            let is_new = self.skins[..index]
                .iter()
                .all(|earlier| !earlier.name.eq_ignore_ascii_case(&skin.name));
            validator.require(
                is_new,
                &format!("skins[{index}].name"),
                "another skin has this name",
            );
        }
    }
}
