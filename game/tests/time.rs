use fyrox::keyboard::KeyCode;

use super::{
    input::player,
    support::{self, Memory, Rig},
};
use crate::{Launch, Phase, Skill, games, prelude::*};

#[test]
fn every_frame_rate_gives_the_same_run() {
    for game in support::all_games() {
        for rate in [30.0, 60.0, 144.0, 240.0] {
            let launch = Launch {
                game: Some(game.into()),
                seed: Some(5),
                bot: Some(Skill::Expert),
                ..Launch::default()
            };
            let mut rig = Rig::open(support::files(), Memory::default(), launch);
            for _ in 0..5 * rate as u32 {
                rig.arcade.advance(1.0 / rate);
            }
            let mut unseen = support::run(game, 5, 1, &[]);
            support::play(&mut unseen, Skill::Expert, |run| run.ticks() == 300);
            let seen = &rig.arcade.runs.session.as_ref().unwrap().run;
            assert!(
                seen.snapshot().unwrap() == unseen.snapshot().unwrap(),
                "{game} at {rate}"
            );
        }
    }
}

#[test]
fn motion_is_even_between_ticks() {
    let mut rig = Rig::playing("rat-rumble", 1, &["Waves.first_speed=0", "Player.speed=6"]);
    rig.down(KeyCode::KeyD);
    rig.frames(20);
    let mut drawn = Vec::new();
    for _ in 0..50 {
        rig.arcade.advance(1.0 / 144.0);
        drawn.push(
            rig.graph()
                .find_by_name_from_root("Player")
                .unwrap()
                .1
                .local_transform()
                .position()
                .x,
        );
    }
    assert!(
        drawn
            .windows(2)
            .all(|pair| (pair[1] - pair[0] - 6.0 / 144.0).abs() < 1e-3),
        "{drawn:?}"
    );
}

#[test]
fn a_key_shows_in_the_next_frame_that_follows_a_tick() {
    for game in games() {
        let [mut pressed, mut untouched] = [(); 2].map(|()| Rig::playing(game, 1, &[]));
        pressed.down(KeyCode::KeyD);
        let pictures = [&mut pressed, &mut untouched].map(|rig| {
            rig.frames(1);
            rig.batch().points().collect::<Vec<_>>()
        });
        assert!(pictures[0] != pictures[1], "{game}");
    }
}

#[test]
fn a_ten_second_stall_is_not_caught_up_and_makes_no_burst_of_sound() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.listen();
    rig.down(KeyCode::Space);
    rig.arcade.advance(10.0);
    rig.frames(1);
    assert!(rig.state().tick <= 11 && rig.times_played("bite") == 1);
}

#[test]
fn a_pause_freezes_cooldowns_the_picture_and_the_music() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.tap(KeyCode::ShiftLeft);
    rig.tap(KeyCode::Escape);
    let (before, picture) = (player(&rig), Vec::from_iter(rig.batch().points()));
    rig.frames(200);
    rig.tap(KeyCode::KeyZ);
    assert!(before.dash.cooldown > 0 && player(&rig) == before && rig.heard.0.borrow().is_paused);
    assert!(rig.batch().points().eq(picture));
    assert!(rig.shows("PAUSED") && rig.shows("Resume") && rig.shows("Restart Match"));
}

#[test]
fn nothing_survives_a_restart_in_a_dash_or_between_rounds() {
    for phase in [Phase::Playing, Phase::Between] {
        let sets = [
            "Player.max_hp=1",
            "Player.bite_reach=30",
            "Player.bite_cone=360",
            "Player.bite_damage=1",
        ];
        let (mut rig, mut fresh) = (
            Rig::playing("rat-rumble", 9, &sets),
            Rig::playing("rat-rumble", 1, &sets),
        );
        rig.until(2000, |rig| rig.state().phase == phase);
        rig.tap(KeyCode::Space);
        rig.tap(KeyCode::ShiftLeft);
        for rig in [&mut rig, &mut fresh] {
            rig.tap(KeyCode::KeyR);
            rig.frames(5);
        }
        assert_eq!(
            (rig.state(), player(&rig), rig.texts()),
            (fresh.state(), player(&fresh), fresh.texts())
        );
        assert_eq!(
            rig.batch().blended.vertices.len(),
            fresh.batch().blended.vertices.len()
        );
    }
}

#[test]
fn menus_and_cards_ask_for_no_frames() {
    let mut rigs = vec![Rig::launcher(&Memory::default())];
    for game in games() {
        let [mut paused, mut on_card] = [(); 2].map(|()| Rig::playing(game, 1, &[]));
        paused.tap(KeyCode::KeyP);
        on_card.until(20_000, |rig| {
            matches!(rig.state().phase, Phase::Choosing | Phase::Over)
        });
        rigs.extend([paused, on_card]);
    }
    for mut rig in rigs {
        rig.frames(200);
        rig.arcade
            .input(crate::input::Input::Sticks([Vec2::new(0.02, 0.0); 2]));
        assert!((0..60).all(|_| !rig.arcade.advance(0.025)));
    }
}

#[test]
fn ten_minutes_of_play_add_no_node_or_widget() {
    for game in games() {
        let launch = Launch {
            game: Some(game.into()),
            seed: Some(1),
            bot: Some(Skill::Expert),
            ..Launch::default()
        };
        let mut rig = Rig::open(support::files(), Memory::default(), launch);
        let nodes = rig.state().nodes;
        let widgets_by_half = [(); 2].map(|()| {
            for _ in 0..2000 {
                rig.arcade.advance(0.15);
            }
            rig.arcade.picture().1[0].nodes().alive_count()
        });
        assert_eq!(
            (rig.state().nodes, widgets_by_half[1]),
            (nodes, widgets_by_half[0]),
            "{game}"
        );
        assert!(
            nodes == rig.graph().node_count() && rig.state().wave > 1,
            "{game}"
        );
    }
}
