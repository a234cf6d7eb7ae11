//! The lights, the street, its buildings and the figures on it.

use std::collections::BTreeSet;

use arcade::{
    Run,
    internals::{
        render::{Atmosphere, Tint},
        ui::Viewport,
    },
    rules::*,
};
use fyrox::{
    core::math::Matrix4Ext,
    keyboard::KeyCode,
    scene::light::{point::PointLight, spot::SpotLight},
};
use game::crowd_dash::{
    rules::person::Person,
    view::{street::Street, windows::Windows},
};

use super::{
    GAME,
    street::{
        NO_COLLISIONS, TOP_WAVE, assert_near, empty_rig, is_cyan, is_pink, lens, node, put_heart,
        put_person, runner_x, sprint,
    },
};
use crate::support::{self, Rig};

/// Where a node is in the scene.
fn place(rig: &Rig, node: Handle<Node>) -> Vec3 {
    rig.graph().world_transform(node).position()
}

/// The brightness, from 0 to 1, of the first 30 white windows in the picture.
fn window_levels(rig: &Rig) -> Vec<f32> {
    let vertices = rig.batch().sheets.vertices;
    let pane_colors = vertices.iter().step_by(4).map(|vertex| vertex.color);
    pane_colors
        .filter(|[red, green, blue, _]| red == green && green == blue)
        .take(30)
        .map(|[red, ..]| f32::from(red) / 255.0)
        .collect()
}

/// The z of each block's middle. The furthest up the street is first.
fn block_middles(rig: &Rig) -> Vec<f32> {
    let graph = rig.graph();
    let mut middles: Vec<f32> = graph[node(graph, "Street")]
        .children()
        .iter()
        .filter(|child| graph[**child].name() == "Block")
        .map(|block| place(rig, *block).z)
        .collect();
    middles.sort_by(f32::total_cmp);
    middles
}

/// The figure of each person on the street.
fn figures(graph: &Graph) -> Vec<Handle<Node>> {
    let people = sprint(graph).people.out.iter();
    people
        .map(|person| *graph.script::<Person>(person.node).unwrap().figure)
        .collect()
}

fn crowded_street() -> Rig {
    let mut rig = Rig::playing(GAME, TOP_WAVE, &[NO_COLLISIONS]);
    rig.frames(1);
    rig
}

#[test]
fn the_runner_carries_a_cyan_glow_and_a_headlight_that_points_up_the_street() {
    let mut rig = empty_rig(1, &[]);
    rig.down(KeyCode::KeyD);
    rig.frames(60);

    let graph = rig.graph();
    let glow = node(graph, "Glow light");
    let headlight = node(graph, "Headlight");
    for light in [glow, headlight] {
        assert!(graph[light].is_globally_enabled());
        assert!(graph[light].global_visibility());
        assert_near(place(&rig, light).x, runner_x(rig.run()), 1e-3);
    }

    let bulb = graph[glow].cast::<PointLight>().unwrap();
    assert!(is_cyan(bulb.base_light_ref().color()));
    assert_eq!(bulb.base_light_ref().intensity(), 0.8);
    assert_eq!(bulb.radius(), 8.0);

    let spot = graph[headlight].cast::<SpotLight>().unwrap();
    assert!(is_cyan(spot.base_light_ref().color()));
    assert_eq!(spot.base_light_ref().intensity(), 0.6);
    assert_eq!(spot.distance(), 25.0);
    assert_eq!(spot.full_cone_angle(), 0.4);
    // A light shines down its own vertical, and up the street is −z.
    assert!(graph.world_transform(headlight).up().z > 0.9);
}

#[test]
fn each_heart_glows_pink_and_bobs_and_spins() {
    let mut rig = empty_rig(1, &[]);
    put_heart(rig.graph_mut(), 3.0, 40.0);
    rig.frames(2);
    let heart = sprint(rig.graph()).hearts.out[0].node;

    let (light, light_node) = rig.graph().find_by_name(heart, "Heart light").unwrap();
    let bulb = light_node.cast::<PointLight>().unwrap();
    assert!(bulb.is_globally_enabled());
    assert!(is_pink(bulb.base_light_ref().color()));
    assert_eq!(bulb.base_light_ref().intensity(), 0.4);
    assert_eq!(bulb.radius(), 5.0);
    assert_near(place(&rig, light).x, 3.0, 1e-3);

    let (charm, _) = rig.graph().find_by_name(heart, "Charm").unwrap();
    let before = rig.graph().world_transform(charm);
    rig.frames(15);
    let after = rig.graph().world_transform(charm);
    assert!((after.position().y - before.position().y).abs() > 0.05);
    assert!(after.look().dot(&before.look()) < 0.9);
}

