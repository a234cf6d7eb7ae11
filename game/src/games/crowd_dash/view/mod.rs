//! Turns the rules' events into sound and effects, and their state into the picture.

pub mod building;
pub mod camera;
pub mod effects;
pub mod gait;
pub mod hud;
pub mod light_band;
pub mod people;
pub mod sign;
pub mod sky;
pub mod street;
pub mod windows;

use std::f32::consts::PI;

use self::{
    camera::{ChaseCamera, Subject},
    effects::Effects,
    gait::{Gait, Pose},
    hud::DashHud,
    sky::Sky,
    street::Street,
};
use crate::games::crowd_dash::rules::{
    DashRules, Event,
    person::Person,
    race::{Race, RacePhase},
    runner::Runner,
};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a34a7d84-c518-4bfd-a9c7-cc1a59646348")]
#[visit(optional)]
pub struct DashView {
    /// How fast everything moves between a collision and the game-over card, where 1 is the usual.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub slow_motion: Tunable<f32>,
    /// The silence between a collision and the lament, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.5, step = 0.1)]
    pub lament_delay: Tunable<f32>,
    /// How long the runner takes to lean into a swerve, in seconds.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.01)]
    pub lean_lag: Tunable<f32>,
    /// How long the banner of a speed milestone stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub banner_seconds: Tunable<f32>,
    /// How a pad rumbles on a collision.
    pub rumble: Rumble,
    /// How the points over a heart move.
    pub popup: PopupStyle,
    /// The colour of those points.
    pub popup_color: Tunable<Color>,
    /// Covers the runner while a pickup's effect lasts, as strongly as its alpha. It fades over the last second.
    pub boon_color: Tunable<Color>,
    /// The fog's shift and the heart's flash.
    pub sky: Sky,
    /// The particle effects.
    pub sparks: Effects,
    /// The nodes with the Sound for each moment.
    pub sound: Sounds,
    /// The node with the Camera script.
    pub camera: Link<ChaseCamera>,
    /// The node with the Street script.
    pub street: Link<Street>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: ViewState,
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Sounds {
    /// The tune of a run.
    music: Link<Sound>,
    /// The tune after a collision.
    music_lament: Link<Sound>,
    /// A heart is taken.
    heart: Link<Sound>,
    /// A collision.
    death: Link<Sound>,
    /// A speed milestone.
    milestone: Link<Sound>,
    /// A near miss.
    near_miss: Link<Sound>,
}

#[derive(Debug, Default, Clone)]
struct ViewState {
    /// The id whose looks each pooled node has.
    looks: std::collections::BTreeMap<Handle<Node>, u32>,
    popups: Popups,
    banner_left: f32,
    since_death: Option<f32>,
    is_falling: bool,
    /// The best score as the run began.
    score_to_beat: Option<u64>,
}

/// A copy of the rules and the runner, to read while the graph is changed.
fn read_rules(graph: &Graph) -> Option<(DashRules, Runner)> {
    let rules = graph.only::<DashRules>()?;
    Some((rules.clone(), rules.runner.get(graph)?.clone()))
}

fn pose(graph: &mut Graph, figure: Handle<Node>, change: impl FnOnce(&mut Pose)) {
    graph.change(figure, |gait: &mut Gait| change(&mut gait.pose));
}

fn figure_of(graph: &Graph, person: Handle<Node>) -> Handle<Node> {
    graph
        .script::<Person>(person)
        .map_or(Handle::NONE, |person| *person.figure)
}

fn fall(graph: &mut Graph, figure: Handle<Node>) {
    pose(graph, figure, |pose| pose.since_fall = Some(0.0));
    Animator::act(graph, figure, |acting| acting.since_death = Some(0.0));
}

impl DashView {
    fn react(&mut self, event: Event, runner: &Runner, context: &mut ViewContext) {
        let (graph, here) = (&mut *context.graph, Vec3::x() * runner.x);
        match event {
            Event::HeartTaken { at, points } => {
                context.mixer.play(&self.sound.heart);
                self.sparks
                    .heart
                    .change(graph, |sparks| sparks.burst(to_world(at, 0.0), None));
                self.state
                    .popups
                    .add(format!("+{points}"), *self.popup_color, here);
                if context.feedback.may_flash() {
                    self.sky.start_flash();
                }
            }
            Event::NearMiss => {
                context.mixer.play(&self.sound.near_miss);
                self.shake(graph, |camera| *camera.shake.on_near_miss);
            }
            Event::Milestone => {
                context.mixer.play(&self.sound.milestone);
                self.state.banner_left = *self.banner_seconds;
                self.shake(graph, |_| 1.0);
            }
            Event::Crashed { person } => {
                context.mixer.play(&self.sound.death);
                context.feedback.rumble(&self.rumble);
                (self.state.since_death, self.state.banner_left) = (Some(0.0), 0.0);
                self.sparks
                    .death
                    .change(graph, |sparks| sparks.burst(here, None));
                self.shake(graph, |camera| *camera.shake.on_death);
                fall(graph, *runner.figure);
                fall(graph, figure_of(graph, person));
            }
            Event::Bumped { person, penalty } => {
                context.mixer.play(&self.sound.near_miss);
                self.shake(graph, |_| 1.0);
                fall(graph, figure_of(graph, person));
                if penalty > 0 {
                    context.feedback.rumble(&self.rumble);
                    self.state
                        .popups
                        .add(format!("-{penalty}"), *self.popup_color, here);
                }
            }
        }
    }

