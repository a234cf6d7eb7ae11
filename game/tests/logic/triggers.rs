//! When a trigger fires.

use arcade::rules::{logic::*, *};
use game::rat_rumble::rules::player::BITE;
use strum::VariantNames;

use super::sketch::*;
use crate::support;

#[test]
fn the_shipped_levels_have_no_logic() {
    for game in support::all_games() {
        let run = support::run(game, 1, 1, &[]);
        assert!(run.logic().is_none(), "{game}");
        assert!(run.state().counters.is_empty());
        assert_eq!(run.state().outcome, None);
    }
}

#[test]
fn the_inspector_can_make_each_choice_that_it_lists() {
    fn names<T: AsRef<str>>(all: Vec<T>) -> Vec<String> {
        all.iter().map(|it| it.as_ref().to_owned()).collect()
    }
    assert_eq!(names(When::all()), When::VARIANTS);
    assert_eq!(names(Deed::all()), Deed::VARIANTS);
    assert_eq!(names(Condition::all()), Condition::VARIANTS);
}

#[test]
fn timers_fire_on_time_in_every_game() {
    for game in support::all_games() {
        let mut run = try_level(game, &[], |scene| {
            let mut level = Sketch(&mut scene.graph);
            level.count("start", When::Starts);
            level.count("late", after(1.0));
            level.count(
                "beat",
                When::Every {
                    seconds: 0.25,
                    first_after: 0.5,
                },
            );
        })
        .unwrap();

        wait(&mut run, 0.9);
        let counts = |run: &_| ["start", "late", "beat"].map(|name| counter(run, name));
        assert_eq!(counts(&run), [1, 0, 2], "{game}");
        wait(&mut run, 0.2);
        assert_eq!(counts(&run), [1, 1, 3], "{game}");
    }
}

#[test]
fn a_timer_starts_anew_each_time_that_its_node_is_switched_on() {
    let mut run = arena(|level| {
        let rings = level.counter("rings", 0);
        let bell = level.node("Bell", [0.0, 0.0]);
        level.on(bell, after(1.0), vec![add(rings, 1)]);
        level.when(after(0.5), vec![Deed::SwitchOff { node: bell }]);
        level.when(after(2.0), vec![Deed::SwitchOn { node: bell }]);
    });
    wait(&mut run, 2.9);
    assert_eq!(counter(&run, "rings"), 0);
    wait(&mut run, 0.2);
    assert_eq!(counter(&run, "rings"), 1);
}

#[test]
fn a_limit_and_a_cooldown_hold_a_trigger_back() {
    let mut run = arena(|level| {
        level.count("limited", every(0.1)).limit = 3.into();
        level.count("cooled", every(0.1)).cooldown = 0.5.into();
    });
    wait(&mut run, 1.9);
    assert_eq!(counter(&run, "limited"), 3);
    assert_eq!(counter(&run, "cooled"), 4);
}

#[test]
fn a_player_enters_stays_in_and_leaves_a_zone() {
    let mut run = arena(|level| {
        let zone = level.zone("Zone", [3.0, 0.0]);
        let who = Anyone::Player;
        level.count("in", enters(zone));
        level.count(
            "stay",
            When::StaysInZone {
                who,
                zone,
                every: 0.5,
            },
        );
        level.count("out", When::LeavesZone { who, zone });
        level.count(
            "rats",
            When::EntersZone {
                who: Anyone::Enemy,
                zone,
            },
        );
    });
    let counts = |run: &_| ["in", "stay", "out", "rats"].map(|name| counter(run, name));

    walk(&mut run, [1.0, 0.0], 0.45);
    wait(&mut run, 1.1);
    assert_eq!(counts(&run), [1, 3, 0, 0]);
    walk(&mut run, [-1.0, 0.0], 0.3);
    assert_eq!(counts(&run)[2], 1);
    walk(&mut run, [1.0, 0.0], 0.5);
    assert_eq!(counts(&run)[0], 2);
}

#[test]
fn zones_that_overlap_under_one_node_count_as_one() {
    let mut run = arena(|level| {
        let corridor = level.node("Corridor", [0.0, 0.0]);
        for x in [2.0, 3.5, 5.0] {
            let zone = level.zone("Zone", [x, 0.0]);
            level.0.link_nodes(zone, corridor);
        }
        level.count("in", enters(corridor));
    });
    walk(&mut run, [1.0, 0.0], 1.2);
    assert_eq!(counter(&run, "in"), 1);
}

#[test]
fn a_counter_is_reached_on_the_way_from_its_start_even_if_it_jumps_past() {
    let mut run = arena(|level| {
        let keys = level.counter("keys", 0);
        level.count(
            "reached",
            When::CounterReaches {
                counter: keys,
                number: 3,
            },
        );
        level.count(
            "back",
            When::CounterReaches {
                counter: keys,
                number: 0,
            },
        );
        level.when(after(0.1), vec![add(keys, 5)]);
        level.when(after(0.3), vec![add(keys, -5)]);
    });
    wait(&mut run, 0.25);
    assert_eq!([counter(&run, "reached"), counter(&run, "back")], [1, 0]);
    wait(&mut run, 0.25);
    assert_eq!([counter(&run, "reached"), counter(&run, "back")], [1, 1]);
}

