//! A rule script that no game knows of, attached to scenes as a designer would attach it.

use arcade::{Library, Run, Skill, internals::sim::Command, rules::*};
use game::starter::rules::StarterRules;

use super::support::{self, edit_scene};

const STARTER_SCENE: &str = "data/starter/field.rgs";

/// Counts its turns. In the starter, it also writes a digit at the end of the score now and then.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c3f0a9d2-6b17-4e85-9a3c-71d54e08b6f2")]
#[visit(optional)]
struct Scribe {
    /// The digit that it writes.
    digit: Tunable<u32>,
    /// It writes on every turn whose number is a multiple of this.
    every: Tunable<u32>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: ScribeState,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct ScribeState {
    seed: u64,
    turns: u32,
}

impl RuleScript for Scribe {
    type State = ScribeState;

    fn state(&mut self) -> &mut ScribeState {
        &mut self.state
    }

    fn on_run_start(&mut self, context: &mut TickContext) {
        self.state.seed = context.seed;
    }

    fn on_tick(&mut self, context: &mut TickContext) {
        self.state.turns += 1;
        if self.state.turns.is_multiple_of(*self.every)
            && let Some(rules) = context.rules_mut::<StarterRules>()
        {
            rules.state.score = rules.state.score * 10 + *self.digit;
        }
    }
}

impl ScriptTrait for Scribe {}

/// This one call is all that the arcade is told about the script.
pub fn register(registry: &mut Registry) {
    registry.rule_script::<Scribe>("Scribe");
}

pub fn attach_scribe(graph: &mut Graph, node: &str, digit: u32, every: u32) {
    let (node, _) = graph.find_by_name_from_root(node).unwrap();
    graph[node].add_script(Scribe {
        digit: digit.into(),
        every: every.into(),
        state: ScribeState::default(),
    });
}

/// The shipped data, after a change to one file has been saved.
fn library_with(path: &str, change: impl FnOnce(&mut Graph)) -> Library {
    let mut files = support::files();
    edit_scene(&mut files, path, change);
    support::load(files).unwrap()
}

fn start(library: &Library, game: &str, sets: &[&str]) -> Run {
    Run::new(library, &support::setup(game, 7, 1, sets)).unwrap()
}

fn wait(run: &mut Run, ticks: u32) {
    for _ in 0..ticks {
        run.tick(Command::default());
    }
}

fn scribes(run: &Run) -> Vec<&ScribeState> {
    let nodes = run.scene.graph.linear_iter();
    let scribes = nodes.flat_map(|node| node.try_get_scripts::<Scribe>());
    scribes.map(|scribe| &scribe.state).collect()
}

#[test]
fn it_is_started_and_stepped_on_every_tick_in_every_game() {
    for game in game::GAMES {
        let library = library_with(game.rules.scene, |graph| {
            attach_scribe(graph, "Camera", 0, 1000);
        });
        let mut run = start(&library, game.rules.id, &[]);
        assert_eq!(scribes(&run)[0].seed, 7, "{}", game.rules.id);

        wait(&mut run, 25);
        assert_eq!(scribes(&run)[0].turns, 25, "{}", game.rules.id);
    }
}

#[test]
fn scripts_of_one_type_go_from_the_top_of_the_tree_to_the_bottom() {
    let library = library_with(STARTER_SCENE, |graph| {
        attach_scribe(graph, "View", 4, 1);
        attach_scribe(graph, "Rules", 2, 1);
        attach_scribe(graph, "Rules", 3, 1);
        attach_scribe(graph, "Camera", 1, 1);

        // Each is moved to the bottom in turn, so the tree's order is not that of the handles.
        let root = graph.get_root();
        for name in ["Camera", "Rules", "View"] {
            let (node, _) = graph.find_by_name_from_root(name).unwrap();
            graph.link_nodes(node, root);
        }
    });
    let mut run = start(&library, "starter", &[]);
    wait(&mut run, 2);
    assert_eq!(run.progress().score, 1234_1234);
}

#[test]
fn it_rests_once_the_run_is_over() {
    let library = library_with(STARTER_SCENE, |graph| {
        attach_scribe(graph, "Camera", 0, 1000);
    });
    let mut run = start(&library, "starter", &["Rules.seconds=1"]);
    wait(&mut run, 100);
    assert_eq!(scribes(&run)[0].turns, 60);
}

#[test]
fn on_a_pooled_prefab_it_is_stepped_only_in_the_instances_that_are_in_play() {
    for (game, prefab, root) in [
        ("rat-rumble", "data/rat_rumble/enemy.rgs", "Enemy"),
        ("crowd-dash", "data/crowd_dash/person.rgs", "Person"),
    ] {
        let library = library_with(prefab, |graph| attach_scribe(graph, root, 0, 1));
        let mut run = start(&library, game, &[]);
        let in_play = run.state().report.enemies.len();
        wait(&mut run, 1);

        let all = scribes(&run);
        let stepped = all.iter().filter(|scribe| scribe.turns == 1).count();
        assert!(in_play > 0, "{game}");
        assert!(all.len() > in_play, "{game}");
        assert_eq!(stepped, in_play, "{game}");
    }
}

#[test]
fn a_snapshot_holds_its_state() {
    let library = library_with(STARTER_SCENE, |graph| attach_scribe(graph, "Camera", 5, 30));
    let mut first = start(&library, "starter", &[]);
    wait(&mut first, 29);

    let mut second = start(&library, "starter", &[]);
    second.restore(&first.snapshot().unwrap()).unwrap();
    assert_eq!(second.progress().score, 0);
    wait(&mut second, 1);
    assert_eq!(second.progress().score, 5);
}

#[test]
fn a_replay_holds_its_fields_and_so_outlasts_retuning() {
    let recorded_with = library_with(STARTER_SCENE, |graph| attach_scribe(graph, "Camera", 5, 90));
    let retuned = library_with(STARTER_SCENE, |graph| attach_scribe(graph, "Camera", 8, 40));

    let setup = support::setup("starter", 7, 1, &[]);
    let (bytes, recorded) = support::record(&recorded_with, &setup, 200);
    let mut without_scribe = start(support::library(), "starter", &[]);
    support::play(&mut without_scribe, Skill::Expert, |run| run.ticks() == 200);
    assert_ne!(recorded.score, without_scribe.progress().score);

    let replay = arcade::Replay::decode(&bytes).unwrap();
    let (mut run, playback) = replay.open(&retuned).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.progress().score, recorded.score);
}

