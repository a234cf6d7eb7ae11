//! What the player sees and hears: the HUD, popups, flashes, colours, the camera and the rat's motion.

use arcade::{
    Phase,
    internals::{
        render::{CameraView, Tint},
        sim::geometry::to_world,
        ui::{Action, Label},
    },
    rules::*,
};
use fyrox::keyboard::KeyCode;
use game::rat_rumble::{rules::waves::Waves, view::RumbleView};

use super::{
    GAME,
    arena::{QUIET, clear_enemies, place_cheese, place_enemy, polar},
    spec::pinned,
};
use crate::support::{Memory, Rig};

/// An arena with no enemies and no next wave, with the speakers on.
pub fn quiet_arena(sets: &[&str]) -> Rig {
    let mut rig = Rig::playing(GAME, 1, &pinned(&[&QUIET, sets].concat()));
    clear_enemies(rig.graph_mut());
    rig.listen();
    rig
}

/// The tints of the rat models under the nodes of this name that are in play.
pub fn tints<'a>(rig: &'a Rig, name: &str) -> Vec<&'a Tint> {
    rig.graph()
        .linear_iter()
        .filter(|node| node.name() == name && node.is_enabled())
        .flat_map(|rat| rat.children())
        .filter_map(|model| rig.graph().script(*model))
        .collect()
}

fn view(rig: &Rig) -> &RumbleView {
    rig.graph().only().unwrap()
}

/// The label that shows exactly these words.
#[track_caller]
fn label<'a>(rig: &'a Rig, words: &str) -> &'a Label {
    let found = rig.labels().into_iter().find(|label| *label.text == words);
    found.unwrap_or_else(|| panic!("no label says {words}"))
}

/// The colour of each popup that shows this text.
fn popup_colors(rig: &Rig, text: &str) -> Vec<Color> {
    rig.labels()
        .into_iter()
        .filter(|label| label.name() == "Popup#" && *label.text == text)
        .map(|label| label.color.to_opaque())
        .collect()
}

/// How many of the rats of this name are flashing.
fn flashing(rig: &Rig, name: &str) -> usize {
    let is_flashing = |tint: &&Tint| tint.flash.is_some_and(|flash| flash.a > 0);
    tints(rig, name).into_iter().filter(is_flashing).count()
}

/// The place among the skins of the colour that the player wears.
fn worn_skin(rig: &Rig) -> Option<usize> {
    let coat = *tints(rig, "Player")[0].coat;
    view(rig).skins.iter().position(|skin| skin.color == coat)
}

fn lens(rig: &Rig) -> CameraView {
    CameraView::of(rig.graph(), rig.arcade.services.viewport.size).unwrap()
}

/// From 0 to 1 across the screen, and down it.
fn player_on_screen(rig: &Rig) -> Vec2 {
    let position = to_world(rig.state().report.player.pos.into(), 0.0);
    lens(rig).on_screen(position).unwrap()
}

/// The local transform of a part of the player's model.
fn part(rig: &Rig, name: &str) -> Matrix4<f32> {
    let (player, _) = rig.graph().find_by_name_from_root("Player").unwrap();
    let (_, node) = rig.graph().find_by_name(player, name).unwrap();
    node.local_transform().matrix()
}

#[test]
fn the_hud_shows_the_status_the_picker_and_the_help() {
    let rig = Rig::playing(GAME, 7, &pinned(&[]));
    let status = ["HP", "100", "Wave", "7", "Score", "Match", "0-0", "WAVE 7"];
    let picker = ["Pick your rat", "Blue", "Gray", "Red"];
    for words in status.into_iter().chain(picker) {
        assert!(rig.texts().contains(&words.into()), "{words}");
    }
    rig.assert_shows("WASD");
    rig.assert_shows("A/X");
    assert!(!rig.shows("{"), "a blank is not filled in");
}

#[test]
fn the_hud_shows_that_audio_is_off_until_a_key_and_then_on_or_muted() {
    let mut rig = Rig::playing(GAME, 7, &pinned(&[]));
    assert!(rig.texts().contains(&"Audio".into()));
    assert!(rig.texts().contains(&"OFF".into()));
    rig.assert_shows("enable audio");

    rig.tap(KeyCode::KeyW);
    assert!(rig.texts().contains(&"ON".into()));
    rig.assert_hides("enable audio");

    rig.tap(KeyCode::KeyM);
    rig.assert_shows("MUTED");
}

#[test]
fn a_bite_flashes_each_enemy_shows_its_damage_and_sounds_one_thud() {
    let mut rig = quiet_arena(&[]);
    for angle in [-40.0, 0.0, 40.0] {
        place_enemy(rig.graph_mut(), polar(1.4, angle));
    }

    rig.tap(KeyCode::Space);
    assert_eq!(popup_colors(&rig, "16"), [*view(&rig).bitten_color; 3]);
    assert_eq!(flashing(&rig, "Enemy"), 3);
    assert_eq!(rig.times_played("bite"), 1);
    assert_eq!(rig.times_played("hit"), 1);
    assert_eq!(rig.times_played("kill"), 0);

    rig.frames(90);
    assert_eq!(popup_colors(&rig, "16"), []);
    assert_eq!(flashing(&rig, "Enemy"), 0);
}