#[test]
fn a_clock_counts_down_to_nothing_and_can_lose_the_run() {
    let mut run = arena(|level| {
        let clock = level.counter("Time", 3);
        level
            .0
            .change(clock, |it: &mut Counter| it.counts_down = true.into());
        let time_is_up = When::CounterReaches {
            counter: NONE,
            number: 0,
        };
        level.on(
            clock,
            time_is_up,
            vec![Deed::Lose {
                words: "Late".into(),
            }],
        );
    });
    wait(&mut run, 2.5);
    assert_eq!(counter(&run, "time"), 1);
    assert_eq!(run.state().outcome, None);
    wait(&mut run, 0.6);
    assert_eq!(run.state().outcome, Some(Outcome::Lost));
}

#[test]
fn only_if_compares_counters_and_the_wave_and_draws_a_chance() {
    let mut run = arena(|level| {
        let five = level.counter("five", 5);
        let six = level.counter("six", 6);
        let is = Comparison::AtLeast;
        for (name, condition) in [
            (
                "a",
                Condition::Counter {
                    counter: five,
                    is,
                    number: 5,
                },
            ),
            (
                "b",
                Condition::Counter {
                    counter: five,
                    is,
                    number: 6,
                },
            ),
            (
                "c",
                Condition::TwoCounters {
                    counter: six,
                    is,
                    other: five,
                },
            ),
            ("d", Condition::Wave { is, number: 2 }),
            ("e", Condition::IsOn { node: five }),
            ("f", Condition::IsOff { node: five }),
        ] {
            level.count(name, When::Starts).only_if.push(condition);
        }
        level
            .count("lucky", every(0.0))
            .only_if
            .push(Condition::Chance { chance: 0.25 });
    });
    wait(&mut run, 10.0);
    let counts = ["a", "b", "c", "d", "e", "f"].map(|name| counter(&run, name));
    assert_eq!(counts, [1, 0, 1, 0, 1, 0]);
    assert!((110..190).contains(&counter(&run, "lucky")));
}

#[test]
fn a_loop_of_triggers_goes_round_once_a_tick_however_many_ways_it_has() {
    let mut run = arena(|level| {
        let node = level.counter("laps", 0);
        let again = Deed::Fire { trigger: node };
        level.on(node, When::Starts, vec![add(node, 1), again.clone(), again]);
    });
    wait(&mut run, 1.0);
    assert_eq!(counter(&run, "laps"), 59);
}

#[test]
fn waves_deaths_and_low_hp_are_heard_of() {
    let mut run = arena(|level| {
        level.count("begun", When::WaveStarts { wave: 0 });
        level.count("second", When::WaveStarts { wave: 2 });
        level.count("cleared", When::WaveCleared { wave: 1 });
        level.count(
            "deaths",
            When::AnyEnemyDies {
                kind: Some(enemy_prefab()),
            },
        );
        level.count("low", When::PlayerHpFalls { below: 0.5 });
        level.when(
            after(0.5),
            vec![hurt(Whom::AllEnemies, 1000), hurt(Whom::AllPlayers, 60)],
        );
    });
    let first_wave = run.state().report.enemies.len() as i32;
    wait(&mut run, 3.0);
    let counts = ["begun", "second", "cleared", "deaths", "low"].map(|name| counter(&run, name));
    assert_eq!(counts, [2, 1, 1, first_wave, 1]);
}

#[test]
fn a_crate_breaks_after_three_bites_and_each_copy_counts_its_own() {
    let crate_prefab = prefab("Crate", |sketch, root| {
        let body = sketch.wall("Body", [0.0, 0.0], [0.4, 0.4]);
        sketch.0.link_nodes(body, root);
        sketch.0[root].add_script(Counter::default());
        sketch.on(root, When::IsHit { node: NONE }, vec![add(NONE, 1)]);
        let third = When::CounterReaches {
            counter: NONE,
            number: 3,
        };
        sketch.on(root, third, vec![Deed::SwitchOff { node: NONE }]);
    });
    let mut run = try_level(RUMBLE, CALM, |scene| {
        place(&crate_prefab, scene, [0.0, 1.2]);
        place(&crate_prefab, scene, [0.0, -4.0]);
    })
    .unwrap();

    let standing = |run: &arcade::Run| run.logic().unwrap().obstacles().count();
    assert_eq!(standing(&run), 2);
    for _ in 0..ticks(3.0) {
        run.tick(Command::default().holding(BITE, true));
    }
    assert_eq!(standing(&run), 1);
    let hits: Vec<_> = run.logic().unwrap().counters().map(|it| it.value).collect();
    assert_eq!(hits, [3, 0]);
}