#[test]
fn windows_pulse_between_dim_and_full_each_in_its_own_time() {
    let white_windows = ["Tower.neon_share=0", "Tower.colors.len=0"];
    let slow_runner = ["Rules.start_speed=1", "Rules.speed_gain=0"];
    let mut rig = empty_rig(1, &[white_windows, slow_runner].concat());

    // One pulse lasts 40 frames, so the last of these samples is a whole pulse after the first.
    let mut samples = Vec::new();
    for _ in 0..=20 {
        rig.frames(2);
        samples.push(window_levels(&rig));
    }

    for pane in 0..30 {
        let levels: Vec<f32> = samples.iter().map(|sample| sample[pane]).collect();
        assert_near(levels.iter().copied().fold(1.0, f32::min), 0.3, 0.02);
        assert_near(levels.iter().copied().fold(0.0, f32::max), 1.0, 0.02);
        assert_near(levels[20], levels[0], 0.01);
    }
    let distinct: BTreeSet<_> = samples[0].iter().map(|level| level.to_bits()).collect();
    assert!(distinct.len() > 15);
}

#[test]
fn blocks_always_reach_from_behind_the_camera_into_the_fog_and_come_round_changed() {
    let mut rig = Rig::playing(GAME, TOP_WAVE, &[NO_COLLISIONS]);
    let length = *rig.graph().only::<Street>().unwrap().block_length;
    let fog_end = *rig.graph().only::<Atmosphere>().unwrap().fog_end;
    let tower = node(rig.graph(), "Tower");
    let mut looks = BTreeSet::new();

    for _ in 0..330 {
        rig.frames(1);
        let middles = block_middles(&rig);
        for pair in middles.windows(2) {
            assert_near(pair[1] - pair[0], length, 1e-3);
        }

        let eye = lens(&rig).eye;
        let far_end = middles[0] - length / 2.0;
        let near_end = middles[middles.len() - 1] + length / 2.0;
        assert!(eye.z - far_end > fog_end);
        assert!(near_end > eye.z);

        looks.insert(rig.graph().script::<Windows>(tower).unwrap().number);
    }
    assert!(looks.len() > 1);
}

#[test]
fn the_road_and_its_kerbs_follow_the_width() {
    let mut rig = empty_rig(1, &["Rules.street_width=16"]);
    rig.down(KeyCode::ArrowRight);
    rig.frames(60);
    assert_near(runner_x(rig.run()), 7.6, 1e-3);

    let graph = rig.graph();
    assert_eq!(place(&rig, node(graph, "Left side")).x, -8.0);
    assert_eq!(place(&rig, node(graph, "Right side")).x, 8.0);
    for name in ["Asphalt", "Marks"] {
        let scale = graph[node(graph, name)].local_transform().scale();
        assert_eq!(scale.x, 16.0, "{name}");
    }
}

#[test]
fn people_wear_varied_bright_clothes() {
    let rig = crowded_street();
    let mut clothes = BTreeSet::new();
    for figure in figures(rig.graph()) {
        let coat = *rig.graph().script::<Tint>(figure).unwrap().coat;
        assert!(coat.r.max(coat.g).max(coat.b) > 200, "{coat:?} is dark");
        clothes.insert([coat.r, coat.g, coat.b]);
    }
    assert!(clothes.len() >= 5);
}

#[test]
fn people_and_the_runner_move_their_limbs() {
    let mut rig = crowded_street();
    let graph = rig.graph();
    let (persons_arm, _) = graph.find_by_name(figures(graph)[0], "Left arm").unwrap();
    let runners_thigh = node(graph, "Left thigh");
    let pose = |rig: &Rig, limb: Handle<Node>| rig.graph()[limb].local_transform().matrix();

    let arm_before = pose(&rig, persons_arm);
    let thigh_before = pose(&rig, runners_thigh);
    rig.frames(5);
    assert!(pose(&rig, persons_arm).metric_distance(&arm_before) > 0.01);
    assert!(pose(&rig, runners_thigh).metric_distance(&thigh_before) > 0.01);
}

#[test]
fn from_one_kerb_a_phone_still_shows_the_runner_and_the_whole_of_the_next_row() {
    let mut rig = empty_rig(1, &[]);
    rig.arcade.services.viewport = Viewport::new(390.0, 844.0);
    rig.down(KeyCode::KeyA);
    rig.frames(90);
    put_person(rig.graph_mut(), 4.5, 9.6);
    rig.frames(1);

    let runner = node(rig.graph(), "Runner");
    let person = sprint(rig.graph()).people.out[0].node;
    for figure in [runner, person] {
        let on_screen = lens(&rig).on_screen(place(&rig, figure)).unwrap();
        assert!((0.0..1.0).contains(&on_screen.x), "{on_screen:?}");
        assert!((0.0..1.0).contains(&on_screen.y), "{on_screen:?}");
    }
}

#[test]
fn a_sign_with_a_letter_that_has_no_tubes_is_refused() {
    let setup = support::setup(GAME, 1, 1, &["Sign.words=BAR CAFÉ"]);
    let refusal = Run::new(support::library(), &setup).err().unwrap();

    let expected = "Sign.words: a sign has only A to Z and 0 to 9, and no `É`";
    assert!(refusal.to_string().contains(expected), "{refusal}");
}
