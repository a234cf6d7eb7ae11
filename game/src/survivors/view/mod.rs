//! The View script, which turns the rules' events into sound and effects, and their state into the picture.
//!
//! After each tick, `after_tick` plays each event's sound and adds its mark to the Effects script. On each
//! frame, `frame` places the nodes and the camera between the last two ticks, tells the drawing scripts
//! (Enemy sprites, Effects, Warnings and Screen tint) how far the frame is, and fills in the HUD.

pub mod beacon;
mod build_hud;
pub mod card_hud;
pub mod effects;
pub mod enemies;
pub mod enemy_picture;
mod exhibits;
pub mod ground;
pub mod hero_picker;
mod heroes;
pub mod hud;
mod marks;
mod motion;
pub(crate) mod outline;
mod outlook;
pub mod party_hud;
mod placement;
mod rings;
pub mod screen_tint;
mod shots;
pub mod sounds;
pub mod warnings;
pub mod weapon_look;

use arcade::view::*;

use self::{
    effects::Effects,
    enemies::EnemySprites,
    heroes::{HeroFigure, Outfit},
    hud::SurvivorsHud,
    marks::FadingMark,
    motion::blended,
    placement::{Pose, aim_camera, boss_poses, half_sight, prop_poses},
    screen_tint::ScreenTint,
    sounds::Sounds,
    warnings::Warnings,
};
use crate::survivors::rules::{
    SCENERY_MARGIN, curves::straight_curve, events::Event, world::World,
};

/// The direction in which a jolt throws the camera.
const JOLT_DIRECTION: Vec2 = Vec2::new(0.8, 0.6);
/// How strongly a boss's model flashes when it is hit, as a share of the other enemies' flash.
const BOSS_FLASH: f32 = 0.4;
/// How far up the screen from a hero's edge its marker stands, in units.
const MARKER_GAP: f32 = 0.65;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bd49a420-145f-4db7-8377-ca5418b2459e")]
#[visit(optional)]
pub struct SurvivorsView {
    /// A window of another shape than the view crops it, until its shorter side shows only this much,
    /// in units. From there on, mist fills the rest.
    #[reflect(min_value = 4.0, max_value = 64.0, step = 0.5)]
    pub least_view: Tunable<f32>,
    /// How the camera zooms out to keep several players in view.
    pub framing: Framing,
    /// The line on each player's plate while several play, with the blanks {hero}, {hp} and {max_hp}.
    pub plate_words: Tunable<String>,
    /// The heading of each card while several play, in a HUD that has no Chooser Accent to tell whose turn
    /// it is. {chooser} is that player's name.
    pub turn_words: Tunable<String>,
    /// Covers a fallen hero, as strongly as its alpha.
    pub fallen_color: Tunable<Color>,
    /// How far the camera is thrown when the hero is hurt, in units, over seconds.
    #[reflect(min_value = -1.0, max_value = 1.0)]
    pub jolt: Tunable<Curve>,
    /// The colour that covers the hero when hurt.
    pub hurt_color: Tunable<Color>,
    /// The strength of that, and of the screen's red edge, from 0 to 1, over seconds.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    pub hurt_flash: Tunable<Curve>,
    /// How quickly the hero's model turns, in radians a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub turn_rate: Tunable<f32>,
    /// The shield's bubble and the power-ups shrink away over their last moments, in seconds.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.1)]
    pub warning_seconds: Tunable<f32>,
    /// How much they swell and shrink meanwhile, as a share of their size, over one second.
    #[reflect(min_value = 0.0, max_value = 4.0)]
    pub pulse: Tunable<Curve>,
    /// How a pad rumbles when the hero is hurt.
    pub rumble: Rumble,
    /// The nodes with the Sound for each moment.
    pub sound: Sounds,
    /// The camera, which looks straight down.
    pub camera: Tunable<Handle<Node>>,
    /// The model of a hero who has none of its own, with a Tint script.
    pub model: Link<Tint>,
    /// Shown while the shield is up, and while a hero who has come back is safe.
    pub bubble: Tunable<Handle<Node>>,
    /// Shown while the damage power-up lasts.
    pub aura: Tunable<Handle<Node>>,
    /// The node with the Enemy sprites script.
    pub figures: Link<EnemySprites>,
    /// The node with the Effects script.
    pub effects: Link<Effects>,
    /// The node with the Screen tint script.
    pub veil: Link<ScreenTint>,
    /// The node with the Warnings script.
    #[reflect(tag = "optional")]
    pub warnings: Link<Warnings>,
    /// The Sparks for a kill, which take the enemy's colour.
    pub kill_sparks: Link<Sparks>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: ViewState,
}

