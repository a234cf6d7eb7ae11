//! What holds however long a run lasts, and whatever its commands and fields.

use arcade::{Command, Field, Run, internals::render::Atmosphere, rules::*};
use fyrox::core::math::Matrix4Ext;
use proptest::prelude::*;

use super::{
    GAME,
    spec::pinned,
    street::{NO_COLLISIONS, TOP_WAVE, crash, hold, lens, node, sprint, take_heart},
};
use crate::support::{self, Rig, seeded};

/// Plays ticks with no steering and no frames, which is much quicker than drawing them.
fn skip(rig: &mut Rig, ticks: u32) {
    let session = rig.arcade.runs.session.as_mut().unwrap();
    hold(&mut session.run, 0.0, ticks);
}

/// The most that a stretch of play has needed.
#[derive(Debug, Default)]
struct Extent {
    nodes: u32,
    /// The greatest of any node, person or heart, along any axis.
    coordinate: f32,
}

/// Plays for a minute, drawn once a second.
fn play_a_minute(rig: &mut Rig) -> Extent {
    let mut most = Extent::default();
    for _ in 0..60 {
        skip(rig, 59);
        rig.frames(1);

        let graph = rig.graph();
        most.nodes = most.nodes.max(graph.node_count());
        for (node, _) in graph.pair_iter() {
            let position = graph.world_transform(node).position();
            most.coordinate = most.coordinate.max(position.amax());
        }
        let report = rig.state().report;
        for actor in report.enemies.iter().chain(&report.pickups) {
            most.coordinate = most.coordinate.max(Vec2::from(actor.pos).amax());
        }
    }
    most
}

#[test]
fn the_third_hour_is_bounded_like_the_first_minute_and_as_smooth() {
    let mut rig = Rig::playing(GAME, 1, &[NO_COLLISIONS]);
    let first = play_a_minute(&mut rig);
    assert!(first.coordinate < 150.0, "{first:?}");

    skip(&mut rig, 3 * 60 * 60 * 60);
    let later = play_a_minute(&mut rig);
    assert!(sprint(rig.graph()).distance > 300_000.0);
    assert!(rig.state().report.enemies.len() > 20);
    assert_eq!(later.nodes, first.nodes);
    assert!(later.coordinate < first.coordinate + 3.0, "{later:?}");

    // At 144 frames a second, a block moves evenly but for the frame in which it comes round again.
    let block = node(rig.graph(), "Block");
    let mut drawn = Vec::new();
    for _ in 0..40 {
        rig.arcade.advance(1.0 / 144.0);
        drawn.push(rig.graph()[block].local_transform().position().z);
    }
    let is_uneven = |pair: &&[f32]| (pair[1] - pair[0] - 30.0 / 144.0).abs() > 1e-3;
    assert!(drawn.windows(2).filter(is_uneven).count() <= 1, "{drawn:?}");
}

/// A person or a heart that is drawn.
struct Shown {
    node: Handle<Node>,
    position: Vec3,
}

fn shown(graph: &Graph) -> Vec<Shown> {
    let mut shown = Vec::new();
    for (handle, node) in graph.pair_iter() {
        if ["Person", "Heart"].contains(&node.name()) && node.is_enabled() {
            shown.push(Shown {
                node: handle,
                position: **node.local_transform().position(),
            });
        }
    }
    shown
}

/// Whether a neighbouring frame shows the same node at about the same place.
fn is_also_in(frame: &[Shown], one: &Shown) -> bool {
    let is_it =
        |other: &Shown| other.node == one.node && (other.position - one.position).norm() < 1.0;
    frame.iter().any(is_it)
}

