//! Gives scenes of format 1 their links. The code then found sounds and widgets by name, and held some
//! words itself. Those names are resolved into links here, once, as a file loads, and nowhere else.

use arcade::{
    migration::{ControlNames, InterfaceType, LAUNCHER_SCENE, Launcher, Name, NoticeTexts, sounds},
    rules::*,
    view::{Poster, Sound},
};
use fyrox::core::dyntype::DynTypeWrapper;

use crate::{
    crowd_dash::view::DashView, rat_rumble::view::RumbleView, survivors::view::SurvivorsView,
};

/// Each list holds `field=Old name`.
const LAYOUT: &str = "layout.safe=Safe, layout.wide=Wide, layout.narrow=Narrow";
const PAGE: &str = "layout.desktop=Desktop, layout.browser=Browser";
const HUD: &str = "common.title=Menu, common.in_play=InPlay, common.playing=Playing, common.choosing=Choosing, \
    common.over=Over, common.best=Best, common.not_in_replay=Live, common.key_help=Help, common.touch=Touch, \
    common.audio_hint=AudioHint, common.practice=Practice, common.slowed=Slowed";

fn old_widget_names(path: &str) -> Option<String> {
    let on_off = |setting| format!("{setting}.on={setting} on, {setting}.off={setting} off");
    let ability = |name: &str| {
        let part = |part: &str| format!("{}={name}{part}", format!("{name}.{part}").to_lowercase());
        ["Owned", "Locked", "Ready", "Cooling", "Charge", "Icon"]
            .map(part)
            .join(", ")
    };
    Some(match path.strip_prefix("data/")? {
        "rat_rumble/pause.ui" | "crowd_dash/pause.ui" | "survivors/pause.ui" => "undo_restart=WayBack".into(),
        "rat_rumble/hud.ui" => format!(
            "{HUD}, health=Health, banner=Banner, heal_banner=HealBanner, skin=Skin#, swatch=Swatch#, popup=Popup#"
        ),
        "crowd_dash/hud.ui" => format!("{HUD}, speed=Speed, faster=Faster, new_best=NewBest, popup=Popup#"),
        "survivors/hud.ui" => format!(
            "{HUD}, health=Health, experience=Experience, power=Power, banner=Banner, newcomer=Newcomer#, \
            card=Card#, rank=Rank#, accent=Accent#, icon=Icon#, {}",
            ["Dash", "Slow", "Shield"].map(ability).join(", ")
        ),
        "shell/overlay.ui" => {
            "notice=Notice, in_menu=InMenu, in_play=InPlay, stick=Stick, stick_base=StickBase, \
            stick_knob=StickKnob, replay_bar=Playback, progress=Progress, while_paused=WhilePaused, \
            while_playing=WhilePlaying"
                .into()
        }
        "shell/launcher.ui" => format!(
            "{PAGE}, card=Game#, picture=Picture#, title=Title#, best=Best#, no_best=NoBest#, slowed=Slowed#, \
            saved_run=Continue#, practice=Practice#"
        ),
        "shell/options.ui" => {
            let settings = "mute music effects shake full_screen reduced_flashing rumble smooth_edges";
            format!("{PAGE}, {}", settings.split(' ').map(on_off).collect::<Vec<_>>().join(", "))
        }
        "shell/controls.ui" => format!(
            "{PAGE}, tab=Game#, binding=Binding#, key_conflict=KeyConflict#, pad_conflict=PadConflict#, \
            conflicts=Conflicts, await_key=AwaitKey, await_pad=AwaitPad, hint=Hint"
        ),
        "shell/practice.ui" => format!("{PAGE}, wave=Wave#"),
        _ => return None,
    })
}