#[test]
fn a_pickup_is_taken_once_and_comes_back_after_its_time() {
    let mut run = arena(|level| {
        let once = level.counter("once", 0);
        let again = level.counter("again", 0);
        let key = level.pickup("Key", [0.0, 0.0], vec![add(once, 1)]);
        let berry = level.pickup("Berry", [0.0, 0.0], vec![add(again, 1)]);
        level
            .0
            .change(berry, |it: &mut Pickup| it.comes_back_after = 1.0.into());
        level.pickup("Far", [5.0, 0.0], vec![add(once, 100)]);
        level.count(
            "any",
            When::PickupTaken {
                kind: None,
                pickup: NONE,
            },
        );
        level.count(
            "keys",
            When::PickupTaken {
                kind: None,
                pickup: key,
            },
        );
    });
    wait(&mut run, 2.5);
    let counts = ["once", "again", "any", "keys"].map(|name| counter(&run, name));
    assert_eq!(counts, [1, 3, 4, 1]);
}

#[test]
fn a_trigger_is_tuned_by_set_like_any_other_script() {
    let sets = [
        "beat.when=Every",
        "beat.when.seconds=0.5",
        "beat.actions[0].what.amount=-2",
    ];
    let mut run = try_level("starter", &sets, |scene| {
        Sketch(&mut scene.graph).count("beat", When::Starts);
    })
    .unwrap();
    wait(&mut run, 1.2);
    assert_eq!(counter(&run, "beat"), -6);
    assert!(
        run.fields()
            .iter()
            .all(|field| !field.name.contains("is_solid"))
    );
}

#[test]
fn the_manual_has_a_row_for_each_choice() {
    let page = std::fs::read_to_string(support::checkout().join("docs/triggers.md")).unwrap();
    let choices = [
        When::VARIANTS,
        Condition::VARIANTS,
        Deed::VARIANTS,
        Whom::VARIANTS,
    ];
    for name in choices.concat() {
        assert!(page.contains(&format!("\n| **{name}** |")), "{name}");
    }
}

#[test]
fn a_clock_that_is_wound_up_reaches_a_number_only_on_its_way_down() {
    let mut run = arena(|level| {
        let clock = level.counter("clock", 0);
        level
            .0
            .change(clock, |clock: &mut Counter| clock.counts_down = true.into());
        let wind = Deed::SetCounter {
            counter: clock,
            number: 5,
        };
        level.when(When::Starts, vec![wind]);
        level.count(
            "warned",
            When::CounterReaches {
                counter: clock,
                number: 3,
            },
        );
    });
    wait(&mut run, 1.0);
    assert_eq!(counter(&run, "warned"), 0);
    wait(&mut run, 1.5);
    assert_eq!(counter(&run, "warned"), 1);
}

#[test]
fn a_zone_that_is_switched_off_sees_its_visitors_out() {
    let mut run = arena(|level| {
        let left = level.counter("left", 0);
        let zone = level.zone("Zone", [0.0, 0.0]);
        let leaves = When::LeavesZone {
            who: Anyone::Player,
            zone: NONE,
        };
        level.on(zone, leaves, vec![add(left, 1)]);
        level.when(after(0.5), vec![Deed::SwitchOff { node: zone }]);
    });
    wait(&mut run, 1.0);
    assert_eq!(counter(&run, "left"), 1);
}

#[test]
fn a_wave_that_was_cut_short_is_cleared_with_the_one_that_joined_it() {
    let mut run = arena(|level| {
        level.count("first", When::WaveCleared { wave: 1 });
        level.when(after(0.2), vec![Deed::NextWave]);
        level.when(after(0.5), vec![hurt(Whom::AllEnemies, 1000)]);
    });
    wait(&mut run, 1.0);
    assert_eq!(run.progress().wave, 2);
    assert_eq!(counter(&run, "first"), 1);
}

#[test]
fn the_end_of_the_last_wave_still_sets_off_its_actions() {
    let setup = support::setup(RUMBLE, 1, 400, CALM);
    let run = arcade::Run::with_changes(support::library(), &setup, |scene| {
        let mut level = Sketch(&mut scene.graph);
        level.when(When::Starts, vec![hurt(Whom::AllEnemies, 1_000_000)]);
        level.when(When::WaveCleared { wave: 400 }, vec![win()]);
    });
    let mut run = run.unwrap();
    wait(&mut run, 0.5);
    assert_eq!(run.outcome(), Some(Outcome::Won));
}

#[test]
fn a_trigger_can_wait_for_one_particular_enemy() {
    let run = try_level(RUMBLE, CALM, |scene| {
        let ball = place(&enemy_prefab(), scene, [3.0, 0.0]);
        place(&enemy_prefab(), scene, [3.0, 1.5]);

        let mut level = Sketch(&mut scene.graph);
        let zone = level.collider("Goal", [3.0, 0.0], [1.0, 2.0], true);
        let scores = When::EntersZone {
            who: Anyone::Enemy,
            zone,
        };
        level.count("visitors", scores.clone());
        level.count("goals", scores).only_if = vec![Condition::SetOffBy { enemy: ball }].into();
    });
    let mut run = run.unwrap();
    wait(&mut run, 0.2);
    assert_eq!(counter(&run, "visitors"), 2);
    assert_eq!(counter(&run, "goals"), 1);
}
