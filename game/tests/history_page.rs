//! The history page, a run's own page, and the levels page.

use arcade::{
    DataFiles, Launch, Phase,
    internals::{
        app::{Request, menus::Page},
        saves::{Entry, Purpose, Record, RunKind},
        ui::{Action, Panel, focus},
    },
};
use fyrox::keyboard::KeyCode::*;

use super::support::{
    self, Memory, Rig,
    layout::{assert_none, faults_at_every_size},
};

/// Plays a little of the game in this row of the launcher, leaves it unfinished, and gives its last tick.
fn play_and_leave(rig: &mut Rig, row: usize) -> u64 {
    rig.new_run(row);
    if rig.state().phase == Phase::Menu {
        rig.tap(Enter);
    }
    rig.down(KeyD);
    rig.frames(70);
    rig.up(KeyD);
    rig.tap(Escape);
    let tick = rig.state().tick;
    rig.click(Action::Exit, "", 0);
    tick
}

/// Adds finished ranked runs of Crowd Dash with these scores, the oldest first.
fn add_results(rig: &mut Rig, scores: impl IntoIterator<Item = u64>) {
    for score in scores {
        let saves = &mut rig.arcade.services.saves;
        let order = saves.history.next_order(0);
        saves.keep(Entry::summary(Record {
            id: Record::new_id(),
            game: "crowd-dash".into(),
            purpose: Purpose::of_kind(RunKind::Ranked),
            score,
            tick: 60 * score,
            wave: 1,
            furthest_wave: 1,
            finished: true,
            order,
            ..Record::default()
        }));
    }
    rig.frames(1);
}

fn open_newest_run(rig: &mut Rig) {
    rig.click(Action::Open, "history", 0);
    rig.click(Action::OpenRun, "", 0);
}

fn newest(rig: &Rig) -> &Record {
    rig.arcade.services.saves.history.runs()[0]
}

/// Moves the focus at random until it is on the button with this action.
fn focus_by_pad(rig: &mut Rig, action: Action) {
    let mut random = arcade::internals::sim::Random::default();
    for _ in 0..500 {
        if focus::focused(rig.menu().unwrap()).unwrap().action == action {
            return;
        }
        rig.tap_pad(["Up", "Right", "Down", "Left"][random.below(4)]);
    }
    panic!("{action:?} cannot be reached");
}

#[test]
fn each_run_is_listed_with_its_date_game_result_and_kind_in_its_games_own_measures() {
    let mut rig = Rig::launcher(&Memory::default());
    play_and_leave(&mut rig, 0);
    play_and_leave(&mut rig, 1);
    rig.assert_shows("Continue: wave 1");
    rig.assert_shows("Continue: 0:01");

    rig.click(Action::Open, "history", 0);
    let today = rig.arcade.services.saves.today().to_string();
    for words in [
        &today,
        "wave 1 • 0 points",
        "0:01 • ",
        "Ranked",
        "UNFINISHED",
    ] {
        assert!(rig.shows(words), "{words} in {:?}", rig.texts());
    }

    rig.click(Action::ShowRuns, "", 1);
    rig.assert_shows("0:01 • ");
    rig.assert_hides("wave");
    assert_eq!(rig.button(Action::OpenRun, "", 1), None);
}

#[test]
fn a_run_is_continued_by_keys_by_pad_and_by_touch() {
    let by_keys = |rig: &mut Rig, _| rig.tap(Enter);
    let by_pad = |rig: &mut Rig, _| rig.tap_pad("A");
    let by_touch = |rig: &mut Rig, action| {
        rig.frames(40);
        rig.touch_at(rig.place_of(action, "", 0));
    };
    for press in [by_keys, by_pad, by_touch] {
        let mut rig = Rig::launcher(&Memory::default());
        let tick = play_and_leave(&mut rig, 0);
        rig.click(Action::Open, "history", 0);
        press(&mut rig, Action::OpenRun);
        press(&mut rig, Action::Reopen);
        assert_eq!(rig.state().game, "rat-rumble");
        assert_eq!(rig.state().tick, tick);
    }
}

#[test]
fn a_run_is_starred_shared_saved_and_deleted_by_pad_and_a_second_press_deletes_nothing() {
    let mut rig = Rig::launcher(&Memory::default());
    play_and_leave(&mut rig, 1);
    open_newest_run(&mut rig);
    let press = |rig: &mut Rig, action| {
        focus_by_pad(rig, action);
        rig.tap_pad("A");
    };

    press(&mut rig, Action::Star);
    assert!(newest(&rig).is_starred());
    rig.assert_shows("STARRED");
    press(&mut rig, Action::Star);
    assert!(!newest(&rig).is_starred());

    press(&mut rig, Action::Share);
    let copied = rig.arcade.services.requests.pop();
    assert!(matches!(copied, Some(Request::Copy(link)) if link.contains("#ghost=")));

    press(&mut rig, Action::SaveReplay);
    assert!(rig.storage.file("replays/crowd-dash-run.replay").is_some());

    press(&mut rig, Action::Delete);
    rig.tap_pad("A");
    assert!(newest(&rig).has_replay());
    assert_eq!(rig.arcade.menus.top(), Some(Page::Run));

    press(&mut rig, Action::Delete);
    press(&mut rig, Action::ConfirmDelete);
    assert!(!newest(&rig).has_replay());
    assert_eq!(rig.button(Action::Watch, "", 0), None);

    // The file that was saved is still there to watch.
    rig.tap_pad("B");
    rig.click(Action::ShowRuns, "files", 0);
    rig.click(Action::OpenRun, "", 0);
    rig.assert_shows("crowd-dash-run.replay");
    rig.click(Action::Watch, "", 0);
    rig.assert_shows("REPLAY");
}

