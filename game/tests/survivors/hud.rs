//! The HUD and the cards can be read at every size, at the busiest moments.

use arcade::{
    Launch,
    internals::{
        saves::RunKind,
        ui::{Action, Viewport},
    },
};

use super::meadow::*;
use crate::support::{Memory, Rig, layout};

/// Five of these weapons take extra shots, which gives Quiver the longest list that it can have.
const FULL_BUILD: [&str; 12] = [
    "Sword Slash:4",
    "Throwing Knives",
    "Thistle Mines",
    "Ember Trail",
    "Ward Blades",
    "Storm Call",
    "Quiver",
    "Hourglass",
    "Ruby",
    "Lens",
    "Tome",
    "Feather",
];

/// A run with every ability, a full build, a boss, a power-up and two fresh finds.
fn busiest() -> Rig {
    let sets = ["Player.slow_owned=true", "Player.shield_owned=true"];
    let launch = Launch {
        game: Some(GAME.into()),
        wave: Some(7),
        give: FULL_BUILD.map(String::from).into(),
        sets: sets.map(String::from).into(),
        ..Launch::default()
    };
    // With these found, cards show their pairings too.
    let profile = r#"{"version": 1, "found": {"survivors": ["Thousand Cuts", "Halo of Saws", "Dawnbreaker"]}}"#;
    let mut rig = Rig::open(
        support::files(),
        Memory::holding("profile.json", profile),
        launch,
    );
    rig.until(300, |rig| rig.state().tick > 2);
    // Only a ranked run announces its finds.
    rig.arcade.runs.session.as_mut().unwrap().purpose.kind = RunKind::Ranked;

    support::script::<Player>(rig.graph_mut())
        .state
        .empowered_for = 600;
    let rules = support::script::<SurvivorsRules>(rig.graph_mut());
    rules.state.unlocks.known = Some(Vec::new());
    for boss in &rules.compendium.bosses[..2] {
        rules.state.unlocks.find(boss.named(), rules.state.ticks);
    }
    rig.frames(1);
    rig.assert_shows("Old Tusk");
    rig.assert_shows("Found: ");
    rig
}

fn offer(rig: &mut Rig, titles: [&str; 3], is_from_chest: bool) {
    let meadow = Meadow {
        run: rig.run().duplicate(),
    };
    let levels = &mut support::script::<SurvivorsRules>(rig.graph_mut())
        .state
        .levels;
    levels.hand = titles.map(|title| meadow.offer_titled(title)).into();
    levels.is_from_chest = is_from_chest;
    redraw(rig);
}

/// Brings the screen up to date, with no tick played.
fn redraw(rig: &mut Rig) {
    rig.arcade.advance(0.0);
    rig.arcade.advance(0.0);
}

fn phone(width: f32, height: f32) -> Viewport {
    Viewport {
        is_touch: true,
        ..Viewport::new(width, height)
    }
}

#[test]
fn no_text_is_covered_in_play_or_at_a_level_up_or_a_chest() {
    let mut rig = busiest();
    let mut faults = layout::faults_at_every_size(&mut rig, "boss");
    offer(&mut rig, ["Quiver", "Hourglass", "Sword Slash"], false);
    faults.extend(layout::faults_at_every_size(&mut rig, "level-up"));
    offer(&mut rig, ["Vitality", "Time Slow", "Boomerang"], true);
    faults.extend(layout::faults_at_every_size(&mut rig, "chest"));
    layout::assert_none(faults);
}

#[test]
fn on_an_upright_phone_the_bosss_bar_is_in_the_top_sixth() {
    let mut rig = busiest();
    for (width, height) in [(360.0, 640.0), (390.0, 844.0)] {
        layout::resize(&mut rig, phone(width, height));
        let labels = rig.labels();
        let name = labels
            .iter()
            .find(|label| *label.text == "Old Tusk")
            .unwrap();
        assert!(name.screen_bounds().right_bottom_corner().y < height / 6.0);
    }
}

#[test]
fn each_ability_shows_once_by_finger_and_by_mouse() {
    let mut rig = busiest();
    for viewport in [
        phone(844.0, 390.0),
        phone(390.0, 844.0),
        Viewport::new(1280.0, 720.0),
    ] {
        layout::resize(&mut rig, viewport);
        for ability in ["DASH", "SLOW", "SHIELD"] {
            let count = rig.texts().iter().filter(|text| *text == ability).count();
            assert_eq!(count, 1, "{ability} in {viewport:?}");
        }
    }
}

#[test]
fn a_level_up_can_be_paused_by_mouse() {
    let mut rig = busiest();
    offer(&mut rig, ["Quiver", "Hourglass", "Sword Slash"], false);
    layout::resize(&mut rig, Viewport::new(1280.0, 720.0));
    rig.frames(60);
    rig.click(Action::Pause, "", 0);
    assert_eq!(rig.state().phase, Phase::Paused);
}

/// Four players, each with more in their hands than their slots could ever hold.
fn party() -> Rig {
    let mut rig = busiest();
    let setup = arcade::Setup {
        players: 4,
        ..rig.run().setup.clone()
    };
    rig.arcade.runs.session.as_mut().unwrap().run = Run::new(support::library(), &setup).unwrap();
    rig.hand_to_bot(arcade::Skill::Idle);
    play_all(&mut rig, 0);
    rig
}

fn play_all(rig: &mut Rig, choice: u8) {
    let run = &mut rig.arcade.runs.session.as_mut().unwrap().run;
    let commands: Commands = Seat::all()
        .map(|seat| (seat, Command::default().choosing(choice)))
        .collect();
    run.tick(commands);
    redraw(rig);
}

#[test]
fn with_four_no_text_is_covered_and_the_cards_and_the_results_name_their_players() {
    let mut rig = party();
    rig.assert_shows("Player 2 chooses");
    let mut faults = layout::faults_at_every_size(&mut rig, "new hero");
    for _ in 0..4 {
        play_all(&mut rig, 1);
    }
    rig.assert_shows("Old Tusk");
    faults.extend(layout::faults_at_every_size(&mut rig, "four heroes"));

    let third = Seat::at(2).unwrap();
    support::script::<SurvivorsRules>(rig.graph_mut())
        .state
        .levels
        .chooser = third;
    offer(&mut rig, ["Quiver", "Hourglass", "Sword Slash"], false);
    rig.assert_shows("Player 3 chooses");
    faults.extend(layout::faults_at_every_size(&mut rig, "third's turn"));

    play_all(&mut rig, 1);
    for node in rig.graph_mut().linear_iter_mut() {
        if let Some(player) = node.try_get_script_mut::<Player>() {
            player.state.hp = 0;
        }
    }
    play_all(&mut rig, 0);
    for own in world(rig.run()).each_seat() {
        rig.assert_shows(&format!("Player {} • {}", own.seat, own.hero_name()));
    }
    faults.extend(layout::faults_at_every_size(&mut rig, "results of four"));
    layout::assert_none(faults);
}

#[test]
fn a_partners_hero_is_shown_with_no_notice_of_a_failed_script() {
    let launch = Launch {
        game: Some(GAME.into()),
        players: Some(2),
        bot: Some(arcade::Skill::Idle),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    rig.until(300, |rig| rig.state().tick > 10);
    rig.assert_shows("Ranger");
    rig.assert_hides("has failed");
}
