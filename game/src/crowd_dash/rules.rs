//! The rules script: the numbers of the run and its hearts, and the run's way in.

use super::{
    crowd::Crowd,
    heart::Heart,
    pace::Pace,
    pool::Pool,
    race::{Race, Stage},
    runner::Runner,
};
use crate::{
    data::nodes::pool,
    prelude::*,
    run::{Actor, Command, Phase, Progress, Report, Rules, Series, Start},
};

/// The street has no end. This only bounds `--wave`.
const LAST_WAVE: u32 = 9999;
const MOST_CHARTED_WAVES: u32 = 200;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c8127836-e96e-456d-a2a6-fe5b3c3137f5")]
#[visit(optional)]
pub struct DashRules {
    /// The runner's speed at the start, in units a second.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 0.5)]
    pub start_speed: Tunable<f32>,
    /// Speed gained each second, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub speed_gain: Tunable<f32>,
    /// The speed at which it gains no more, in units a second.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 0.5)]
    pub top_speed: Tunable<f32>,
    /// A milestone sounds each time this much speed has been gained, in units a second.
    #[reflect(min_value = 0.1, max_value = 500.0, step = 0.5)]
    pub milestone_speed: Tunable<f32>,
    /// From kerb to kerb, in units. The road, the kerbs and the buildings follow it.
    #[reflect(min_value = 4.0, max_value = 40.0, step = 0.5)]
    pub street_width: Tunable<f32>,
    /// How far ahead people and hearts are put out, in units. Keep it beyond the fog.
    #[reflect(min_value = 10.0, max_value = 500.0, step = 1.0)]
    pub ahead: Tunable<f32>,
    /// How far behind they are taken back, in units. Keep it behind the camera.
    #[reflect(min_value = 3.0, max_value = 100.0, step = 1.0)]
    pub behind: Tunable<f32>,
    /// The share of a body's width and depth that collides, from 0 to 1. At 0 nothing does.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub hitbox_share: Tunable<f32>,
    /// Passing a person with less than this between the hit boxes is a near miss, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub near_miss: Tunable<f32>,
    /// Points for each unit run.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub distance_score: Tunable<f32>,
    /// Time from a collision to the game-over card, in real seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub death_seconds: Tunable<f32>,
    /// The stretch of a run that --wave and the balance report count as one wave, in seconds.
    #[reflect(min_value = 1.0, max_value = 600.0, step = 1.0)]
    pub wave_seconds: Tunable<f32>,
    /// When hearts come. What one is worth is in the heart prefab.
    pub heart: Hearts,
    /// The node with the Runner script.
    pub runner: Tunable<Handle<Node>>,
    /// The node with the Crowd script.
    pub crowd: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub live: Race,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Hearts {
    /// Hearts that exist. While all of them are on the street, no more come.
    #[reflect(min_value = 1.0, max_value = 200.0)]
    pub pool: Tunable<u32>,
    /// Time from one heart to the next, in seconds.
    #[reflect(min_value = 0.05, max_value = 100000.0, step = 0.1)]
    pub interval: Tunable<f32>,
    /// The prefab, with the Heart script on its root.
    pub prefab: Tunable<Option<ModelResource>>,
}

impl DashRules {
    pub fn pace(&self) -> Pace {
        Pace::new(*self.start_speed, *self.speed_gain, *self.top_speed)
    }

    pub fn score(&self) -> u64 {
        (self.live.distance * f64::from(*self.distance_score)) as u64 + self.live.heart_points
    }

    pub fn wave_start(&self, wave: u32) -> f64 {
        f64::from(wave - 1) * f64::from(*self.wave_seconds)
    }
}

impl ScriptTrait for DashRules {}

impl Rules for DashRules {
    fn populate(&mut self, scene: &mut Scene) {
        let crowd = scene.graph.script::<Crowd>(*self.crowd).cloned().unwrap_or_default();
        self.live.people = Pool::new(pool(&crowd.prefab, *crowd.pool as usize, scene));
        self.live.hearts = Pool::new(pool(&self.heart.prefab, *self.heart.pool as usize, scene));
    }

    fn last_wave(&self, _: &Graph) -> u32 {
        LAST_WAVE
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        self.start_race(graph, &start).context("the scene lacks its runner, its crowd or a person")
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        self.step_race(graph, command.walk().x);
    }

    fn progress(&self, _: &Graph) -> Progress {
        let is_over = self.live.stage == Stage::Over;
        Progress {
            phase: if is_over { Phase::Over } else { Phase::Playing },
            wave: ((self.live.seconds() / f64::from(*self.wave_seconds)) as u32).saturating_add(1),
            score: self.score(),
            damage_taken: u64::from(!self.live.is_running()),
            rounds_ended: is_over.into(),
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let (live, x) = (&self.live, graph.script::<Runner>(*self.runner).map_or(0.0, |runner| runner.x));
        Report {
            banner: String::new(),
            player: Actor::player(Vec2::new(x, 0.0), Vec2::y(), live.is_running().into()),
            enemies: live
                .people
                .out
                .iter()
                .map(|person| Actor::enemy(person.id, person.position, 1))
                .collect(),
            pickups: live.hearts.out.iter().map(|heart| Actor::pickup(heart.id, heart.position)).collect(),
            extra: serde_json::json!({
                "speed": live.speed(),
                "distance": live.distance,
                "hearts": live.hearts_taken,
                "near_misses": live.near_misses,
            }),
        }
    }

    fn difficulty(&self, _: &Graph) -> Vec<Series> {
        let (pace, crowd) = (self.pace(), &self.live.course.crowd);
        let growing = pace.seconds_to_top().max((*crowd.growth_seconds).into());
        let waves = ((growing / f64::from(*self.wave_seconds)) as u32).min(MOST_CHARTED_WAVES) + 3;
        let series =
            |name, at: &dyn Fn(f64) -> f32| Series::over(name, waves, |wave| at(self.wave_start(wave)));
        vec![
            series("Speed", &|seconds| pace.speed(seconds)),
            series("People in a row", &|seconds| crowd.row_sizes(seconds).iter().sum::<f32>() / 2.0),
            series("Rows a second", &|seconds| crowd.interval(seconds).recip()),
        ]
    }
}

impl Checked for DashRules {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<Runner>("runner", *self.runner);
        complaints.link::<Crowd>("crowd", *self.crowd);
        complaints.prefab::<Heart>("heart_prefab", &self.heart.prefab);
    }
}
