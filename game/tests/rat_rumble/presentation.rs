use fyrox::keyboard::KeyCode;

use super::{
    GAME,
    arena::{clear_enemies, place_cheese, place_enemy, polar},
    spec::pinned,
};
use crate::{
    Phase,
    games::rat_rumble::{rules::waves::Waves, view::RumbleView},
    prelude::*,
    render::{CameraView, Tint},
    sim::geometry::to_world,
    tests::support::Rig,
};

pub fn quiet_arena(sets: &[&str]) -> Rig {
    let mut rig = Rig::playing(
        GAME,
        1,
        &pinned(&[&["Rules.wave_gap=600", "Waves.first_speed=0"], sets].concat()),
    );
    clear_enemies(rig.graph_mut());
    rig.listen();
    rig
}

/// The tints of the rat models under the nodes of this name that are in play.
pub fn tints<'a>(rig: &'a Rig, name: &str) -> Vec<&'a Tint> {
    let rats = rig
        .graph()
        .linear_iter()
        .filter(|node| node.name() == name && node.is_enabled());
    rats.flat_map(|rat| rat.children())
        .filter_map(|model| rig.graph().script(*model))
        .collect()
}

fn popup_colors(rig: &Rig, text: &str) -> Vec<Color> {
    let popups = rig
        .labels()
        .into_iter()
        .filter(|label| label.name() == "Popup#" && *label.text == text);
    popups.map(|label| label.color.to_opaque()).collect()
}

fn is_flashing(tint: &Tint) -> bool {
    tint.flash.is_some_and(|flash| flash.a > 0)
}

#[test]
fn the_hud_shows_the_status_the_picker_and_the_help() {
    let mut rig = Rig::playing(GAME, 7, &pinned(&[]));
    for words in [
        "HP",
        "100",
        "Wave",
        "7",
        "Score",
        "Match",
        "0-0",
        "Audio",
        "OFF",
        "WAVE 7",
        "Pick your rat",
        "Blue",
        "Gray",
        "Red",
    ] {
        assert!(rig.texts().contains(&words.into()), "{words}");
    }
    assert!(
        rig.shows("WASD")
            && rig.shows("A/X")
            && rig.shows("enable audio")
            && !rig.texts().concat().contains('{')
    );
    rig.tap(KeyCode::KeyW);
    assert!(rig.texts().contains(&"ON".into()) && !rig.shows("enable audio"));
    rig.tap(KeyCode::KeyM);
    assert!(rig.shows("MUTED"));
}

#[test]
fn a_bite_flashes_each_enemy_shows_its_damage_and_sounds_one_thud() {
    let mut rig = quiet_arena(&[]);
    for angle in [-40.0, 0.0, 40.0] {
        place_enemy(rig.graph_mut(), polar(1.4, angle));
    }
    rig.tap(KeyCode::Space);
    assert_eq!(
        popup_colors(&rig, "16"),
        [*rig.graph().only::<RumbleView>().unwrap().bitten_color; 3]
    );
    assert_eq!(
        tints(&rig, "Enemy")
            .into_iter()
            .filter(|tint| is_flashing(tint))
            .count(),
        3
    );
    assert_eq!(
        ["bite", "hit", "kill"].map(|sound| rig.times_played(sound)),
        [1, 1, 0]
    );
    rig.frames(90);
    assert!(
        popup_colors(&rig, "16").is_empty() && !tints(&rig, "Enemy").into_iter().any(is_flashing)
    );
}

#[test]
fn being_bitten_and_healed_shows_popups_and_the_heal_has_its_own_banner() {
    let mut rig = quiet_arena(&["Enemy.bite_rear_back=0"]);
    place_enemy(rig.graph_mut(), polar(1.0, 0.0));
    place_cheese(rig.graph_mut(), Vec2::zeros());
    rig.frames(1);
    let show = rig.graph().only::<RumbleView>().unwrap();
    assert_eq!(
        (popup_colors(&rig, "4"), popup_colors(&rig, "+25")),
        (vec![*show.hurt_color], vec![*show.healed_color])
    );
    assert!(is_flashing(tints(&rig, "Player")[0]) && rig.times_played("heal") == 1);
    let line = |words: &str| {
        rig.labels()
            .into_iter()
            .find(|label| *label.text == words)
            .unwrap()
            .screen_bounds()
    };
    assert!(line("+25 HP").y() >= line("WAVE 1").y() + line("WAVE 1").h() - 0.5);
}

