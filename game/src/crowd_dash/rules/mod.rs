//! Crowd Dash's rules. The runners go up the street by themselves, ever faster, and their players swerve.
//!
//! `DashRules` is the script in charge. As a run starts it gathers every script's numbers into a
//! `Course`, which never changes. A tick then goes like this:
//!
//! 1. `begin_tick` forgets the last tick's events.
//! 2. Each `Runner` script turns its player's steering into a step to the side.
//! 3. The `Sprint` moves everyone, finds what the runners hit or take, and has the `Planner` lay out
//!    more of the street ahead.
//!
//! All that happens is announced as an `Event`, for the view to show. `playfield.rs` lets a designer's
//! triggers, zones and pickups take part.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod bump;
pub mod clock;
mod contact;
pub mod course;
pub mod crowd;
pub mod heart;
pub mod motion;
pub mod pace;
pub mod person;
pub mod planner;
pub mod playfield;
mod playtest;
pub mod pool;
pub mod runner;
pub mod sprint;
pub mod swatch;
pub mod team;

use arcade::rules::{logic::Logic, *};

use self::{
    clock::RunClock,
    course::{Course, Obstacle},
    crowd::Crowd,
    heart::{Heart, Hearts},
    pace::Pace,
    person::Person,
    planner::Planner,
    playfield::Spawnable,
    pool::Pool,
    runner::Runner,
    sprint::Sprint,
    team::{RunnerState, Team, Together},
};

/// The balance report follows the game while it grows harder, but for no more waves than this.
const MOST_CHARTED_WAVES: u32 = 200;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c8127836-e96e-456d-a2a6-fe5b3c3137f5")]
#[visit(optional)]
pub struct DashRules {
    /// The runner's speed at the start, in units a second.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 0.5)]
    pub start_speed: Tunable<f32>,
    /// How much faster the runner gets each second, in units a second.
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
    /// When hearts come. What one is worth is set in the heart prefab.
    pub heart: Hearts,
    /// How several runners start, and come back after a crash.
    pub together: Together,
    /// The node with the Runner script. Each further player gets a copy of it.
    pub runner: Link<Runner>,
    /// The node with the Crowd script.
    pub crowd: Link<Crowd>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: Sprint,
    /// It is measured as the run starts, and never changes.
    #[visit(skip)]
    #[reflect(hidden)]
    pub course: Course,
    /// These never change either.
    #[visit(skip)]
    #[reflect(hidden)]
    spawnables: Vec<Spawnable>,
}

impl Default for DashRules {
    fn default() -> Self {
        Self {
            start_speed: 12.0.into(),
            speed_gain: 0.3.into(),
            top_speed: 30.0.into(),
            milestone_speed: 5.0.into(),
            street_width: 10.0.into(),
            ahead: 94.0.into(),
            behind: 9.0.into(),
            hitbox_share: 0.7.into(),
            near_miss: 0.5.into(),
            distance_score: 1.0.into(),
            death_seconds: 0.5.into(),
            wave_seconds: 10.0.into(),
            heart: Hearts::default(),
            together: Together::default(),
            runner: Link::default(),
            crowd: Link::default(),
            state: Sprint::default(),
            course: Course::default(),
            spawnables: Vec::new(),
        }
    }
}

/// What a tick announces to the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A runner has taken a pickup.
    HeartTaken { seat: Seat, at: Vec2, points: u32 },
    /// Some runner has passed close by an obstacle.
    NearMiss,
    /// The speed has passed another milestone.
    Milestone,
    /// A runner has run into an obstacle, or with no `person` has been hurt by an action, and is down.
    Crashed { seat: Seat, person: Handle<Node> },
    /// A runner has run into an obstacle, and goes on.
    Bumped {
        seat: Seat,
        person: Handle<Node>,
        penalty: u32,
    },
    /// A runner is back: by a heart, or to stand in for a friend who is away.
    Revived { seat: Seat },
}

impl GameEvent for Event {
    fn seat(&self) -> Option<Seat> {
        match *self {
            Self::HeartTaken { seat, .. }
            | Self::Crashed { seat, .. }
            | Self::Bumped { seat, .. }
            | Self::Revived { seat } => Some(seat),
            Self::NearMiss | Self::Milestone => None,
        }
    }
}

impl DashRules {
    /// The runners' speed up the street, in units a second.
    pub fn speed(&self) -> f32 {
        self.usual_speed() * self.state.tempo
    }

    /// What their speed would be with no effect on them.
    pub fn usual_speed(&self) -> f32 {
        self.course.pace.speed(self.state.seconds())
    }

    /// How hard a runner swerved in the last tick, from −1, fully to the left, to 1.
    pub fn swerve(&self, runner: &RunnerState) -> f32 {
        let full_swerve = self.course.swerve_speed * self.state.tempo.max(1.0);
        runner.sidestep / TICK_SECONDS / full_swerve
    }

