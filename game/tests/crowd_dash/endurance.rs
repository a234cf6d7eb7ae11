//! What holds however long a run lasts, and whatever its commands and fields.

use fyrox::core::math::Matrix4Ext;
use proptest::prelude::*;

use super::{
    GAME,
    spec::pinned,
    street::{TOP_WAVE, crash, hold, lens, node, race, take_heart},
};
use crate::{
    Command, Field, Run,
    prelude::*,
    render::Atmosphere,
    tests::support::{self, Rig, seeded},
};

const GHOST: &str = "Rules.hitbox_share=0";

/// Plays for a minute, drawn once a second. Gives the most nodes and the furthest coordinate.
fn minute(rig: &mut Rig) -> (u32, f32) {
    let mut most = (0, 0.0_f32);
    for _ in 0..60 {
        hold(&mut rig.arcade.runs.session.as_mut().unwrap().run, 0.0, 59);
        rig.frames(1);
        let (graph, report) = (rig.graph(), rig.state().report);
        let drawn = graph
            .pair_iter()
            .map(|(node, _)| graph.world_transform(node).position().amax());
        let ruled = report
            .enemies
            .iter()
            .chain(&report.pickups)
            .map(|actor| Vec2::from(actor.pos).amax());
        most = (
            most.0.max(graph.node_count()),
            drawn.chain(ruled).fold(most.1, f32::max),
        );
    }
    most
}

#[test]
fn the_third_hour_is_bounded_like_the_first_minute_and_as_smooth() {
    let mut rig = Rig::playing(GAME, 1, &[GHOST]);
    let (nodes, furthest) = minute(&mut rig);
    hold(
        &mut rig.arcade.runs.session.as_mut().unwrap().run,
        0.0,
        3 * 60 * 60 * 60,
    );
    let later = minute(&mut rig);
    assert!(
        later.0 == nodes && later.1 < furthest + 3.0 && furthest < 150.0,
        "{later:?} {nodes} {furthest}"
    );
    assert!(race(rig.graph()).distance > 300_000.0 && rig.state().report.enemies.len() > 20);

    let block = node(rig.graph(), "Block");
    let mut drawn = Vec::new();
    for _ in 0..40 {
        rig.arcade.advance(1.0 / 144.0);
        drawn.push(rig.graph()[block].local_transform().position().z);
    }
    let uneven = drawn
        .windows(2)
        .filter(|pair| (pair[1] - pair[0] - 30.0 / 144.0).abs() > 1e-3);
    assert!(
        uneven.count() <= 1,
        "only coming round again may move a block unevenly: {drawn:?}"
    );
}

#[test]
fn people_and_hearts_appear_beyond_the_fog_and_vanish_behind_the_camera() {
    for wave in [1, TOP_WAVE] {
        let mut rig = Rig::playing(GAME, wave, &[GHOST, "Heart.pickup_radius=0"]);
        let fog_end = *rig.graph().only::<Atmosphere>().unwrap().fog_end;
        let showing = |graph: &Graph| -> Vec<(Handle<Node>, Vec3)> {
            let named = graph
                .pair_iter()
                .filter(|(_, node)| ["Person", "Heart"].contains(&node.name()));
            named
                .filter(|(_, node)| node.is_enabled())
                .map(|(handle, node)| (handle, **node.local_transform().position()))
                .collect()
        };
        let (mut before, mut changes) = (showing(rig.graph()), 0);
        for _ in 0..400 {
            rig.frames(1);
            let (now, eye) = (showing(rig.graph()), lens(&rig).eye);
            let is_in = |all: &[(Handle<Node>, Vec3)], one: &(Handle<Node>, Vec3)| {
                all.iter()
                    .any(|other| other.0 == one.0 && (other.1 - one.1).norm() < 1.0)
            };
            for (_, new) in now.iter().filter(|one| !is_in(&before, one)) {
                assert!(
                    (new - eye).norm() >= fog_end,
                    "something appears at {new:?}"
                );
                changes += 1;
            }
            assert!(
                before
                    .iter()
                    .all(|one| is_in(&now, one) || one.1.z > eye.z + 0.5)
            );
            before = now;
        }
        assert!(changes > 15);
    }
}

fn at_limit(field: &Field, limit: Option<f64>) -> Option<String> {
    let parts = vec![limit?.to_string(); field.value.split(',').count()];
    Some(format!("{}={}", field.name, parts.join(",")))
}

#[test]
fn no_rule_at_the_end_of_its_range_breaks_a_run() {
    let fields = support::run(GAME, 1, 1, &[]).fields();
    let rules = fields.iter().filter(|field| support::is_rule(GAME, field));
    for set in rules
        .flat_map(|field| [field.range.0, field.range.1].map(|limit| at_limit(field, limit)))
        .flatten()
    {
        match Run::new(support::library(), &support::setup(GAME, 1, 1, &[&set])) {
            Ok(mut run) => {
                hold(&mut run, 0.3, 400);
                assert!(
                    !serde_json::to_string(&run.state())
                        .unwrap()
                        .contains("null"),
                    "{set}"
                );
            }
            Err(error) => assert!(
                error.to_string().contains("more than the most"),
                "{set}: {error}"
            ),
        }
    }
}

#[test]
fn the_picture_survives_every_field_at_its_least_and_at_its_greatest() {
    let mut fields = support::run(GAME, 1, 1, &[]).fields();
    fields.retain(|field| !field.name.contains(".tracks") && !field.name.ends_with(".tempo"));
    for limit in [|field: &Field| field.range.0, |field: &Field| field.range.1] {
        let sets: Vec<_> = fields
            .iter()
            .filter_map(|field| at_limit(field, limit(field)))
            .collect();
        let mut rig = Rig::playing(
            GAME,
            1,
            &sets.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        rig.frames(5);
        take_heart(&mut rig);
        crash(&mut rig);
        rig.frames(5);
        assert!(rig.batch().points().all(|point| point.sum().is_finite()));
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_pools_and_kerbs_hold_under_any_commands(
        seed: u64,
        interval in prop::sample::select(vec!["Rules.heart_interval=2.5", "Rules.heart_interval=0.05"]),
        crowd in prop::sample::select(vec!["Crowd.late_most=5", "Crowd.late_most=50"]),
        steps in prop::collection::vec((any::<[u8; 6]>().prop_map(Command::from_bytes), 1..60_u32), 40),
    ) {
        let sets = pinned(&[GHOST, interval, crowd]);
        let [mut run, mut again] = [(); 2].map(|()| support::run(GAME, seed, TOP_WAVE, &sets));
        for command in steps.into_iter().flat_map(|(command, ticks)| (0..ticks).map(move |_| command)) {
            run.tick(command);
            again.tick(command);
            let report = run.state().report;
            prop_assert!(report.enemies.len() <= 60 && report.pickups.len() <= 15);
            let mut all = report.enemies.iter().chain(&report.pickups).chain([&report.player]);
            prop_assert!(all.all(|actor| actor.pos[0].abs() <= 4.6001));
        }
        prop_assert_eq!((run.state(), run.snapshot().unwrap()), (again.state(), again.snapshot().unwrap()));
    }
}
