//! A cosmetic script, written as the Fyrox book writes one, and attached as a designer would attach it.

use arcade::{Setup, rules::*};
use fyrox::{
    event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
    gui::{text::TextBuilder, widget::WidgetBuilder},
    resource::texture::Texture,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptMessageContext, ScriptMessagePayload},
    window::WindowId,
};
use game::{rat_rumble::view::model::RatModel, starter::rules::StarterRules};

use super::{
    rule_scripts::attach_scribe,
    support::{self, Rig, edit_scene, plugin::TestPlugin},
};

const SPARK: &str = "Spark";
const WIDGET: &str = "Lamp's caption";

/// It uses each part of its context, and keeps what it saw.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6d7c52-9e41-4a8f-b3d0-5f27c8e1a946")]
#[visit(optional)]
struct Lamp {
    #[visit(skip)]
    #[reflect(hidden)]
    seen: Seen,
}

#[derive(Clone, Debug, Default)]
struct Seen {
    callbacks: Vec<&'static str>,
    seconds: f32,
    clicks: u32,
    is_button_held: bool,
    flashes: u32,
    is_plugin_initialised: bool,
    plugin_updates: u32,
    picture: Option<TextureResource>,
    could_read_rules: bool,
    could_change_rules: bool,
}

#[derive(Debug)]
struct Flash;

impl ScriptMessagePayload for Flash {}