    pub fn score(&self) -> u64 {
        let distance_points = (self.state.distance * f64::from(*self.distance_score)) as u64;
        let points = distance_points + self.state.heart_points + self.state.awards;
        points.saturating_sub(self.state.penalties)
    }

    /// The time on the run's clock at which a wave begins.
    fn wave_start(&self, wave: u32) -> f64 {
        f64::from(wave - 1) * f64::from(*self.wave_seconds)
    }

    /// Gathers the course from the scene's scripts. It is `None` if one of them is missing.
    fn measure_course(&self, graph: &Graph) -> Option<Course> {
        let runner = self.runner.get(graph)?;

        let mut obstacles = Vec::new();
        let mut deepest_reach = 0.0_f32;
        for node in self.state.people.samples(graph)? {
            let obstacle = self.measure_obstacle(node, runner)?;
            deepest_reach = deepest_reach.max(obstacle.reach.y);
            obstacles.push(obstacle);
        }

        let mut pickups = Vec::new();
        for node in self.state.hearts.samples(graph)? {
            pickups.push(node.try_get_script::<Heart>()?.clone());
        }

        Some(Course {
            pace: Pace::new(*self.start_speed, *self.speed_gain, *self.top_speed),
            crowd: self.crowd.get(graph)?.clone(),
            hearts: self.heart.clone(),
            together: self.together.clone(),
            obstacles,
            pickups,
            runner_limit: (*self.street_width - *runner.width) / 2.0,
            deepest_reach,
            swerve_speed: *runner.swerve_speed,
            ahead: *self.ahead,
            behind: *self.behind,
            near_miss: *self.near_miss,
            death_ticks: ticks(*self.death_seconds),
            milestone_speed: *self.milestone_speed,
            wave_seconds: *self.wave_seconds,
            is_harmless: false,
        })
    }

    fn measure_obstacle(&self, node: &Node, runner: &Runner) -> Option<Obstacle> {
        let person = node.try_get_script::<Person>()?;
        let both_sizes = Vec2::new(*runner.width + *person.width, *runner.depth + *person.depth);
        Some(Obstacle {
            name: node.name_owned(),
            person: person.clone(),
            limit: (*self.street_width - *person.width) / 2.0,
            reach: both_sizes * *self.hitbox_share / 2.0,
        })
    }
}

impl Rules for DashRules {
    fn populate(&mut self, scene: &mut Scene) {
        let crowd = self.crowd.get(&scene.graph).cloned().unwrap_or_default();
        self.state.people = Pool::new(crowd.prefabs(), *crowd.pool, scene);
        self.state.hearts = Pool::new(self.heart.prefabs(), *self.heart.pool, scene);
    }

    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()> {
        self.course = self
            .measure_course(graph)
            .context("the scene lacks its runner, its crowd or a person")?;
        let started_at = self.wave_start(start.wave);
        self.state.clock = RunClock::starting_at(started_at);
        self.state.tempo = 1.0;
        let seats = Seats::of(graph).taken();
        self.state.team = Team::lined_up(seats, &self.together, self.course.runner_limit);
        self.state.planner = Planner::new(&self.course, start.seed, started_at);
        self.state.fill_street(&self.course);
        Ok(())
    }

    fn begin_tick(&mut self, _graph: &mut Graph) {
        self.state.events.clear();
        self.state.stride = 0.0;
        for (_, runner) in self.state.team.all_mut() {
            runner.sidestep = 0.0;
        }
    }

    fn join(&mut self, graph: &mut Graph, seat: Seat) {
        let seats = Seats::of(graph);
        let sprint = &mut self.state;
        if !seats.are_held() {
            sprint.team.take_over_a_fall(seat);
        }
        let safe_ticks = seats.safe_ticks(seat, *self.together.safe_seconds);
        sprint.team[seat].shield_for(safe_ticks);

        let kerb = self.course.runner_limit;
        sprint
            .team
            .join(seat, &self.together, kerb, sprint.distance);
        if seats.away().has(seat) && sprint.team[seat].is_running() {
            sprint.lay_down_stand_in();
        }
    }

    fn leave(&mut self, graph: &mut Graph, seat: Seat) {
        let seats = Seats::of(graph);
        if seats.are_held() {
            let safe_ticks = seats.stand_in_safe_ticks(seat, *self.together.safe_seconds);
            self.state.step_away(seat, safe_ticks);
        }
        self.state.team[seat].is_seated = false;
        self.state.fall_if_nobody_runs(&self.course);
    }

    fn tick(&mut self, graph: &mut Graph, _command: Command) {
        let logic = Logic::of(graph);
        self.state.tempo = logic.map_or(1.0, |logic| playfield::tempo(logic, &self.state.team));
        for (seat, runner) in self.state.team.all_mut() {
            runner.is_shielded = logic.is_some_and(|it| it.modifiers_of(seat.who()).is_shielded);
        }
        self.state.tick(&self.course);
    }

