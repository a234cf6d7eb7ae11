//! The four particle effects, and the six of the camera and the screen.

use arcade::{
    Phase,
    internals::{
        app::Request,
        render::{Atmosphere, Sparks},
        saves::Setting,
        ui::Action,
    },
    rules::*,
};
use fyrox::{
    keyboard::KeyCode,
    scene::camera::{Camera, Projection},
};

use super::street::{
    TOP_WAVE, assert_near, crash, empty_rig, is_cyan, is_pink, lens, node, take_heart,
};
use crate::support::Rig;

fn sparks<'a>(rig: &'a Rig, name: &str) -> &'a Sparks {
    rig.graph().script(node(rig.graph(), name)).unwrap()
}

/// Fails unless an effect has particles, and each reaches the picture as added light of its own colour.
#[track_caller]
fn assert_drawn(rig: &Rig, name: &str) {
    let alive = &sparks(rig, name).alive;
    assert!(!alive.is_empty());

    let vertices = rig.batch().blended.vertices;
    let source = &rig.graph()[node(rig.graph(), name)];
    for spark in alive {
        let place = **source.local_transform().position() + spark.position;
        let color = [spark.color.r, spark.color.g, spark.color.b];
        let is_drawn = vertices.iter().any(|vertex| {
            let is_light = vertex.detail[3] == u8::MAX;
            let is_near = (Vec3::from(vertex.position) - place).norm() < 0.5;
            is_light && is_near && vertex.color[..3] == color
        });
        assert!(is_drawn, "nothing is drawn at {place:?}");
    }
}

fn atmosphere(rig: &Rig) -> &Atmosphere {
    rig.graph().only().unwrap()
}

/// How far the camera is from its resting place, in each of the next frames.
fn shaking(rig: &mut Rig, rest: Vec3, frames: u32) -> Vec<f32> {
    let mut distances = Vec::new();
    for _ in 0..frames {
        distances.push((lens(rig).eye - rest).norm());
        rig.frames(1);
    }
    distances
}

#[test]
fn a_heart_bursts_into_18_pink_sparks_that_rise_and_fall() {
    let mut rig = empty_rig(1, &[]);
    take_heart(&mut rig);
    rig.assert_shows("+50");
    assert_drawn(&rig, "HeartBurst");

    let rising = &sparks(&rig, "HeartBurst").alive;
    assert_eq!(rising.len(), 18);
    for spark in rising {
        assert!(spark.velocity.y > 0.0);
        assert!(is_pink(spark.color));
    }

    rig.frames(34);
    let falling = &sparks(&rig, "HeartBurst").alive;
    assert_eq!(falling.len(), 18);
    for spark in falling {
        assert!(spark.velocity.y < 0.0);
    }

    rig.frames(2);
    assert!(sparks(&rig, "HeartBurst").alive.is_empty());
}

#[test]
fn the_trail_is_40_cyan_sparks_a_second_at_the_feet_and_more_at_speed() {
    for (wave, in_a_second) in [(1, 40.0), (TOP_WAVE, 100.0)] {
        let mut rig = empty_rig(wave, &["Trail.lifetime=2"]);
        rig.frames(60);
        assert_drawn(&rig, "Trail");

        let trail = &sparks(&rig, "Trail").alive;
        assert_near(trail.len() as f32, in_a_second, 1.0);

        let newest = trail.last().unwrap();
        assert!(newest.position.norm() < 0.8);
        assert!(is_cyan(newest.color));
    }
}

#[test]
fn a_death_throws_35_white_and_coloured_sparks_every_way() {
    let mut rig = empty_rig(1, &[]);
    crash(&mut rig);
    assert_drawn(&rig, "DeathBurst");

    let burst = &sparks(&rig, "DeathBurst").alive;
    let white = burst.iter().filter(|spark| spark.color == Color::WHITE);
    assert_eq!(burst.len(), 35);
    assert!((5..30).contains(&white.count()));
    for axis in [Vec3::x(), Vec3::y(), Vec3::z()] {
        for way in [axis, -axis] {
            let is_flown = burst.iter().any(|spark| spark.velocity.dot(&way) > 1.0);
            assert!(is_flown, "none flies along {way:?}");
        }
    }

    rig.frames(90);
    assert!(sparks(&rig, "DeathBurst").alive.is_empty());
    assert!(sparks(&rig, "Trail").alive.is_empty());
}

#[test]
fn forty_motes_of_all_ages_drift_round_the_runner() {
    let mut rig = empty_rig(1, &[]);
    for _ in 0..3 {
        rig.frames(101);
        assert_drawn(&rig, "Motes");

        let motes = &sparks(&rig, "Motes").alive;
        assert!((39..=40).contains(&motes.len()));
        for mote in motes {
            assert!(mote.position.norm() < 20.0);
            assert!(mote.velocity.norm() > 0.0);
        }
        assert!(motes.iter().any(|mote| mote.age < 0.5));
        assert!(motes.iter().any(|mote| mote.age > 3.5));
    }
}

