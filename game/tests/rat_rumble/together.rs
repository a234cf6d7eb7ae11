//! Several players against the waves.

use std::f32::consts::FRAC_PI_2;

use arcade::{
    Run,
    rules::{logic::Deed, *},
    view::CameraView,
};
use game::rat_rumble::rules::{
    attacks::{Attack, AttackKind},
    enemy::Enemy,
    player::{Player, change_player},
};

use super::{
    arena::{Arena, QUIET, place_cheese, walking},
    party::{four_on_screen, play_and_verify, seat, setup, still},
    workshop::{after, at, level},
};
use crate::support::{self, layout};

/// Two rats, 8 units apart, with no enemies and no next wave.
fn pair(sets: &[&str]) -> Arena {
    let mut arena = Arena::seating(2, false, &[&QUIET, sets].concat());
    arena.clear();
    arena.put(1, -4.0);
    arena.put(2, 4.0);
    arena
}

fn pair_with_the_second_down(sets: &[&str]) -> Arena {
    let mut arena = pair(sets);
    arena.rat(2).hp = 0;
    arena.play(still(&[1, 2]), 1);
    arena
}

#[test]
fn a_wave_has_60_percent_more_enemies_for_each_further_player() {
    let size = |players| {
        Arena::seating(players, false, &[])
            .rules()
            .state
            .enemies
            .len()
    };
    assert_eq!([1, 2, 3, 4].map(size), [5, 8, 11, 14]);
}

#[test]
fn the_enemies_beyond_the_pack_limit_come_as_others_die() {
    let mut arena = Arena::seating(2, false, &["Rules.together_pack_limit=6"]);
    assert_eq!(arena.rules().state.enemies.len(), 6);

    arena.clear();
    arena.play(still(&[1, 2]), 1);
    assert_eq!(arena.rules().state.enemies.len(), 2);
}

#[test]
fn a_wave_keeps_its_pack_limit_when_all_but_one_leave() {
    let mut arena = Arena::seating(2, false, &["Rules.together_pack_limit=6"]);
    arena.play(still(&[1]), 2);
    assert_eq!(arena.rules().state.enemies.len(), 6);
}

#[test]
fn an_enemy_chases_and_bites_the_nearest_rat_that_is_on_its_feet() {
    let mut arena = pair(&["Waves.first_speed=3"]);
    arena.place_enemy(at(2.0, 2.0));
    arena.play(still(&[1, 2]), 90);
    assert_eq!(arena.rat(1).hp, 100);
    assert!(arena.rat(2).hp < 100);

    arena.rat(2).hp = 0;
    arena.play(still(&[1, 2]), 240);
    assert!(arena.rat(1).hp < 100);
}

#[test]
fn a_charge_hits_each_rat_in_its_way_once() {
    let mut arena = pair(&[]);
    arena.put(1, 2.0);
    let enemy = arena.place_enemy(at(7.0, 0.0));
    let charge = Attack {
        kind: AttackKind::Charge {
            range: 8.0,
            speed: 12.0,
            daze: 0.0,
        },
        damage: 10,
        adds_wave_damage: false,
        push: 0.0,
        cooldown: 600.0,
        ..Attack::default()
    };
    let arm = |enemy: &mut Enemy| *enemy.attacks = vec![charge];
    arena.graph().change(enemy, arm);

    arena.play(still(&[1, 2]), 180);
    assert_eq!([arena.rat(1).hp, arena.rat(2).hp], [90, 90]);
}

#[test]
fn a_cheese_heals_only_the_nearest_rat_that_touches_it() {
    let mut arena = pair(&[]);
    for (number, x) in [(1, -0.7), (2, 0.4)] {
        arena.put(number, x);
        arena.rat(number).hp = 50;
    }
    place_cheese(arena.graph(), Vec2::zeros());
    arena.play(still(&[1, 2]), 1);
    assert_eq!([arena.rat(1).hp, arena.rat(2).hp], [50, 75]);
}

#[test]
fn a_friend_who_stands_by_for_two_seconds_revives_a_rat_which_is_then_safe() {
    let mut arena = pair_with_the_second_down(&["Rules.together_revive_health=0.5"]);
    arena.play(still(&[1, 2]), 300);
    assert!(arena.rat(2).is_down);

    arena.put(1, 3.0);
    arena.play(still(&[1, 2]), 119);
    assert!(arena.rat(2).is_down);
    arena.play(still(&[1, 2]), 1);
    assert_eq!(arena.rat(2).hp, 50);
    assert!(arena.rat(2).safe_for > 0);
}

#[test]
fn a_fallen_rat_cannot_move_and_is_back_at_the_next_wave() {
    let mut arena = pair_with_the_second_down(&["Rules.wave_gap=1"]);
    arena.play(still(&[1]).with(seat(2), walking(0.0, 1.0)), 30);
    assert_eq!(arena.rat(2).body.position, at(4.0, 0.0));

    arena.play(still(&[1, 2]), 40);
    assert_eq!(arena.run.progress().wave, 2);
    assert!(!arena.rat(2).is_down);
}

#[test]
fn the_round_is_lost_only_when_all_are_down() {
    let mut arena = pair_with_the_second_down(&[]);
    assert_eq!(arena.run.progress().phase, Phase::Playing);

    arena.rat(1).hp = 0;
    arena.play(still(&[1, 2]), 1);
    assert_eq!(arena.banner(), "ROUND LOST");
}

