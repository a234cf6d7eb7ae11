//! Crowd Dash's view, which shows the run and never changes it.
//!
//! After each tick, `DashView` turns the rules' events into sounds, sparks and shakes. On each frame it
//! places the runners, the people and the hearts, slides the street back under them, moves the camera, and
//! fills in the HUD. The runners never leave the origin: it is the street that moves.

pub mod building;
pub mod camera;
pub mod effects;
mod figure;
pub mod gait;
pub mod hud;
pub mod light_band;
pub mod people;
pub mod runners;
pub mod sign;
pub mod sky;
pub mod street;
pub mod windows;

use std::collections::BTreeMap;

use arcade::view::*;

use self::{
    camera::{ChaseCamera, Subject},
    effects::Effects,
    figure::Figure,
    hud::DashHud,
    runners::Runners,
    sky::Sky,
    street::Street,
};
use crate::crowd_dash::rules::{
    DashRules, Event,
    person::Person,
    pool::Placed,
    sprint::{Sprint, SprintPhase},
    team::RunnerState,
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    /// The colour of the points that pop up over a heart.
    pub popup_color: Tunable<Color>,
    /// Covers the runner while a pickup's effect lasts, as strongly as its alpha. It fades over the last second.
    pub boon_color: Tunable<Color>,
    /// How several runners are told apart.
    pub runners: Runners,
    /// The fog's shift and the heart's flash.
    pub sky: Sky,
    /// The particle effects.
    pub sparks: Effects,
    /// The nodes with the Sound for each moment.
    pub sound: Sounds,
    /// The node with the Chase camera script.
    pub camera: Link<ChaseCamera>,
    /// The node with the Street script.
    pub street: Link<Street>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: ViewState,
}

impl Default for DashView {
    fn default() -> Self {
        Self {
            slow_motion: 0.15.into(),
            lament_delay: 0.8.into(),
            lean_lag: 0.07.into(),
            banner_seconds: 1.3.into(),
            rumble: Rumble {
                strength: 0.9.into(),
                seconds: 0.35.into(),
            },
            popup: PopupStyle {
                seconds: 0.6.into(),
                rise: curve(&[(0.0, 4.9), (0.3, 5.5), (1.0, 5.9)]).into(),
                fade: curve(&[(0.0, 1.0), (0.55, 1.0), (1.0, 0.0)]).into(),
            },
            popup_color: Color::opaque(0xff, 0xa6, 0xd6).into(),
            boon_color: Color::from_rgba(0xff, 0xe1, 0x4a, 0x90).into(),
            runners: Runners::default(),
            sky: Sky::default(),
            sparks: Effects::default(),
            sound: Sounds::default(),
            camera: Link::default(),
            street: Link::default(),
            state: ViewState::default(),
        }
    }
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Sounds {
    /// Loops while the runner runs.
    music: Link<Sound>,
    /// Loops after a crash, once the Lament Delay has passed.
    music_lament: Link<Sound>,
    /// Plays when a heart is taken.
    heart: Link<Sound>,
    /// Plays on a crash.
    death: Link<Sound>,
    /// Plays at each speed milestone, and when a heart brings a runner back.
    milestone: Link<Sound>,
    /// Plays on a near miss, and on a stumble.
    near_miss: Link<Sound>,
}

/// What the view remembers from one frame to the next. Times are in seconds.
#[derive(Debug, Default, Clone)]
struct ViewState {
    /// For each pooled node, the id whose looks it has been given, and whether it lies down.
    styled_for: BTreeMap<Handle<Node>, (u32, bool)>,
    popups: Popups,
    /// How much longer the banner of a speed milestone stays.
    banner_left: f32,
    /// How far up the street the runner was drawn in the last frame, in units.
    distance: f32,
    /// It is `None` until the run is lost.
    since_death: Option<f32>,
    /// Whether the slow motion between a crash and the game-over card is playing.
    is_falling: bool,
}

/// A copy of the rules, which can be read while the graph is changed.
fn read_rules(graph: &Graph) -> Option<DashRules> {
    graph.only().cloned()
}

/// The seats that the camera follows: those whose runners are on their feet, or else the last to fall.
fn followed_seats(sprint: &Sprint) -> SeatSet {
    let is_up_front = |runner: &RunnerState| runner.fell_at.is_none_or(|at| at >= sprint.distance);
    let up_front = sprint
        .team
        .seated()
        .filter(|(_, runner)| is_up_front(runner));
    up_front.map(|(seat, _)| seat).collect()
}

/// A colour that has gone this share of the way to white.
fn paled(color: Color, share: f32) -> Color {
    color.lerp(Color::WHITE.with_new_alpha(color.a), share)
}

impl View for DashView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        let Some(rules) = read_rules(context.graph) else {
            return;
        };
        let sprint = &rules.state;
        self.state.is_falling = matches!(sprint.phase, SprintPhase::Falling(_));
        self.runners.after_tick(context.graph, &rules);

