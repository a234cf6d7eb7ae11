//! Turns the rules' events into sound and effects, and their state into the picture.

use super::{
    Event,
    camera::FollowCamera,
    enemy::EnemyRat,
    hud::{self, Skin},
    model::{Pose, RatModel},
    player::PlayerRat,
    rounds,
    rules::RumbleRules,
    trails::Trails,
};
use crate::{
    prelude::*,
    render::{Lens, Sparks, Tint},
    run::plane::{lifted, yaw},
    shell::{Rumble, Show, Stage},
    ui::{PopupStyle, Popups},
};

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1caf0dab-1c59-4e57-baad-5d8a279b8742")]
#[visit(optional)]
pub struct RumbleShow {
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
    /// The node with the Camera script.
    pub camera: Tunable<Handle<Node>>,
    /// The node with the Trails script.
    pub trails: Tunable<Handle<Node>>,
    /// The Sparks for a bite that lands.
    pub hit_sparks: Tunable<Handle<Node>>,
    /// The Sparks for a kill, which take the enemy's colour.
    pub kill_sparks: Tunable<Handle<Node>>,
    /// The Sparks for a heal.
    pub heal_sparks: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    popups: Popups,
    #[visit(skip)]
    #[reflect(hidden)]
    heal_banner_left: f32,
}

fn pose(graph: &mut Graph, model: Handle<Node>, change: impl FnOnce(&mut Pose)) {
    graph.change(model, |model: &mut RatModel| change(&mut model.pose));
}

fn enemy_model(graph: &Graph, enemy: Handle<Node>) -> Handle<Node> {
    graph.script::<EnemyRat>(enemy).map_or(Handle::NONE, |enemy| *enemy.model)
}

/// A copy of the rules' state and the player, to read while the graph is changed.
fn cast(graph: &Graph) -> Option<(rounds::Match, Handle<Node>, PlayerRat)> {
    let rules = graph.only::<RumbleRules>()?;
    Some((rules.live.clone(), *rules.player, graph.script::<PlayerRat>(*rules.player)?.clone()))
}

impl RumbleShow {
    fn react(&mut self, event: Event, live: &rounds::Match, player: &PlayerRat, stage: &mut Stage) {
        let (graph, here) = (&mut *stage.graph, player.live.body.position);
        match event {
            Event::WaveStarted => {
                stage.mixer.play("wave");
                pose(graph, *player.model, |pose| pose.since_fall = None);
                for (index, &enemy) in live.enemies.iter().enumerate() {
                    let model = enemy_model(graph, enemy);
                    pose(graph, model, |pose| {
                        *pose = Pose::arriving(index as f32 / live.enemies.len() as f32)
                    });
                    Tint::dye(graph, model, live.wave.color);
                }
            }
            Event::Snapped => {
                stage.mixer.play("bite");
                pose(graph, *player.model, |pose| pose.since_bite = Some(0.0));
                graph
                    .change(*self.trails, |trails: &mut Trails| trails.bite(&player.live.body, &player.bite));
            }
            Event::Bitten { enemy, at, damage } => {
                stage.mixer.play("hit");
                self.popups.add(damage.to_string(), *self.bitten_color, lifted(at, 0.0));
                Sparks::burst(graph, *self.hit_sparks, lifted(at, 0.0), None);
                if stage.comfort.may_flash() {
                    pose(graph, enemy_model(graph, enemy), |pose| pose.since_flash = Some(0.0));
                }
            }
            Event::Killed { at } => {
                stage.mixer.play("kill");
                Sparks::burst(graph, *self.kill_sparks, lifted(at, 0.0), Some(live.wave.color));
            }
            Event::EnemySnapped { enemy } => {
                pose(graph, enemy_model(graph, enemy), |pose| pose.since_bite = Some(0.0))
            }
            Event::Hurt { damage } => {
                stage.mixer.play("hurt");
                stage.comfort.rumble(&self.rumble);
                self.popups.add(damage.to_string(), *self.hurt_color, lifted(here, 0.0));
                graph.change(*self.camera, |camera: &mut FollowCamera| camera.since_jolt = Some(0.0));
                if stage.comfort.may_flash() {
                    pose(graph, *player.model, |pose| pose.since_flash = Some(0.0));
                }
            }
            Event::Healed { amount } => {
                stage.mixer.play("heal");
                stage.hud.set("heal", amount);
                self.heal_banner_left = *self.heal_banner_seconds;
                self.popups.add(format!("+{amount}"), *self.healed_color, lifted(here, 0.0));
                Sparks::burst(graph, *self.heal_sparks, lifted(here, 0.0), None);
            }
            Event::RoundEnded { is_won: true } => stage.mixer.play("win"),
            Event::RoundEnded { is_won: false } => {
                stage.mixer.play("lose");
                pose(graph, *player.model, |pose| pose.since_fall = Some(0.0));
            }
        }
    }