/// A file with no user data is an old one.
pub fn interface(registry: &Registry, path: &str, interface: &mut UserInterface) -> bool {
    let wanted = registry
        .all::<InterfaceType>()
        .find(|wanted| wanted.path == path);
    let (None, Some(wanted), Some(names)) =
        (&interface.user_data.0, wanted, old_widget_names(path))
    else {
        return false;
    };
    let mut links = (wanted.new_links)();
    for (field, name) in LAYOUT
        .split(", ")
        .chain(names.split(", "))
        .filter_map(|pair| pair.split_once('='))
    {
        let named = interface
            .traverse_iter(interface.root())
            .filter(|(_, widget)| widget.name() == name);
        set(
            &mut *links,
            field,
            named.map(|(handle, _)| handle).collect::<Widgets>(),
        );
    }
    interface.user_data.0 = Some(DynTypeWrapper(links));
    true
}

/// A view that links no sound is an old one, and so is a launcher with no script of its own.
pub fn scene(path: &str, graph: &mut Graph, root: Handle<Node>) -> bool {
    let named: Vec<_> = sounds(graph)
        .map(|(node, _)| (graph[node].name().to_lowercase(), node))
        .collect();
    let sound = |name: &str| {
        named
            .iter()
            .find(|(known, _)| known == name)
            .map_or(Handle::NONE, |(_, node)| *node)
    };
    if path == LAUNCHER_SCENE && graph.only::<Launcher>().is_none() && graph.is_valid_handle(root) {
        let mut launcher = old_words();
        launcher.click.0 = sound("click");
        graph[root].add_script(launcher);
        return true;
    }
    let views = [
        RumbleView::type_uuid(),
        DashView::type_uuid(),
        SurvivorsView::type_uuid(),
    ];
    let mut is_old = false;
    for view in graph
        .linear_iter_mut()
        .flat_map(|node| node.scripts_mut())
        .filter(|script| views.contains(&script.id()))
    {
        view.field_mut("sound", &mut |links| {
            is_old |= links.is_some_and(|links| link_sounds(links, sound))
        });
    }
    for poster in graph
        .linear_iter_mut()
        .filter_map(|node| node.try_get_script_mut::<Poster>())
        .filter(|_| is_old)
    {
        poster.click.0 = sound("click");
    }
    is_old
}

/// Each field has the name of its old node.
fn link_sounds(links: &mut dyn Reflect, sound: impl Fn(&str) -> Handle<Node>) -> bool {
    let mut unset = Vec::new();
    links.fields_ref(&mut |fields| {
        let is_unset = |field: &FieldRef| {
            field
                .cast_value::<Link<Sound>>()
                .is_ok_and(|link| link.is_none())
        };
        unset.extend(
            fields
                .iter()
                .filter(|_| fields.iter().all(is_unset))
                .map(|field| field.name.to_owned()),
        );
    });
    unset
        .iter()
        .for_each(|field| set(links, field, sound(&field.replace('_', "-"))));
    !unset.is_empty()
}

fn set(links: &mut dyn Reflect, field: &str, value: impl Reflect + Clone) {
    links.resolve_path_mut(field, &mut |slot| {
        _ = slot.map(|slot| slot.set(Box::new(value.clone())))
    });
}

fn old_words() -> Launcher {
    let name = |id: &str, text: &str| Name {
        id: id.into(),
        text: text.into(),
    };
    let unchanged = |ids: &str| ids.split(", ").map(|id| name(id, id)).collect();
    let controls = "Up, Down, Left, Right, Face up, Face down, Face left, Face right, Bite, Dash, Slow, Shield, \
        Pause, Restart, Retry, Mute";
    let (controls, keys) = (unchanged(controls), unchanged("Arrows, Space, Shift, Esc"));
    let names = ControlNames {
        controls,
        keys,
        pad: vec![name("B", "B/O")],
        touch: vec![name("Restart", "Play Again")],
        unbound: "—".into(),
        awaited: "...".into(),
    };
    let [audio_off, audio_on, audio_muted] = ["OFF", "ON", "MUTED"].map(String::from);
    Launcher {
        title: "Rat Rumble Arcade".into(),
        site: String::new(),
        count_in_seconds: 1.5,
        rewind_seconds: 10.0,
        ghost_color: Color::from_rgba(190, 235, 255, 110),
        click: Default::default(),
        notice: NoticeTexts::default(),
        names,
        results: Default::default(),
        audio_off,
        audio_on,
        audio_muted,
    }
}