        if sprint.has_crashed() || sprint.phase == SprintPhase::Ended(Outcome::Lost) {
            self.state.since_death.get_or_insert(0.0);
        } else {
            self.state.since_death = None;
        }
        for event in context.events::<Event>() {
            self.show_event(event, sprint, context);
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        let Some(rules) = read_rules(context.graph) else {
            return;
        };
        self.place_scene(&rules, context);
        self.play_music(context);
        self.fill_hud(&rules, context);
    }

    fn figure(&self, graph: &Graph) -> Handle<Node> {
        graph
            .only::<DashRules>()
            .map_or(Handle::NONE, |rules| rules.runner.node())
    }

    fn player_status(&self, graph: &Graph, seat: Seat) -> PlayerStatus {
        match graph.only::<DashRules>() {
            Some(rules) => self.runners.status(&rules.state.team[seat]),
            None => PlayerStatus::default(),
        }
    }

    fn level_offset(&self, _graph: &Graph) -> Vec3 {
        -to_world(Vec2::y() * self.state.distance, 0.0)
    }

    fn scenery(&self, graph: &Graph) -> Vec<Handle<Node>> {
        let landmarks = self.street.get(graph).map(|street| *street.landmarks);
        landmarks.into_iter().collect()
    }

    fn time_scale(&self) -> f32 {
        if self.state.is_falling {
            *self.slow_motion
        } else {
            1.0
        }
    }
}

impl DashView {
    fn show_event(&mut self, event: Event, sprint: &Sprint, context: &mut ViewContext) {
        let graph = &mut *context.graph;
        let place_of = |seat: Seat| Vec3::x() * sprint.team[seat].x;

        match event {
            Event::HeartTaken { seat, at, points } => {
                context.jukebox.play(&self.sound.heart);
                if let Some(sparks) = self.sparks.heart.get_mut(graph) {
                    sparks.burst(to_world(at, 0.0), None);
                }
                self.add_popup(format!("+{points}"), seat, place_of(seat), context);
                if context.feedback.is_own(seat) && context.feedback.may_flash() {
                    self.sky.start_flash();
                }
            }
            Event::NearMiss => {
                context.jukebox.play(&self.sound.near_miss);
                if let Some(camera) = self.camera.get_mut(graph) {
                    camera.start_shake(*camera.shake.on_near_miss);
                }
            }
            Event::Milestone => {
                context.jukebox.play(&self.sound.milestone);
                self.state.banner_left = *self.banner_seconds;
                self.camera.change(graph, |camera| camera.start_shake(1.0));
            }
            Event::Crashed { seat, .. } => {
                context.jukebox.play(&self.sound.death);
                context.feedback.rumble_seat(seat, &self.rumble);
                self.state.banner_left = 0.0;
                if let Some(sparks) = self.sparks.death.get_mut(graph) {
                    sparks.burst(place_of(seat), None);
                }
                if let Some(camera) = self.camera.get_mut(graph)
                    && context.feedback.is_own(seat)
                {
                    camera.start_shake(*camera.shake.on_death);
                }
            }
            Event::Bumped { seat, penalty, .. } => {
                context.jukebox.play(&self.sound.near_miss);
                if context.feedback.is_own(seat) {
                    self.camera.change(graph, |camera| camera.start_shake(1.0));
                }
                if penalty > 0 {
                    context.feedback.rumble_seat(seat, &self.rumble);
                    self.add_popup(format!("-{penalty}"), seat, place_of(seat), context);
                }
            }
            Event::Revived { seat } => {
                context.jukebox.play(&self.sound.milestone);
                context.feedback.rumble_seat(seat, &self.rumble);
                let color = context.seat_looks.of(seat).color;
                if let Some(sparks) = self.sparks.heart.get_mut(graph) {
                    sparks.burst(place_of(seat), Some(color));
                }
            }
        }
    }

    /// Among several players, the points have the colour of whoever won or lost them.
    fn add_popup(&mut self, text: String, seat: Seat, at: Vec3, context: &ViewContext) {
        let color = if Seats::of(context.graph).is_alone() {
            *self.popup_color
        } else {
            context.seat_color(seat)
        };
        self.state.popups.add(text, color, at);
    }

