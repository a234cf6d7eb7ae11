//! Older replays keep the rules that they were played by, while older scenes get today's.

use arcade::{DataFiles, Replay};
use game::survivors::rules::house_rules::HouseRules;

use super::meadow::*;
use crate::support::{edit_scene, script};

const FIELD: &str = "data/survivors/field.rgs";

fn released(name: &str) -> DataFiles {
    DataFiles::from_zip(&support::sample(name)).unwrap()
}

fn verified(bytes: &[u8]) -> Result<Run> {
    let (mut run, playback) = Replay::decode(bytes)?.open(support::library())?;
    playback.finish(&mut run)?;
    Ok(run)
}

/// The sample is bot-played: a Vampire with Breastplate, Troll Moss, Mirror Shield and Long Blade, who
/// meets several bosses and evolves its sword.
#[test]
fn a_released_replay_with_the_corrected_cards_still_verifies() {
    let run = verified(&support::sample("survivors-v2-cards.replay")).unwrap();
    assert_eq!(run.ticks(), 7200);
}

#[test]
fn a_run_that_was_taken_over_from_an_old_replay_keeps_the_old_rules() {
    let replay = Replay::decode(&support::sample("survivors-v2-cards.replay")).unwrap();
    let (mut run, mut playback) = replay.open(support::library()).unwrap();
    playback.play_to(&mut run, 600).unwrap();
    let mut recording = playback.take_over();
    for _ in 0..600 {
        let command = walk(1.0, 0.0).choosing(1);
        run.tick(command);
        recording.record(command, &run);
    }

    let again = verified(&recording.encode(&run, false).unwrap()).unwrap();
    assert!(!world(&again).player.state.house_rules.carries_fractions);
}

#[test]
fn a_new_run_in_a_released_scene_has_todays_rules() {
    for name in ["data-v1.zip", "data-v2.zip"] {
        let library = crate::support::load_playable(released(name)).unwrap();
        let run = Run::new(&library, &support::setup(GAME, 1, 1, &[])).unwrap();
        assert_eq!(world(&run).player.state.house_rules, HouseRules::default());
    }
}

#[test]
fn a_released_scenes_cards_give_each_ranks_own_number() {
    let library = crate::support::load_playable(released("data-v2.zip")).unwrap();
    let mut meadow = Meadow::on(&library, None, &["Troll Moss"], &[]);
    let text = meadow.accept(meadow.offer_titled("Troll Moss"));
    assert_eq!(text, "You mend 0.4 HP each second.");
}

#[test]
fn the_first_releases_scene_has_the_same_fields_once_the_editor_has_saved_it() {
    let fields = |files: DataFiles| {
        let library = crate::support::load_playable(files).unwrap();
        let run = Run::new(&library, &support::setup(GAME, 1, 1, &[])).unwrap();
        assert_eq!(support::field(&run, "Sword.hit_damage"), "20");
        assert_eq!(support::field(&run, "Orb.hit_chain_range"), "3.5");
        assert_eq!(support::field(&run, "Upgrades.cards[8].stat"), "Chain");
        assert_eq!(support::field(&run, "Upgrades.rerolls"), "0");
        assert_eq!(support::field(&run, "Waves.elite_seconds"), "0");
        assert_eq!(support::field(&run, "Horde.jostle_unseen_ticks"), "4");
        run.fields()
    };
    let mut saved = released("data-v1.zip");
    edit_scene(&mut saved, FIELD, |_| {});
    assert_eq!(fields(saved), fields(released("data-v1.zip")));
}

#[test]
fn a_card_with_an_old_effect_in_a_newer_scene_goes_to_the_sword() {
    let mut files = support::files();
    edit_scene(&mut files, FIELD, |graph| {
        script::<Upgrades>(graph).cards[0].effect = Effect::HealPercent;
    });
    // Scenes stored the effect SwordReach as 6.
    let text = String::from_utf8_lossy(files.get(FIELD).unwrap())
        .replace("Effect[Id<u32:30>]", "Effect[Id<u32:6>]");
    files.insert(FIELD, text.as_bytes());

    let library = crate::support::load(files).unwrap();
    let mut meadow = Meadow::on(&library, None, &[], &[]);
    meadow.accept(Offer::Card(0));
    let (sword, armed) = world(&meadow.run).weapons().next().unwrap();
    assert_eq!(*sword.card.name, "Sword Slash");
    assert_eq!(armed.bonuses[Stat::Reach], 10.0);
}

#[test]
fn designers_are_offered_no_effect_that_names_the_sword_or_the_orb() {
    for name in <Effect as strum::VariantNames>::VARIANTS {
        assert!(!name.starts_with("Sword"), "{name}");
        assert!(!name.starts_with("Orb"), "{name}");
    }
}
