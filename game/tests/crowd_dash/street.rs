//! Streets set up for a test, and short ways to read them.

use arcade::{Command, Run, internals::render::CameraView, rules::*};
use game::crowd_dash::rules::{DashRules, sprint::Sprint};

use super::{GAME, spec::pinned};
use crate::support::{self, Rig};

/// No people or hearts come, but for those that a test puts out.
pub const EMPTY: [&str; 2] = ["Crowd.clear_seconds=100000", "Rules.heart_interval=100000"];
/// From this wave on, speed and crowd are at their greatest.
pub const TOP_WAVE: u32 = 7;
/// With this, the runner passes through everyone.
pub const NO_COLLISIONS: &str = "Rules.hitbox_share=0";
/// How close the centres of the runner and a person come, across the street, before they collide.
pub const REACH: f32 = 0.7 * (0.8 + 0.9) / 2.0;

pub fn empty_run(wave: u32, sets: &[&str]) -> Run {
    support::run(GAME, 1, wave, &pinned(&[&EMPTY, sets].concat()))
}

pub fn empty_rig(wave: u32, sets: &[&str]) -> Rig {
    Rig::playing(GAME, wave, &pinned(&[&EMPTY, sets].concat()))
}

pub fn sprint(graph: &Graph) -> &Sprint {
    &graph.only::<DashRules>().unwrap().state
}

pub fn sprint_mut(graph: &mut Graph) -> &mut Sprint {
    &mut support::script::<DashRules>(graph).state
}

pub fn put_person(graph: &mut Graph, x: f32, ahead: f32) {
    sprint_mut(graph)
        .people
        .put_out(0, Vec2::new(x, ahead), 0.0);
}

pub fn put_heart(graph: &mut Graph, x: f32, ahead: f32) {
    sprint_mut(graph)
        .hearts
        .put_out(0, Vec2::new(x, ahead), 0.0);
}

/// Plays the one frame in which the runner hits someone.
pub fn crash(rig: &mut Rig) {
    let x = runner_x(rig.run());
    put_person(rig.graph_mut(), x, 0.35);
    rig.frames(1);
}

/// Plays the one frame in which the runner takes a heart.
pub fn take_heart(rig: &mut Rig) {
    put_heart(rig.graph_mut(), 0.0, 1.0);
    rig.frames(1);
}

pub fn steering(tilt: f32) -> Command {
    Command::default().walking(Vec2::x() * tilt)
}

/// Plays with the stick held at this tilt, from −1, fully to the left, to 1.
pub fn hold(run: &mut Run, tilt: f32, ticks: u32) {
    for _ in 0..ticks {
        run.tick(steering(tilt));
    }
}

/// How far to the right of the street's middle the runner is.
pub fn runner_x(run: &Run) -> f32 {
    run.state().report.player.pos[0]
}

/// One of the game's own numbers in the state.
pub fn number(run: &Run, name: &str) -> f32 {
    run.state().report.extra[name].as_f64().unwrap() as f32
}

pub fn node(graph: &Graph, name: &str) -> Handle<Node> {
    let found = graph.find_by_name_from_root(name);
    let (handle, _) = found.unwrap_or_else(|| panic!("no node {name}"));
    handle
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!(
        (found - expected).abs() <= within,
        "{found} is not within {within} of {expected}"
    );
}

pub fn lens(rig: &Rig) -> CameraView {
    CameraView::of(rig.graph(), rig.arcade.services.viewport.size).unwrap()
}

pub fn is_cyan(color: Color) -> bool {
    color.r < color.g.min(color.b) / 2
}

pub fn is_pink(color: Color) -> bool {
    color.r > color.b && color.b > color.g
}
