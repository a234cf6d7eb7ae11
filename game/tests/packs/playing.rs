//! A pack's level has its own history, ghosts and links, and changes nothing else.

use arcade::{
    Launch, Phase, Skill,
    internals::{
        saves::{RunKind, transfer},
        ui::{Action, Panel},
    },
};
use fyrox::{graph::SceneGraph, keyboard::KeyCode};
use game::survivors::rules::script::SurvivorsRules;

use super::{ARENA, NEWEST, file_of, pack_of, pit, pit_with, project, replace};
use crate::support::{self, Memory, Rig, layout};

/// The pack of a designer who has changed the stock arena and its player in place, so that its files
/// have the very paths and ids of the stock ones.
fn frail_arena() -> Vec<u8> {
    let mut pack = pack_of(project(), "rat-rumble", None);
    assert_eq!(pack.manifest.level, ARENA);
    let player = "data/rat_rumble/player.rgs";
    replace(
        &mut pack,
        player,
        "MaxHp[Value<u32:100>",
        "MaxHp[Value<u32:7>",
    );
    let pause_card = "data/rat_rumble/pause.ui";
    replace(&mut pack, pause_card, "\"PAUSED\"", "\"HOLD IT\"");
    file_of(&pack)
}

/// Loses a run of the pit, and gives the link to it.
fn shared_run(rig: &mut Rig) -> String {
    rig.start_newest();
    rig.play(30);
    rig.autoplay(Skill::Idle, |rig| rig.state().phase == Phase::Over);
    rig.frames(240);
    rig.share()
}

#[test]
fn a_pack_with_the_stock_files_ids_changes_neither_the_stock_game_nor_another_pack() {
    let mut rig = Rig::with_pack(&file_of(&pit()), &Memory::default());
    rig.drop_pack(&frail_arena());
    rig.start_newest();
    rig.play(30);
    rig.tap(KeyCode::Escape);
    assert_eq!(rig.state().report.player.hp, Some(7));
    rig.assert_shows("HOLD IT");

    // Neither goes through the launcher, where the last run's screens would be dropped anyway.
    let pit = format!("?game=rat-rumble&level={}", pit().manifest.id);
    for url in ["?game=rat-rumble", &pit] {
        rig.arcade.open_url(url);
        rig.tap(KeyCode::Escape);
        assert_eq!(rig.state().report.player.hp, Some(100));
        assert!(rig.state().tick < 30);
        rig.assert_hides("HOLD IT");
    }
}

#[test]
fn what_is_unlocked_and_chosen_in_a_pack_stays_in_it() {
    let storage = Memory::default();
    let pack = pack_of(project(), "survivors", None);
    let mut rig = Rig::with_pack(&file_of(&pack), &storage);
    rig.start_newest();
    support::script::<SurvivorsRules>(rig.graph_mut())
        .state
        .ticks = 90 * 60;
    rig.play(3);
    rig.assert_shows("Found: Ranger");
    rig.go_to_launcher();

    let mut second_hero_of = |row| {
        rig.new_run(row);
        rig.click(Action::Character, "", 1);
        let hero = rig.state().report.extra["hero"].clone();
        rig.go_to_launcher();
        hero
    };
    assert_eq!(second_hero_of(NEWEST), "Ranger");
    assert_eq!(second_hero_of(2), "Knight");
    assert_eq!(rig.history().found("survivors"), [""; 0]);
}

#[test]
fn a_packs_daily_run_is_no_part_of_the_streak() {
    let storage = Memory::default();
    drop(Rig::with_pack(&file_of(&pit()), &storage));
    let url = format!("?game=rat-rumble&level={}&daily", pit().manifest.id);
    let mut rig = Rig::by_url(&url, &storage);
    rig.frames(1);
    rig.tap(KeyCode::Enter);
    rig.until(600, |rig| rig.state().tick > 0);
    rig.play(60);
    rig.go_to_launcher();
    assert_eq!(rig.newest_run().purpose.kind, RunKind::Daily);
    assert_eq!(rig.history().streak(rig.arcade.services.saves.today()), 0);
}