impl Default for SurvivorsView {
    fn default() -> Self {
        Self {
            least_view: 14.0.into(),
            framing: Framing::default(),
            plate_words: String::from("{hero}").into(),
            turn_words: String::from("PLAYER {chooser}").into(),
            fallen_color: Color::from_rgba(40, 44, 56, 200).into(),
            jolt: straight_curve(&[
                (0.0, 0.0),
                (0.03, 0.16),
                (0.08, -0.11),
                (0.14, 0.05),
                (0.2, 0.0),
            ])
            .into(),
            hurt_color: Color::from_rgba(255, 77, 94, 255).into(),
            hurt_flash: straight_curve(&[(0.0, 1.0), (0.1, 0.9), (0.45, 0.0)]).into(),
            turn_rate: 22.0.into(),
            warning_seconds: 0.8.into(),
            pulse: straight_curve(&[(0.0, 1.0), (0.5, 1.07), (1.0, 1.0)]).into(),
            rumble: Rumble::default(),
            sound: Sounds::default(),
            camera: Tunable::default(),
            model: Link::default(),
            bubble: Tunable::default(),
            aura: Tunable::default(),
            figures: Link::default(),
            effects: Link::default(),
            veil: Link::default(),
            warnings: Link::default(),
            kill_sparks: Link::default(),
            state: ViewState::default(),
        }
    }
}

impl ScriptTrait for SurvivorsView {}

#[derive(Clone, Debug, Default)]
struct ViewState {
    /// How much of the present second has passed, which drives the pulse.
    seconds: f32,
    /// The seconds since the camera was last jolted.
    since_jolt: Option<f32>,
    /// The camera's zoom, from the first frame on.
    zoom: Option<f32>,
    steadying: Steadying,
    /// The landscape's origin as of the last tick that was shown.
    origin: Option<Vector2<f64>>,
    heroes: [HeroFigure; Seat::COUNT],
}

impl View for SurvivorsView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        self.dress_heroes(context);
        self.follow_origin(context.graph);
        let Some(world) = World::of(context.graph) else {
            return;
        };
        let mut events = context.events::<Event>();
        if !context.keeps_finds {
            events.retain(|event| !matches!(event, Event::Found));
        }
        let each_seat = world.each_seat().filter(|_| !context.is_repeat);
        let trails: Vec<_> = each_seat
            .flat_map(|own| marks::trails(own, context.graph))
            .collect();

        for event in events {
            self.play_and_mark(event, context);
            self.react(event, context);
        }
        if let Some(effects) = self.effects.get_mut(context.graph) {
            for trail in trails {
                effects.add(trail, true);
            }
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        context.jukebox.set_music(Some(&self.sound.music));
        self.pass_time(context.dt);

        let blend = self.blend(context);
        self.dress_heroes(context);
        self.frame_the_heroes(context, blend);
        self.place_nodes(context, blend);
        self.place_shots(context.graph, blend);
        self.flash_bosses(context.graph);
        self.figures
            .change(context.graph, |sprites| sprites.blend = blend);
        let seat_colors: Vec<_> = Seat::all().map(|seat| context.seat_color(seat)).collect();
        self.effects.change(context.graph, |effects| {
            effects.blend = blend;
            effects.seat_colors = seat_colors;
        });
        self.warnings
            .change(context.graph, |warnings| warnings.blend = blend);

        if let Some(world) = World::of(context.graph) {
            let links = context.hud.links::<SurvivorsHud>();
            links.fill(context.hud, world, context.best, context.found);
            links.fill_party(context.hud, world, context.seat_looks, &self.turn_words);
            links.fill_finds(context.hud, world, context.keeps_finds);
        }
    }

    fn figure(&self, _: &Graph) -> Handle<Node> {
        self.state.heroes[Seat::FIRST.index()].model
    }

    fn player_status(&self, graph: &Graph, seat: Seat) -> PlayerStatus {
        let Some(world) = World::of(graph).and_then(|world| world.seen_from(seat)) else {
            return PlayerStatus::default();
        };
        let player = world.player;
        let line = fill_blanks(&self.plate_words, |blank| match blank {
            "hero" => Some(world.hero_name().to_string()),
            "hp" => Some(player.state.hp.to_string()),
            "max_hp" => Some(player.full_hp().to_string()),
            _ => None,
        });
        let down_for = world.seconds_down();
        PlayerStatus {
            height: *player.radius + MARKER_GAP,
            health: Some(player.health()),
            line,
            fallen: down_for.map(|seconds_left| WayBack::Countdown { seconds_left }),
            ..PlayerStatus::default()
        }
    }

    fn fill_pause_card(&self, graph: &Graph, seat: Seat, card: &mut Screen) {
        if let Some(world) = World::of(graph) {
            let world = world.seen_even_if_away(graph, seat).unwrap_or(world);
            let links = card.links::<PauseLinks>().build;
            build_hud::fill(&links, card, world);
            build_hud::fill_damage(&links, card, world);
        }
    }

    fn exhibits(&self, graph: &Graph) -> Vec<Exhibit> {
        World::of(graph).map(exhibits::all).unwrap_or_default()
    }
}

