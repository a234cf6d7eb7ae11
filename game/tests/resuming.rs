use fyrox::keyboard::KeyCode::*;

use super::support::{self, Memory, Rig};
use crate::{Launch, Phase, Run, Skill, ui::Action};

const GAME: &str = "rat-rumble";

fn ranked(storage: &Memory) -> Rig {
    Rig::open(support::files(), storage.clone(), Launch { game: Some(GAME.into()), ..Launch::default() })
}

/// The expert takes the controls of a run that still counts.
fn play_to(rig: &mut Rig, wave: u32) {
    rig.arcade.runs.session.as_mut().unwrap().bot =
        Some((crate::games::rat_rumble::GAME.rules.bot)(Skill::Expert, 1));
    rig.until(30_000, |rig| rig.state().wave == wave);
    rig.arcade.runs.session.as_mut().unwrap().bot = None;
}

fn at_wave_12() -> Memory {
    Memory::holding("run.json", support::sample("run-v1.json"))
}

fn run_of(rig: &mut Rig) -> &mut Run {
    &mut rig.arcade.runs.session.as_mut().unwrap().run
}

#[test]
fn a_resumed_wave_plays_tick_for_tick_like_one_never_interrupted() {
    let storage = Memory::default();
    let mut unbroken = ranked(&storage);
    play_to(&mut unbroken, 4);
    let mut resumed = ranked(&storage);
    assert_eq!(resumed.state().phase, Phase::Paused);
    let (unbroken, resumed) = (run_of(&mut unbroken), run_of(&mut resumed));
    let mut bot = unbroken.bot(Skill::Novice);
    for _ in 0..3000 {
        assert_eq!(
            (unbroken.state(), unbroken.snapshot().unwrap()),
            (resumed.state(), resumed.snapshot().unwrap())
        );
        let command = bot(unbroken);
        unbroken.tick(command);
        resumed.tick(command);
    }
}

#[test]
fn the_launcher_offers_to_continue_with_hp_score_and_rounds_as_they_were() {
    let mut rig = Rig::launcher(&at_wave_12());
    assert!(rig.shows("Continue: wave 12"));
    rig.tap(Enter);
    let state = rig.state();
    assert_eq!(
        (state.phase, state.wave, state.score, state.report.player.hp),
        (Phase::Paused, 12, 640, Some(73))
    );
    assert_eq!(state.report.extra["match"], serde_json::json!([0, 1]));
}

#[test]
fn after_r_twice_and_a_quit_the_pause_card_still_offers_the_way_back() {
    let storage = at_wave_12();
    let mut rig = ranked(&storage);
    (0..2).for_each(|_| rig.tap(KeyR));
    assert_eq!((rig.state().wave, rig.state().phase), (1, Phase::Playing));
    let mut rig = ranked(&storage);
    rig.tap(Escape);
    assert!(rig.shows("Back to wave 12"));
    rig.click(Action::UndoRestart, "", 0);
    assert_eq!((rig.state().wave, rig.state().score, rig.shows("Back to wave")), (12, 640, false));
    assert!(Rig::launcher(&storage).shows("Continue: wave 12"));
}

#[test]
fn the_way_back_is_offered_from_wave_10_on() {
    for (wave, is_offered) in [(9, false), (10, true)] {
        let mut rig = Rig::playing(GAME, wave, &["Poster.undo_from_wave=10"]);
        rig.tap(KeyR);
        rig.tap(Escape);
        assert_eq!(rig.shows("Back to wave"), is_offered);
    }
}

#[test]
fn a_run_with_a_wave_a_seed_or_a_set_touches_neither_the_saved_run_nor_a_best() {
    let game = || Launch { game: Some(GAME.into()), ..Launch::default() };
    for launch in [
        Launch { wave: Some(2), ..game() },
        Launch { seed: Some(1), ..game() },
        Launch { sets: vec!["Player.max_hp=500".into()], ..game() },
    ] {
        let mut rig = Rig::open(support::files(), at_wave_12(), launch);
        play_to(&mut rig, 3);
        rig.tap(KeyR);
        rig.arcade.runs.save(&mut rig.arcade.services);
        assert_eq!(
            rig.storage.files.lock().keys().collect::<Vec<_>>(),
            ["rat-rumble-last.replay", "run.json"]
        );
        assert_eq!(rig.storage.file("run.json").unwrap(), support::sample("run-v1.json"));
    }
}

#[test]
fn a_finished_match_leaves_a_best_and_nothing_to_continue() {
    let storage = at_wave_12();
    let mut rig = ranked(&storage);
    rig.tap(Enter);
    rig.until(9000, |rig| rig.state().phase == Phase::Over);
    let launcher = Rig::launcher(&storage);
    assert!(launcher.shows("Best: wave 12 • 640") && !launcher.shows("Continue"));
}

#[test]
fn practice_starts_at_a_milestone_already_reached_and_is_marked() {
    assert_eq!(Rig::launcher(&Memory::default()).button(Action::Open, "practice", 0), None);
    let storage = Memory::holding("profile.json", support::sample("profile-v1.json"));
    let mut rig = Rig::launcher(&storage);
    rig.click(Action::Open, "practice", 0);
    assert!(rig.shows("Wave 50") && rig.shows("Wave 100") && !rig.shows("Wave 200"));
    rig.click(Action::Practise, "", 1);
    play_to(&mut rig, 101);
    assert!(rig.shows("PRACTICE") && storage.file("run.json").is_none());
    assert_eq!(storage.file("profile.json").unwrap(), support::sample("profile-v1.json"));
}
