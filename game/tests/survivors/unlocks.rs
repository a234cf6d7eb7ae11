//! Feats, the profile, the hero picker and the collection.

use arcade::{
    Launch, Setup, Skill,
    internals::{app::runs::starting, ui::Action},
};
use fyrox::keyboard::KeyCode;

use super::{builds::names, meadow::*};
use crate::support::{Memory, Rig};

fn at_title(storage: &Memory) -> Rig {
    let mut rig = Rig::launcher(storage);
    rig.new_run(2);
    rig
}

fn first_run(seed: u64, sets: &[&str]) -> Run {
    Run::new(
        support::library(),
        &Setup {
            found: Some(Vec::new()),
            ..support::setup(GAME, seed, 1, sets)
        },
    )
    .unwrap()
}

#[test]
fn half_the_weapons_are_never_offered_until_they_are_unlocked() {
    let mut held = std::collections::BTreeSet::new();
    for seed in 1..=4 {
        let run = first_run(seed, &["Rules.free_cards=200", "Upgrades.weapon_slots=12"]);
        held.extend(
            world(&run)
                .weapons()
                .map(|(weapon, _)| weapon.card.name.to_string()),
        );
    }
    assert_eq!(held.len() * 2, names("weapons").len());
}

#[test]
fn a_novices_first_run_usually_earns_something() {
    let earns = (1..=7).filter(|seed| {
        let mut run = first_run(*seed, &[]);
        support::play(&mut run, Skill::Novice, |run| {
            !run.rules().finds().is_empty()
        });
        !run.rules().finds().is_empty()
    });
    assert!(earns.count() >= 5);
}

#[test]
fn a_feat_is_saved_at_once_and_its_hero_can_be_chosen_in_the_next_sitting() {
    let storage = Memory::default();
    let mut rig = at_title(&storage);
    rig.click(Action::Character, "", 1);
    assert_eq!(rig.state().report.extra["hero"], "Knight");
    rig.assert_shows("Survive for 90 seconds.");
    rig.click(Action::Resume, "", 0);
    rig.frames(1);
    let rules = support::script::<SurvivorsRules>(rig.graph_mut());
    rules.state.ticks = 90 * 60;
    rig.frames(2);
    rig.assert_shows("Found: Ranger");

    let mut rig = at_title(&storage);
    rig.click(Action::Character, "", 1);
    assert_eq!(rig.state().phase, Phase::Menu);
    assert_eq!(rig.state().report.extra["hero"], "Ranger");
    let direct = |seed| {
        Rig::open(
            support::files(),
            storage.clone(),
            Launch {
                game: Some(GAME.into()),
                seed,
                ..Launch::default()
            },
        )
    };
    assert_eq!(direct(Some(1)).state().report.extra["hero"], "Knight");

    // The run that earned the feat is still the Knight's, and the next is the Ranger's.
    let mut continued = direct(None);
    assert_eq!(continued.state().report.extra["hero"], "Knight");
    starting::restart(&mut continued.arcade.runs, &mut continued.arcade.services).unwrap();
    assert_eq!(continued.state().report.extra["hero"], "Ranger");
}

#[test]
fn the_collection_shows_what_is_found_and_only_hints_at_the_rest() {
    let mut rig = at_title(&Memory::holding(
        "profile.json",
        br#"{"version": 1, "found": {"survivors": ["Witch", "Gone"]}}"#,
    ));
    rig.click(Action::Open, "collection", 0);
    rig.assert_shows("18 of 40 found");
    rig.tap(KeyCode::ArrowRight);
    rig.assert_shows("Survive for 90 seconds.");
    rig.assert_hides("Ranger");
    rig.tap(KeyCode::ArrowRight);
    rig.assert_shows("Witch");
    rig.assert_shows("only 70 HP");
    rig.tap(KeyCode::Escape);
    rig.assert_shows("Start");
}

#[test]
fn a_pairing_shows_on_its_cards_only_once_it_is_found() {
    for (found, is_shown) in [("", false), (r#""Dawnbreaker""#, true)] {
        let profile = format!(r#"{{"version": 1, "found": {{"survivors": [{found}]}}}}"#);
        let mut rig = Rig::open(
            support::files(),
            Memory::holding("profile.json", profile),
            Launch {
                game: Some(GAME.into()),
                ..Launch::default()
            },
        );
        let rules = support::script::<SurvivorsRules>(rig.graph_mut());
        rules.state.levels.hand = vec![Offer::Weapon(0), Offer::Passive(0)];
        rig.frames(2);
        assert_eq!(
            [
                rig.shows("Pairs with Whetstone"),
                rig.shows("Pairs with Sword Slash")
            ],
            [is_shown; 2]
        );
    }
}

#[test]
fn two_unlocks_in_one_tick_are_both_announced() {
    let mut rig = Rig::ranked(GAME, &Memory::default());
    rig.frames(1);
    let state = &mut support::script::<SurvivorsRules>(rig.graph_mut()).state;
    state.log.dashes = 1_000_000;
    state.log.still_ticks = 1_000_000;
    rig.frames(2);

    let world = World::of(rig.graph()).unwrap();
    let finds = &world.rules.state.unlocks.finds;
    let banner = rig
        .texts()
        .into_iter()
        .find(|text| text.starts_with("Found: "))
        .unwrap();
    assert!(finds.len() >= 2);
    for id in finds {
        let name = &*world.rules.compendium.find(id).unwrap().card.name;
        assert!(banner.contains(name), "{banner} lacks {name}");
    }
}

#[test]
fn a_race_with_its_rivals_locks_claims_no_unlock() {
    let url = "?game=survivors&seed=4&found=&beat=10";
    let mut rig = Rig::by_url(url, &Memory::default());
    rig.tap(KeyCode::Enter);
    rig.until(300, |rig| rig.state().tick > 0);
    let rules = support::script::<SurvivorsRules>(rig.graph_mut());
    rules.state.ticks = 90 * 60;
    rig.frames(2);
    assert!(!rig.run().rules().finds().is_empty());
    rig.assert_hides("Found");

    rig.autoplay(Skill::Idle, |rig| rig.state().phase == Phase::Over);
    rig.frames(1);
    rig.assert_hides("Found");
    assert!(rig.history().found(GAME).is_empty());
}
