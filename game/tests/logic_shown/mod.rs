//! What the player sees and hears of a level's logic. Most of these add triggers to the starter's level.

mod aims;
mod cues;
mod hud;
mod nodes;
mod warnings;

use arcade::{
    DataFiles, Launch, Phase, Replay,
    rules::{logic::*, *},
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

use super::support::{self, Memory, Rig};

const STARTER: &str = "starter";

/// The shipped data, with a change to a game's own level.
fn changed(game: &str, change: impl FnOnce(&mut Graph)) -> DataFiles {
    let mut files = support::files();
    let definition = game::GAMES.iter().find(|it| it.rules.id == game).unwrap();
    support::edit_scene(&mut files, definition.rules.scene, change);
    files
}

fn starter_with(change: impl FnOnce(&mut Graph)) -> Rig {
    Rig::playing_with(changed(STARTER, change), STARTER, 1, &[])
}

/// A run of the starter that counts for its best.
fn ranked(files: &DataFiles, storage: &Memory) -> Rig {
    let launch = Launch {
        game: Some(STARTER.into()),
        ..Launch::default()
    };
    Rig::open(files.clone(), storage.clone(), launch)
}

fn add_node(graph: &mut Graph, name: &str) -> Handle<Node> {
    let base = BaseBuilder::new().with_name(name);
    PivotBuilder::new(base).build(graph).to_base()
}

fn add_script(graph: &mut Graph, name: &str, script: impl ScriptTrait) -> Handle<Node> {
    let node = add_node(graph, name);
    graph[node].add_script(script);
    node
}

fn actions(deeds: impl IntoIterator<Item = Deed>) -> Tunable<Vec<Action>> {
    Vec::from_iter(deeds.into_iter().map(Action::from)).into()
}

/// Adds a trigger that does these things so many seconds into the run.
fn after(graph: &mut Graph, seconds: f32, deeds: impl IntoIterator<Item = Deed>) {
    let trigger = Trigger {
        when: When::After { seconds }.into(),
        actions: actions(deeds),
        ..Trigger::default()
    };
    add_script(graph, "Timer", trigger);
}

fn counter(start: i32, hud_words: &str) -> Counter {
    Counter {
        start: start.into(),
        hud_words: hud_words.to_owned().into(),
        ..Counter::default()
    }
}

fn say(words: &str, seconds: f32) -> Deed {
    let words = words.into();
    Deed::Say { words, seconds }
}

fn win(words: &str) -> Deed {
    let words = words.into();
    Deed::Win { words }
}

fn shield(seconds: f32) -> Deed {
    Deed::Shield {
        whom: Whom::AllPlayers,
        seconds,
        label: "Tin hat".into(),
        color: Color::opaque(255, 120, 70),
    }
}

fn node_named<'a>(rig: &'a Rig, name: &str) -> &'a Node {
    rig.graph().find_by_name_from_root(name).unwrap().1
}

/// Plays until the end card has been up for long enough to take keys.
fn play_out(rig: &mut Rig) {
    rig.until(3000, |rig| rig.state().phase == Phase::Over);
    rig.frames(60);
}

/// Opens a replay of the starter's first ticks, paused.
fn watching(files: DataFiles, ticks: u64) -> Rig {
    let library = support::load(files.clone()).unwrap();
    let (bytes, _) = support::record(&library, &support::setup(STARTER, 1, 1, &[]), ticks);
    let launch = Launch {
        replay: Some(Replay::decode(&bytes).unwrap()),
        ..Launch::default()
    };
    let mut rig = Rig::open(files, Memory::default(), launch);
    rig.tap(fyrox::keyboard::KeyCode::Space);
    rig
}

fn seek(rig: &mut Rig, tick: u64) {
    let session = rig.arcade.runs.session.as_mut().unwrap();
    session.viewer().unwrap().0.seek(tick);
    rig.settle();
}
