//! The example level, Four Shrines. `executor balance` plays more seeds.

use arcade::{Setup, Skill};

use super::meadow::*;

const MINUTE: u64 = 3600;

fn start() -> Run {
    let setup = Setup {
        level: Some("examples/shrines".into()),
        ..support::setup(GAME, 1, 1, &[])
    };
    Run::new(support::library(), &setup).unwrap()
}

fn shrines_lit(run: &Run) -> i32 {
    let mut counters = run.logic().unwrap().counters();
    counters.find(|it| it.name == "shrines").unwrap().value
}

#[test]
fn the_expert_lights_four_shrines_before_it_meets_the_oni_and_wins() {
    let mut run = start();
    support::play(&mut run, Skill::Expert, |run| {
        world(run).boss().is_some() || run.ticks() > 10 * MINUTE
    });
    assert_eq!(shrines_lit(&run), 4);
    assert_eq!(run.outcome(), None);

    support::play(&mut run, Skill::Expert, |run| run.ticks() > 10 * MINUTE);
    assert_eq!(run.outcome(), Some(Outcome::Won));
    assert!(run.ticks() > 3 * MINUTE, "{}", run.ticks());
}

#[test]
fn idle_lights_none_and_loses() {
    let mut run = start();
    support::play(&mut run, Skill::Idle, |run| run.ticks() > 10 * MINUTE);
    assert_eq!(run.outcome(), Some(Outcome::Lost));
    assert_eq!(shrines_lit(&run), 0);
}