#[test]
fn people_and_hearts_appear_beyond_the_fog_and_vanish_behind_the_camera() {
    for wave in [1, TOP_WAVE] {
        let mut rig = Rig::playing(GAME, wave, &[NO_COLLISIONS, "Heart.pickup_radius=0"]);
        let fog_end = *rig.graph().only::<Atmosphere>().unwrap().fog_end;
        let mut before = shown(rig.graph());
        let mut appearances = 0;

        for _ in 0..400 {
            rig.frames(1);
            let now = shown(rig.graph());
            let eye = lens(&rig).eye;
            for new in now.iter().filter(|one| !is_also_in(&before, one)) {
                assert!((new.position - eye).norm() >= fog_end, "{}", new.position);
                appearances += 1;
            }
            for gone in before.iter().filter(|one| !is_also_in(&now, one)) {
                assert!(gone.position.z > eye.z + 0.5, "{}", gone.position);
            }
            before = now;
        }
        assert!(appearances > 15);
    }
}

/// What sets a field to its least value, if it has one.
fn at_least(field: &Field) -> Option<String> {
    let least = field.min;
    Some(setting(field, least?))
}

/// What sets a field to its greatest value, if it has one.
fn at_greatest(field: &Field) -> Option<String> {
    let greatest = field.max;
    Some(setting(field, greatest?))
}

/// A vector gets the number in each of its parts.
fn setting(field: &Field, number: f64) -> String {
    let parts = vec![number.to_string(); field.value.split(',').count()];
    format!("{}={}", field.name, parts.join(","))
}

#[test]
fn no_rule_at_the_end_of_its_range_breaks_a_run() {
    let mut fields = support::run(GAME, 1, 1, &[]).fields();
    fields.retain(|field| support::is_rule(GAME, field));
    let least = fields.iter().filter_map(at_least);
    let greatest = fields.iter().filter_map(at_greatest);

    for set in least.chain(greatest) {
        match Run::new(support::library(), &support::setup(GAME, 1, 1, &[&set])) {
            Ok(mut run) => {
                hold(&mut run, 0.3, 400);
                // JSON has a null for each number that is not finite.
                let state = serde_json::to_string(&run.state().report).unwrap();
                assert!(!state.contains("null"), "{set}");
            }
            Err(error) => {
                let message = error.to_string();
                assert!(message.contains("more than the most"), "{set}: {message}");
            }
        }
    }
}

#[test]
fn the_picture_survives_every_field_at_its_least_and_at_its_greatest() {
    let mut fields = support::run(GAME, 1, 1, &[]).fields();
    fields.retain(|field| !field.name.contains(".tracks") && !field.name.ends_with(".tempo"));

    for at_limit in [at_least, at_greatest] {
        let sets: Vec<String> = fields.iter().filter_map(at_limit).collect();
        let sets: Vec<&str> = sets.iter().map(String::as_str).collect();
        let mut rig = Rig::playing(GAME, 1, &sets);
        rig.frames(5);
        take_heart(&mut rig);
        crash(&mut rig);
        rig.frames(5);
        assert!(rig.batch().points().all(|point| point.sum().is_finite()));
    }
}

fn assert_within_pools_and_kerbs(run: &Run) {
    let report = run.state().report;
    assert!(report.enemies.len() <= 60);
    assert!(report.pickups.len() <= 15);

    let others = report.enemies.iter().chain(&report.pickups);
    for actor in others.chain([&report.player]) {
        assert!(actor.pos[0].abs() <= 4.6001);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn under_any_commands_the_pools_and_kerbs_hold_and_a_run_repeats(
        seed: u64,
        hearts in prop_oneof![Just("Rules.heart_interval=2.5"), Just("Rules.heart_interval=0.05")],
        crowd in prop_oneof![Just("Crowd.late_most=5"), Just("Crowd.late_most=50")],
        steps in prop::collection::vec((any::<[u8; 6]>(), 1..60_u32), 40),
    ) {
        let sets = pinned(&[NO_COLLISIONS, hearts, crowd]);
        let mut run = support::run(GAME, seed, TOP_WAVE, &sets);
        let mut again = support::run(GAME, seed, TOP_WAVE, &sets);
        for (bytes, ticks) in steps {
            let command = Command::from_bytes(bytes);
            for _ in 0..ticks {
                run.tick(command);
                again.tick(command);
                assert_within_pools_and_kerbs(&run);
            }
        }
        prop_assert_eq!(run.state(), again.state());
        prop_assert_eq!(run.snapshot().unwrap(), again.snapshot().unwrap());
    }
}