impl ScriptTrait for Lamp {
    fn on_init(&mut self, _ctx: &mut ScriptContext) -> GameResult {
        self.seen.callbacks.push("on_init");
        Ok(())
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.seen.callbacks.push("on_start");
        ctx.message_dispatcher.subscribe_to::<Flash>(ctx.handle);

        let picture = ctx
            .resource_manager
            .request::<Texture>("data/starter/poster.png");
        self.seen.picture = Some(picture);

        let interface = ctx.user_interfaces.first_mut();
        TextBuilder::new(WidgetBuilder::new().with_name(WIDGET))
            .with_text("Lit")
            .build(&mut interface.build_ctx());
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if let Event::WindowEvent {
            event: WindowEvent::MouseInput { state, .. },
            ..
        } = event
            && state.is_pressed()
        {
            self.seen.clicks += 1;
            ctx.message_sender.send_global(Flash);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.seen.seconds += ctx.dt;
        self.seen.is_button_held = ctx.input_state.is_left_mouse_button_down();

        let plugin = ctx.plugins.get::<TestPlugin>();
        self.seen.is_plugin_initialised = plugin.is_initialised;
        self.seen.plugin_updates = plugin.updates;

        for node in ctx.scene.graph.linear_iter_mut() {
            self.seen.could_read_rules |= node.try_get_script::<StarterRules>().is_some();
            self.seen.could_change_rules |= node.try_get_script_mut::<StarterRules>().is_some();
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if message.downcast_ref::<Flash>().is_some() {
            self.seen.flashes += 1;
            let spark = BaseBuilder::new().with_name(SPARK).with_lifetime(0.5);
            PivotBuilder::new(spark).build(&mut ctx.scene.graph);
        }
        Ok(())
    }
}

/// This one call is all that the arcade is told about the script.
pub fn register(registry: &mut Registry) {
    registry.script::<Lamp>("Lamp");
}

/// The starter in play, with a lamp on its camera, and whatever else `change` adds.
fn starter_with_lamp(change: impl FnOnce(&mut Graph)) -> Rig {
    let mut files = support::files();
    edit_scene(&mut files, "data/starter/field.rgs", |graph| {
        let (camera, _) = graph.find_by_name_from_root("Camera").unwrap();
        graph[camera].add_script(Lamp::default());
        change(graph);
    });
    let mut rig = Rig::playing_with(files, "starter", 1, &[]);
    rig.frames(2);
    rig
}

fn seen(rig: &Rig) -> &Seen {
    let mut nodes = rig.graph().linear_iter();
    let lamp = nodes.find_map(|node| node.try_get_script::<Lamp>());
    &lamp.unwrap().seen
}

fn send_left_button(rig: &mut Rig, state: ElementState) {
    let event = WindowEvent::MouseInput {
        device_id: DeviceId::dummy(),
        state,
        button: MouseButton::Left,
    };
    let scripts = &mut rig.arcade.services.scripts;
    scripts.add_os_event(Event::WindowEvent {
        window_id: WindowId::dummy(),
        event,
    });
    rig.frames(1);
}

#[test]
fn a_cosmetic_script_and_a_rule_script_both_work_with_no_other_change() {
    let mut rig = starter_with_lamp(|graph| attach_scribe(graph, "Camera", 7, 50));
    rig.frames(58);

    assert_eq!(seen(&rig).callbacks, ["on_init", "on_start"]);
    assert!((seen(&rig).seconds - 1.0).abs() < 0.02, "{:?}", seen(&rig));
    assert_eq!(rig.state().score, 7);
}

#[test]
fn it_gets_the_windows_events_once_each() {
    let mut rig = starter_with_lamp(|_| {});

    send_left_button(&mut rig, ElementState::Pressed);
    rig.frames(5);
    assert_eq!(seen(&rig).clicks, 1);
    assert!(seen(&rig).is_button_held);

    send_left_button(&mut rig, ElementState::Released);
    assert!(!seen(&rig).is_button_held);
}

#[test]
fn its_messages_arrive_and_the_nodes_that_it_adds_last_their_lifetime() {
    let has_spark = |rig: &Rig| rig.graph().find_by_name_from_root(SPARK).is_some();
    let mut rig = starter_with_lamp(|_| {});

    send_left_button(&mut rig, ElementState::Pressed);
    assert_eq!(seen(&rig).flashes, 1);

    rig.frames(25);
    assert!(has_spark(&rig));
    rig.frames(10);
    assert!(!has_spark(&rig));
}

#[test]
fn it_finds_the_plugin_which_is_updated_on_each_frame() {
    let mut rig = starter_with_lamp(|_| {});
    let updates_before = seen(&rig).plugin_updates;
    rig.frames(10);

    assert!(seen(&rig).is_plugin_initialised);
    assert_eq!(seen(&rig).plugin_updates, updates_before + 10);
}

#[test]
fn it_can_request_a_file_of_the_data_by_its_path() {
    let mut rig = starter_with_lamp(|_| {});
    let picture = seen(&rig).picture.clone().unwrap();
    let loaded = fyrox::core::futures::executor::block_on(picture).unwrap();
    rig.frames(1);

    assert!(!loaded.data_ref().data().is_empty());
}

#[test]
fn its_first_interface_is_the_hud_on_screen() {
    let rig = starter_with_lamp(|_| {});
    let (_, interfaces) = rig.arcade.picture();
    let mut widgets = interfaces
        .iter()
        .flat_map(|interface| interface.nodes().iter());

    assert!(widgets.any(|widget| widget.name() == WIDGET));
}

#[test]
fn it_can_read_the_rules_but_not_change_them() {
    let mut rig = starter_with_lamp(|_| {});
    rig.frames(100);
    assert!(seen(&rig).could_read_rules);
    assert!(!seen(&rig).could_change_rules);

    let mut plain = arcade::Run::new(support::library(), &Setup::new("starter")).unwrap();
    while plain.ticks() < rig.run().ticks() {
        plain.tick(Command::default());
    }
    assert_eq!(rig.state().report, plain.state().report);
}

#[test]
fn a_scripts_error_is_shown_once_with_its_node_and_play_goes_on() {
    let mut rig = Rig::playing("rat-rumble", 1, &["Player.max_hp=1000000"]);
    for node in rig
        .graph_mut()
        .linear_iter_mut()
        .filter(|node| node.has_script::<RatModel>())
    {
        *node.try_get_script_mut::<RatModel>().unwrap().tail = Handle::new(99_999, 1);
        node.set_name("Tailless");
    }
    rig.frames(2);
    assert_eq!(
        rig.texts()
            .concat()
            .matches("A script on Tailless has failed: ")
            .count(),
        1,
        "{:?}",
        rig.texts()
    );
    rig.frames(600);
    assert!(!rig.shows("has failed"));
    assert_eq!(rig.state().tick, 602);
}