    fn place_scene(&mut self, rules: &DashRules, context: &mut ViewContext) {
        let sprint = &rules.state;
        let dt = context.dt;

        // A frame falls between two ticks, so this share of the last tick's motion is not yet shown.
        let unshown = 1.0 - context.blend;
        let distance = sprint.distance - f64::from(sprint.stride * unshown);
        let is_moving = sprint.stride > 0.0;
        let speed = if is_moving { rules.speed() } else { 0.0 };
        let haste = rules.course.pace.share(rules.usual_speed());

        let followed = followed_seats(sprint);
        let mut places = Vec::new();
        let mut swerve = 0.0;
        for (seat, runner) in sprint.team.seated() {
            let here = Runners::place(context.graph, seat, runner, distance, unshown);
            self.dress_runner(rules, seat, speed, context);
            if followed.has(seat) {
                places.push(here);
                swerve += rules.swerve(runner) / followed.len() as f32;
            }
        }

        let graph = &mut *context.graph;
        if let Some(leader) = followed.iter().next() {
            self.runners.give_lights_to(graph, leader);
        }
        for pool in [&sprint.people, &sprint.hearts] {
            for node in pool.spare.iter().flatten() {
                graph.enable(*node, false);
            }
            for placed in &pool.out {
                self.place_instance(graph, placed, sprint, unshown);
            }
        }

        self.state.distance = distance as f32;
        Street::lay(graph, self.street.node(), distance, *rules.street_width);

        let subject = Subject {
            runners: &places,
            swerve,
            haste,
            boost: (sprint.tempo - 1.0).min(1.0),
        };
        ChaseCamera::chase(self.camera.node(), &subject, context);

        self.sky.frame(context.graph, haste, dt);
        let effort = speed / *rules.start_speed;
        self.sparks.frame(context.graph, &places, effort, dt);
    }

    /// Gives a seat's runner its gait, its lean and its colour.
    fn dress_runner(&self, rules: &DashRules, seat: Seat, speed: f32, context: &mut ViewContext) {
        let runner = &rules.state.team[seat];
        let cover = match (
            self.runners.seat_cover(seat, context),
            self.boon_glow(runner),
        ) {
            // A boon only pales a seat's colour, so that its player can still find it.
            (Some(own), Some(glow)) => Some(paled(own, glow.as_frgba().w)),
            (own, glow) => own.or(glow),
        };

        let graph = &mut *context.graph;
        let figure = Figure::of_runner(graph, seat);
        figure.set_speed(graph, speed);
        figure.lean(graph, rules.swerve(runner), *self.lean_lag, context.dt);
        let node = Seats::of(graph).node(seat);
        Tint::change(graph, node, |tint| tint.flash = cover);
    }

    /// The colour that covers a runner while any boon lasts. It fades over the last second.
    fn boon_glow(&self, runner: &RunnerState) -> Option<Color> {
        // The first timer is that of `Boon::None`, which does nothing.
        let ticks_left = runner.boons[1..].iter().copied().max()?;
        if ticks_left == 0 {
            return None;
        }
        let seconds_left = ticks_left as f32 * TICK_SECONDS;
        Some(faded(*self.boon_color, seconds_left.min(1.0)))
    }

    /// Shows a person or a heart that is on the street.
    fn place_instance(
        &mut self,
        graph: &mut Graph,
        placed: &Placed,
        sprint: &Sprint,
        unshown: f32,
    ) {
        let node = placed.node;
        let own_step = if sprint.is_running() {
            placed.step
        } else {
            Vec2::zeros()
        };
        let ground = placed.position + (Vec2::y() * sprint.stride - own_step) * unshown;
        let position = to_world(ground, 0.0);
        graph.enable(node, true);
        graph[node].local_transform_mut().set_position(position);

        let style = (placed.id, placed.is_down);
        let last_style = self.state.styled_for.insert(node, style);
        if last_style != Some(style) {
            let has_just_fallen = last_style == Some((placed.id, false));
            if !has_just_fallen {
                people::restyle(graph, node, placed.id);
            }
            if placed.is_down {
                Figure::of_person(graph, node).fall(graph);
            }
        }

        // A person who moves faces the way that they are going.
        if let Some(direction) = geometry::unit(own_step)
            && graph.script::<Person>(node).is_some()
        {
            graph.place(node, position, geometry::yaw(direction));
            Figure::of_person(graph, node).set_speed(graph, own_step.norm() / TICK_SECONDS);
        }
    }

    fn play_music(&mut self, context: &mut ViewContext) {
        let tune = match self.state.since_death {
            None => Some(&self.sound.music),
            Some(seconds) if seconds < *self.lament_delay => None,
            Some(_) => Some(&self.sound.music_lament),
        };
        context.jukebox.set_music(tune);

        if let Some(seconds) = &mut self.state.since_death {
            *seconds += context.dt;
        }
    }

    fn fill_hud(&mut self, rules: &DashRules, context: &mut ViewContext) {
        let links = context.hud.links::<DashHud>();
        self.state.popups.frame(&self.popup, &links.popup, context);

        self.state.banner_left -= context.dt;
        let is_banner_up = self.state.banner_left > 0.0;
        context.hud.show(&links.faster, is_banner_up);

        context.hud.show(&links.new_best, context.is_new_best);
        links.fill(context.hud, rules, context.best.score);
    }
}

impl ScriptTrait for DashView {}
