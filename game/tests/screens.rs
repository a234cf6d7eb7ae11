//! Every page and card, at the sizes of phones and of a laptop: all can be read, and the way out is in view.

use arcade::{
    DataFiles, Day, Launch, Phase, Replay, Skill,
    internals::{
        input::Input,
        ui::{Action, Panel, Viewport},
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;

use super::{
    menus::veteran,
    support::{
        self, Memory, Rig,
        layout::{self, assert_none, faults_at_every_size},
    },
};

/// A slowed run shows one more mark.
const SLOWED: &str = r#"{"version": 1, "options": {"speed": 90}}"#;

/// A race against a ghost and a score, as slowed practice, so that the HUD shows all its marks.
fn fullest_run(game: &str) -> Rig {
    let (wave, sets): (u32, &[&str]) = match game {
        "rat-rumble" => (100, &["Player.max_hp=1", "Player.bite_damage=0"]),
        "survivors" => (20, &["Player.max_hp=1", "Rules.free_cards=200"]),
        "crowd-dash" => (7, &[]),
        _ => (1, &[]),
    };
    let setup = support::setup(game, 1, wave, sets);
    let (ghost, _) = support::record(support::library(), &setup, 120);
    let launch = Launch {
        ghost: Some(Replay::decode(&ghost).unwrap()),
        beat: Some(123_456),
        sets: setup.sets,
        ..Launch::default()
    };
    let mut rig = Rig::open(
        support::files(),
        Memory::holding("profile.json", SLOWED),
        launch,
    );
    if matches!(rig.state().phase, Phase::Menu | Phase::Paused) {
        rig.tap(Enter);
    }
    rig.until(300, |rig| rig.state().tick > 2);
    rig
}

fn faults_of_game(game: &str) -> Vec<String> {
    let mut rig = fullest_run(game);
    let mut faults = faults_at_every_size(&mut rig, &format!("{game} play"));

    // After a restart, the pause card also has the way back.
    rig.down(KeyD);
    rig.frames(10);
    rig.up(KeyD);
    rig.tap(Escape);
    if rig.button(Action::Restart, "", 0).is_some() {
        rig.click(Action::Restart, "", 0);
        rig.tap(Escape);
    }
    faults.extend(faults_at_every_size(&mut rig, &format!("{game} pause")));

    let mut rig = fullest_run(game);
    rig.autoplay(Skill::Idle, |rig| rig.state().phase == Phase::Over);
    rig.frames(200);
    faults.extend(faults_at_every_size(&mut rig, &format!("{game} end")));

    let session = rig.arcade.runs.played().unwrap();
    let replay = session
        .recorder()
        .unwrap()
        .replay
        .sealed(&session.run, true);
    let launch = Launch {
        replay: Some(replay),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    faults.extend(faults_at_every_size(&mut rig, &format!("{game} replay")));
    rig.until(60_000, |rig| rig.state().phase == Phase::Over);
    faults.extend(faults_at_every_size(
        &mut rig,
        &format!("{game} replay's end"),
    ));
    faults
}

#[test]
fn rat_rumbles_hud_and_cards_can_be_read_at_every_size() {
    assert_none(faults_of_game("rat-rumble"));
}

#[test]
fn crowd_dashs_hud_and_cards_can_be_read_at_every_size() {
    assert_none(faults_of_game("crowd-dash"));
}

#[test]
fn survivors_hud_and_cards_can_be_read_at_every_size() {
    assert_none(faults_of_game("survivors"));
}

#[test]
fn the_starters_hud_and_cards_can_be_read_at_every_size() {
    assert_none(faults_of_game("starter"));
}

#[test]
fn every_title_card_can_be_read_at_every_size() {
    let mut faults = Vec::new();
    for (row, game) in support::games().into_iter().enumerate() {
        let mut rig = Rig::launcher(&veteran());
        rig.new_run(row);
        if rig.state().phase == Phase::Menu {
            faults.extend(faults_at_every_size(&mut rig, &format!("{game} title")));
        }
        if rig.button(Action::Open, "collection", 0).is_some() {
            rig.click(Action::Open, "collection", 0);
            faults.extend(faults_at_every_size(&mut rig, "collection"));
        }
    }
    assert_none(faults);
}

/// A friend's daily run has the most to say: the rival's score, the day's best and the streak.
#[test]
fn every_card_of_a_shared_daily_run_can_be_read_at_every_size() {
    let mut faults = Vec::new();
    for game in support::games() {
        let url = format!("?game={game}&daily&beat=123456");
        let mut rig = Rig::by_url(&url, &Memory::holding("profile.json", SLOWED));
        faults.extend(faults_at_every_size(
            &mut rig,
            &format!("{game} daily start"),
        ));

        rig.tap(Enter);
        rig.until(300, |rig| rig.state().tick > 0);
        rig.play(30);
        rig.tap(Escape);
        faults.extend(faults_at_every_size(
            &mut rig,
            &format!("{game} daily pause"),
        ));

        rig.tap(Enter);
        rig.autoplay(Skill::Idle, |rig| rig.state().phase == Phase::Over);
        rig.frames(200);
        faults.extend(faults_at_every_size(&mut rig, &format!("{game} daily end")));
    }
    assert_none(faults);
}

#[test]
fn the_daily_page_can_be_read_at_every_size_after_days_of_play() {
    let scores = r#"{"rat-rumble": 123456, "crowd-dash": 123456, "survivors": 123456}"#;
    let days = ["2026-03-01", "2026-03-02", "2026-03-03", "2026-03-04"];
    let days = days.map(|day| format!(r#""{day}": {scores}"#)).join(", ");
    let streak = r#"{"last": "2026-03-04", "days": 100}"#;
    let profile = format!(r#"{{"version": 1, "daily": {{{days}}}, "streak": {streak}}}"#);

    let mut rig = Rig::launcher(&Memory::holding("profile.json", profile));
    let last_day: Day = "2026-03-04".parse().unwrap();
    rig.arcade.services.saves.calendar.fixed = Some(last_day.start());
    rig.click(Action::Open, "daily", 0);
    rig.assert_shows("Best on 2026-03-01");
    rig.assert_shows("Days in a row: 100");
    assert_none(faults_at_every_size(&mut rig, "daily after days"));
}

#[test]
fn every_page_can_be_read_at_every_size() {
    let mut rig = Rig::launcher(&veteran());
    let mut faults = faults_at_every_size(&mut rig, "launcher");
    for page in ["daily", "practice", "options"] {
        rig.click(Action::Open, page, 0);
        faults.extend(faults_at_every_size(&mut rig, page));
        if page != "options" {
            rig.tap(Escape);
        }
    }

    rig.click(Action::Open, "controls", 0);
    faults.extend(faults_at_every_size(&mut rig, "controls"));
    rig.click(Action::ResetControls, "", 0);
    rig.click(Action::BindPad, "", 0);
    faults.extend(faults_at_every_size(&mut rig, "controls waiting"));
    assert_none(faults);
}

/// The released files are as the checker must find them: its own proof that it can fail.
#[test]
fn the_checker_finds_the_covered_result_in_the_released_rat_rumble() {
    let released = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    let sets = ["Player.max_hp=1", "Player.bite_damage=0"];
    let mut rig = Rig::playing_with(released, "rat-rumble", 100, &sets);
    rig.until(20_000, |rig| rig.state().phase == Phase::Over);
    layout::resize(&mut rig, phone(750.0, 330.0));

    let faults = layout::faults(&rig);
    let is_of_result =
        |fault: &String| fault.contains("WIN MATCH") && fault.contains("covered by Over");
    assert!(faults.iter().any(is_of_result), "{faults:?}");
}

fn phone(width: f32, height: f32) -> Viewport {
    Viewport {
        is_touch: true,
        is_browser: true,
        ..Viewport::new(width, height)
    }
}

fn scroll_bar(rig: &Rig) -> Option<Vec2> {
    let (_, bar) = rig.menu()?.find_by_name_from_root("Scroll bar")?;
    bar.is_globally_visible().then(|| bar.screen_position())
}

#[test]
fn a_long_page_scrolls_under_its_way_out_and_shows_a_bar_in_older_data_too() {
    let released = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    for files in [support::files(), released] {
        let mut rig = Rig::open(files, Memory::default(), Launch::default());
        rig.click(Action::Open, "options", 0);
        rig.click(Action::Open, "controls", 0);
        assert_eq!(scroll_bar(&rig), None);

        layout::resize(&mut rig, phone(640.0, 360.0));
        let back = rig.place_of(Action::Back, "", 0);
        let bar = scroll_bar(&rig).expect("there is no scroll bar");
        assert!(back.y < 360.0);
        assert!(rig.place_of(Action::BindKey, "", 13).y > back.y);

        rig.send([Input::Scrolled(1000.0)]);
        assert_eq!(rig.place_of(Action::Back, "", 0), back);
        assert!(rig.place_of(Action::BindKey, "", 13).y < back.y);
        assert!(scroll_bar(&rig).unwrap().y > bar.y);

        // The first row has now moved up behind the heading, where it takes no tap.
        rig.touch_at(rig.place_of(Action::BindKey, "", 0));
        assert_eq!(rig.arcade.menus.controls.awaited, None);
    }
}

#[test]
fn the_focus_goes_through_every_row_of_a_list_that_scrolls_and_stays_in_view() {
    // Taller rows stand in for a game with more controls.
    let mut files = support::files();
    support::edit_interface(&mut files, "data/shell/controls.ui", |ui| {
        let (row, _) = ui.find_by_name_from_root("Binding#").unwrap();
        ui.node_mut(row).set_height(80.0);
    });
    let mut rig = Rig::open(files, Memory::default(), Launch::default());
    rig.click(Action::Open, "options", 0);
    rig.click(Action::Open, "controls", 0);
    layout::resize(&mut rig, Viewport::new(360.0, 640.0));

    let mut rows = Vec::new();
    loop {
        let menu = rig.menu().unwrap();
        let mut panels = menu.nodes().iter().filter_map(|it| it.cast::<Panel>());
        let focused = panels.find(|panel| panel.state.has_focus).unwrap();
        if *focused.action != Action::BindKey {
            break;
        }
        let view = focused.state.crop.expect("the list does not scroll");
        assert!(view.contains(focused.screen_bounds().center()));
        rows.push(focused.state.row);
        assert!(rows.len() < 20, "{rows:?}");
        rig.tap(ArrowDown);
    }
    assert_eq!(rows, Vec::from_iter(0..14));
}

#[test]
fn a_notice_with_a_long_or_japanese_name_is_tidy() {
    let mut rig = Rig::launcher(&Memory::default());
    let name = format!("{}リプレイ.replay", "long_name_".repeat(9));
    rig.arcade
        .open_file(&name, Err(anyhow!("it has no `ticks`")));
    layout::resize(&mut rig, phone(360.0, 640.0));

    let labels = rig.labels();
    let notice = labels
        .iter()
        .find(|it| it.text.contains("long_name"))
        .unwrap();
    assert!(notice.text.contains("….replay"), "{}", *notice.text);
    assert!(
        notice.text.contains("it has no “ticks”"),
        "{}",
        *notice.text
    );
    assert_eq!(
        notice.drawn_size(),
        *notice.size * notice.visual_max_scaling()
    );
    let ink = layout::ink(notice).unwrap();
    assert!(ink.x() >= 0.0, "{ink:?}");
    assert!(ink.x() + ink.w() <= 360.0, "{ink:?}");
}
