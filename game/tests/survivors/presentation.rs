//! Survivors in the shell: keys, pad, touch, HUD, picture and sound.

use arcade::{
    Launch,
    internals::{
        input::Input,
        render::CameraView,
        ui::{Action, Viewport},
    },
};
use fyrox::keyboard::KeyCode;

use super::meadow::*;
use crate::support::{Memory, Rig};

const EQUIPPED: &[&str] = &["Player.slow_owned=true", "Player.shield_owned=true"];
const LEVELLING: &[&str] = &[
    "Sword.carrier_reach=40",
    "Sword.carrier_width=360",
    "Sword.hit_damage=1000",
    "Rules.xp_base=1",
    "Rules.xp_per_level=0",
];

fn player(rig: &Rig) -> &Player {
    World::of(rig.graph()).unwrap().player
}

fn active(rig: &Rig) -> [bool; 3] {
    let state = &player(rig).state;
    [state.dash, state.slow, state.shield].map(|timer| timer.is_active())
}

fn at_cards() -> Rig {
    let mut rig = Rig::playing(GAME, 1, LEVELLING);
    rig.until(600, |rig| rig.state().phase == Phase::Choosing);
    rig
}

#[test]
fn keys_pad_and_touch_each_work_the_three_abilities() {
    let ways = [
        (KeyCode::Space, "A", "dash"),
        (KeyCode::KeyQ, "X", "slow"),
        (KeyCode::KeyE, "Y", "shield"),
    ];
    let mut rigs = [(); 3].map(|()| Rig::playing(GAME, 1, EQUIPPED));
    rigs[2]
        .arcade
        .input(Input::TouchBegan(9, Vec2::new(200.0, 500.0)));
    rigs[2].frames(1);
    for (index, (key, pad, touch)) in ways.into_iter().enumerate() {
        rigs[0].tap(key);
        rigs[1].tap_pad(pad);
        let button = rigs[2].button(Action::Hold, touch, 0).unwrap();
        rigs[2]
            .arcade
            .input(Input::TouchBegan(index as u64, button));
        rigs[2].frames(1);
        assert_eq!(
            rigs.each_ref().map(active),
            [std::array::from_fn(|ability| ability <= index); 3]
        );
    }
}

#[test]
fn the_arrows_move_and_each_pause_button_pauses() {
    let mut rig = Rig::playing(GAME, 1, &[]);
    rig.tap(KeyCode::ArrowUp);
    assert_eq!(player(&rig).state.facing, Vec2::y());
    for (key, pad) in [(KeyCode::KeyP, "Start"), (KeyCode::Escape, "Select")] {
        rig.tap(key);
        assert!(
            ["Resume", "Options", "Exit"]
                .iter()
                .all(|words| rig.shows(words))
        );
        rig.tap_pad(pad);
        assert_eq!(rig.state().phase, Phase::Playing);
    }
}

#[test]
fn the_hud_has_a_timer_for_each_ability_owned() {
    let mut rig = Rig::playing(
        GAME,
        3,
        &[
            "Player.slow_owned=true",
            "Player.slow_cooldown=15",
            "Player.max_hp=100",
        ],
    );
    rig.frames(1);
    assert!(
        ["100/100", "LV 1", "0:00", "WAVE 3", "DASH", "SLOW"]
            .iter()
            .all(|words| rig.shows(words)),
        "{:?}",
        rig.texts()
    );
    rig.assert_hides("SHIELD");
    rig.tap(KeyCode::KeyQ);
    rig.frames(59);
    rig.assert_shows("14.1 s");
}

#[test]
fn a_mashed_key_picks_no_card_and_a_number_or_a_click_then_does() {
    for is_click in [false, true] {
        let mut rig = at_cards();
        let tick = rig.state().tick;
        for _ in 0..20 {
            rig.tap(KeyCode::Space);
            rig.frames(5);
        }

        let world = World::of(rig.graph()).unwrap();
        assert_eq!(rig.state().tick, tick);
        assert!(world.hand().all(|face| rig.shows(&face.text)));
        let second = world.rules.state.levels.hand[1];
        let rank = |rig: &Rig| {
            let world = World::of(rig.graph()).unwrap();
            world.face(second).rank
        };
        let before = rank(&rig);
        rig.frames(60);
        if is_click {
            rig.click(Action::Choose, "", 1)
        } else {
            rig.tap(KeyCode::Digit2)
        }
        assert_eq!(rank(&rig), before + 1);
    }
}

#[test]
fn keys_and_buttons_reroll_and_skip() {
    let mut rig = at_cards();
    let extra = |rig: &Rig, name: &str| rig.state().report.extra[name].clone();
    let cards = extra(&rig, "cards");
    let build = (extra(&rig, "weapons"), extra(&rig, "passives"));
    rig.frames(60);
    rig.tap(KeyCode::KeyR);
    assert!(extra(&rig, "cards") != cards);
    rig.assert_shows("Reroll (2)");
    rig.frames(60);
    rig.click(Action::OtherChoice, "reroll", 0);
    let tick = rig.state().tick;
    rig.frames(60);
    rig.tap(KeyCode::KeyX);
    assert_eq!(extra(&rig, "rerolls"), 1);
    assert_eq!(rig.state().tick, tick + 1);
    assert_eq!((extra(&rig, "weapons"), extra(&rig, "passives")), build);
}

