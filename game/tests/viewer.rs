//! Seeking in a replay, and taking one over.

use arcade::{
    Launch, Phase, Replay, State,
    internals::{
        input::Input::*,
        ui::{Action, Panel},
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;

use super::{
    devices::ended,
    support::{self, Memory, Rig},
};

fn watching(bytes: &[u8], take_over: Option<u64>) -> Rig {
    let launch = Launch {
        replay: Some(Replay::decode(bytes).unwrap()),
        take_over,
        ..Launch::default()
    };
    Rig::open(support::files(), Memory::default(), launch)
}

fn state_at(bytes: &[u8], tick: u64) -> State {
    let (mut run, mut playback) = Replay::decode(bytes)
        .unwrap()
        .open(support::library())
        .unwrap();
    playback.play_to(&mut run, tick).unwrap();
    State {
        phase: Phase::Paused,
        ..run.state()
    }
}

fn named<'a>(rig: &'a Rig, name: &'a str) -> impl Iterator<Item = &'a Panel> {
    let shown = rig
        .arcade
        .overlay
        .screen
        .ui
        .nodes()
        .iter()
        .filter(|widget| widget.is_globally_visible());
    shown
        .filter(move |widget| widget.name() == name)
        .filter_map(|widget| widget.cast())
}

fn on_timeline(rig: &Rig, share: f32) -> Vec2 {
    let bounds = named(rig, "Timeline").next().unwrap().screen_bounds();
    Vec2::new(bounds.x() + bounds.w() * share, bounds.center().y)
}

#[test]
fn every_released_replay_can_be_dragged_stepped_and_nudged_to_the_true_state() {
    for name in [
        "rat-rumble-v1",
        "crowd-dash-v1",
        "survivors-v1",
        "survivors-v2",
    ] {
        let bytes = support::sample(&format!("{name}.replay"));
        let mut rig = watching(&bytes, None);
        rig.tap(Space);
        let span = rig
            .arcade
            .runs
            .session
            .as_mut()
            .unwrap()
            .viewer()
            .unwrap()
            .0
            .playback
            .span();
        rig.send([
            MouseDown(on_timeline(&rig, 0.1)),
            MouseMoved(on_timeline(&rig, 0.8)),
            MouseUp(Vec2::zeros()),
        ]);
        rig.settle();
        let late = rig.state();
        assert!(
            late.tick
                .abs_diff(span.start() + (span.end() - span.start()) * 8 / 10)
                <= 1,
            "{name}"
        );
        assert_eq!(late, state_at(&bytes, late.tick));

        rig.send([TouchBegan(1, on_timeline(&rig, 0.3)), TouchEnded(1)]);
        rig.settle();
        let early = rig.state().tick;
        for (step, tick) in [
            (Action::StepBack, early - 1),
            (Action::StepOn, early),
            (Action::StepOn, early + 1),
        ] {
            rig.click(step, "", 0);
            assert_eq!(rig.state(), state_at(&bytes, tick));
        }
        rig.tap_pad("Up");
        rig.tap_pad("Right");
        assert_eq!(rig.state(), state_at(&bytes, early + 121));
    }
}

#[test]
fn the_timeline_marks_waves_hits_level_ups_and_bosses_and_the_first_frame_does_not_wait_for_it() {
    let setup = support::setup("survivors", 1, 6, &["Player.max_hp=9000"]);
    let mut rig = watching(&support::record(support::library(), &setup, 3590).0, None);
    let viewer = rig
        .arcade
        .runs
        .session
        .as_mut()
        .unwrap()
        .viewer()
        .unwrap()
        .0;
    assert_eq!(viewer.timeline.reach(), 0);
    rig.settle();
    let counts = ["Wave", "Hit", "LevelUp", "Boss"].map(|mark| named(&rig, mark).count());
    assert!(matches!(counts, [1, (1..), (1..), 1]), "{counts:?}");
    let wave = named(&rig, "Wave").next().unwrap().screen_bounds().center();
    assert!((wave.x - on_timeline(&rig, 0.5).x).abs() < 8.0);
}

#[test]
fn it_plays_at_a_quarter_speed_and_again_once_it_has_ended() {
    let mut rig = watching(
        &support::record(
            support::library(),
            &support::setup("rat-rumble", 1, 1, &[]),
            60,
        )
        .0,
        None,
    );
    for _ in 0..4 {
        rig.click(Action::Slower, "", 0);
    }
    let before = rig.state().tick;
    rig.frames(40);
    assert_eq!(rig.state().tick, before + 10);
    rig.assert_shows("0.25×");
    rig.assert_hides("SLOWED");
    rig.until(400, |rig| rig.state().phase == Phase::Paused);
    rig.click(Action::Resume, "", 0);
    rig.frames(8);
    assert!(rig.state().tick < 5);
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn a_replay_that_is_taken_over_is_practice_with_one_whole_replay() {
    for game in support::games() {
        let bytes = support::sample(&format!("{game}-v1.replay"));
        let mut by_button = watching(&bytes, None);
        by_button.until(400, |rig| rig.state().tick == 300);
        by_button.click(Action::TakeOver, "", 0);
        by_button.settle();
        for mut rig in [by_button, watching(&bytes, Some(300))] {
            assert_eq!(rig.state(), state_at(&bytes, 300));
            rig.tap(Enter);
            rig.down(KeyA);
            rig.until(200, |rig| rig.state().tick == 310);
            rig.assert_shows("PRACTICE");
            rig.tap(Escape);
            assert_eq!(state_at(&rig.newest_replay(), 310), rig.state());
            assert!(!rig.newest_run().counts());
        }
    }
}

#[test]
fn the_game_over_card_offers_the_last_ten_seconds_again() {
    for game in support::games() {
        let mut rig = ended(game);
        rig.frames(120);
        let end = rig.state().tick;
        let bytes = rig.newest_replay();
        rig.assert_shows("Try the last ten seconds again");
        rig.click(Action::Rewind, "", 0);
        rig.settle();
        assert_eq!(rig.state(), state_at(&bytes, end.saturating_sub(600)));
    }
}

#[test]
fn a_far_seek_shows_how_far_it_has_come() {
    let setup = support::setup("crowd-dash", 1, 1, &["Rules.hitbox_share=0"]);
    let (bytes, _) = support::record(support::library(), &setup, 1000);
    let mut rig = watching(&bytes, None);

    // The bar is drawn before any more is read, so the test does not depend on the machine's speed.
    let arcade = &mut rig.arcade;
    let (viewer, _) = arcade.runs.session.as_mut().unwrap().viewer().unwrap();
    while viewer.timeline.reach() < 250 {
        viewer.timeline.read();
    }
    viewer.seek(500);
    let session = arcade.runs.session.as_ref();
    arcade
        .overlay
        .update(false, None, session, &arcade.services);

    rig.assert_shows("Seeking… 50%");
    assert_eq!(named(&rig, "Progress").next().unwrap().state.emptied, 0.75);
    rig.settle();
    rig.assert_hides("Seeking");
}

#[test]
fn at_the_end_of_a_lost_run_the_button_says_play_and_plays_from_the_start() {
    let rig = ended("crowd-dash");
    let challenge = arcade::internals::app::records::Challenge::of(&rig.arcade.runs).unwrap();
    let mut rig = watching(&challenge.replay.to_bytes().unwrap(), None);
    rig.until(20_000, |rig| rig.state().phase == Phase::Over);
    assert!(rig.texts().contains(&"Play".into()), "{:?}", rig.texts());
    rig.assert_hides("Pause");

    rig.click(Action::Resume, "", 0);
    rig.frames(3);
    assert_eq!(rig.state().phase, Phase::Playing);
    assert!(rig.state().tick < 5);
}

#[test]
fn space_pauses_a_replay_even_though_the_last_one_was_taken_over() {
    let bytes = support::sample("crowd-dash-v1.replay");
    let mut rig = watching(&bytes, None);
    rig.frames(30);
    rig.click(Action::TakeOver, "", 0);
    rig.settle();

    rig.arcade.open_file("next.replay", Ok(bytes));
    rig.frames(30);
    rig.tap(Space);
    rig.frames(2);
    assert!(rig.arcade.runs.played().is_none());
    assert_eq!(rig.state().phase, Phase::Paused);
}
