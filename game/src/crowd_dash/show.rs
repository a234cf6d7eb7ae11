//! Turns the rules' events into sound and effects, and their state into the picture.

use std::f32::consts::PI;

use super::{
    Event,
    camera::{ChaseCamera, Subject},
    effects::Effects,
    gait::{Gait, Pose},
    hud,
    person::Person,
    race::{self, Race},
    rules::DashRules,
    runner::Runner,
    sky::Sky,
    street::Street,
};
use crate::{
    prelude::*,
    render::{Atmosphere, Lens, Sparks},
    run::plane::{eased, lifted},
    shell::{Rumble, Show, Stage},
    ui::{PopupStyle, Popups},
};

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a34a7d84-c518-4bfd-a9c7-cc1a59646348")]
#[visit(optional)]
pub struct DashShow {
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
    /// The fog's shift and the heart's flash.
    pub sky: Sky,
    /// The particle effects.
    pub sparks: Effects,
    /// The node with the Camera script.
    pub camera: Tunable<Handle<Node>>,
    /// The node with the Street script.
    pub street: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Live,
}

#[derive(Debug, Default, Clone)]
struct Live {
    popups: Popups,
    banner_left: f32,
    since_death: Option<f32>,
    is_falling: bool,
    /// The best score as the run began.
    score_to_beat: Option<u64>,
}

/// A copy of the rules and the runner, to read while the graph is changed.
fn cast(graph: &Graph) -> Option<(DashRules, Runner)> {
    let rules = graph.only::<DashRules>()?;
    Some((rules.clone(), graph.script::<Runner>(*rules.runner)?.clone()))
}

fn pose(graph: &mut Graph, figure: Handle<Node>, change: impl FnOnce(&mut Pose)) {
    graph.change(figure, |gait: &mut Gait| change(&mut gait.pose));
}

/// `lag` is how far the picture is behind the last tick, along the street.
fn place_pools(graph: &mut Graph, race: &Race, lag: f32) {
    for pool in [&race.people, &race.hearts] {
        pool.spare.iter().for_each(|node| graph.enable(*node, false));
        for placed in &pool.out {
            graph.enable(placed.node, true);
            graph[placed.node]
                .local_transform_mut()
                .set_position(lifted(placed.position + Vec2::y() * lag, 0.0));
            Person::dress(graph, placed.node, placed.id);
        }
    }
}

impl DashShow {
    fn react(&mut self, event: Event, runner: &Runner, stage: &mut Stage) {
        let (graph, here) = (&mut *stage.graph, Vec3::x() * runner.x);
        match event {
            Event::HeartTaken { at, points } => {
                stage.mixer.play("heart");
                Sparks::burst(graph, *self.sparks.heart, lifted(at, 0.0), None);
                self.live.popups.add(format!("+{points}"), *self.popup_color, here);
                if stage.comfort.may_flash() {
                    self.sky.start_flash();
                }
            }
            Event::NearMiss => {
                stage.mixer.play("near-miss");
                self.shake(graph, |camera| *camera.shake.on_near_miss);
            }
            Event::Milestone => {
                stage.mixer.play("milestone");
                self.live.banner_left = *self.banner_seconds;
                self.shake(graph, |_| 1.0);
            }
            Event::Crashed { person } => {
                stage.mixer.play("death");
                stage.comfort.rumble(&self.rumble);
                (self.live.since_death, self.live.banner_left) = (Some(0.0), 0.0);
                Sparks::burst(graph, *self.sparks.death, here, None);
                self.shake(graph, |camera| *camera.shake.on_death);
                let other = graph.script::<Person>(person).map_or(Handle::NONE, |person| *person.figure);
                for figure in [*runner.figure, other] {
                    pose(graph, figure, |pose| pose.since_fall = Some(0.0));
                }
            }
        }
    }

    fn shake(&self, graph: &mut Graph, strength: fn(&ChaseCamera) -> f32) {
        graph.change(*self.camera, |camera: &mut ChaseCamera| camera.start_shake(strength(camera)));
    }

    fn place_scene(&mut self, rules: &DashRules, runner: &Runner, stage: &mut Stage) {
        let (graph, race, dt) = (&mut *stage.graph, &rules.live, stage.dt);
        let lag = race.motion * (1.0 - stage.blend);
        let here = Vec3::x() * (runner.x - lag.x);
        let speed = if race.motion.y > 0.0 { race.speed() } else { 0.0 };
        let haste = race.course.pace.share(race.speed());
        graph.place(*rules.runner, here, PI);
        pose(graph, *runner.figure, |pose| {
            (pose.speed, pose.swerve) = (speed, eased(pose.swerve, race.swerve(), *self.lean_lag, dt));
        });
        place_pools(graph, race, lag.y);
        Street::lay(graph, *self.street, race.distance - f64::from(lag.y), *rules.street_width);
        let subject = Subject { x: here.x, swerve: race.swerve(), haste };
        ChaseCamera::chase(graph, *self.camera, &subject, dt, stage.comfort.shake);
        self.sky.frame(graph, haste, dt);
        self.sparks.frame(graph, here, speed / *rules.start_speed, dt);
    }
}

impl ScriptTrait for DashShow {}

impl Show for DashShow {
    fn after_tick(&mut self, stage: &mut Stage) {
        let Some((rules, runner)) = cast(stage.graph) else { return };
        self.live.score_to_beat.get_or_insert(stage.best.score);
        self.live.is_falling = matches!(rules.live.stage, race::Stage::Falling(_));
        for &event in &rules.live.events {
            self.react(event, &runner, stage);
        }
    }

    fn frame(&mut self, stage: &mut Stage) {
        let Some((rules, runner)) = cast(stage.graph) else { return };
        self.place_scene(&rules, &runner, stage);
        let live = &mut self.live;
        stage.mixer.set_music(match live.since_death {
            None => Some("music"),
            Some(since) => (since >= *self.lament_delay).then_some("music-lament"),
        });
        live.since_death = live.since_death.map(|since| since + stage.dt);
        live.banner_left -= stage.dt;

        let lens = Lens::of(stage.graph, stage.size).unwrap_or_default();
        live.popups.frame(&self.popup, stage.dt, &lens, stage.size, stage.hud);
        stage.hud.show("Faster", live.banner_left > 0.0);
        stage.hud.show("NewBest", live.score_to_beat.is_some_and(|old| stage.best.score > old));
        hud::fill(stage.hud, &rules, stage.best.score);
    }

    fn time_scale(&self) -> f32 {
        if self.live.is_falling { *self.slow_motion } else { 1.0 }
    }
}

impl Checked for DashShow {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<ChaseCamera>("camera", *self.camera);
        complaints.link::<Street>("street", *self.street);
        complaints.link::<Atmosphere>("sky_atmosphere", *self.sky.atmosphere);
        self.sparks.check(complaints);
    }
}