#[test]
fn the_pause_card_and_the_end_list_the_build_with_its_damage() {
    let give = vec!["Frost Aura:3".into(), "Ruby:2".into()];
    let launch = Launch {
        game: Some(GAME.into()),
        give,
        wave: Some(3),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    rig.hand_to_bot(arcade::Skill::Idle);
    let lists_damage = |rig: &Rig| {
        let frost = &rig.state().report.extra["weapons"][1];
        frost["damage"].as_u64() > Some(0)
            && rig.texts().contains(&frost["damage"].to_string())
            && rig.shows("Frost Aura")
    };
    rig.frames(600);
    rig.tap(KeyCode::Escape);
    assert!(lists_damage(&rig), "{:?}", rig.texts());
    rig.assert_shows("PRACTICE");
    rig.tap(KeyCode::Escape);
    support::script::<Player>(rig.graph_mut()).state.hp = 1;
    support::script::<SurvivorsRules>(rig.graph_mut())
        .state
        .first_wave = 30;
    rig.until(9000, |rig| rig.state().phase == Phase::Over);
    assert!(lists_damage(&rig), "{:?}", rig.texts());
    rig.assert_shows("Killed by");
    assert!(rig.history().found("survivors").is_empty());
}

#[test]
fn the_launcher_leads_to_the_title_and_exit_leads_back() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.click(
        Action::Play,
        "",
        crate::support::games()
            .iter()
            .position(|game| *game == GAME)
            .unwrap(),
    );
    assert_eq!(rig.state().phase, Phase::Menu);
    assert!(
        ["Start", "Options", "Exit"]
            .iter()
            .all(|words| rig.shows(words))
    );
    rig.click(Action::Exit, "", 0);
    assert_eq!(rig.state().game, "launcher");
}

#[test]
fn the_end_shows_the_result_and_a_retry_leaves_no_timer_running() {
    let mut rig = Rig::playing(
        GAME,
        30,
        &[
            "Player.slow_owned=true",
            "Player.slow_seconds=100",
            "Player.max_hp=1",
        ],
    );
    rig.tap(KeyCode::KeyQ);
    rig.until(3000, |rig| rig.state().phase == Phase::Over);
    rig.frames(60);
    for words in ["GAME OVER", "TIME", "KILLS", "LEVEL"] {
        rig.assert_shows(words);
    }
    rig.assert_hides("Best");
    rig.click(Action::Restart, "", 0);
    assert_eq!(rig.state().phase, Phase::Playing);
    assert_eq!(active(&rig), [false; 3]);
    assert_eq!(player(&rig).state.slow.button.cooldown, 0);
}

#[test]
fn no_window_shows_anything_outside_the_rules_view() {
    let mut rig = Rig::playing(GAME, 1, &["Rules.view=32,18"]);
    for (width, height) in [
        (1280.0, 720.0),
        (800.0, 600.0),
        (390.0, 844.0),
        (3440.0, 1000.0),
        (0.0, 0.0),
    ] {
        rig.arcade.services.viewport = Viewport::new(width, height);
        rig.frames(1);
        let lens = CameraView::of(rig.graph(), rig.arcade.services.viewport.size).unwrap();
        let batch = rig.batch();
        let is_on_screen = |point| {
            lens.on_screen(geometry::to_world(point, 0.0))
                .unwrap()
                .add_scalar(-0.5)
                .amax()
                < 0.5
        };
        assert!(is_on_screen(Vec2::repeat(6.5)));
        for outside in [Vec2::new(16.1, 0.0), Vec2::new(0.0, -9.1)]
            .into_iter()
            .filter(|point| is_on_screen(*point))
        {
            let covers = |triangles: &[fyrox::core::math::TriangleDefinition]| {
                let corners = triangles
                    .iter()
                    .flat_map(|triangle| triangle.0)
                    .map(|index| batch.blended.vertices[index as usize]);
                let ground = corners
                    .clone()
                    .map(|corner| Vec2::new(corner.position[0], -corner.position[2]));
                corners
                    .clone()
                    .all(|corner| corner.color[3] == u8::MAX && corner.position[1] > 6.0)
                    && ground.clone().any(|corner| corner <= outside)
                    && ground.clone().any(|corner| corner >= outside)
            };
            assert!(
                batch.blended.triangles.windows(2).any(covers),
                "{width} by {height}"
            );
        }
    }
}

#[test]
fn a_thousand_kills_in_one_tick_sound_once() {
    let sets = [
        "Sword.carrier_reach=100",
        "Sword.carrier_width=360",
        "Sword.hit_damage=1000000",
        "Sword.fire_cooldown=2",
    ];
    let mut rig = Rig::playing(GAME, 40, &[&sets[..], &["Rules.xp_base=1000000"]].concat());
    rig.frames(100);
    rig.listen();
    rig.frames(40);
    assert!(rig.state().score > 1000);
    assert!(rig.is_looping("music"));
    assert_eq!(rig.times_played("kill"), 1);
}

#[test]
fn the_music_is_at_minus_21_lufs() {
    let mut meter = ebur128::EbuR128::new(2, arcade::SAMPLE_RATE, ebur128::Mode::I).unwrap();
    meter
        .add_frames_f32(&support::sound(support::library(), "survivors", "music"))
        .unwrap();
    let loudness = meter.loudness_global().unwrap();
    assert!((-22.0..-20.0).contains(&loudness), "{loudness}");
}