    fn announce(&self, announcer: &mut Announcer) {
        announcer.announce(&self.state.events);
    }

    fn is_sound(&self, graph: &Graph) -> bool {
        self.state.is_sound(&self.course, graph)
    }

    fn is_spare(&self, instance: Handle<Node>) -> bool {
        !self.state.people.is_out(instance) && !self.state.hearts.is_out(instance)
    }
}

impl RunStatus for DashRules {
    fn stand_in(&self) -> Option<Seat> {
        self.state.stand_in
    }

    fn progress(&self, _graph: &Graph) -> Progress {
        let is_over = self.state.is_over();
        Progress {
            phase: if is_over { Phase::Over } else { Phase::Playing },
            wave: self.course.wave(self.state.seconds()),
            score: self.score(),
            damage_taken: self.state.crashes.into(),
            rounds_ended: is_over.into(),
        }
    }

    fn report(&self, _graph: &Graph) -> Report {
        let sprint = &self.state;
        let mut players = Vec::new();
        let mut hearts_by_player = Vec::new();
        for (_, runner) in sprint.team.seated() {
            let hp = u32::from(!runner.is_down());
            players.push(Actor::player(Vec2::new(runner.x, 0.0), Vec2::y(), hp));
            hearts_by_player.push(runner.hearts);
        }
        let people = sprint.people.out.iter();
        let hearts = sprint.hearts.out.iter();
        Report {
            enemies: people
                .map(|person| Actor::enemy(person.id, person.position, 1))
                .collect(),
            pickups: hearts
                .map(|heart| Actor::pickup(heart.id, heart.position))
                .collect(),
            extra: serde_json::json!({
                "speed": self.speed(),
                "distance": sprint.distance,
                "hearts": sprint.hearts_taken,
                "hearts_by_player": hearts_by_player,
                "near_misses": sprint.near_misses,
            }),
            ..Report::of_players(players)
        }
    }

    fn stance(&self, graph: &Graph) -> (Vec2, Vec2) {
        let first = &self.state.team[Seats::of(graph).first()];
        let position = Vec2::new(first.x, self.state.distance as f32);
        (position, Vec2::y())
    }

    fn last_attacker(&self, graph: &Graph) -> Option<String> {
        if let Some(source) = self.state.hurt_by {
            return Logic::of(graph)?.name_of(source).map(String::from);
        }
        let kind = self.course.obstacles.get(self.state.last_hit?)?;
        Some(kind.name.clone())
    }
}

impl LevelOutline for DashRules {
    fn last_wave(&self, _graph: &Graph) -> u32 {
        ENDLESS
    }

    fn player_node(&self) -> Handle<Node> {
        self.runner.node()
    }

    fn difficulty(&self, _graph: &Graph) -> Vec<Series> {
        let pace = self.course.pace;
        let crowd = &self.course.crowd;

        // The curves go on for three waves after the game has stopped growing.
        let growing_seconds = pace.seconds_to_top().max((*crowd.growth_seconds).into());
        let growing_waves = (growing_seconds / f64::from(*self.wave_seconds)) as u32;
        let last_wave = growing_waves.min(MOST_CHARTED_WAVES) + 3;

        vec![
            Series::over("Speed", last_wave, |wave| pace.speed(self.wave_start(wave))),
            Series::over("People in a row", last_wave, |wave| {
                let (fewest, most) = crowd.row_sizes(self.wave_start(wave));
                (fewest + most) / 2.0
            }),
            Series::over("Rows a second", last_wave, |wave| {
                1.0 / crowd.interval(self.wave_start(wave))
            }),
        ]
    }

    fn content(&self, _graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        // The kinds that actions spawn come after the crowd's own.
        let own_kinds = self.course.crowd.prefabs().count();
        let obstacles = self.course.obstacles.iter().take(own_kinds);
        let enemies = obstacles.map(|kind| kind.name.clone());
        let pickups = self
            .heart
            .prefabs()
            .filter_map(|prefab| read_root(prefab.0.as_ref()?, |root| root.name_owned()));
        vec![
            ("enemies", enemies.collect()),
            ("pickups", pickups.collect()),
        ]
    }

    fn node_warning(&self, node: &Node) -> Option<&'static str> {
        if node.has_script::<Heart>() {
            Some("a placed Heart cannot be taken; have an action spawn it, or place a Pickup")
        } else if node.has_script::<Person>() {
            Some("a placed Person cannot be run into; have an action spawn it, or place a zone")
        } else {
            None
        }
    }
}

impl Validate for DashRules {
    fn validate(&self, validator: &mut Validator) {
        Weighted::validate(&self.heart.kinds, "heart_kinds", validator);
    }
}

impl ScriptTrait for DashRules {}