impl SurvivorsView {
    /// How many times as much the camera shows as it does of one player.
    pub fn zoom(&self) -> Option<f32> {
        self.state.zoom
    }

    fn dress_heroes(&mut self, context: &mut ViewContext) {
        let outfit = Outfit {
            model: self.model.node(),
            bubble: *self.bubble,
            aura: *self.aura,
        };
        for seat in Seats::of(context.graph).taken().iter() {
            self.state.heroes[seat.index()].dress(seat, outfit, context);
        }
    }

    /// Moves the marks and the sparks along with every other position, when the landscape has moved its origin.
    fn follow_origin(&mut self, graph: &mut Graph) {
        let Some(world) = World::of(graph) else {
            return;
        };
        let origin = world.content.landscape.state.origin;
        let last = self.state.origin.replace(origin).unwrap_or(origin);
        if last == origin {
            return;
        }
        let by: Vec2 = (last - origin).cast();
        self.state.steadying.shift(by);
        self.effects.change(graph, |effects| effects.shift(by));
        self.kill_sparks.change(graph, |sparks| {
            for spark in &mut sparks.alive {
                spark.position += to_world(by, 0.0);
            }
        });
    }

    fn play_and_mark(&self, event: Event, context: &mut ViewContext) {
        let Some(world) = World::of(context.graph) else {
            return;
        };
        if let Some(sound) = self.sound.of(event, world, context.graph) {
            context.jukebox.play(sound);
        }
        if let Some(tinted) = marks::of_event(event, world, context.graph) {
            let is_a_flash = matches!(
                tinted.mark,
                FadingMark::Blast { .. } | FadingMark::Bolt { .. }
            );
            let is_bright = !is_a_flash || context.feedback.may_flash();
            self.effects
                .change(context.graph, |effects| effects.add(tinted, is_bright));
        }
    }

    /// Does whatever else an event calls for: sparks, flashes, jolts and rumble.
    fn react(&mut self, event: Event, context: &mut ViewContext) {
        match event {
            Event::Hit(_) => {
                let may_flash = context.feedback.may_flash();
                self.figures
                    .change(context.graph, |sprites| sprites.may_flash = may_flash);
            }
            Event::Killed(at, color) => {
                self.kill_sparks.change(context.graph, |sparks| {
                    sparks.burst(to_world(at, 0.0), Some(color))
                });
            }
            Event::Slammed { .. } | Event::GiantFell { .. } => self.state.since_jolt = Some(0.0),
            Event::Hurt(seat) => {
                context.feedback.rumble_seat(seat, &self.rumble);
                if context.feedback.is_own(seat) {
                    self.state.since_jolt = Some(0.0);
                }
                if context.feedback.may_flash() {
                    self.state.heroes[seat.index()].since_flash = Some(0.0);
                }
            }
            _ => {}
        }
    }

    fn pass_time(&mut self, dt: f32) {
        self.state.seconds = (self.state.seconds + dt).fract();
        if let Some(seconds) = &mut self.state.since_jolt {
            *seconds += dt;
        }
        for hero in &mut self.state.heroes {
            if let Some(seconds) = &mut hero.since_flash {
                *seconds += dt;
            }
        }
    }

    /// How far along its last step each thing is drawn. A tick that only took a card moved nothing, so
    /// those steps are old, and everything stays at their end.
    fn blend(&self, context: &ViewContext) -> f32 {
        match World::of(context.graph) {
            Some(world) if world.rules.state.has_just_chosen() => 1.0,
            _ => context.blend,
        }
    }