    /// Returns where the player is drawn.
    fn place_actors(&self, stage: &mut Stage) -> Option<Vec2> {
        let (live, player_node, player) = cast(stage.graph)?;
        let graph = &mut *stage.graph;
        let is_frozen = !matches!(live.stage, rounds::Stage::Fighting | rounds::Stage::Resting(_));
        let place_rat = |graph: &mut Graph, node, model, body: super::body::Body, rearing: f32| {
            let (position, facing) = body.blended(stage.blend);
            graph.place(node, lifted(position, 0.0), yaw(facing));
            pose(graph, model, |pose| {
                (pose.speed, pose.rearing) =
                    if is_frozen { (0.0, 0.0) } else { (body.velocity.norm(), rearing) }
            });
            position
        };
        for &node in &live.enemy_pool {
            graph.enable(node, live.enemies.contains(&node));
            if let Some(enemy) = graph.script::<EnemyRat>(node).filter(|_| live.enemies.contains(&node)) {
                let (model, body, rearing) = (*enemy.model, enemy.live.body, enemy.rearing());
                place_rat(graph, node, model, body, rearing);
            }
        }
        for (index, &node) in live.cheese_pool.iter().enumerate() {
            let dropped = live.tally.cheeses.get(index);
            graph.enable(node, dropped.is_some());
            dropped.inspect(|dropped| graph.place(node, lifted(dropped.position, 0.0), 0.0));
        }
        self.skins.get(stage.skin).inspect(|skin| Tint::dye(graph, *player.model, skin.color));
        Some(place_rat(graph, player_node, *player.model, player.live.body, 0.0))
    }
}

impl ScriptTrait for RumbleShow {}

impl Show for RumbleShow {
    fn after_tick(&mut self, stage: &mut Stage) {
        let Some((live, _, player)) = cast(stage.graph) else { return };
        for &event in &live.events {
            self.react(event, &live, &player, stage);
        }
        if let Some(trails) =
            stage.graph.script_mut::<Trails>(*self.trails).filter(|_| player.live.dashing_for > 0)
        {
            trails.dash(&player.live.body);
        }
    }

    fn frame(&mut self, stage: &mut Stage) {
        stage.mixer.set_music(Some("music"));
        let Some(here) = self.place_actors(stage) else { return };
        let graph = &mut *stage.graph;
        graph.change(*self.trails, |trails: &mut Trails| trails.player = here);
        let view = graph
            .script_mut::<FollowCamera>(*self.camera)
            .map(|camera| camera.follow(here, stage.dt, stage.comfort.shake));
        if let (Some((position, rotation)), Ok(camera)) = (view, graph.try_get_node_mut(*self.camera)) {
            camera.local_transform_mut().set_position(position).set_rotation(rotation);
        }

        self.popups.frame(
            &self.popup,
            stage.dt,
            &Lens::of(graph, stage.size).unwrap_or_default(),
            stage.size,
            stage.hud,
        );
        self.heal_banner_left -= stage.dt;
        stage.hud.show("HealBanner", self.heal_banner_left > 0.0);
        hud::fill_picker(stage.hud, &self.skins, stage.skin);
        if let Some((rules, player)) =
            graph.only::<RumbleRules>().and_then(|rules| Some((rules, graph.script(*rules.player)?)))
        {
            hud::fill_status(stage.hud, rules, player);
        }
    }

    fn skins(&self) -> Vec<String> {
        self.skins.iter().map(|skin| skin.name.clone()).collect()
    }
}

impl Checked for RumbleShow {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<FollowCamera>("camera", *self.camera);
        complaints.link::<Trails>("trails", *self.trails);
        for (field, sparks) in [
            ("hit_sparks", &self.hit_sparks),
            ("kill_sparks", &self.kill_sparks),
            ("heal_sparks", &self.heal_sparks),
        ] {
            complaints.link::<Sparks>(field, **sparks);
        }
        complaints.unless(!self.skins.is_empty(), "skins", "the player needs at least one skin");
        for (index, skin) in self.skins.iter().enumerate() {
            let is_new =
                self.skins[..index].iter().all(|earlier| !earlier.name.eq_ignore_ascii_case(&skin.name));
            complaints.unless(is_new, &format!("skins[{index}].name"), "another skin has this name");
        }
    }
}