#[test]
fn a_link_says_which_pack_it_needs_and_races_its_ghost_once_that_is_added() {
    let file = file_of(&pit());
    let url = shared_run(&mut Rig::with_pack(&file, &Memory::default()));

    let mut friend = Rig::by_url(&url, &Memory::default());
    friend.frames(1);
    assert_eq!(friend.state().game, "launcher");
    friend.assert_shows("needs the level pack “The Pit”");

    friend.drop_pack(&file);
    assert_eq!(friend.run().level.name(), "The Pit");
    assert_eq!(friend.purpose().kind, RunKind::Race);
    assert!(friend.state().ghost.is_some());
}

#[test]
fn its_replay_plays_without_it_and_what_is_taken_over_is_still_not_the_stock_levels() {
    let mut sender = Rig::with_pack(&file_of(&pit()), &Memory::default());
    sender.start_newest();
    sender.play(90);
    sender.go_to_launcher();

    let launch = Launch {
        replay: arcade::Replay::decode(&sender.newest_replay()).ok(),
        take_over: Some(60),
        ..Launch::default()
    };
    let rig = Rig::open(support::files(), Memory::default(), launch);
    assert_eq!(rig.run().setup.level, Some(pit().manifest.id));
}

#[test]
fn an_exported_save_has_a_packs_runs_which_show_once_the_pack_is_added_there() {
    let file = file_of(&pit());
    let mut rig = Rig::with_pack(&file, &Memory::default());
    rig.start_newest();
    rig.play(60);
    rig.go_to_launcher();
    let exported = transfer::export(&mut rig.arcade.services.saves).unwrap();
    let save = rig.storage.file(&exported.place).unwrap();

    let mut elsewhere = Rig::launcher(&Memory::default());
    elsewhere.arcade.open_file("save.json", Ok(save));
    elsewhere.frames(1);
    assert_eq!(elsewhere.button(Action::Continue, "", 0), None);
    elsewhere.drop_pack(&file);
    elsewhere.click(Action::Continue, "", NEWEST);
    assert_eq!(elsewhere.state().tick, rig.newest_run().tick);
}

#[test]
fn a_button_on_its_screens_cannot_reach_the_players_other_things() {
    for (action, argument) in [(Action::ResetControls, ""), (Action::Toggle, "speed")] {
        let mut files = project();
        support::edit_interface(&mut files, "data/rat_rumble/pause.ui", |ui| {
            let widgets: Vec<_> = ui.traverse_handle_iter(ui.root()).collect();
            for widget in widgets {
                if let Some(panel) = ui.node_mut(widget).cast_mut::<Panel>()
                    && *panel.action == Action::Restart
                {
                    *panel.action = action;
                    *panel.argument = argument.into();
                }
            }
        });
        let file = file_of(&pack_of(files, "rat-rumble", Some("pit")));
        let mut rig = Rig::with_pack(&file, &Memory::default());
        rig.start_newest();
        rig.tap(KeyCode::Escape);
        rig.click(action, argument, 0);
        rig.assert_shows("A level pack's button cannot do that.");
    }
}

#[test]
fn its_words_stay_text() {
    let file = pit_with(|pack| pack.manifest.title = "{cause} {blurb#0}".into());
    let rig = Rig::with_pack(&file, &Memory::default());
    assert!(rig.texts().contains(&"{cause} {blurb#0}".into()));
    rig.assert_shows("Added “{cause} {blurb#0}”.");
}

#[test]
fn its_longest_words_fit_every_window() {
    let title = format!("<b> {}", "wide ".repeat(11).trim());
    let file = pit_with(|pack| {
        pack.manifest.title.clone_from(&title);
        pack.manifest.author = "W".repeat(60);
    });
    let mut rig = Rig::with_pack(&file, &Memory::default());
    rig.arcade.services.notices.clear();
    rig.arcade.services.packs.nearby = vec!["Downloads/pit.rrpack".into()];
    rig.frames(1);
    rig.assert_shows(&title);
    // Four cards side by side are small in the lowest windows, whatever they say.
    let mut faults = layout::faults_at_every_size(&mut rig, "launcher");
    faults.retain(|fault| fault.contains("360x640") || !fault.ends_with("too small to read"));
    layout::assert_none(faults);

    rig.click(Action::Open, "packs", 0);
    layout::assert_none(layout::faults_at_every_size(&mut rig, "packs"));
    rig.click(Action::RemovePack, "", NEWEST);
    layout::assert_none(layout::faults_at_every_size(&mut rig, "question"));
}