    fn shake(&self, graph: &mut Graph, strength: fn(&ChaseCamera) -> f32) {
        self.camera
            .change(graph, |camera| camera.start_shake(strength(camera)));
    }

    /// `lag` is the share of the last tick that the picture is behind.
    fn place_pools(&mut self, graph: &mut Graph, race: &Race, lag: f32) {
        for pool in [&race.people, &race.hearts] {
            pool.spare
                .iter()
                .flatten()
                .for_each(|node| graph.enable(*node, false));
            for placed in &pool.out {
                let step = if race.is_running() {
                    placed.step
                } else {
                    Vec2::zeros()
                };
                let at = placed.position + (Vec2::y() * race.motion.y - step) * lag;
                graph.enable(placed.node, true);
                graph[placed.node]
                    .local_transform_mut()
                    .set_position(to_world(at, 0.0));
                if self.state.looks.insert(placed.node, placed.id) != Some(placed.id) {
                    people::restyle(graph, placed.node, placed.id);
                }
                if let Some(way) =
                    geometry::unit(step).filter(|_| graph.script::<Person>(placed.node).is_some())
                {
                    let (figure, speed) =
                        (figure_of(graph, placed.node), step.norm() / TICK_SECONDS);
                    graph.place(placed.node, to_world(at, 0.0), geometry::yaw(way));
                    pose(graph, figure, |pose| pose.speed = speed);
                    Animator::act(graph, figure, |acting| acting.speed = speed);
                }
            }
        }
    }

    fn place_scene(&mut self, rules: &DashRules, runner: &Runner, context: &mut ViewContext) {
        let (graph, race, dt) = (&mut *context.graph, &rules.state, context.dt);
        let lag = race.motion * (1.0 - context.blend);
        let here = Vec3::x() * (runner.x - lag.x);
        let speed = if race.motion.y > 0.0 {
            rules.speed()
        } else {
            0.0
        };
        let haste = rules.course.pace.share(rules.speed());
        graph.place(rules.runner.node(), here, PI);
        pose(graph, *runner.figure, |pose| {
            (pose.speed, pose.swerve) = (
                speed,
                geometry::eased(pose.swerve, rules.swerve(), *self.lean_lag, dt),
            );
        });
        Animator::act(graph, *runner.figure, |acting| acting.speed = speed);
        self.place_pools(graph, race, 1.0 - context.blend);
        let boon_seconds = race.boons[1..]
            .iter()
            .max()
            .map_or(0.0, |left| *left as f32 * TICK_SECONDS);
        let glow = (boon_seconds > 0.0).then(|| faded(*self.boon_color, boon_seconds.min(1.0)));
        Tint::change(graph, rules.runner.node(), |tint| tint.flash = glow);
        Street::lay(
            graph,
            self.street.node(),
            race.distance - f64::from(lag.y),
            *rules.street_width,
        );
        let subject = Subject {
            x: here.x,
            swerve: rules.swerve(),
            haste,
        };
        ChaseCamera::chase(
            graph,
            self.camera.node(),
            &subject,
            dt,
            context.feedback.shake,
        );
        self.sky.frame(graph, haste, dt);
        self.sparks
            .frame(graph, here, speed / *rules.start_speed, dt);
    }
}

impl ScriptTrait for DashView {}

impl View for DashView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        let Some((rules, runner)) = read_rules(context.graph) else {
            return;
        };
        self.state.score_to_beat.get_or_insert(context.best.score);
        if !rules.state.is_running()
            && rules.state.events.is_empty()
            && self.state.since_death.is_none()
        {
            self.state.since_death = Some(0.0);
            fall(context.graph, *runner.figure);
        }
        self.state.is_falling = matches!(rules.state.phase, RacePhase::Falling(_));
        for &event in &rules.state.events {
            self.react(event, &runner, context);
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        let Some((rules, runner)) = read_rules(context.graph) else {
            return;
        };
        self.place_scene(&rules, &runner, context);
        let state = &mut self.state;
        context.mixer.set_music(match state.since_death {
            None => Some(&self.sound.music),
            Some(since) => (since >= *self.lament_delay).then_some(&self.sound.music_lament),
        });
        state.since_death = state.since_death.map(|since| since + context.dt);
        state.banner_left -= context.dt;

        let links = context.hud.links::<DashHud>();
        state.popups.frame(&self.popup, &links.popup, context);
        context.hud.show(&links.faster, state.banner_left > 0.0);
        context.hud.show(
            &links.new_best,
            state
                .score_to_beat
                .is_some_and(|old| context.best.score > old),
        );
        links.fill(context.hud, &rules, context.best.score);
    }

    fn figure(&self, graph: &Graph) -> Handle<Node> {
        graph
            .only::<DashRules>()
            .map_or(Handle::NONE, |rules| rules.runner.node())
    }

    fn time_scale(&self) -> f32 {
        if self.state.is_falling {
            *self.slow_motion
        } else {
            1.0
        }
    }
}
