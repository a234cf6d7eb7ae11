//! The rules script: the numbers of the run and its hearts, and the run's way in.

pub mod course;
pub mod crowd;
pub mod heart;
pub mod motion;
pub mod pace;
pub mod person;
pub mod planner;
pub mod pool;
pub mod race;
pub mod runner;
pub mod swatch;

use self::{
    course::{Course, Obstacle},
    crowd::Crowd,
    heart::{Heart, Hearts},
    pace::Pace,
    person::Person,
    planner::Planner,
    pool::Pool,
    race::{Race, RacePhase},
    runner::Runner,
};
use crate::sim::prelude::*;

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
    pub runner: Link<Runner>,
    /// The node with the Crowd script.
    pub crowd: Link<Crowd>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: Race,
    #[visit(skip)]
    #[reflect(hidden)]
    pub course: Course,
}

/// What a tick announces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    HeartTaken {
        at: Vec2,
        points: u32,
    },
    NearMiss,
    Milestone,
    Crashed {
        person: Handle<Node>,
    },
    /// The runner has run into an obstacle, and goes on.
    Bumped {
        person: Handle<Node>,
        penalty: u32,
    },
}

impl DashRules {
    pub fn speed(&self) -> f32 {
        self.course.pace.speed(self.state.seconds())
    }

    /// From −1, a full swerve to the left, to 1.
    pub fn swerve(&self) -> f32 {
        self.state.motion.x / TICK_SECONDS / self.course.swerve_speed
    }

    pub fn score(&self) -> u64 {
        let won = (self.state.distance * f64::from(*self.distance_score)) as u64
            + self.state.heart_points;
        won.saturating_sub(self.state.penalties)
    }

    pub fn wave_start(&self, wave: u32) -> f64 {
        f64::from(wave - 1) * f64::from(*self.wave_seconds)
    }

    fn measure(&self, graph: &Graph) -> Option<Course> {
        let runner = self.runner.get(graph)?;
        let obstacle = |node: &Node| {
            let person = node.try_get_script::<Person>()?.clone();
            let sizes = Vec2::new(*runner.width + *person.width, *runner.depth + *person.depth);
            let (limit, reach) = (
                (*self.street_width - *person.width) / 2.0,
                sizes * *self.hitbox_share / 2.0,
            );
            Some(Obstacle {
                name: node.name_owned(),
                person,
                limit,
                reach,
            })
        };
        let obstacles: Vec<_> = self
            .state
            .people
            .samples(graph)?
            .into_iter()
            .map(obstacle)
            .collect::<Option<_>>()?;
        let pickups = self
            .state
            .hearts
            .samples(graph)?
            .into_iter()
            .map(|node| node.try_get_script::<Heart>().cloned());
        Some(Course {
            pace: Pace::new(*self.start_speed, *self.speed_gain, *self.top_speed),
            crowd: self.crowd.get(graph)?.clone(),
            runner_limit: (*self.street_width - *runner.width) / 2.0,
            hearts: self.heart.clone(),
            deepest_reach: obstacles
                .iter()
                .map(|kind| kind.reach.y)
                .fold(0.0, f32::max),
            obstacles,
            pickups: pickups.collect::<Option<_>>()?,
            swerve_speed: *runner.swerve_speed,
            wave_seconds: *self.wave_seconds,
            ahead: *self.ahead,
            behind: *self.behind,
            near_miss: *self.near_miss,
            death_ticks: ticks(*self.death_seconds),
            milestone_speed: *self.milestone_speed,
        })
    }
}

impl ScriptTrait for DashRules {}

impl Rules for DashRules {
    fn populate(&mut self, scene: &mut Scene) {
        let crowd = self.crowd.get(&scene.graph).cloned().unwrap_or_default();
        self.state.people = Pool::new(
            Weighted::after(&crowd.prefab, &crowd.kinds),
            *crowd.pool,
            scene,
        );
        self.state.hearts = Pool::new(
            Weighted::after(&self.heart.prefab, &self.heart.kinds),
            *self.heart.pool,
            scene,
        );
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        self.course = self
            .measure(graph)
            .context("the scene lacks its runner, its crowd or a person")?;
        self.state.started_at = self.wave_start(start.wave);
        self.state.planner = Planner::new(&self.course, start.seed, self.state.started_at);
        self.state.fill_street(&self.course);
        Ok(())
    }

    fn tick(&mut self, graph: &mut Graph, command: Command) {
        self.state
            .tick(&self.course, graph, &self.runner, command.walk().x);
    }

    fn progress(&self, _: &Graph) -> Progress {
        let is_over = self.state.phase == RacePhase::Over;
        Progress {
            phase: if is_over { Phase::Over } else { Phase::Playing },
            wave: self.course.wave(self.state.seconds()),
            score: self.score(),
            damage_taken: u64::from(!self.state.is_running()),
            rounds_ended: is_over.into(),
        }
    }

    fn report(&self, graph: &Graph) -> Report {
        let (state, x) = (
            &self.state,
            self.runner.get(graph).map_or(0.0, |runner| runner.x),
        );
        Report {
            banner: String::new(),
            player: Actor::player(Vec2::new(x, 0.0), Vec2::y(), state.is_running().into()),
            enemies: state
                .people
                .out
                .iter()
                .map(|one| Actor::enemy(one.id, one.position, 1))
                .collect(),
            pickups: state
                .hearts
                .out
                .iter()
                .map(|heart| Actor::pickup(heart.id, heart.position))
                .collect(),
            extra: serde_json::json!({
                "speed": self.speed(),
                "distance": state.distance,
                "hearts": state.hearts_taken,
                "near_misses": state.near_misses,
            }),
        }
    }

    fn stance(&self, graph: &Graph) -> (Vec2, Vec2) {
        (
            Vec2::new(
                self.runner.get(graph).map_or(0.0, |runner| runner.x),
                self.state.distance as f32,
            ),
            Vec2::y(),
        )
    }

    fn content(&self, _: &Graph) -> Vec<(&'static str, Vec<String>)> {
        let name = |prefab: &Prefab<Heart>| {
            crate::assets::read_root(prefab.0.as_ref()?, |root| root.name_owned())
        };
        let pickups = Weighted::after(&self.heart.prefab, &self.heart.kinds)
            .filter_map(name)
            .collect();
        vec![
            (
                "enemies",
                self.course
                    .obstacles
                    .iter()
                    .map(|kind| kind.name.clone())
                    .collect(),
            ),
            ("pickups", pickups),
        ]
    }

    fn last_attacker(&self, _: &Graph) -> Option<String> {
        Some(
            self.course
                .obstacles
                .get(self.state.last_hit?)?
                .name
                .clone(),
        )
    }

    fn difficulty(&self, _: &Graph) -> Vec<Series> {
        let (pace, crowd) = (self.course.pace, &self.course.crowd);
        let growing = pace.seconds_to_top().max((*crowd.growth_seconds).into());
        let waves = ((growing / f64::from(*self.wave_seconds)) as u32).min(MOST_CHARTED_WAVES) + 3;
        let series = |name, at: &dyn Fn(f64) -> f32| {
            Series::over(name, waves, |wave| at(self.wave_start(wave)))
        };
        vec![
            series("Speed", &|seconds| pace.speed(seconds)),
            series("People in a row", &|seconds| {
                crowd.row_sizes(seconds).iter().sum::<f32>() / 2.0
            }),
            series("Rows a second", &|seconds| crowd.interval(seconds).recip()),
        ]
    }
}

impl Validate for DashRules {
    fn validate(&self, validator: &mut Validator) {
        Weighted::validate(&self.heart.kinds, "heart_kinds", validator);
    }
}
