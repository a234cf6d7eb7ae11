//! Content is known by id, so a designer can reword, recolour and rename it and players lose nothing.

use std::collections::BTreeMap;

use arcade::{
    DataFiles, Launch, Replay, Run, Setup, Skill,
    internals::{
        assets::{tuning, value},
        kit::Poster,
        saves::{Party, Storage},
        sim::{Level, UrlGhost},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode;
use serde_json::json;

use super::support::{self, Memory, Rig, copy_scene, old_links, set_all};

const ARENA: &str = "data/rat_rumble/arena.rgs";
const PIT: &str = "data/rat_rumble/pit.rgs";
const SURVIVORS_CARD: usize = 2;

fn with_pit() -> DataFiles {
    let mut files = support::files();
    copy_scene(&mut files, ARENA, PIT, |graph| {
        set_all(graph, &["Rules.arena_radius=7", "Poster.title=The Pit"]);
    });
    files
}

/// Every word and colour of the rules and posters is changed, every node has a new name, and so has
/// every scene's file but for the games' own.
fn made_over(mut files: DataFiles) -> DataFiles {
    let library = support::load(files.clone()).unwrap();
    for (path, _) in library.all::<fyrox::resource::model::Model>() {
        if !path.ends_with(".rgs") {
            continue;
        }
        let mut scene = library.scene(&path).unwrap();
        for node in scene.graph.linear_iter_mut() {
            let name = format!("New {}", node.name());
            node.set_name(name);
            for script in node.scripts_mut() {
                if crate::REGISTRY.is_rule(script) || script.cast::<Poster>().is_some() {
                    reword_and_recolour(script);
                }
            }
        }
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        files.insert(&path, visitor.save_ascii_to_string().as_bytes());

        let is_games_own = game::GAMES.iter().any(|it| it.rules.scene == path);
        if !is_games_own && path != arcade::internals::app::LAUNCHER_SCENE {
            rename(&mut files, &path, &path.replace(".rgs", " renamed.rgs"));
        }
    }
    files
}

fn reword_and_recolour(script: &mut Script) {
    let mut new_values = BTreeMap::new();
    tuning::each_leaf(&crate::REGISTRY, script, &mut |leaf| {
        let any = leaf.value.as_any_raw();
        if let Some(text) = any.downcast_ref::<String>() {
            new_values.insert(
                leaf.name.to_owned(),
                json!(format!("New {text}")).to_string(),
            );
        } else if let Some(old) = any.downcast_ref::<Color>() {
            let inverted = Color::from_rgba(!old.r, !old.g, !old.b, old.a);
            new_values.insert(leaf.name.to_owned(), value::hex(inverted));
        }
    });
    let new_value = |leaf: &tuning::Leaf| new_values.get(leaf.name).map(String::as_str);
    assert!(tuning::set_where(&crate::REGISTRY, script, new_value).is_ok());
}

/// As the editor does, with the `.meta` file.
fn rename(files: &mut DataFiles, from: &str, to: &str) {
    for ending in ["", ".meta"] {
        let bytes = files.get(&format!("{from}{ending}")).unwrap().to_vec();
        files.remove(&format!("{from}{ending}"));
        files.insert(&format!("{to}{ending}"), &bytes);
    }
}

fn rumble_level(rig: &Rig, name: &str) -> Level {
    Level::named(&rig.arcade.services.library, "rat-rumble", Some(name)).unwrap()
}

/// The names of all that Survivors' collection shows as found.
fn unlocked(rig: &Rig) -> Vec<String> {
    let services = &rig.arcade.services;
    let level = Level::named(&services.library, "survivors", None).unwrap();
    let mut exhibits = services.exhibits(&level);
    exhibits.retain(|it| it.hint.is_some() && it.is_open(rig.history().found("survivors")));
    exhibits.into_iter().map(|it| it.name).collect()
}

fn into(game: &str, level: Option<&str>) -> Launch {
    Launch {
        game: Some(game.into()),
        level: level.map(String::from),
        ..Launch::default()
    }
}

#[test]
fn every_unlock_best_and_saved_run_outlasts_rewording_recolouring_and_renaming() {
    let before = with_pit();
    let after = made_over(before.clone());
    let storage = Memory::default();

    let mut left_at = Vec::new();
    for (game, level) in [
        ("rat-rumble", Some("pit")),
        ("crowd-dash", None),
        ("survivors", None),
    ] {
        let mut rig = Rig::open(before.clone(), storage.clone(), into(game, level));
        rig.autoplay(Skill::Expert, |rig| {
            let has_unlocked = game != "survivors" || !rig.history().found(game).is_empty();
            rig.state().tick > 600 && rig.state().phase == arcade::Phase::Playing && has_unlocked
        });
        rig.tap(KeyCode::Escape);
        left_at.push(rig.state());
        rig.click(Action::Exit, "", 0);
    }

    let old = Rig::open(before, storage.clone(), Launch::default());
    let new = Rig::open(after.clone(), storage.clone(), Launch::default());
    let old_best = old.history().best(&rumble_level(&old, "pit"), Party::ALONE);
    let new_best = new
        .history()
        .best(&rumble_level(&new, "pit renamed"), Party::ALONE);
    assert!(old_best.score > 0);
    assert_eq!(new_best.score, old_best.score);

    for game in ["crowd-dash", "survivors"] {
        let best_in = |rig: &Rig| {
            let level = Level::named(&rig.arcade.services.library, game, None).unwrap();
            rig.history().best(&level, Party::ALONE)
        };
        assert!(best_in(&old).score > 0, "{game}");
        assert_eq!(best_in(&new), best_in(&old), "{game}");
    }

    let reworded: Vec<_> = unlocked(&old)
        .iter()
        .map(|it| format!("New {it}"))
        .collect();
    assert!(!reworded.is_empty());
    assert_eq!(unlocked(&new), reworded);

    for left in left_at {
        let level = (left.game == "rat-rumble").then_some("pit renamed");
        let rig = Rig::open(after.clone(), storage.clone(), into(left.game, level));
        assert_eq!(rig.state().tick, left.tick, "{}", left.game);
        assert_eq!(rig.state().checksum, left.checksum, "{}", left.game);
    }
}

#[test]
fn every_ghost_and_replay_outlasts_rewording_recolouring_and_renaming() {
    let before = support::load(with_pit()).unwrap();
    let after = support::load(made_over(before.io.files.clone())).unwrap();
    let in_the_pit = Setup {
        level: Some("pit".into()),
        ..Setup::new("rat-rumble")
    };
    let equipped = Setup {
        character: Some("Ranger".into()),
        give: vec!["Boomerang:3".into()],
        ..Setup::new("survivors")
    };

    for setup in [in_the_pit, Setup::new("crowd-dash"), equipped] {
        let (file, end) = support::record(&before, &setup, 300);
        let replay = Replay::decode(&file).unwrap();
        let url = UrlGhost::encode(&replay, 8000, &before).unwrap();
        let ghost = UrlGhost::decode(&url.unwrap(), &after).unwrap();

        // A race against it starts from its set-up.
        let race = Run::new(&after, &ghost.setup()).unwrap();
        let original = Run::new(&before, &setup).unwrap();
        assert_eq!(race.recipe().fingerprint(), original.recipe().fingerprint());

        for recorded in [replay, ghost] {
            let (mut run, playback) = recorded.open(&after).unwrap();
            playback.finish(&mut run).unwrap();
            assert_eq!(run.state().checksum, end.checksum, "{}", setup.game);
        }
    }
}

#[test]
fn a_make_over_changes_the_words_or_colours_of_every_games_rules() {
    let after = support::load(made_over(support::files())).unwrap();
    for game in support::games() {
        let looks = |library: &Library| {
            let recipe = Run::new(library, &Setup::new(game)).unwrap().recipe();
            let prefabs = recipe.prefabs.into_iter().flatten().map(|it| it.first);
            let scripts = recipe.placed.into_iter().flatten().chain(prefabs);
            Vec::from_iter(scripts.flat_map(|script| script.looks))
        };
        assert_ne!(looks(&after), looks(support::library()), "{game}");
    }
}

#[test]
fn a_changed_number_is_another_fingerprint() {
    let fingerprint = |sets| {
        support::run("rat-rumble", 1, 1, sets)
            .recipe()
            .fingerprint()
    };
    assert_ne!(fingerprint(&[]), fingerprint(&["Player.speed=9.5"]));
    assert_ne!(fingerprint(&[]), fingerprint(&["Cheese.heal=26"]));
}

#[test]
fn an_earlier_releases_link_and_replay_play_on_data_that_has_been_made_over() {
    let after = support::load(made_over(support::files())).unwrap();
    let url = String::from_utf8(support::sample("link-v1.txt")).unwrap();
    let (_, ghost) = url.trim().split_once("#ghost=").unwrap();
    let ghost = UrlGhost::decode(ghost, &after).unwrap();

    // This one names its hero and its gifts by their words.
    let replay = Replay::decode(&support::sample("survivors-v2.replay")).unwrap();
    let replay = replay.converted(&after).unwrap();
    let race = Run::new(&after, &replay.setup()).unwrap();
    assert_eq!(race.state().report.extra["hero"], "New Ranger");

    for recorded in [ghost, replay] {
        let (mut run, playback) = recorded.open(&after).unwrap();
        playback.finish(&mut run).unwrap();
    }
}

fn following(url: &str, files: &DataFiles) -> Rig {
    let launch = Launch {
        url: Some(url.into()),
        ..Launch::default()
    };
    Rig::open(files.clone(), Memory::default(), launch)
}

#[test]
fn an_earlier_releases_link_gives_its_race_in_every_game_before_and_after_a_make_over() {
    for files in [support::files(), made_over(support::files())] {
        for sample in old_links::SAMPLES {
            let rig = following(&old_links::link_to(sample), &files);
            let ghost = rig.arcade.runs.launch.ghost.clone().expect(sample);
            let (mut run, playback) = ghost.open(&rig.arcade.services.library).unwrap();
            playback.finish(&mut run).unwrap();

            assert_eq!(run.ticks(), old_links::TICKS as u64, "{sample}");
            assert_eq!(rig.run().setup, run.setup, "{sample}");
            assert!(rig.state().ghost.is_some(), "{sample}");
        }
    }
}

#[test]
fn an_earlier_releases_link_with_no_ghost_finds_its_hero_under_a_new_name() {
    let url = "?game=survivors&seed=1&hero=Ranger&beat=10";
    let rig = following(url, &made_over(support::files()));
    assert_eq!(rig.state().report.extra["hero"], "New Ranger");
}

#[test]
fn an_earlier_releases_profile_keeps_its_unlocks_hero_and_bests() {
    let profile = json!({
        "version": 1,
        "found": { "survivors": ["Ranger"] },
        "heroes": { "survivors": "Ranger" },
        "bests": { "rat-rumble+pit": { "score": 450, "wave": 4, "seconds": 60 } },
    });

    // The shipped content may have been reworded by the time that the player first comes back.
    let storage = Memory::holding("profile.json", profile.to_string());
    let mut rig = Rig::open(made_over(support::files()), storage, Launch::default());
    assert_eq!(unlocked(&rig), ["New Ranger"]);
    rig.new_run(SURVIVORS_CARD);
    assert_eq!(rig.state().report.extra["hero"], "New Ranger");

    let files = with_pit();
    let storage = Memory::holding("profile.json", profile.to_string());
    Rig::open(files.clone(), storage.clone(), Launch::default())
        .arcade
        .save();
    let rig = Rig::open(made_over(files), storage, Launch::default());
    let pit = rumble_level(&rig, "pit renamed");
    assert_eq!(rig.history().best(&pit, Party::ALONE).score, 450);
}

#[test]
fn an_earlier_releases_best_and_its_replay_are_one_run_on_a_level_that_has_an_id() {
    let files = with_pit();
    let library = support::load(files.clone()).unwrap();
    let setup = Setup {
        level: Some("pit".into()),
        ..Setup::new("rat-rumble")
    };
    let (replay, end) = support::record(&library, &setup, 300);
    let profile = json!({
        "version": 1,
        "bests": { "rat-rumble+pit": { "score": end.score, "wave": 1, "seconds": 5 } },
    });
    let storage = Memory::holding("profile.json", profile.to_string());
    storage
        .write("rat-rumble+pit-best.replay", &replay)
        .unwrap();

    for _start in 0..2 {
        let mut rig = Rig::open(files.clone(), storage.clone(), Launch::default());
        rig.arcade.save();
        assert_eq!(rig.history().runs().len(), 1);
    }
}

#[test]
fn a_copy_made_by_hand_has_an_id_of_its_own_that_stays_the_same() {
    let mut files = with_pit();
    let id_of = |files: &DataFiles, name: &str| {
        let library = support::load_playable(files.clone()).unwrap();
        let level = Level::named(&library, "rat-rumble", Some(name)).unwrap();
        level.stored_id().unwrap()
    };
    let original = id_of(&files, "pit");

    let scene = files.get(PIT).unwrap().to_vec();
    let meta = files.get(&format!("{PIT}.meta")).unwrap().to_vec();
    files.insert("data/rat_rumble/pit with meta.rgs", &scene);
    files.insert("data/rat_rumble/pit with meta.rgs.meta", &meta);
    files.insert("data/rat_rumble/pit without.rgs", &scene);

    let with_meta = id_of(&files, "pit with meta");
    let without = id_of(&files, "pit without");
    assert_eq!(id_of(&files, "pit"), original);
    assert_ne!(with_meta, original);
    assert_ne!(without, original);
    assert_ne!(without, with_meta);
    assert_eq!(id_of(&files, "pit without"), without);

    // Once the editor has given it an id, saves that hold the earlier one still lead to it.
    let given = br#"(resource_id: "0badcafe-0000-4000-8000-000000000000")"#;
    files.insert("data/rat_rumble/pit without.rgs.meta", given);
    assert_eq!(id_of(&files, &without), "0badcafe");
}
