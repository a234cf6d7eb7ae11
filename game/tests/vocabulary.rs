//! A game's own buttons, choices and timeline marks, of which the arcade knows nothing.
//!
//! Most of these tests play Hopper, which is defined here: the starter, with a Jump button added just as
//! the maker of a new game would add it.

use std::sync::{Arc, LazyLock};

use arcade::{
    DataFiles, Inputs, Launch, Replay, Run, Setup,
    internals::{
        app::{Arcade, Platform, overlay::OverlayLinks, warnings},
        input::Input,
        ui::{ButtonLink, Panel, buttons_of},
    },
    view::*,
};
use fyrox::{
    gui::{HorizontalAlignment, VerticalAlignment, widget::WidgetBuilder},
    keyboard::KeyCode,
    plugin::{Plugin, PluginRegistrationContext},
};
use game::{
    crowd_dash, rat_rumble,
    starter::{self, rules::StarterRules},
    survivors::{self, rules::commands::REROLL},
};

use super::support::{self, Heard, Memory, Rig, edit_interface, edit_scene};

const JUMP: Button = Button::new("jump", 0);

const HOPPER: GameDefinition = GameDefinition {
    rules: Ruleset {
        id: "hopper",
        is_listed: true,
        vocabulary: Vocabulary {
            buttons: &[JUMP],
            ..Vocabulary::NONE
        },
        ..starter::GAME.rules
    },
    bindings: &[
        Binding::new(Control::Hold(JUMP), "Jump", &["Space"], &["A"]),
        Binding::new(Control::Pause, "Pause", &["Esc"], &["Start"]),
    ],
    register_rules,
    ..starter::GAME
};

fn register_rules(registry: &mut Registry) {
    (starter::GAME.register_rules)(registry);
    registry.rule_script::<Jumper>("Jumper");
}

/// Scores a point for each jump. Hopper has no walking, so nothing else scores.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4e7a1c95-b2d8-4f63-8a07-c9d15e3b6f42")]
#[visit(optional)]
struct Jumper {
    #[visit(skip)]
    #[reflect(hidden)]
    was_held: bool,
}

impl RuleScript for Jumper {
    type State = bool;

    fn state(&mut self) -> &mut bool {
        &mut self.was_held
    }

    fn on_tick(&mut self, context: &mut TickContext) {
        let is_held = context.command.holds(JUMP);
        if is_held
            && !self.was_held
            && let Some(rules) = context.rules_mut::<StarterRules>()
        {
            rules.state.score += 1;
        }
        self.was_held = is_held;
    }
}

impl ScriptTrait for Jumper {}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let games = [rat_rumble::GAME, crowd_dash::GAME, survivors::GAME, HOPPER];
    Registry::new::<HopperPlugin>(&games)
});

#[derive(Visit, Reflect, Debug, Default, Clone)]
struct HopperPlugin;

impl Plugin for HopperPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        REGISTRY.add_to_engine(context)
    }
}

/// The shipped data, with a Jumper in the starter's scene and a touch button in its HUD.
fn hoppers_files() -> DataFiles {
    let mut files = support::files();
    edit_scene(&mut files, HOPPER.rules.scene, |graph| {
        let (player, _) = graph.find_by_name_from_root("Player").unwrap();
        graph[player].add_script(Jumper::default());
    });
    add_touch_button(&mut files, "jump");
    files
}

fn add_touch_button(files: &mut DataFiles, argument: &str) {
    edit_interface(files, &HOPPER.rules.file("hud.ui"), |interface| {
        let widget = WidgetBuilder::new()
            .with_name("Jump")
            .with_width(90.0)
            .with_height(90.0)
            .with_horizontal_alignment(HorizontalAlignment::Right)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .build(&interface.build_ctx());
        let mut panel = Panel::clear(widget);
        *panel.action = Action::Hold;
        *panel.argument = argument.into();

        let (safe_area, _) = interface.find_by_name_from_root("Safe").unwrap();
        let panel = interface.add_node(UiNode::new(panel));
        interface.link_nodes(panel, safe_area, false);
    });
}

fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| Library::load_playable(hoppers_files(), &REGISTRY).unwrap());
    &LIBRARY
}

/// A window with Hopper in play.
fn playing(storage: &Memory) -> Rig {
    let heard = Heard::default();
    let platform = Platform::desktop(Box::new(heard.clone()), Arc::new(storage.clone()));
    let launch = Launch {
        game: Some("hopper".into()),
        seed: Some(1),
        ..Launch::default()
    };
    let mut arcade = Arcade::new(library().clone(), platform, launch).unwrap();
    arcade.advance(TICK_SECONDS / 2.0);
    Rig {
        arcade,
        storage: storage.clone(),
        heard,
    }
}

fn jumps(rig: &Rig) -> u64 {
    rig.run().progress().score
}

fn commands(json: &str, run: &Run) -> Result<Vec<Command>> {
    let ticks = Inputs::parse(json.as_bytes(), run)?.commands();
    Ok(ticks.map(|commands| commands.of(Seat::FIRST)).collect())
}

fn hopper_after(inputs: &str) -> Run {
    let mut run = Run::new(library(), &Setup::new("hopper")).unwrap();
    for command in commands(inputs, &run).unwrap() {
        run.tick(command);
    }
    run
}

#[test]
fn a_new_button_works_by_its_key() {
    let mut rig = playing(&Memory::default());
    rig.tap(KeyCode::Space);
    assert_eq!(jumps(&rig), 1);
}

#[test]
fn a_new_button_works_by_its_pad_button() {
    let mut rig = playing(&Memory::default());
    rig.tap_pad("A");
    assert_eq!(jumps(&rig), 1);
}

#[test]
fn a_new_button_works_by_a_finger() {
    let mut rig = playing(&Memory::default());
    rig.frames(1);
    let place = rig.place_of(Action::Hold, "jump", 0);
    rig.send([Input::TouchBegan(1, place)]);
    assert_eq!(jumps(&rig), 1);
}

#[test]
fn a_new_button_is_on_the_controls_page_and_keeps_the_key_that_it_is_given_there() {
    let storage = Memory::default();
    let mut rig = playing(&storage);
    rig.tap(KeyCode::Escape);
    rig.click(Action::Open, "options", 0);
    rig.click(Action::Open, "controls", 0);
    assert!(rig.shows("Jump"));
    rig.click(Action::BindKey, "", 0);
    rig.tap(KeyCode::KeyJ);

    let mut later = playing(&storage);
    later.tap(KeyCode::Space);
    assert_eq!(jumps(&later), 0);
    later.tap(KeyCode::KeyJ);
    assert_eq!(jumps(&later), 1);
}

#[test]
fn a_new_button_works_in_an_inputs_file() {
    let run = hopper_after(
        r#"[{"ticks": 3, "hold": ["jump"]}, {"ticks": 1}, {"ticks": 1, "hold": ["Jump"]}]"#,
    );
    assert_eq!(run.progress().score, 2);
}

#[test]
fn a_new_button_is_kept_in_a_replay() {
    let mut rig = playing(&Memory::default());
    for _ in 0..3 {
        rig.tap(KeyCode::Space);
        rig.frames(30);
    }
    rig.tap(KeyCode::Escape);

    let replay = Replay::decode(&rig.newest_replay()).unwrap();
    let (mut run, playback) = replay.open(library()).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.progress().score, 3);
}