#[test]
fn a_replay_brings_back_each_one_in_its_turn_and_drops_those_added_since() {
    let recorded_on = library_with(STARTER_SCENE, |graph| {
        attach_scribe(graph, "Camera", 1, 10);
        attach_scribe(graph, "Rules", 2, 10);
        attach_scribe(graph, "Rules", 3, 20);
        attach_scribe(graph, "View", 4, 10);
    });
    let setup = support::setup("starter", 7, 1, &[]);
    let (file, end) = support::record(&recorded_on, &setup, 20);

    let reordered_and_added_to = library_with(STARTER_SCENE, |graph| {
        for name in ["View", "Rules", "Camera"] {
            attach_scribe(graph, name, 9, 1);
            attach_scribe(graph, name, 8, 1);
            let (node, _) = graph.find_by_name_from_root(name).unwrap();
            graph.link_nodes(node, graph.get_root());
        }
    });
    for today in [support::library(), &reordered_and_added_to] {
        let (mut run, playback) = arcade::Replay::decode(&file).unwrap().open(today).unwrap();
        playback.finish(&mut run).unwrap();
        assert_eq!(scribes(&run).len(), 4);
        assert_eq!(run.progress().score, end.score);
    }
}

#[test]
fn a_replay_brings_back_one_that_was_on_a_prefab() {
    let recorded_on = library_with("data/rat_rumble/cheese.rgs", |graph| {
        let root = graph.get_root();
        let child = graph[root].children()[0];
        graph[child].add_script(Scribe::default());
    });
    let setup = support::setup("rat-rumble", 7, 1, &[]);
    let (file, _) = support::record(&recorded_on, &setup, 1);
    let in_the_run = scribes(&start(&recorded_on, "rat-rumble", &[])).len();
    assert!(in_the_run > 0);

    let replay = arcade::Replay::decode(&file).unwrap();
    let (run, _) = replay.open(support::library()).unwrap();
    assert_eq!(scribes(&run).len(), in_the_run);
}