#[test]
fn fifty_kills_in_one_tick_start_one_voice_of_each_sound() {
    let mut rig = Rig::playing(
        GAME,
        1,
        &pinned(&[
            "Waves.first_enemies=50",
            "Player.bite_damage=99",
            "Player.bite_reach=30",
            "Player.bite_cone=360",
        ]),
    );
    rig.listen();
    rig.tap(KeyCode::Space);
    assert_eq!(
        (
            rig.state().score,
            rig.times_played("hit"),
            rig.times_played("kill")
        ),
        (500, 1, 1)
    );
    rig.frames(91);
    assert_eq!(rig.times_played("wave"), 1);
}

#[test]
fn enemies_change_colour_at_each_milestone_and_on_the_final_wave() {
    let sets = pinned(&[
        "Waves.milestones[1].from_wave=50",
        "Waves.milestones[4].from_wave=300",
    ]);
    for (wave, milestone) in [(49, Some(0)), (50, Some(1)), (399, Some(4)), (400, None)] {
        let rig = Rig::playing(GAME, wave, &sets);
        let waves = rig.graph().only::<Waves>().unwrap();
        let expected = milestone.map_or(*waves.final_color, |index: usize| {
            waves.milestones[index].color
        });
        let coats = tints(&rig, "Enemy");
        assert!(
            !coats.is_empty() && coats.iter().all(|tint| *tint.coat == expected),
            "wave {wave}"
        );
    }
}

#[test]
fn skins_change_by_key_pad_and_click_even_while_paused() {
    let mut rig = quiet_arena(&["Show.skins.len=3"]);
    let worn = |rig: &Rig| {
        rig.graph()
            .only::<RumbleView>()
            .unwrap()
            .skins
            .iter()
            .position(|skin| skin.color == *tints(rig, "Player")[0].coat)
    };
    rig.tap(KeyCode::Digit3);
    assert_eq!(worn(&rig), Some(2));
    rig.tap_pad("Right");
    assert_eq!(worn(&rig), Some(0));
    rig.tap(KeyCode::Escape);
    rig.click(crate::ui::Action::Skin, "", 1);
    assert_eq!((worn(&rig), rig.state().phase), (Some(1), Phase::Paused));
}

#[test]
fn the_camera_trails_the_player_without_turning_and_up_is_up() {
    let mut rig = quiet_arena(&["Camera.lag=0.15"]);
    let lens = |rig: &Rig| CameraView::of(rig.graph(), rig.arcade.services.viewport.size).unwrap();
    let on_screen = |rig: &Rig| {
        lens(rig)
            .on_screen(to_world(rig.state().report.player.pos.into(), 0.0))
            .unwrap()
    };
    let right = lens(&rig).right;
    rig.down(KeyCode::KeyW);
    rig.down(KeyCode::KeyD);
    rig.frames(30);
    assert!(on_screen(&rig).x > 0.51 && on_screen(&rig).y < 0.49 && lens(&rig).right == right);
    rig.up(KeyCode::KeyW);
    rig.up(KeyCode::KeyD);
    rig.frames(90);
    assert!((on_screen(&rig) - Vec2::repeat(0.5)).norm() < 1e-3);
}

#[test]
fn the_rat_scurries_sways_lunges_and_leaves_a_streak() {
    let mut rig = quiet_arena(&[]);
    let part = |rig: &Rig, name| {
        let player = rig.graph().find_by_name_from_root("Player").unwrap().0;
        rig.graph()
            .find_by_name(player, name)
            .unwrap()
            .1
            .local_transform()
            .matrix()
    };
    rig.frames(60);
    let (tail, frame, triangles) = (
        part(&rig, "Tail"),
        part(&rig, "Frame"),
        rig.batch().blended.triangles.len(),
    );
    rig.frames(10);
    assert!(part(&rig, "Tail") != tail && part(&rig, "Frame") == frame);
    rig.tap(KeyCode::Space);
    assert!(part(&rig, "Frame").m34 > 0.05);
    rig.frames(60);
    rig.tap(KeyCode::ShiftRight);
    rig.frames(4);
    assert!(rig.batch().blended.triangles.len() > triangles && part(&rig, "Frame").m24 > 0.0);
}

#[test]
fn the_match_ends_on_its_banner_with_the_best_wave_below() {
    let mut rig = Rig::playing(GAME, 9, &pinned(&["Player.max_hp=1"]));
    rig.until(3000, |rig| rig.state().phase == Phase::Over);
    let top = |words: &str| {
        rig.labels()
            .into_iter()
            .find(|label| *label.text == words)
            .unwrap()
            .screen_position()
            .y
    };
    assert!(top("Best wave 9") > top("ENEMIES WIN MATCH — Press R"));
}