#[test]
fn another_games_button_does_nothing_even_if_it_has_the_same_bit() {
    let run = hopper_after(r#"[{"ticks": 3, "hold": ["bite"]}]"#);
    assert_eq!(run.progress().score, 0);
}

#[test]
fn an_inputs_file_that_names_no_games_button_is_told_the_games_own() {
    let run = hopper_after("[]");
    let error = commands(r#"[{"ticks": 1, "hold": ["fly"]}]"#, &run).unwrap_err();
    assert_eq!(
        format!("{error:#}"),
        "step 1: unknown button `fly`; the buttons are jump"
    );
}

#[test]
#[should_panic(expected = "add the button `jump` to the game's vocabulary")]
fn a_binding_for_a_button_that_the_vocabulary_lacks_is_refused() {
    let mut game = HOPPER;
    game.rules.vocabulary = Vocabulary::NONE;
    Registry::new::<HopperPlugin>(&[game]);
}

#[test]
fn a_touch_button_that_names_no_button_of_its_game_is_warned_of() {
    let mut files = support::files();
    add_touch_button(&mut files, "jump");
    let found = warnings::all(&support::load(files).unwrap());

    let found: Vec<_> = found.iter().map(ToString::to_string).collect();
    assert_eq!(
        found,
        ["data/starter/hud.ui: Jump: the game has no button called `jump`; correct the Argument"]
    );
}

#[test]
fn the_shipped_buttons_and_choices_have_the_bits_and_numbers_that_replays_store() {
    for (game, field, buttons, choice) in [
        ("rat-rumble", r#""hold": ["bite"]"#, 1, 0),
        ("rat-rumble", r#""hold": ["dash"]"#, 2, 0),
        ("survivors", r#""hold": ["dash"]"#, 2, 0),
        ("survivors", r#""hold": ["slow"]"#, 4, 0),
        ("survivors", r#""hold": ["shield"]"#, 8, 0),
        ("survivors", r#""reroll": true"#, 0, 254),
        ("survivors", r#""skip": true"#, 0, 255),
        ("survivors", r#""skip": false, "choose": 2"#, 0, 2),
    ] {
        let json = format!(r#"[{{"ticks": 1, {field}}}]"#);
        let command = commands(&json, &support::run(game, 1, 1, &[])).unwrap()[0];
        assert_eq!(command.to_bytes(), [0, 0, 0, 0, buttons, choice], "{field}");
    }
}

#[test]
fn a_step_of_an_inputs_file_makes_one_choice_at_most() {
    let run = support::run("survivors", 1, 1, &[]);
    let error = commands(r#"[{"ticks": 1, "choose": 1, "skip": true}]"#, &run).unwrap_err();
    assert_eq!(
        format!("{error:#}"),
        "step 1: it has more than one of `choose` and `skip`"
    );
}

/// A shipped file as it loads, after its text has been changed.
fn loaded_after(path: &str, change: impl FnOnce(String) -> String) -> UserInterface {
    let mut files = support::files();
    let today = String::from_utf8(files.get(path).unwrap().to_vec()).unwrap();
    let changed = change(today.clone());
    assert!(changed != today);
    files.insert(path, changed.as_bytes());

    let library = support::load(files).unwrap();
    let interface = library.get::<UserInterface>(path).unwrap();
    interface.data_ref().clone()
}

#[test]
fn an_older_reroll_button_which_had_no_argument_still_rerolls() {
    let hud = loaded_after("data/survivors/hud.ui", |text| {
        text.replace(
            r#"Argument[Value<str:"reroll">"#,
            r#"Argument[Value<str:"">"#,
        )
    });
    let buttons = buttons_of(&hud);
    let is_reroll = |button: &&ButtonLink| button.action == Action::OtherChoice;
    assert_eq!(
        buttons.iter().find(is_reroll).unwrap().argument,
        REROLL.name
    );
}

#[test]
fn an_older_overlay_which_had_a_field_for_each_mark_keeps_its_widgets() {
    let old_fields = "LevelUp[Length<u32:1>]{Item0[Index<u32:36>Generation<u32:1>]{}}
        Boss[Length<u32:1>]{Item0[Index<u32:37>Generation<u32:1>]{}}
        Unread[Length<u32:2>]";
    let overlay = loaded_after("data/shell/overlay.ui", |text| {
        text.replace("Marks[Length<u32:2>]", old_fields)
    });

    let links = overlay.user_data.data_ref::<OverlayLinks>().unwrap();
    let mut linked = Vec::new();
    for link in &links.timeline.marks {
        linked.push((link.name.as_str(), overlay.node(link.widget[0]).name()));
    }
    assert_eq!(linked, [("level-up", "LevelUp"), ("boss", "Boss")]);
}
