//! The level's own layer of the HUD, its end card and the inspector.

use arcade::internals::ui::{self, Label, Panel};
use fyrox::keyboard::KeyCode;

use super::*;
use crate::support::layout::{assert_none, faults_at_every_size};

#[test]
fn an_objective_shows_its_counter_and_its_bar_while_its_node_is_on() {
    let mut rig = starter_with(|graph| {
        let mut keys = counter(1, "Keys {value}/4");
        *keys.bar_full_at = 4;
        let counter = add_script(graph, "Keys", keys);
        after(graph, 0.5, [Deed::AddToCounter { counter, amount: 2 }]);
        after(graph, 1.0, [Deed::SwitchOff { node: counter }]);
    });
    rig.frames(20);
    rig.assert_shows("Keys 1/4");

    rig.frames(20);
    rig.assert_shows("Keys 3/4");
    let panels = rig.shown::<Panel>();
    let bar = panels.iter().rfind(|it| it.name() == "Bar").unwrap();
    assert_eq!(bar.state.emptied, 0.25);

    rig.frames(30);
    rig.assert_hides("Keys");
}

#[test]
fn a_countdown_shows_minutes_and_seconds() {
    let mut rig = starter_with(|graph| {
        let mut fuse = counter(61, "Fuse {value}");
        *fuse.counts_down = true;
        add_script(graph, "Fuse", fuse);
    });
    rig.frames(30);
    rig.assert_shows("Fuse 1:01");
    rig.frames(120);
    rig.assert_shows("Fuse 0:59");
}

#[test]
fn a_banner_and_an_effect_show_for_their_time() {
    let mut rig = starter_with(|graph| after(graph, 0.0, [say("Run!", 1.0), shield(2.0)]));
    rig.frames(30);
    rig.assert_shows("Run!");
    rig.assert_shows("Tin hat");
    rig.frames(60);
    rig.assert_hides("Run!");
    rig.frames(60);
    rig.assert_hides("Tin hat");
}

#[test]
fn a_counters_name_is_a_blank_in_every_text() {
    let mut files = changed(STARTER, |graph| {
        add_script(graph, "Keys", counter(3, ""));
        add_script(graph, "Doors", counter(5, "{value} doors for {keys} keys"));
        after(graph, 0.0, [say("Walk with {move} to {Keys} keys", 9.0)]);
        after(graph, 1.0, [win("Out with {keys} keys")]);
    });
    for file in ["hud", "pause"] {
        support::edit_interface(&mut files, &format!("data/starter/{file}.ui"), |ui| {
            let labels = ui
                .nodes()
                .pair_iter()
                .filter(|(_, it)| it.cast::<Label>().is_some());
            for label in Vec::from_iter(labels.map(|(handle, _)| handle)) {
                ui::content::store_text(ui.node_mut(label), format!("{file} has {{keys}}"));
            }
        });
    }

    let mut rig = Rig::playing_with(files, STARTER, 1, &[]);
    rig.frames(10);
    rig.assert_shows("5 doors for 3 keys");
    rig.assert_shows("Walk with WASD to 3 keys");
    rig.assert_shows("hud has 3");
    rig.tap(KeyCode::Escape);
    rig.assert_shows("pause has 3");
    rig.tap(KeyCode::Escape);
    play_out(&mut rig);
    rig.assert_shows("Out with 3 keys");
}

/// As much as a busy level shows at once, until it is won after two seconds.
fn add_busy_logic(graph: &mut Graph) {
    let mut hold = counter(12, "Hold the lantern {value}/40");
    *hold.bar_full_at = 40;
    add_script(graph, "Hold", hold);
    add_script(graph, "Keys", counter(2, "Keys {value}/3"));
    let words = "The cellar door is open. Bring all three keys to the stairs!";
    after(graph, 0.0, [say(words, 9.0), shield(9.0)]);
    after(graph, 2.0, [win("You are out of the cellar at last!")]);
    support::set_all(graph, &["Poster.aim=Win In Best Time"]);
}

#[test]
fn the_layer_and_the_end_card_cover_nothing_in_any_game_or_window() {
    let mut faults = Vec::new();
    for game in support::games() {
        let mut rig = Rig::playing_with(changed(game, add_busy_logic), game, 1, &[]);
        rig.tap(KeyCode::Enter);
        rig.frames(20);
        rig.assert_shows("Keys 2/3");
        faults.extend(faults_at_every_size(&mut rig, &format!("{game}'s logic")));

        play_out(&mut rig);
        rig.assert_shows("out of the cellar");
        faults.extend(faults_at_every_size(&mut rig, &format!("{game}'s win")));
    }
    assert_none(faults);
}

#[test]
fn the_end_card_tells_a_win_from_a_loss_and_plays_again() {
    let lose = Deed::Lose {
        words: String::new(),
    };
    for (deed, heading, offers_rewind) in [(win(""), "You win!", false), (lose, "You lose", true)] {
        let mut rig = starter_with(|graph| after(graph, 0.5, [deed]));
        play_out(&mut rig);
        rig.assert_shows(heading);
        let rewind = rig.button(ui::Action::Rewind, "", 0);
        assert_eq!(rewind.is_some(), offers_rewind);

        rig.click(ui::Action::Restart, "", 0);
        assert_eq!(rig.state().phase, Phase::Playing);
        rig.assert_hides(heading);
    }
}

#[test]
fn released_data_that_lacks_the_screens_shows_a_levels_logic() {
    let mut files = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    assert!(!files.has("data/shell/logic.ui"));
    support::edit_scene(&mut files, "data/rat_rumble/arena.rgs", add_busy_logic);

    let mut rig = Rig::playing_with(files, "rat-rumble", 1, &[]);
    rig.frames(20);
    rig.assert_shows("Keys 2/3");
    rig.assert_shows("PRACTICE");
    play_out(&mut rig);
    rig.assert_shows("out of the cellar");
}

#[test]
fn only_in_a_run_from_the_editor_f3_shows_the_counters_and_the_last_triggers() {
    let files = changed("rat-rumble", add_busy_logic);
    let mut players = Rig::playing_with(files.clone(), "rat-rumble", 1, &[]);
    players.frames(10);
    players.tap(KeyCode::F3);
    players.assert_hides("F3");

    let launch = Launch {
        game: Some("rat-rumble".into()),
        is_trial: true,
        ..Launch::default()
    };
    let mut rig = Rig::open(files, Memory::default(), launch);
    rig.frames(70);
    rig.assert_shows("F3 shows the logic");
    rig.tap(KeyCode::F3);
    rig.assert_shows("keys");
    rig.assert_shows("Timer: After");
    rig.assert_shows("×1, 1 s ago");
    support::layout::resize(&mut rig, ui::Viewport::new(1280.0, 720.0));
    support::pictures::take_if_asked(&rig, "inspector");
    assert_none(support::layout::faults(&rig));

    rig.tap(KeyCode::F3);
    rig.assert_hides("Timer");
}