#[test]
fn the_round_is_lost_when_the_last_rat_on_its_feet_leaves() {
    let mut arena = pair_with_the_second_down(&[]);
    arena.play(still(&[2]), 1);
    assert_eq!(arena.banner(), "ROUND LOST");
}

#[test]
fn leaving_and_joining_in_any_seat_neither_heals_nor_revives() {
    for hp in [0, 7] {
        let mut arena = pair(&[]);
        arena.rat(2).hp = hp;
        arena.play(still(&[1, 2]), 1);
        arena.play(still(&[1]), 1);
        arena.play(still(&[1, 3]), 1);
        assert_eq!(arena.rat(3).hp, hp);
    }
}

#[test]
fn a_newcomer_stands_by_the_weakest_rat_with_as_much_hp() {
    let mut arena = pair(&[]);
    arena.rat(2).hp = 30;
    arena.play(still(&[1, 2, 3]), 1);
    assert_eq!(arena.rat(3).hp, 30);
    assert!((arena.rat(3).body.position - at(4.0, 0.0)).norm() < 2.0);
}

#[test]
fn the_leash_stops_a_runner_and_drags_nobody() {
    let mut arena = pair(&["Rules.together_leash=10"]);
    arena.play(still(&[1]).with(seat(2), walking(1.0, 0.0)), 120);
    assert_eq!(arena.rat(1).body.position, at(-4.0, 0.0));
    assert!((arena.rat(2).body.position.x - 6.0).abs() < 0.01);
}

#[test]
fn enemies_cannot_shove_a_rat_beyond_the_leash() {
    let mut arena = Arena::seating(2, false, &["Rules.together_leash=18"]);
    let apart = still(&[1, 2])
        .with(seat(1), walking(0.0, 1.0))
        .with(seat(2), walking(0.0, -1.0));
    for tick in 0..400 {
        arena.play(if tick < 200 { apart } else { still(&[1, 2]) }, 1);
        let first = arena.rat(1).body.position;
        let distance = (first - arena.rat(2).body.position).norm();
        assert!(distance < 19.0, "{distance} at {tick}");
    }
}

#[test]
fn a_rat_is_brought_to_a_friend_whom_a_door_has_shut_in() {
    let (mut arena, ()) = level(&[], |shop| {
        let door = shop.block(at(3.0, 0.0), at(1.0, 30.0));
        shop.scene.graph.enable(door, false);
        shop.trigger(after(0.5), [Deed::SwitchOn { node: door }]);
    });
    arena.play(still(&[1, 2]), 1);
    arena.put(1, -8.0);
    arena.put(2, 6.0);
    arena.play(still(&[1, 2]), 100);
    assert!(arena.rat(1).body.position.x < 0.0);

    arena.play(still(&[1, 2]), 100);
    assert!(arena.rat(1).body.position.x > 3.5);
}

#[test]
fn every_bot_goes_to_revive_a_friend() {
    for skill in [Skill::Novice, Skill::Regular, Skill::Expert] {
        let mut arena = pair_with_the_second_down(&[]);
        let mut bots = Bots::everywhere(&arena.run, skill);
        for _ in 0..360 {
            arena.run.tick(bots.commands(&arena.run));
        }
        assert!(!arena.rat(2).is_down, "{skill}");
    }
}

#[test]
fn four_bots_get_on_in_each_example_level_and_their_replay_verifies() {
    for level in ["cellar", "rat-king", "rooftop"] {
        let mut setup = setup(4, false, 1, &[]);
        setup.level = Some(format!("data/rat_rumble/examples/{level}.rgs"));
        let mut run = Run::new(support::library(), &setup).unwrap();
        play_and_verify(&mut run, Skill::Regular, |run| {
            run.progress().score > 0 || run.ticks() == 3600
        });
        assert!(run.progress().score > 0, "{level}");
    }
}

#[test]
fn the_camera_shows_rats_at_the_ends_of_the_leash_and_comes_back_slowly() {
    let mut rig = four_on_screen(false, &QUIET);
    let size = rig.arcade.services.viewport.size;
    let mut height_after = |reach: f32, frames: u32| {
        for _ in 0..frames {
            for seat in Seat::all() {
                let place = heading(seat.index() as f32 * FRAC_PI_2) * reach;
                let put = |it: &mut Player| it.state.body.jump_to(place);
                change_player(rig.graph_mut(), seat, put);
            }
            rig.frames(1);
        }
        let camera = CameraView::of(rig.graph(), size).unwrap();
        for player in rig.state().players {
            let place = camera.on_screen(to_world(player.actor.pos.into(), 0.0));
            assert!((place.unwrap() - Vec2::repeat(0.5)).amax() < 0.45);
        }
        camera.eye.y
    };
    let near = height_after(1.0, 2);
    let far = height_after(9.0, 30);
    let on_the_way_back = height_after(1.0, 30);
    assert!(far > 1.5 * near);
    assert!(on_the_way_back > (near + far) / 2.0);
}

#[test]
fn with_four_each_has_a_plate_and_no_text_is_covered() {
    let mut rig = four_on_screen(false, &[]);
    rig.frames(30);
    let plates = rig.texts().into_iter().filter(|text| text == "100 HP");
    assert_eq!(plates.count(), 4);
    rig.assert_hides("Pick your rat");
    layout::assert_none(layout::faults_at_every_size(&mut rig, "four rats"));
}
