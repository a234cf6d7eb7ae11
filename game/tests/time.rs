//! Frames and ticks: any frame rate plays the same, and a stall, a pause or a restart leaves no trace.

use arcade::{Launch, Phase, Skill, internals::input::Input, rules::*};
use fyrox::keyboard::KeyCode;

use super::{
    input::player,
    support::{self, Memory, Rig},
};
use crate::support::games;

/// A game that the expert is playing.
fn bot_played(game: &str, seed: u64) -> Rig {
    let launch = Launch {
        game: Some(game.into()),
        seed: Some(seed),
        bot: Some(Skill::Expert),
        ..Launch::default()
    };
    Rig::open(support::files(), Memory::default(), launch)
}

/// Every vertex that the frame draws.
fn picture(rig: &Rig) -> Vec<Vec3> {
    rig.batch().points().collect()
}

#[test]
fn every_frame_rate_gives_the_same_run() {
    for game in support::all_games() {
        for rate in [30.0, 60.0, 144.0, 240.0] {
            let mut rig = bot_played(game, 5);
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
        let (_, player) = rig.graph().find_by_name_from_root("Player").unwrap();
        drawn.push(player.local_transform().position().x);
    }

    for pair in drawn.windows(2) {
        let step = pair[1] - pair[0];
        assert!((step - 6.0 / 144.0).abs() < 1e-3, "{drawn:?}");
    }
}

#[test]
fn a_key_shows_in_the_next_frame_that_follows_a_tick() {
    for game in games() {
        let mut pressed = Rig::playing(game, 1, &[]);
        pressed.down(KeyCode::KeyD);
        pressed.frames(1);

        let mut untouched = Rig::playing(game, 1, &[]);
        untouched.frames(1);

        assert!(picture(&pressed) != picture(&untouched), "{game}");
    }
}

#[test]
fn a_ten_second_stall_is_not_caught_up_and_makes_no_burst_of_sound() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.listen();
    rig.down(KeyCode::Space);
    rig.arcade.advance(10.0);
    rig.frames(1);

    assert!(rig.state().tick <= 11);
    assert_eq!(rig.times_played("bite"), 1);
}

#[test]
fn a_pause_freezes_cooldowns_the_picture_and_the_music() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.tap(KeyCode::ShiftLeft);
    rig.tap(KeyCode::Escape);
    let player_before = player(&rig);
    let picture_before = picture(&rig);
    assert!(player_before.dash.cooldown > 0);

    rig.frames(200);
    rig.tap(KeyCode::KeyZ);
    assert_eq!(player(&rig), player_before);
    assert!(picture(&rig) == picture_before);
    assert!(rig.heard.0.borrow().is_paused);
    for words in ["PAUSED", "Resume", "Restart Match"] {
        assert!(rig.shows(words), "{words}");
    }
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
        let mut fresh = Rig::playing("rat-rumble", 1, &sets);
        let mut rig = Rig::playing("rat-rumble", 9, &sets);
        rig.until(2000, |rig| rig.state().phase == phase);
        rig.tap(KeyCode::Space);
        rig.tap(KeyCode::ShiftLeft);

        for rig in [&mut rig, &mut fresh] {
            rig.tap(KeyCode::KeyR);
            rig.frames(5);
        }
        assert_eq!(rig.state(), fresh.state());
        assert_eq!(player(&rig), player(&fresh));
        assert_eq!(rig.texts(), fresh.texts());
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
        let mut paused = Rig::playing(game, 1, &[]);
        paused.tap(KeyCode::KeyP);
        let mut on_card = Rig::playing(game, 1, &[]);
        on_card.until(20_000, |rig| {
            matches!(rig.state().phase, Phase::Choosing | Phase::Over)
        });
        rigs.extend([paused, on_card]);
    }

    for mut rig in rigs {
        rig.frames(200);
        let drifting_sticks = [Vec2::new(0.02, 0.0); 2];
        rig.arcade.input(Input::Sticks(0, drifting_sticks));
        for _ in 0..60 {
            let wants_a_frame = rig.arcade.advance(0.025);
            assert!(!wants_a_frame);
        }
    }
}

fn play_five_minutes(rig: &mut Rig) {
    for _ in 0..2000 {
        rig.arcade.advance(0.15);
    }
}

fn widgets_in_hud(rig: &Rig) -> u32 {
    let (_, interfaces) = rig.arcade.picture();
    interfaces[0].nodes().alive_count()
}

#[test]
fn ten_minutes_of_play_add_no_node_or_widget() {
    for game in games() {
        let mut rig = bot_played(game, 1);
        let nodes_at_start = rig.state().nodes;
        play_five_minutes(&mut rig);
        let widgets_at_half_time = widgets_in_hud(&rig);
        play_five_minutes(&mut rig);

        assert!(rig.state().wave > 1, "{game}");
        assert_eq!(rig.state().nodes, nodes_at_start, "{game}");
        assert_eq!(rig.graph().node_count(), nodes_at_start, "{game}");
        assert_eq!(widgets_in_hud(&rig), widgets_at_half_time, "{game}");
    }
}
