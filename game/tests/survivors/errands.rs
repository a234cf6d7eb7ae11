//! How the bots make their way on a stage.

use arcade::Skill;

use super::{meadow::*, stagehand::*};

const WALKERS: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Expert];

fn exit(graph: &mut Graph, x: f32, y: f32) {
    let node = zone(graph, [x, y], [2.0, 2.0]);
    attach(graph, node, HERO_ENTERS, &[win()]);
}

/// The run after a bot has had half a minute on this stage.
fn played(skill: Skill, build: fn(&mut Graph)) -> Run {
    let mut run = staged(&["Field.walls=60,30"], build).run;
    support::play(&mut run, skill, |run| run.ticks() >= 1800);
    run
}

#[test]
fn bots_go_round_walls_to_an_exit_that_is_off_screen() {
    let build = |graph: &mut Graph| {
        wall(graph, [4.0, -4.0], [1.0, 22.0]);
        wall(graph, [12.0, 4.0], [1.0, 22.0]);
        exit(graph, 25.0, 8.0);
    };
    for skill in WALKERS {
        assert_eq!(
            played(skill, build).outcome(),
            Some(Outcome::Won),
            "{skill}"
        );
    }
    assert_eq!(played(Skill::Idle, build).outcome(), None);
}

#[test]
fn the_expert_goes_round_a_zone_that_hurts() {
    let run = played(Skill::Expert, |graph| {
        puddle(graph, [7.0, 0.0], [4.0, 12.0], 10);
        exit(graph, 14.0, 0.0);
    });
    assert_eq!(run.outcome(), Some(Outcome::Won));
    assert_eq!(run.progress().damage_taken, 0);
}

#[test]
fn the_expert_crosses_a_zone_that_hurts_if_there_is_no_other_way() {
    let run = played(Skill::Expert, |graph| {
        puddle(graph, [7.0, 0.0], [3.0, 30.0], 10);
        exit(graph, 14.0, 0.0);
    });
    assert_eq!(run.outcome(), Some(Outcome::Won));
    assert!(run.progress().damage_taken > 0);
}

#[test]
fn bots_hit_the_switch_that_opens_the_door_to_the_exit() {
    let build = |graph: &mut Graph| {
        let door = wall(graph, [6.0, 0.0], [1.0, 30.0]);
        let switch = wall(graph, [-10.0, 6.0], [1.0, 1.0]);
        let open = Deed::SwitchOff { node: door };
        attach(graph, switch, When::IsHit { node: ITSELF }, &[open]);
        exit(graph, 12.0, 0.0);
    };
    for skill in WALKERS {
        assert_eq!(
            played(skill, build).outcome(),
            Some(Outcome::Won),
            "{skill}"
        );
    }
}