#[test]
fn being_bitten_and_healed_shows_popups_and_the_heal_has_its_own_banner() {
    let mut rig = quiet_arena(&["Enemy.bite_rear_back=0"]);
    place_enemy(rig.graph_mut(), polar(1.0, 0.0));
    place_cheese(rig.graph_mut(), Vec2::zeros());
    rig.frames(1);

    assert_eq!(popup_colors(&rig, "4"), [*view(&rig).hurt_color]);
    assert_eq!(flashing(&rig, "Player"), 1);
    assert_eq!(popup_colors(&rig, "+25"), [*view(&rig).healed_color]);
    assert_eq!(rig.times_played("heal"), 1);

    let wave_banner = label(&rig, "WAVE 1").screen_bounds();
    let heal_banner = label(&rig, "+25 HP").screen_bounds();
    assert!(heal_banner.y() >= wave_banner.y() + wave_banner.h() - 0.5);
}

#[test]
fn fifty_kills_in_one_tick_start_one_voice_of_each_sound() {
    let sets = pinned(&[
        "Waves.first_enemies=50",
        "Player.bite_damage=99",
        "Player.bite_reach=30",
        "Player.bite_cone=360",
    ]);
    let mut rig = Rig::playing(GAME, 1, &sets);
    rig.listen();

    rig.tap(KeyCode::Space);
    assert_eq!(rig.state().score, 500);
    assert_eq!(rig.times_played("hit"), 1);
    assert_eq!(rig.times_played("kill"), 1);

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
        let expected = match milestone {
            Some(index) => waves.milestones[index].color,
            None => *waves.final_color,
        };

        let enemies = tints(&rig, "Enemy");
        assert!(!enemies.is_empty(), "wave {wave}");
        for tint in enemies {
            assert_eq!(*tint.coat, expected, "wave {wave}");
        }
    }
}

#[test]
fn skins_change_by_key_pad_and_click_even_while_paused() {
    let mut rig = quiet_arena(&["Show.skins.len=3"]);
    rig.tap(KeyCode::Digit3);
    assert_eq!(worn_skin(&rig), Some(2));

    rig.tap_pad("Right");
    assert_eq!(worn_skin(&rig), Some(0));

    rig.tap(KeyCode::Escape);
    rig.click(Action::Skin, "", 1);
    assert_eq!(worn_skin(&rig), Some(1));
    assert_eq!(rig.state().phase, Phase::Paused);
}

#[test]
fn the_camera_trails_the_player_without_turning_and_up_is_up() {
    let mut rig = quiet_arena(&["Camera.lag=0.15"]);
    let right_at_first = lens(&rig).right;

    rig.down(KeyCode::KeyW);
    rig.down(KeyCode::KeyD);
    rig.frames(30);
    assert!(player_on_screen(&rig).x > 0.51);
    assert!(player_on_screen(&rig).y < 0.49);
    assert_eq!(lens(&rig).right, right_at_first);

    rig.up(KeyCode::KeyW);
    rig.up(KeyCode::KeyD);
    rig.frames(90);
    let off_centre = player_on_screen(&rig) - Vec2::repeat(0.5);
    assert!(off_centre.norm() < 1e-3);
}

#[test]
fn a_rat_that_stands_still_sways_only_its_tail() {
    let mut rig = quiet_arena(&[]);
    rig.frames(60);
    let tail = part(&rig, "Tail");
    let body = part(&rig, "Frame");

    rig.frames(10);
    assert_ne!(part(&rig, "Tail"), tail);
    assert_eq!(part(&rig, "Frame"), body);
}

#[test]
fn a_continued_run_shows_the_rat_at_full_size_before_it_moves() {
    let storage = Memory::default();
    let mut first = Rig::ranked(GAME, &storage);
    first.play(60);
    first.tap(KeyCode::Escape);

    let mut rig = Rig::ranked(GAME, &storage);
    rig.frames(2);
    assert_eq!(rig.state().phase, Phase::Paused);
    let size = part(&rig, "Frame").column(0).norm();
    assert!((size - 1.0).abs() < 0.01, "{size}");
}

#[test]
fn a_bite_lunges_forward() {
    let mut rig = quiet_arena(&[]);
    rig.frames(70);
    rig.tap(KeyCode::Space);

    let forward = part(&rig, "Frame").m34;
    assert!(forward > 0.05);
}

#[test]
fn a_dash_scurries_and_leaves_a_streak() {
    let mut rig = quiet_arena(&[]);
    rig.frames(60);
    let triangles_at_rest = rig.batch().blended.triangles.len();

    rig.tap(KeyCode::ShiftRight);
    rig.frames(4);
    let hop = part(&rig, "Frame").m24;
    assert!(hop > 0.0);
    assert!(rig.batch().blended.triangles.len() > triangles_at_rest);
}

#[test]
fn the_match_ends_on_its_banner_with_the_best_wave_below() {
    let mut rig = Rig::playing(GAME, 9, &pinned(&["Player.max_hp=1"]));
    rig.until(3000, |rig| rig.state().phase == Phase::Over);

    let banner = label(&rig, "ENEMIES WIN MATCH — Press R");
    let best_wave = label(&rig, "Best wave 9");
    assert!(best_wave.screen_position().y > banner.screen_position().y);
}