#[test]
fn the_chart_has_a_column_for_each_result_and_older_runs_take_further_pages() {
    let mut rig = Rig::launcher(&Memory::default());
    add_results(&mut rig, [100, 400, 200]);
    rig.click(Action::Open, "history", 0);
    rig.assert_shows("Crowd Dash: the last 3 runs, up to 400 points");

    let widgets = rig.menu().unwrap().nodes().iter();
    let mut columns: Vec<_> = widgets
        .filter(|it| it.name() == "Column#" && it.is_globally_visible())
        .filter_map(|it| it.cast::<Panel>())
        .collect();
    columns.sort_by_key(|column| column.screen_position().x as i32);
    let heights: Vec<_> = columns.iter().map(|it| it.height()).collect();
    assert_eq!(heights, [11.0, 44.0, 22.0]);

    add_results(&mut rig, 1001..=1020);
    rig.assert_hides("• 400 points");
    rig.send([arcade::internals::input::Input::Scrolled(5000.0)]);
    rig.click(Action::Older, "", 0);
    rig.assert_shows("• 400 points");
    assert_eq!(rig.button(Action::Older, "", 0), None);
    rig.click(Action::Newer, "", 0);
    rig.assert_shows("• 1020 points");
}

#[test]
fn only_a_run_that_leads_in_one_of_its_games_own_measures_is_marked_best() {
    let mut rig = Rig::launcher(&Memory::default());
    add_results(&mut rig, [400]);
    play_and_leave(&mut rig, 1);
    open_newest_run(&mut rig);
    rig.assert_hides("BEST");

    rig.tap(Escape);
    rig.click(Action::OpenRun, "", 1);
    rig.assert_shows("BEST");
}

#[test]
fn older_data_that_lacks_the_page_still_reaches_the_history() {
    for sample in ["data-v1.zip", "data-v2.zip"] {
        let files = DataFiles::from_zip(&support::sample(sample)).unwrap();
        let mut rig = Rig::open(files, Memory::default(), Launch::default());
        let tick = play_and_leave(&mut rig, 0);
        rig.click(Action::Open, "history", 0);
        rig.click(Action::OpenRun, "", 0);
        rig.click(Action::Reopen, "", 0);
        assert_eq!(rig.state().tick, tick, "{sample}");
    }
}

#[test]
fn the_history_and_a_runs_page_can_be_read_at_every_size() {
    let mut rig = Rig::launcher(&super::menus::veteran());
    rig.click(Action::Open, "history", 0);
    add_results(
        &mut rig,
        (0..40).map(|run| 200 + 12 * run + run * run * 37 % 300),
    );
    rig.tap(Escape);
    play_and_leave(&mut rig, 2);
    play_and_leave(&mut rig, 0);
    play_and_leave(&mut rig, 1);
    open_newest_run(&mut rig);
    rig.click(Action::Star, "", 0);
    rig.click(Action::SaveReplay, "", 0);
    rig.arcade.services.notices.clear();

    let mut faults = faults_at_every_size(&mut rig, "run");
    rig.click(Action::Delete, "", 0);
    faults.extend(faults_at_every_size(&mut rig, "run asking"));
    rig.tap(Escape);
    rig.tap(Escape);
    faults.extend(faults_at_every_size(&mut rig, "history"));
    assert_none(faults);
}

#[test]
fn many_levels_are_listed_by_game_with_a_way_back() {
    let mut files = support::files();
    for (folder, scene, count) in [("rat_rumble", "arena", 9), ("crowd_dash", "street", 1)] {
        let bytes = files
            .get(&format!("data/{folder}/{scene}.rgs"))
            .unwrap()
            .to_vec();
        for number in 0..count {
            files.insert(&format!("data/{folder}/level {number}.rgs"), &bytes);
        }
    }
    let mut rig = Rig::open(files, Memory::default(), Launch::default());
    rig.click(Action::MoreLevels, "", 0);
    let listed = |rig: &Rig| rig.texts().iter().filter(|text| *text == "Play").count();
    assert_eq!(listed(&rig), 10);
    assert_none(faults_at_every_size(&mut rig, "levels"));

    rig.click(Action::ShowLevels, "", 1);
    assert_eq!(listed(&rig), 2);
    rig.tap_pad("B");
    assert_eq!(rig.arcade.menus.top(), Some(Page::Launcher));

    rig.click(Action::MoreLevels, "", 0);
    rig.click(Action::ShowLevels, "", 1);
    rig.click(Action::Play, "", support::games().len() + 9);
    assert_eq!(rig.run().level.scene, "data/crowd_dash/level 0.rgs");
}

#[test]
fn a_runs_page_follows_the_run_when_another_window_continues_it() {
    let storage = Memory::default();
    let mut rig = Rig::launcher(&storage);
    let first_tick = play_and_leave(&mut rig, 0);
    open_newest_run(&mut rig);

    let mut other = Rig::ranked("rat-rumble", &storage);
    other.tap(Enter);
    other.until(600, |other| other.state().tick > first_tick + 60);
    other.tap(Escape);

    rig.click(Action::Star, "", 0);
    assert_eq!(newest(&rig).tick, other.state().tick);
    assert!(newest(&rig).is_starred());
    rig.assert_shows("STARRED");

    rig.click(Action::Reopen, "", 0);
    assert_eq!(rig.state().tick, other.state().tick);
}
