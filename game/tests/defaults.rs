//! A script that a designer has just added works as it is, and older files keep the values of their day.

use arcade::{
    DataFiles, Library, Replay, Run, Skill,
    internals::assets::{Fault, registry::ScriptType, validation},
    rules::*,
};
use fyrox::resource::model::Model;
use game::{
    crowd_dash::rules::{heart::Heart, person::Person},
    rat_rumble::{rules::enemy::Enemy, view::model::RatModel},
};

use super::support::{self, Rig, edit_scene};

const GAMES: [&str; 3] = ["rat-rumble", "crowd-dash", "starter"];

fn released_library() -> Library {
    let files = DataFiles::from_zip(&support::sample("data-v1.zip")).unwrap();
    support::load_playable(files).unwrap()
}

fn start(library: &Library, game: &str) -> Run {
    Run::new(library, &support::setup(game, 1, 1, &[])).unwrap()
}

/// What `check` says of a script that has just been added to an empty scene, apart from its links
/// and the script that it goes with.
fn faults_when_new(script: &ScriptType) -> Vec<Fault> {
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    (script.attach)(&mut scene.graph[root]);

    let mut faults = validation::in_graph(&crate::REGISTRY, "", &scene.graph);
    faults.retain(|fault| !fault.problem.contains("is linked"));
    faults.retain(|fault| !fault.problem.contains("works only beside"));
    faults
}

#[test]
fn a_new_script_lacks_nothing_but_its_links() {
    for script in &crate::REGISTRY.scripts {
        if script.game.is_some_and(|game| GAMES.contains(&game)) {
            assert_eq!(faults_when_new(script), [], "{}", script.name);
        }
    }
}

#[test]
fn an_enemy_whose_script_is_new_chases_and_bites() {
    let mut files = support::files();
    edit_scene(&mut files, "data/rat_rumble/enemy.rgs", |graph| {
        let enemy = support::script::<Enemy>(graph);
        *enemy = Enemy {
            model: enemy.model.clone(),
            ..Enemy::default()
        };
    });

    let mut run = start(&support::load(files).unwrap(), "rat-rumble");
    support::play(&mut run, Skill::Idle, |run| run.ticks() == 600);
    assert!(run.progress().damage_taken > 0);
}

#[test]
fn a_rat_whose_model_script_is_new_is_drawn_at_full_size() {
    let mut files = support::files();
    edit_scene(&mut files, "data/rat_rumble/rat.rgs", |graph| {
        let model = support::script::<RatModel>(graph);
        *model = RatModel {
            frame: model.frame.clone(),
            tail: model.tail.clone(),
            ..RatModel::default()
        };
    });

    let mut rig = Rig::playing_with(files, "rat-rumble", 1, &[]);
    rig.frames(30);
    let (player, _) = rig.graph().find_by_name_from_root("Player").unwrap();
    let (_, body) = rig.graph().find_by_name(player, "Frame").unwrap();
    assert_eq!(**body.local_transform().scale(), Vec3::repeat(1.0));
}

#[test]
fn a_scene_that_lacks_a_field_keeps_the_value_of_its_day() {
    let library = released_library();

    let arena = start(&library, "rat-rumble");
    assert_eq!(support::field(&arena, "Show.knockout_seconds"), "0");
    assert_eq!(support::field(&arena, "Camera.kick"), "");

    let street = start(&library, "crowd-dash");
    assert_eq!(support::field(&street, "Person.penalty"), "0");
    assert_eq!(support::field(&street, "Heart.effect_seconds"), "0");
}

#[test]
fn a_saved_script_keeps_the_default_that_it_was_added_with() {
    let mut files = support::files();
    edit_scene(&mut files, "data/crowd_dash/person.rgs", |graph| {
        support::script::<Person>(graph).penalty = Person::default().penalty;
    });
    let street = start(&support::load(files).unwrap(), "crowd-dash");
    assert_eq!(support::field(&street, "Person.penalty"), "25");
}

#[test]
fn an_instance_of_an_old_prefab_has_its_old_value_and_one_of_a_new_prefab_its_own() {
    const HEART: &str = "data/crowd_dash/heart.rgs";
    let released = DataFiles::from_zip(&support::sample("data-v1.zip")).unwrap();
    let old_prefab = released.get(HEART).unwrap().to_vec();
    let mut edited = support::files();
    edit_scene(&mut edited, HEART, |graph| {
        support::set_all(graph, &["Heart.effect_seconds=7"]);
    });
    let new_prefab = edited.get(HEART).unwrap().to_vec();

    for (prefab, expected) in [(old_prefab, 0.0), (new_prefab, 7.0)] {
        let mut files = support::files();
        let heart = support::add_file(&mut files, "data/crowd_dash/gem.rgs", &prefab);
        let mut street = support::library()
            .scene("data/crowd_dash/street.rgs")
            .unwrap();
        let instance = arcade::internals::assets::pool(&Some(heart), 1, &mut street)[0];
        let mut visitor = Visitor::new();
        street.save("Scene", &mut visitor).unwrap();
        // Its name sorts before the prefab's, which must still be converted first.
        let path = "data/crowd_dash/avenue.rgs";
        support::add_file::<Model>(&mut files, path, visitor.save_ascii_to_string().as_bytes());

        let library = support::load_playable(files).unwrap();
        let graph = library.scene(path).unwrap().graph;
        let script = graph.script::<Heart>(instance).unwrap();
        assert_eq!(*script.effect_seconds, expected);
    }
}

/// The release that made these left out of a replay each value of a prefab that was 0.
#[test]
fn a_replay_that_leaves_out_a_value_keeps_the_default_of_its_day() {
    for name in ["rat-rumble-zeros-v2.replay", "crowd-dash-zeros-v2.replay"] {
        let replay = Replay::decode(&support::sample(name)).unwrap();
        let (mut run, playback) = replay.open(support::library()).unwrap();
        playback.finish(&mut run).unwrap();
    }
}
