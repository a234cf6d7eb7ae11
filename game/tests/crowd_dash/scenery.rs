//! The lights, the street, its buildings and the figures on it.

use std::collections::BTreeSet;

use fyrox::{
    core::math::Matrix4Ext,
    keyboard::KeyCode,
    scene::light::{BaseLight, point::PointLight, spot::SpotLight},
};

use super::{
    GAME,
    street::{TOP_WAVE, assert_near, empty_rig, lens, node, put_heart, put_person, race},
};
use crate::{
    Run,
    games::crowd_dash::{rules::person::Person, view::windows::Windows},
    prelude::*,
    render::{Atmosphere, Tint},
    tests::support::{self, Rig},
    ui::Viewport,
};

fn place(rig: &Rig, node: Handle<Node>) -> Vec3 {
    rig.graph().world_transform(node).position()
}

fn is_cyan(light: &BaseLight) -> bool {
    light.color().r < light.color().g.min(light.color().b) / 2
}

#[test]
fn the_runner_carries_a_cyan_glow_and_a_headlight_that_points_up_the_street() {
    let mut rig = empty_rig(1, &[]);
    rig.down(KeyCode::KeyD);
    rig.frames(60);
    let graph = rig.graph();
    let [glow, headlight] = ["Glow light", "Headlight"].map(|name| node(graph, name));
    for light in [glow, headlight] {
        assert!(graph[light].is_globally_enabled() && graph[light].global_visibility());
        assert_near(place(&rig, light).x, rig.state().report.player.pos[0], 1e-3);
    }
    let (bulb, spot) = (
        graph[glow].cast::<PointLight>().unwrap(),
        graph[headlight].cast::<SpotLight>().unwrap(),
    );
    assert_eq!(
        (bulb.base_light_ref().intensity(), bulb.radius()),
        (0.8, 8.0)
    );
    assert_eq!(
        (
            spot.base_light_ref().intensity(),
            spot.distance(),
            spot.full_cone_angle()
        ),
        (0.6, 25.0, 0.4)
    );
    assert!(is_cyan(bulb.base_light_ref()) && is_cyan(spot.base_light_ref()));
    // A light shines down its own vertical, and up the street is −z.
    assert!(graph.world_transform(headlight).up().z > 0.9);
}

#[test]
fn each_heart_glows_pink_and_bobs_and_spins() {
    let mut rig = empty_rig(1, &[]);
    put_heart(rig.graph_mut(), 3.0, 40.0);
    rig.frames(2);
    let heart = race(rig.graph()).hearts.out[0].node;
    let [light, charm] =
        ["Heart light", "Charm"].map(|name| rig.graph().find_by_name(heart, name).unwrap().0);
    let bulb = rig.graph()[light].cast::<PointLight>().unwrap();
    let color = bulb.base_light_ref().color();
    assert_eq!(
        (bulb.base_light_ref().intensity(), bulb.radius()),
        (0.4, 5.0)
    );
    assert!(bulb.is_globally_enabled() && color.r > color.b && color.b > color.g);
    assert_near(place(&rig, light).x, 3.0, 1e-3);
    let before = rig.graph().world_transform(charm);
    rig.frames(15);
    let after = rig.graph().world_transform(charm);
    assert!(
        (after.position().y - before.position().y).abs() > 0.05
            && after.look().dot(&before.look()) < 0.9
    );
}

#[test]
fn windows_pulse_between_dim_and_full_each_in_its_own_time() {
    let sets = [
        "Tower.neon_share=0",
        "Tower.colors.len=0",
        "Rules.start_speed=1",
        "Rules.speed_gain=0",
    ];
    let mut rig = empty_rig(1, &sets);
    let mut brightness = || {
        rig.frames(2);
        let panes = rig
            .batch()
            .sheets
            .vertices
            .into_iter()
            .step_by(4)
            .map(|vertex| vertex.color);
        let white = panes.filter(|[red, green, blue, _]| red == green && green == blue);
        white
            .take(30)
            .map(|color| f32::from(color[0]) / 255.0)
            .collect::<Vec<_>>()
    };
    let frames: Vec<_> = (0..=20).map(|_| brightness()).collect();
    for pane in 0..30 {
        let levels = || frames.iter().map(|frame| frame[pane]);
        assert_near(levels().fold(1.0, f32::min), 0.3, 0.02);
        assert_near(levels().fold(0.0, f32::max), 1.0, 0.02);
        assert_near(frames[20][pane], frames[0][pane], 0.01);
    }
    assert!(
        frames[0]
            .iter()
            .map(|level| level.to_bits())
            .collect::<BTreeSet<_>>()
            .len()
            > 15
    );
}

