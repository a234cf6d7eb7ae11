//! Nothing is found by name, and every word is data.

use arcade::{
    DataFiles, Launch, Run, Skill, State,
    internals::{
        app::{LAUNCHER_SCENE, launcher_script::Launcher},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode;

use super::support::{self, Memory, Rig};

/// Every node and widget gets a new name. A node is named alike in a prefab and in its instances.
pub fn renamed(mut files: DataFiles) -> DataFiles {
    let library = support::load_playable(files.clone()).unwrap();
    let new_name = |old: &str| {
        format!(
            "X{}",
            old.to_lowercase()
                .replace('#', "")
                .chars()
                .rev()
                .collect::<String>()
        )
    };
    for path in files.clone().paths() {
        let mut visitor = Visitor::new();
        if path.ends_with(".rgs")
            && let Ok(mut scene) = library.scene(path)
        {
            scene.graph.linear_iter_mut().for_each(|node| {
                let name = new_name(node.name());
                node.set_name(name)
            });
            scene.save("Scene", &mut visitor).unwrap();
        } else if let Ok(interface) = library.get::<UserInterface>(path) {
            let mut interface = interface.data_ref().clone();
            for widget in interface.linear_iter_mut() {
                let name = new_name(widget.name());
                widget.set_name(name);
            }
            interface.visit("Ui", &mut visitor).unwrap();
        } else {
            continue;
        }
        files.insert(path, visitor.save_ascii_to_string().as_bytes());
    }
    files
}

#[derive(Default, PartialEq)]
pub struct Seen {
    states: Vec<State>,
    pub texts: Vec<Vec<String>>,
    /// The corners and colours of all that the interface draws.
    interface: Vec<(Vec2, Color)>,
    pub sounds: Vec<usize>,
}

impl Seen {
    fn note(&mut self, rig: &Rig) {
        self.states.push(rig.state());
        self.texts.push(rig.texts());
        let drawn = rig
            .arcade
            .picture()
            .1
            .into_iter()
            .flat_map(|ui| ui.drawing_context.get_vertices());
        self.interface
            .extend(drawn.map(|vertex| (vertex.pos, vertex.color)));
        self.sounds.clone_from(&rig.heard.0.borrow().played);
    }
}

/// Half a minute of the novice's play, and the pause card.
pub fn watch(files: DataFiles, game: &str) -> Seen {
    let launch = Launch {
        game: Some(game.into()),
        seed: Some(2),
        bot: Some(Skill::Novice),
        ..Launch::default()
    };
    let mut rig = Rig::open(files, Memory::default(), launch);
    let mut seen = Seen::default();
    rig.listen();
    for _ in 0..30 {
        for _ in 0..6 {
            rig.arcade.advance(0.15);
        }
        seen.note(&rig);
    }
    rig.tap(KeyCode::Escape);
    seen.note(&rig);
    seen
}

fn tour_of_the_menus(files: DataFiles) -> Seen {
    let storage = Memory::holding("profile.json", support::sample("profile-v1.json"));
    storage.files.lock().insert(
        "rat-rumble-best.replay".into(),
        support::sample("rat-rumble-v1.replay"),
    );
    let mut rig = Rig::open(files, storage, Launch::default());
    let mut seen = Seen::default();
    let open = |page| (Action::Open, page);
    let back = (Action::Back, "");
    for (action, page) in [
        open("options"),
        open("controls"),
        back,
        back,
        open("practice"),
        back,
        open("history"),
        (Action::OpenRun, ""),
        (Action::Watch, ""),
    ] {
        rig.click(action, page, 0);
        seen.note(&rig);
    }
    seen
}

#[test]
fn renaming_every_node_and_widget_changes_no_run_hud_menu_or_sound() {
    let renamed = renamed(support::files());
    for game in support::all_games() {
        let seen = watch(support::files(), game);
        assert!(seen.sounds.len() > 3, "{game}");
        assert!(seen == watch(renamed.clone(), game), "{game}");
    }
    assert!(tour_of_the_menus(support::files()) == tour_of_the_menus(renamed.clone()));

    let library = support::load(renamed).unwrap();
    let hp = |set| {
        Run::new(&library, &support::setup("rat-rumble", 1, 1, &[set]))
            .map(|run| run.state().report.player.hp)
    };
    assert!(hp("Xreyalp.max_hp=7").unwrap() == Some(7));
    assert!(hp("Player.max_hp=7").is_err());
}

#[test]
fn a_relinked_sound_plays_in_the_old_ones_place() {
    let mut files = support::files();
    support::edit_scene(&mut files, "data/rat_rumble/arena.rgs", |graph| {
        let [view, heal] =
            ["Show", "heal"].map(|name| graph.find_by_name_from_root(name).unwrap().0);
        let view = graph[view].script_mut(0).unwrap();
        view.resolve_path_mut("sound.bite", &mut |link| {
            _ = link.unwrap().set(Box::new(heal)).unwrap()
        });
    });
    let mut rig = Rig::playing_with(files, "rat-rumble", 1, &[]);
    rig.listen();
    rig.tap(KeyCode::Space);
    assert_eq!(
        ["bite", "heal"].map(|sound| rig.times_played(sound)),
        [0, 1]
    );
}

fn with_words(change: impl FnOnce(&mut Launcher)) -> DataFiles {
    let mut files = support::files();
    support::edit_scene(&mut files, LAUNCHER_SCENE, |graph| {
        change(support::script(graph));
    });
    files
}

#[test]
fn notices_controls_and_keys_can_be_reworded() {
    let files = with_words(|words| {
        words.notice.sound_off = "Pas de son ({cause})".into();
        words.audio_off = "NON".into();
        words
            .names
            .controls
            .iter_mut()
            .find(|name| name.id == "Bite")
            .unwrap()
            .text = "Mordre".into();
        words
            .names
            .keys
            .iter_mut()
            .find(|name| name.id == "Space")
            .unwrap()
            .text = "Espace".into();
    });
    let mut rig = Rig::playing_with(files, "rat-rumble", 1, &[]);
    rig.heard.0.borrow_mut().has_no_device = true;
    rig.tap(KeyCode::Escape);
    rig.assert_shows("Pas de son (no sound device)");
    rig.assert_shows("Espace bite");
    rig.assert_shows("NON");
    ["options", "controls"]
        .iter()
        .for_each(|page| rig.click(Action::Open, page, 0));
    rig.assert_shows("Mordre");
    rig.assert_shows("Espace");
}

#[test]
fn a_blank_notice_or_an_unknown_control_is_a_fault() {
    let files = with_words(|words| {
        words.notice.saving_off = " ".into();
        words.names.controls[0].id = "Jump".into();
    });
    let message = support::load(files).err().unwrap().to_string();
    assert!(
        message.contains("notice_saving_off: the player needs"),
        "{message}"
    );
    assert!(message.contains("controls[0].id: no game has"), "{message}");
}
