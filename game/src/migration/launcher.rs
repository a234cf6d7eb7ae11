//! Gives the first release's launcher scene its Launcher script.
//!
//! That release had the launcher's words in its code, and found the menus' click by its node's name.

use arcade::{
    migration::{ControlNames, LAUNCHER_SCENE, Launcher, Name},
    rules::*,
};

use super::named_sounds::NamedSounds;

/// The first release's controls, which it showed under the names that the code has for them.
const CONTROLS: [&str; 16] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Face up",
    "Face down",
    "Face left",
    "Face right",
    "Bite",
    "Dash",
    "Slow",
    "Shield",
    "Pause",
    "Restart",
    "Retry",
    "Mute",
];
const KEYS: [&str; 4] = ["Arrows", "Space", "Shift", "Esc"];

/// `root` is the top of the scene's own nodes. Says whether it changed anything.
pub fn scene(path: &str, graph: &mut Graph, root: Handle<Node>) -> bool {
    let lacks_script = path == LAUNCHER_SCENE && graph.only::<Launcher>().is_none();
    if !lacks_script || !graph.is_valid_handle(root) {
        return false;
    }
    let mut launcher = first_launcher();
    launcher.click.0 = NamedSounds::of(graph).get("click");
    graph[root].add_script(launcher);
    true
}

fn first_launcher() -> Launcher {
    Launcher {
        title: "Rat Rumble Arcade".into(),
        site: String::new(),
        relay: String::new(),
        lobby: Default::default(),
        count_in_seconds: 1.5,
        card_patience_seconds: 15.0,
        rewind_seconds: 10.0,
        ghost_color: Color::from_rgba(190, 235, 255, 110),
        players: Default::default(),
        seats: Default::default(),
        click: Default::default(),
        notice: Default::default(),
        results: Default::default(),
        names: ControlNames {
            controls: CONTROLS.iter().map(|id| name(id, id)).collect(),
            keys: KEYS.iter().map(|id| name(id, id)).collect(),
            pad: vec![name("B", "B/O")],
            touch: vec![name("Restart", "Play Again")],
            unbound: "—".into(),
            awaited: "...".into(),
        },
        audio_off: "OFF".into(),
        audio_on: "ON".into(),
        audio_muted: "MUTED".into(),
    }
}

fn name(id: &str, text: &str) -> Name {
    Name {
        id: id.into(),
        text: text.into(),
    }
}