#[test]
fn blocks_always_reach_from_behind_the_camera_into_the_fog_and_come_round_changed() {
    let mut rig = Rig::playing(GAME, TOP_WAVE, &["Rules.hitbox_share=0"]);
    let length: f32 = support::field(
        &rig.arcade.runs.session.as_ref().unwrap().run,
        "Street.block_length",
    )
    .parse()
    .unwrap();
    let (tower, mut looks) = (node(rig.graph(), "Tower"), BTreeSet::new());
    for _ in 0..330 {
        rig.frames(1);
        let (graph, eye) = (rig.graph(), lens(&rig).eye);
        let mut middles: Vec<_> = graph[node(graph, "Street")]
            .children()
            .iter()
            .filter(|child| graph[**child].name() == "Block")
            .map(|block| place(&rig, *block).z)
            .collect();
        middles.sort_by(f32::total_cmp);
        middles
            .windows(2)
            .for_each(|pair| assert_near(pair[1] - pair[0], length, 1e-3));
        assert!(eye.z - (middles[0] - length / 2.0) > *graph.only::<Atmosphere>().unwrap().fog_end);
        assert!(middles[middles.len() - 1] + length / 2.0 > eye.z);
        looks.insert(graph.script::<Windows>(tower).unwrap().number);
    }
    assert!(looks.len() > 1);
}

#[test]
fn the_road_and_its_kerbs_follow_the_width() {
    let mut rig = empty_rig(1, &["Rules.street_width=16"]);
    rig.down(KeyCode::ArrowRight);
    rig.frames(60);
    assert_near(rig.state().report.player.pos[0], 7.6, 1e-3);
    let graph = rig.graph();
    assert_eq!(
        ["Left side", "Right side"].map(|side| place(&rig, node(graph, side)).x),
        [-8.0, 8.0]
    );
    assert_eq!(
        ["Asphalt", "Marks"].map(|name| graph[node(graph, name)].local_transform().scale().x),
        [16.0; 2]
    );
}

#[test]
fn people_wear_varied_bright_clothes_and_they_and_the_runner_move() {
    let mut rig = Rig::playing(GAME, TOP_WAVE, &["Rules.hitbox_share=0"]);
    rig.frames(1);
    let graph = rig.graph();
    let figures: Vec<_> = race(graph)
        .people
        .out
        .iter()
        .map(|one| *graph.script::<Person>(one.node).unwrap().figure)
        .collect();
    let clothes = figures
        .iter()
        .map(|figure| *graph.script::<Tint>(*figure).unwrap().coat);
    let clothes: BTreeSet<_> = clothes.map(|color| [color.r, color.g, color.b]).collect();
    assert!(
        clothes.len() >= 5
            && clothes
                .iter()
                .all(|color| color.iter().any(|part| *part > 200))
    );
    let limbs = [
        graph.find_by_name(figures[0], "Left arm").unwrap().0,
        node(graph, "Left thigh"),
    ];
    let before = limbs.map(|limb| graph[limb].local_transform().matrix());
    rig.frames(5);
    for (limb, before) in limbs.into_iter().zip(before) {
        assert!(
            rig.graph()[limb]
                .local_transform()
                .matrix()
                .metric_distance(&before)
                > 0.01
        );
    }
}

#[test]
fn from_one_kerb_a_phone_still_shows_the_runner_and_the_whole_of_the_next_row() {
    let mut rig = empty_rig(1, &[]);
    rig.arcade.services.viewport = Viewport::new(390.0, 844.0);
    rig.down(KeyCode::KeyA);
    rig.frames(90);
    put_person(rig.graph_mut(), 4.5, 9.6);
    rig.frames(1);
    for figure in [
        node(rig.graph(), "Runner"),
        race(rig.graph()).people.out[0].node,
    ] {
        let on_screen = lens(&rig).on_screen(place(&rig, figure)).unwrap();
        assert!(
            on_screen.iter().all(|part| (0.0..1.0).contains(part)),
            "{on_screen:?}"
        );
    }
}

#[test]
fn a_sign_with_a_letter_that_has_no_tubes_is_refused() {
    let error = Run::new(
        support::library(),
        &support::setup(GAME, 1, 1, &["Sign.words=BAR CAFÉ"]),
    )
    .err()
    .unwrap();
    assert!(
        error
            .to_string()
            .contains("Sign.words: a sign has only A to Z and 0 to 9, and no `É`"),
        "{error}"
    );
}