#[test]
fn a_milestone_shakes_the_camera_and_a_death_does_so_half_as_hard_again() {
    let mut rig = empty_rig(1, &["Rules.milestone_speed=0.3", "Camera.shake_halvings=3"]);
    let rest = lens(&rig).eye;

    rig.until(62, |rig| rig.shows("FASTER"));
    let thrown = shaking(&mut rig, rest, 24);
    for (frame, size) in [(0, 0.25), (7, 0.125), (14, 0.0625), (22, 0.0)] {
        assert_near(thrown[frame], size, 1e-3);
    }

    crash(&mut rig);
    assert_near(shaking(&mut rig, rest, 1)[0], 0.375, 1e-3);
}

#[test]
fn a_death_rumbles_the_pad() {
    let mut rig = empty_rig(1, &[]);
    crash(&mut rig);
    let mut requests = rig.arcade.services.requests.iter();
    assert!(requests.any(|request| matches!(request, Request::Rumble { .. })));
}

#[test]
fn the_camera_tilts_against_a_swerve_and_levels_again() {
    let mut rig = empty_rig(1, &["Rules.street_width=40", "Camera.tilt_lag=0.1"]);
    for (key, top_leans_right) in [(KeyCode::KeyD, -0.12), (KeyCode::KeyA, 0.12)] {
        rig.down(key);
        rig.frames(50);
        assert_near(lens(&rig).up.x.asin(), top_leans_right, 1e-3);
        rig.up(key);
    }
    rig.frames(50);
    assert_near(lens(&rig).up.x, 0.0, 1e-3);
}

#[test]
fn the_view_widens_and_the_fog_turns_purple_with_speed() {
    for (wave, degrees, fog) in [
        (1, 70.0, Color::opaque(5, 5, 16)),
        (4, 77.5, Color::opaque(10, 6, 20)),
        (TOP_WAVE, 85.0, Color::opaque(16, 8, 24)),
    ] {
        let rig = empty_rig(wave, &[]);
        let camera = rig.graph()[node(rig.graph(), "Camera")]
            .cast::<Camera>()
            .unwrap();
        let Projection::Perspective(projection) = camera.projection() else {
            panic!("no perspective")
        };
        assert_near(projection.fov.to_degrees(), degrees, 0.01);
        assert_eq!(*atmosphere(&rig).background, fog);
    }
}

#[test]
fn a_heart_lifts_the_ambient_light_for_a_moment() {
    let mut rig = empty_rig(1, &["Atmosphere.ambient=#333333"]);
    take_heart(&mut rig);
    rig.frames(8);
    assert_near(atmosphere(&rig).ambient.as_frgb().x, 0.2 + 0.3, 0.005);
    rig.frames(2);
    assert_near(atmosphere(&rig).ambient.as_frgb().x, 0.2, 0.005);
}

#[test]
fn a_death_plays_slowly_for_half_a_second_before_the_card() {
    let mut rig = empty_rig(1, &[]);
    let age = |rig: &Rig| sparks(rig, "DeathBurst").alive[0].age;
    crash(&mut rig);
    rig.frames(29);
    assert_near(age(&rig), 0.5 * 0.15, 1e-4);
    rig.assert_hides("GAME OVER");
    rig.frames(6);
    assert_near(age(&rig), 0.5 * 0.15 + 0.1, 1e-4);
    rig.assert_shows("GAME OVER");
}

#[test]
fn nothing_of_a_death_survives_a_restart_in_its_slow_motion() {
    let mut rig = empty_rig(1, &[]);
    rig.listen();
    let rest = lens(&rig).eye;
    crash(&mut rig);
    rig.tap(KeyCode::Escape);
    rig.click(Action::Restart, "", 0);
    rig.frames(5);

    assert_eq!(rig.state().phase, Phase::Playing);
    assert_eq!(lens(&rig).eye, rest);
    assert!(rig.is_looping("music"));
    assert!(sparks(&rig, "DeathBurst").alive.is_empty());
    assert_near(sparks(&rig, "Trail").alive[0].age, 5.0 / 60.0, 0.02);
}

#[test]
fn the_comfort_options_calm_the_shake_and_the_flash() {
    let mut rig = empty_rig(1, &["Atmosphere.ambient=#333333"]);
    rig.arcade.services.saves.change_profile(|profile| {
        profile.options.set(Setting::Shake, 0);
        profile.options.set(Setting::ReducedFlashing, 100);
    });
    let rest = lens(&rig).eye;
    take_heart(&mut rig);
    rig.frames(11);
    take_heart(&mut rig);
    assert_near(atmosphere(&rig).ambient.as_frgb().x, 0.2, 0.005);
    crash(&mut rig);
    assert_eq!(lens(&rig).eye, rest);
}