    /// Places the props and the bosses, and each player with its model, bubble and aura.
    fn place_nodes(&mut self, context: &mut ViewContext, blend: f32) {
        let Some(world) = World::of(context.graph) else {
            return;
        };
        let centre = outlook::centre(world, blend);
        let half = outlook::half_at_zoom(world, self.state.zoom.unwrap_or(1.0));
        let mut poses = prop_poses(world, centre, half, blend, |ticks_left| {
            self.waning(ticks_left)
        });
        poses.extend(boss_poses(world, blend));

        let seats = Seats::of(context.graph);
        let mut covers = Vec::new();
        for player in world.players() {
            let state = &player.state;
            let figure = &mut self.state.heroes[state.seat.index()];
            let last_facing = figure.facing.unwrap_or(state.facing);
            let facing = geometry::turned(last_facing, state.facing, *self.turn_rate * context.dt);
            figure.facing = Some(facing);
            let figure = *figure;

            // The model, the bubble and the aura are children of the player's node.
            let here = Pose::unturned(blended(state.at, state.step, blend), 1.0);
            let model = Pose {
                at: Vec2::zeros(),
                turn: geometry::yaw(facing),
                size: 1.0,
            };
            let mut guarded_for = state.shield.active_for.max(state.spared_for);
            let mut cover = faded(
                *self.hurt_color,
                value_after(&self.hurt_flash, figure.since_flash),
            );
            if !player.is_standing() {
                guarded_for = 0;
                cover = *self.fallen_color;
            }
            let bubble = Pose::unturned(Vec2::zeros(), self.waning(guarded_for));
            let aura = Pose::unturned(Vec2::zeros(), self.waning(state.empowered_for));

            poses.push((world.rules.node_of(state.seat, &seats), here));
            poses.push((figure.model, model));
            poses.push((figure.bubble, bubble));
            poses.push((figure.aura, aura));
            covers.push((figure.model, cover));
        }

        for (node, pose) in poses {
            pose.apply(context.graph, node);
        }
        for (model, cover) in covers {
            Tint::change(context.graph, model, |tint| tint.flash = Some(cover));
        }
    }

    /// The size of something that pulses, and shrinks away as the ticks that it has left run out.
    fn waning(&self, ticks_left: u32) -> f32 {
        let share = (ticks_left as f32 * TICK_SECONDS / *self.warning_seconds).min(1.0);
        share.sqrt() * self.pulse.value_at(self.state.seconds)
    }

    /// Stamps each weapon's shape on its shots, at the height of the Effects node.
    fn place_shots(&self, graph: &mut Graph, blend: f32) {
        let Some(world) = World::of(graph) else {
            return;
        };
        let height = graph[self.effects.node()].local_transform().position().y;
        for (node, places) in weapon_look::stamps(world, graph, height, blend) {
            Stamp::put(graph, node, places);
        }
    }

    /// A boss with a model is not drawn by the Enemy sprites script, so it takes its flash from a Tint.
    fn flash_bosses(&self, graph: &mut Graph) {
        let (Some(world), Some(sprites)) = (World::of(graph), self.figures.get(graph)) else {
            return;
        };
        let mut flashes = Vec::new();
        for giant in &world.horde.state.crowd.giants {
            let Some(boss) = giant.boss else {
                continue;
            };
            let is_flashing = giant.body.reeling > 0 && sprites.may_flash;
            let flash = if is_flashing {
                Some(faded(*sprites.hit_color, BOSS_FLASH))
            } else {
                None
            };
            flashes.push((world.rules.compendium.bosses[boss].node, flash));
        }
        for (node, flash) in flashes {
            Tint::change(graph, node, |tint| tint.flash = flash);
        }
    }

    /// Moves the camera and the screen's tint with the heroes, and shows the jolt and flash of a hit.
    fn frame_the_heroes(&mut self, context: &mut ViewContext, blend: f32) {
        let Some(world) = World::of(context.graph) else {
            return;
        };
        let is_slow = world.players().any(|player| player.state.slow.is_active());
        let jolt = value_after(&self.jolt, self.state.since_jolt) * context.feedback.shake;
        let mut flash: f32 = 0.0;
        for seat in Seat::all().filter(|seat| context.feedback.is_own(*seat)) {
            let since_flash = self.state.heroes[seat.index()].since_flash;
            flash = flash.max(value_after(&self.hurt_flash, since_flash));
        }
        let centre = outlook::centre(world, blend);
        let steady = self.state.steadying.follow(centre, SCENERY_MARGIN, context);
        let eye = steady + JOLT_DIRECTION * jolt;
        let unzoomed = half_sight(context.size, *world.rules.view, *self.least_view);
        let places: Vec<_> = world
            .players()
            .map(|player| to_world(blended(player.state.at, player.state.step, blend), 0.0))
            .collect();

        let graph = &mut *context.graph;
        aim_camera(graph, *self.camera, centre, unzoomed);
        let camera = CameraView::of(graph, context.size).unwrap_or_default();
        let zoom = self
            .framing
            .zoom(&camera, to_world(centre, 0.0), &places, context.dt);
        let sight = unzoomed * zoom;
        aim_camera(graph, *self.camera, eye, sight);
        self.state.zoom = Some(zoom);

        let half = World::of(graph).map_or(sight, |world| outlook::half_at_zoom(world, zoom));
        self.warnings
            .change(graph, |warnings| warnings.sight = sight.inf(&half));
        self.veil.change(graph, |veil| {
            veil.follow(eye, sight, flash, is_slow, context.dt)
        });
    }
}

/// A curve's value this many seconds after its cause. It is 0 if the cause has not happened.
fn value_after(curve: &Curve, seconds: Option<f32>) -> f32 {
    seconds.map_or(0.0, |seconds| curve.value_at(seconds))
}
