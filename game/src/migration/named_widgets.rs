//! Gives the first release's `.ui` files their links.
//!
//! That release found each widget by its name, and its files have no user data. As such a file loads, it is
//! given the struct of links that today's code expects, and each field of that is linked to all the widgets
//! that have the field's old name.

use arcade::{migration::InterfaceType, rules::*};
use fyrox::core::dyntype::DynTypeWrapper;

use super::set_field;

/// Each row has the path of a field among a file's links, and the name that its widgets had.
type OldNames = &'static [(&'static str, &'static str)];

const EVERY_SCREEN: OldNames = &[
    ("layout.safe", "Safe"),
    ("layout.wide", "Wide"),
    ("layout.narrow", "Narrow"),
];

const EVERY_PAGE: OldNames = &[("layout.desktop", "Desktop"), ("layout.browser", "Browser")];

const EVERY_HUD: OldNames = &[
    ("common.title", "Menu"),
    ("common.in_play", "InPlay"),
    ("common.playing", "Playing"),
    ("common.choosing", "Choosing"),
    ("common.over", "Over"),
    ("common.best", "Best"),
    ("common.not_in_replay", "Live"),
    ("common.key_help", "Help"),
    ("common.touch", "Touch"),
    ("common.audio_hint", "AudioHint"),
    ("common.practice", "Practice"),
    ("common.slowed", "Slowed"),
];

const PAUSE_CARD: OldNames = &[("undo_restart", "WayBack")];

const RUMBLE_HUD: OldNames = &[
    ("health", "Health"),
    ("banner", "Banner"),
    ("heal_banner", "HealBanner"),
    ("skin", "Skin#"),
    ("swatch", "Swatch#"),
    ("popup", "Popup#"),
];

const DASH_HUD: OldNames = &[
    ("speed", "Speed"),
    ("faster", "Faster"),
    ("new_best", "NewBest"),
    ("popup", "Popup#"),
];

const SURVIVORS_HUD: OldNames = &[
    ("health", "Health"),
    ("experience", "Experience"),
    ("power", "Power"),
    ("banner", "Banner"),
    ("newcomer", "Newcomer#"),
    ("card", "Card#"),
    ("rank", "Rank#"),
    ("accent", "Accent#"),
    ("icon", "Icon#"),
];

const SURVIVORS_ABILITIES: OldNames = &[
    ("dash.owned", "DashOwned"),
    ("dash.locked", "DashLocked"),
    ("dash.ready", "DashReady"),
    ("dash.cooling", "DashCooling"),
    ("dash.charge", "DashCharge"),
    ("dash.icon", "DashIcon"),
    ("slow.owned", "SlowOwned"),
    ("slow.locked", "SlowLocked"),
    ("slow.ready", "SlowReady"),
    ("slow.cooling", "SlowCooling"),
    ("slow.charge", "SlowCharge"),
    ("slow.icon", "SlowIcon"),
    ("shield.owned", "ShieldOwned"),
    ("shield.locked", "ShieldLocked"),
    ("shield.ready", "ShieldReady"),
    ("shield.cooling", "ShieldCooling"),
    ("shield.charge", "ShieldCharge"),
    ("shield.icon", "ShieldIcon"),
];

const OVERLAY: OldNames = &[
    ("notice", "Notice"),
    ("in_menu", "InMenu"),
    ("in_play", "InPlay"),
    ("stick", "Stick"),
    ("stick_base", "StickBase"),
    ("stick_knob", "StickKnob"),
    ("replay_bar", "Playback"),
    ("progress", "Progress"),
    ("while_paused", "WhilePaused"),
    ("while_playing", "WhilePlaying"),
];

const LAUNCHER_PAGE: OldNames = &[
    ("card", "Game#"),
    ("picture", "Picture#"),
    ("title", "Title#"),
    ("best", "Best#"),
    ("no_best", "NoBest#"),
    ("slowed", "Slowed#"),
    ("saved_run", "Continue#"),
    ("practice", "Practice#"),
];

const OPTIONS_PAGE: OldNames = &[
    ("mute.on", "mute on"),
    ("mute.off", "mute off"),
    ("music.on", "music on"),
    ("music.off", "music off"),
    ("effects.on", "effects on"),
    ("effects.off", "effects off"),
    ("shake.on", "shake on"),
    ("shake.off", "shake off"),
    ("full_screen.on", "full_screen on"),
    ("full_screen.off", "full_screen off"),
    ("reduced_flashing.on", "reduced_flashing on"),
    ("reduced_flashing.off", "reduced_flashing off"),
    ("rumble.on", "rumble on"),
    ("rumble.off", "rumble off"),
    ("smooth_edges.on", "smooth_edges on"),
    ("smooth_edges.off", "smooth_edges off"),
];

const CONTROLS_PAGE: OldNames = &[
    ("tab", "Game#"),
    ("binding", "Binding#"),
    ("key_conflict", "KeyConflict#"),
    ("pad_conflict", "PadConflict#"),
    ("conflicts", "Conflicts"),
    ("await_key", "AwaitKey"),
    ("await_pad", "AwaitPad"),
    ("hint", "Hint"),
];

const PRACTICE_PAGE: OldNames = &[("wave", "Wave#")];

/// Links an old file's widgets, and says whether that changed the file.
pub fn interface(registry: &Registry, path: &str, interface: &mut UserInterface) -> bool {
    if interface.user_data.0.is_some() {
        return false;
    }
    let Some(old_names) = old_names_in(path) else {
        return false;
    };
    let Some(wanted) = registry.all::<InterfaceType>().find(|it| it.path == path) else {
        return false;
    };

    let mut links = (wanted.new_links)();
    for (field, name) in old_names {
        set_field(&mut *links, field, widgets_named(name, interface));
    }
    interface.user_data.0 = Some(DynTypeWrapper(links));
    true
}

/// The names by which the first release found this file's widgets. It is `None` for a file that it did
/// not have.
fn old_names_in(path: &str) -> Option<Vec<(&'static str, &'static str)>> {
    let tables: &[OldNames] = match path.strip_prefix("data/")? {
        "rat_rumble/pause.ui" | "crowd_dash/pause.ui" | "survivors/pause.ui" => &[PAUSE_CARD],
        "rat_rumble/hud.ui" => &[EVERY_HUD, RUMBLE_HUD],
        "crowd_dash/hud.ui" => &[EVERY_HUD, DASH_HUD],
        "survivors/hud.ui" => &[EVERY_HUD, SURVIVORS_HUD, SURVIVORS_ABILITIES],
        "shell/overlay.ui" => &[OVERLAY],
        "shell/launcher.ui" => &[EVERY_PAGE, LAUNCHER_PAGE],
        "shell/options.ui" => &[EVERY_PAGE, OPTIONS_PAGE],
        "shell/controls.ui" => &[EVERY_PAGE, CONTROLS_PAGE],
        "shell/practice.ui" => &[EVERY_PAGE, PRACTICE_PAGE],
        _ => return None,
    };
    let mut names = EVERY_SCREEN.to_vec();
    names.extend(tables.concat());
    Some(names)
}

fn widgets_named(name: &str, interface: &UserInterface) -> Widgets {
    interface
        .traverse_iter(interface.root())
        .filter(|(_, widget)| widget.name() == name)
        .map(|(handle, _)| handle)
        .collect()
}
