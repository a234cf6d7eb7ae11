//! Rat Rumble's view, which shows the match and never changes it.
//!
//! After each tick, `RumbleView` turns the rules' events into sounds, sparks and cues for the rats'
//! models. On each frame it moves the nodes to where the rules say that the rats and cheeses are, has
//! the camera follow, and fills in the HUD. The other scripts here animate themselves.

pub mod attacks;
pub mod camera;
mod cue;
pub mod floor;
pub mod hud;
pub mod knockout;
pub mod model;
pub mod party;
mod placing;
pub mod shockwave;
pub mod trails;

use std::collections::BTreeMap;

use arcade::view::*;

use self::{
    attacks::{AttackLooks, attack_of},
    camera::FollowCamera,
    cue::RatCue,
    hud::{RumbleHud, Skin},
    knockout::Knockouts,
    party::PartyLooks,
    placing::place_in_scene,
    shockwave::Shockwave,
    trails::Trails,
};
use crate::rat_rumble::rules::{
    Event, RumbleRules,
    body::Body,
    enemy::Enemy,
    floor::Edge,
    layout::Layout,
    player::{Player, player_in, players},
    playfield::Spawnable,
    rounds::Match,
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1caf0dab-1c59-4e57-baad-5d8a279b8742")]
#[visit(optional)]
pub struct RumbleView {
    /// The player's skins. The first is the default, and each gets a button in the picker. Several players wear their seats' colours instead.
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
    /// The node with the Follow camera script.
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
    /// How the warnings and the shots of enemies' Attacks are drawn.
    pub attack: AttackLooks,
    /// The words and the circles that only several players see.
    pub party: PartyLooks,
    #[visit(skip)]
    #[reflect(hidden)]
    popups: Popups,
    /// How much longer the heal's banner stays, in seconds.
    #[visit(skip)]
    #[reflect(hidden)]
    heal_banner_left: f32,
    /// The nodes of the enemies that are shown alive, each with its enemy's id.
    #[visit(skip)]
    #[reflect(hidden)]
    living: BTreeMap<Handle<Node>, u32>,
    /// The seats whose rats are shown lying down.
    #[visit(skip)]
    #[reflect(hidden)]
    lying: SeatSet,
}

impl Default for RumbleView {
    fn default() -> Self {
        Self {
            skins: vec![Skin::default()].into(),
            popup: PopupStyle {
                seconds: 0.7.into(),
                rise: curve(&[(0.0, 0.9), (0.25, 2.0), (1.0, 2.7)]).into(),
                fade: curve(&[(0.0, 1.0), (0.55, 1.0), (1.0, 0.0)]).into(),
            },
            bitten_color: Color::opaque(0xff, 0xff, 0xff).into(),
            hurt_color: Color::opaque(0xff, 0x4d, 0x5e).into(),
            healed_color: Color::opaque(0x5d, 0xff, 0x94).into(),
            heal_banner_seconds: 1.0.into(),
            rumble: Rumble {
                strength: 0.6.into(),
                seconds: 0.15.into(),
            },
            sound: Sounds::default(),
            camera: Link::default(),
            trails: Link::default(),
            hit_sparks: Link::default(),
            kill_sparks: Link::default(),
            heal_sparks: Link::default(),
            arrival_sparks: Link::default(),
            hit_ring: Link::default(),
            enemy_ring: Link::default(),
            wave_ring: Link::default(),
            knockout: Knockouts::default(),
            attack: AttackLooks::default(),
            party: PartyLooks::default(),
            popups: Popups::default(),
            heal_banner_left: 0.0,
            living: BTreeMap::new(),
            lying: SeatSet::default(),
        }
    }
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Sounds {
    /// Loops all through the match.
    music: Link<Sound>,
    /// Plays when the player snaps its jaws.
    bite: Link<Sound>,
    /// Plays when the player's bite lands.
    hit: Link<Sound>,
    /// Plays when an enemy dies, or one of several players falls.
    kill: Link<Sound>,
    /// Plays when a wave or a round of versus starts, and when the ring closes in.
    wave: Link<Sound>,
    /// Plays when a player eats cheese, joins or is revived.
    heal: Link<Sound>,
    /// Plays when the player is bitten.
    #[reflect(tag = "optional")]
    hurt: Link<Sound>,
    /// Plays when the player wins a round.
    #[reflect(tag = "optional")]
    win: Link<Sound>,
    /// Plays when the player loses a round.
    #[reflect(tag = "optional")]
    lose: Link<Sound>,
}

/// A copy of what the view needs from the rules, which can be read while the graph is changed.
struct RulesCopy {
    state: Match,
    players: Vec<(Seat, Player)>,
    enemy_color: Color,
    edge: Edge,
    layout: Layout,
    /// The instances of the cheeses that actions spawn.
    spawned_cheeses: Vec<Handle<Node>>,
}

impl RulesCopy {
    fn read(graph: &Graph) -> Option<Self> {
        let rules = graph.only::<RumbleRules>()?;
        let mut spawned_cheeses = Vec::new();
        for (_, spawnable) in &rules.spawnables {
            if let Spawnable::Cheese(instances) = spawnable {
                spawned_cheeses.extend(instances);
            }
        }
        Some(Self {
            state: rules.state.clone(),
            players: players(graph)
                .map(|(seat, it)| (seat, it.clone()))
                .collect(),
            enemy_color: rules.waves.get(graph)?.color(&rules.state.wave),
            edge: rules.obstacles.edge,
            layout: rules.layout.clone(),
            spawned_cheeses,
        })
    }

    fn player(&self, seat: Seat) -> Option<&Player> {
        let (_, player) = self.players.iter().find(|(own, _)| *own == seat)?;
        Some(player)
    }

    fn is_alone(&self) -> bool {
        self.players.len() == 1
    }
}

impl View for RumbleView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        let Some(copy) = RulesCopy::read(context.graph) else {
            return;
        };

        for event in context.events::<Event>() {
            self.show_event(event, &copy, context);
        }
        self.follow_enemies(&copy, context.graph);
        for (seat, player) in &copy.players {
            let is_lying = player.state.is_down || copy.state.is_lost();
            self.lay_down_or_raise(*seat, *player.model, is_lying, context.graph);
            if player.is_dashing()
                && !context.is_repeat
                && let Some(trails) = self.trails.get_mut(context.graph)
            {
                trails.extend_streak(*seat, &player.state.body);
            }
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        context.jukebox.set_music(Some(&self.sound.music));
        let Some(copy) = RulesCopy::read(context.graph) else {
            return;
        };
        self.place_enemies(&copy, context);
        self.attack.place_shots(context.graph, context.blend);
        place_cheeses(&copy, context.graph);
        self.place_players(&copy, context);
        self.fill_hud(context);
    }

    fn player_status(&self, graph: &Graph, seat: Seat) -> PlayerStatus {
        match (graph.only(), player_in(graph, seat)) {
            (Some(rules), Some(player)) => self.party.status(rules, seat, player),
            _ => PlayerStatus::default(),
        }
    }

    fn figure(&self, graph: &Graph) -> Handle<Node> {
        graph
            .only::<RumbleRules>()
            .map_or(Handle::NONE, |rules| rules.player.node())
    }

    fn has_own_win_card(&self) -> bool {
        true
    }

    fn skins(&self) -> Vec<String> {
        self.skins.iter().map(|skin| skin.name.clone()).collect()
    }
}

impl RumbleView {
    fn show_event(&mut self, event: Event, copy: &RulesCopy, context: &mut ViewContext) {
        let graph = &mut *context.graph;
        match event {
            Event::WaveStarted => {
                context.jukebox.play(&self.sound.wave);
                self.knockout.clear(graph);
                start_ring(graph, &self.wave_ring, copy.edge.centre(), Color::WHITE);
            }
            Event::RivalsLetLoose | Event::RingClosesIn => {
                context.jukebox.play(&self.sound.wave);
                start_ring(graph, &self.wave_ring, copy.layout.start, Color::WHITE);
            }
            Event::RoundStarted | Event::WaveCleared { .. } | Event::AttackHit { .. } => {}
            Event::Arrived { enemy } => self.show_arrival(enemy, copy, graph),
            Event::Snapped { seat }
            | Event::Hurt { seat, .. }
            | Event::Healed { seat, .. }
            | Event::Appeared { seat }
            | Event::Fell { seat }
            | Event::Revived { seat } => self.show_players_event(event, seat, copy, context),
            Event::TargetBitten { at, .. } | Event::RivalBitten { at } => {
                context.jukebox.play(&self.sound.hit);
                burst(graph, &self.hit_sparks, at, None);
                start_ring(graph, &self.hit_ring, at, Color::WHITE);
            }
            Event::Bitten {
                enemy, at, damage, ..
            }
            | Event::Harmed { enemy, at, damage } => {
                context.jukebox.play(&self.sound.hit);
                self.add_popup(damage.to_string(), *self.bitten_color, at);
                burst(graph, &self.hit_sparks, at, None);
                start_ring(graph, &self.hit_ring, at, Color::WHITE);
                let may_flash = context.feedback.may_flash();
                RatCue::IsHurt { may_flash }.send_to_enemy(graph, enemy);
            }
            Event::Killed { at, .. } => {
                context.jukebox.play(&self.sound.kill);
                self.camera.change(graph, FollowCamera::start_kick);
                start_ring(graph, &self.enemy_ring, at, copy.enemy_color);
                burst(graph, &self.kill_sparks, at, Some(copy.enemy_color));
            }
            Event::EnemySnapped { enemy } => RatCue::Bites.send_to_enemy(graph, enemy),
            Event::Attacked { enemy, row, at, .. } => {
                RatCue::Bites.send_to_enemy(graph, enemy);
                if let Some(color) = attack_of(graph, enemy, row).map(|attack| attack.color) {
                    start_ring(graph, &self.enemy_ring, at, color);
                }
            }
            Event::ShotEnded { enemy, row, at } => {
                let color = attack_of(graph, enemy, row).map(|attack| attack.color);
                burst(graph, &self.hit_sparks, at, color);
            }
            Event::Crashed { at } => {
                context.jukebox.play(&self.sound.hit);
                self.camera.change(graph, FollowCamera::start_jolt);
                burst(graph, &self.kill_sparks, at, None);
                start_ring(graph, &self.enemy_ring, at, Color::WHITE);
            }
            Event::RoundEnded { is_won: true } => context.jukebox.play(&self.sound.win),
            Event::RoundEnded { is_won: false } => context.jukebox.play(&self.sound.lose),
        }
    }

    /// Shows an event that is about the player in this seat.
    fn show_players_event(
        &mut self,
        event: Event,
        seat: Seat,
        copy: &RulesCopy,
        context: &mut ViewContext,
    ) {
        let Some(player) = copy.player(seat) else {
            return;
        };
        let here = player.state.body.position;
        let color = context.seat_color(seat);
        let graph = &mut *context.graph;

        match event {
            Event::Snapped { .. } => {
                context.jukebox.play(&self.sound.bite);
                RatCue::Bites.send(graph, *player.model);
                if let Some(trails) = self.trails.get_mut(graph) {
                    trails.start_arc(seat, &player.state.body, &player.bite);
                }
            }
            Event::Hurt { damage, .. } => {
                context.jukebox.play(&self.sound.hurt);
                context.feedback.rumble_seat(seat, &self.rumble);
                self.add_popup(damage.to_string(), *self.hurt_color, here);
                if context.feedback.is_own(seat) {
                    self.camera.change(graph, FollowCamera::start_jolt);
                }
                let may_flash = context.feedback.may_flash();
                RatCue::IsHurt { may_flash }.send(graph, *player.model);
            }
            Event::Healed { amount, .. } => {
                context.jukebox.play(&self.sound.heal);
                if context.feedback.is_own(seat) {
                    context.hud.set("heal", amount);
                    self.heal_banner_left = *self.heal_banner_seconds;
                }
                self.add_popup(format!("+{amount}"), *self.healed_color, here);
                burst(graph, &self.heal_sparks, here, None);
            }
            // The end of the round tells of the fall of a rat that is alone.
            Event::Fell { .. } if !copy.is_alone() => {
                context.jukebox.play(&self.sound.kill);
                start_ring(graph, &self.enemy_ring, here, color);
                burst(graph, &self.kill_sparks, here, Some(color));
            }
            Event::Appeared { .. } | Event::Revived { .. } => {
                context.jukebox.play(&self.sound.heal);
                start_ring(graph, &self.enemy_ring, here, color);
                burst(graph, &self.heal_sparks, here, Some(color));
            }
            _ => {}
        }
    }

    /// This follows the state and no event, so it is right in a run that has been continued or sought too.
    fn lay_down_or_raise(
        &mut self,
        seat: Seat,
        model: Handle<Node>,
        is_lying: bool,
        graph: &mut Graph,
    ) {
        if is_lying && !self.lying.has(seat) {
            self.lying.insert(seat);
            RatCue::Falls.send(graph, model);
        } else if !is_lying && self.lying.has(seat) {
            self.lying.remove(seat);
            RatCue::GetsUp.send(graph, model);
        }
    }

    /// Knocks out the enemies that have died, and stands up those that are new or were not dead after all. Like
    /// a player's fall, this follows the state and no event.
    fn follow_enemies(&mut self, copy: &RulesCopy, graph: &mut Graph) {
        let mut gone = std::mem::take(&mut self.living);
        for &node in &copy.state.enemies {
            let Some(id) = graph.script::<Enemy>(node).map(|enemy| enemy.state.id) else {
                continue;
            };
            self.living.insert(node, id);
            if gone.remove(&node) != Some(id) {
                self.knockout.release(graph, node);
                RatCue::GetsUp.send_to_enemy(graph, node);
                dye(graph, node, copy.enemy_color);
            }
        }

        for (node, id) in gone {
            // One that has only been switched off, or had never come, just vanishes.
            if let Some(state) = graph.script::<Enemy>(node).map(|enemy| enemy.state)
                && state.id == id
                && state.hp == 0
            {
                let at = state.body.position;
                let rats = copy.players.iter().map(|(_, it)| it.state.body.position);
                let biter = geometry::nearest(rats, at).unwrap_or(at);
                RatCue::Falls.send_to_enemy(graph, node);
                self.knockout.add(graph, node, at, biter);
            }
        }
    }

    fn show_arrival(&self, node: Handle<Node>, copy: &RulesCopy, graph: &mut Graph) {
        let Some(enemy) = graph.script::<Enemy>(node) else {
            return;
        };
        let at = enemy.state.body.position;
        let is_asleep = enemy.state.is_asleep;
        let enemies = &copy.state.enemies;
        let place = enemies.iter().position(|other| *other == node);
        let offset = place.map_or(0.0, |place| place as f32 / enemies.len() as f32);

        RatCue::Arrives { offset }.send_to_enemy(graph, node);
        // One that lies in wait does not give itself away.
        if !is_asleep {
            start_ring(graph, &self.enemy_ring, at, copy.enemy_color);
            burst(graph, &self.arrival_sparks, at, Some(copy.enemy_color));
        }
    }

    fn add_popup(&mut self, text: String, color: Color, at: Vec2) {
        self.popups.add(text, color, to_world(at, 0.0));
    }

    fn place_enemies(&mut self, copy: &RulesCopy, context: &mut ViewContext) {
        let graph = &mut *context.graph;
        self.knockout.frame(graph, context.dt, copy.edge);

        let placed = copy.layout.enemies.iter().map(|enemy| &enemy.node);
        for &node in copy.state.enemy_pools.iter().flatten().chain(placed) {
            let is_alive = copy.state.enemies.contains(&node);
            graph.enable(node, is_alive || self.knockout.holds(node));
            if is_alive && let Some(enemy) = graph.script::<Enemy>(node) {
                let rat = Rat {
                    node,
                    model: *enemy.model,
                    body: enemy.state.body,
                    rearing: enemy.rearing(),
                };
                rat.place(graph, &copy.state, context.blend);
            }
        }
    }

    /// Places the players, and what follows them: their trails and the camera.
    fn place_players(&self, copy: &RulesCopy, context: &mut ViewContext) {
        // A rival who is out of the round is no longer worth keeping in view.
        let is_any_standing = copy.players.iter().any(|(_, it)| !it.state.is_down);
        let frames_the_fallen = copy.state.contest.is_none() || !is_any_standing;

        let wears_skin = !Seats::of(context.graph).are_several();
        let mut framed = Vec::new();
        for (seat, player) in &copy.players {
            let coat = match self.skins.get(context.skin) {
                Some(skin) if wears_skin => skin.color,
                _ => context.seat_color(*seat),
            };
            let graph = &mut *context.graph;
            let rat = Rat {
                node: Seats::of(graph).node(*seat),
                model: *player.model,
                body: player.state.body,
                rearing: 0.0,
            };
            let drawn_at = rat.place(graph, &copy.state, context.blend);
            Tint::set_coat(graph, rat.model, coat);
            if let Some(trails) = self.trails.get_mut(graph) {
                trails.follow(*seat, drawn_at);
            }
            if frames_the_fallen || !player.state.is_down {
                framed.push(to_world(drawn_at, 0.0));
            }
        }

        // The camera's script works as a copy, since it needs the whole scene.
        if let Some(mut camera) = self.camera.get(context.graph).cloned() {
            camera.follow(self.camera.node(), &framed, context);
            self.camera.change(context.graph, |script| *script = camera);
        }
    }

    fn fill_hud(&mut self, context: &mut ViewContext) {
        let links = context.hud.links::<RumbleHud>();
        self.popups.frame(&self.popup, &links.popup, context);

        self.heal_banner_left -= context.dt;
        let is_heal_banner_up = self.heal_banner_left > 0.0;
        context.hud.show(&links.heal_banner, is_heal_banner_up);

        links.fill_picker(context.hud, &self.skins, context.skin);
        if let Some(rules) = context.graph.only::<RumbleRules>() {
            if let Some(seat) = rules.taker() {
                context.hud.set("player", &context.seat_looks.of(seat).name);
            }
            links.fill_status(context.hud, rules, context.graph);
            links.fit_level(context.hud, rules, context.graph);
            links.fill_bosses(context.hud, rules, context.graph);
            links.fill_banner(context.hud, rules, context.graph, context.is_replay);
        }
    }
}

/// What it takes to draw the player or an enemy.
struct Rat {
    node: Handle<Node>,
    model: Handle<Node>,
    body: Body,
    rearing: f32,
}

impl Rat {
    /// Puts it `blend` of the way through its last tick, and gives that position.
    fn place(&self, graph: &mut Graph, state: &Match, blend: f32) -> Vec2 {
        let (position, facing) = self.body.blended(blend);
        place_in_scene(graph, self.node, position, facing);

        // Between rounds a body keeps its last velocity, but goes nowhere.
        let cue = if state.phase.is_in_play() {
            RatCue::Moves {
                speed: self.body.velocity.norm(),
                rearing: self.rearing,
            }
        } else {
            RatCue::STANDS_STILL
        };
        cue.send(graph, self.model);
        position
    }
}

fn place_cheeses(copy: &RulesCopy, graph: &mut Graph) {
    let state = &copy.state;
    // The level's logic may be switching and moving a placed one, so an eaten one is only made invisible.
    for placed in &copy.layout.cheeses {
        graph[placed.node].set_visibility(state.serves(placed.node));
    }
    for &node in &copy.spawned_cheeses {
        graph.enable(node, state.serves(node));
    }
    for serving in state.servings.iter().filter(|it| it.placed.is_none()) {
        graph.place(serving.node, to_world(serving.position, 0.0), 0.0);
    }

    for (index, &node) in state.cheese_pool.iter().enumerate() {
        let dropped = state.tally.cheeses.get(index);
        graph.enable(node, dropped.is_some());
        if let Some(dropped) = dropped {
            graph.place(node, to_world(dropped.position, 0.0), 0.0);
        }
    }
}

/// Gives an enemy's model the wave's colour, unless it keeps its own.
fn dye(graph: &mut Graph, node: Handle<Node>, color: Color) {
    if let Some(enemy) = graph.script::<Enemy>(node)
        && !*enemy.keeps_colors
    {
        let model = *enemy.model;
        Tint::set_coat(graph, model, color);
    }
}

/// Bursts some sparks at a point. With no colour given, they keep their own.
fn burst(graph: &mut Graph, sparks: &Link<Sparks>, at: Vec2, color: Option<Color>) {
    if let Some(sparks) = sparks.get_mut(graph) {
        sparks.burst(to_world(at, 0.0), color);
    }
}

fn start_ring(graph: &mut Graph, shockwave: &Link<Shockwave>, at: Vec2, color: Color) {
    if let Some(shockwave) = shockwave.get_mut(graph) {
        shockwave.start(at, color);
    }
}

impl Drawable for RumbleView {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        self.attack.draw(at.graph, batch);
        self.party.draw(at.graph, batch);
    }
}

impl Validate for RumbleView {
    fn validate(&self, validator: &mut Validator) {
        if self.skins.is_empty() {
            validator.add("skins", "the player needs at least one skin");
        }
        for (index, skin) in self.skins.iter().enumerate() {
            let is_taken = self.skins[..index]
                .iter()
                .any(|earlier| earlier.name.eq_ignore_ascii_case(&skin.name));
            if is_taken {
                let field = format!("skins[{index}].name");
                validator.add(&field, "another skin has this name");
            }
        }
    }
}

impl ScriptTrait for RumbleView {}
