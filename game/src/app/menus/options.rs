//! The options page, and the changes that it makes to the profile.

use strum::IntoEnumIterator;

use crate::{
    app::{Request, Services},
    kit::prelude::*,
    render::Quality,
    saves::Setting,
    ui::Action,
};

/// Each setting's percentage is also a blank, such as {music}.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "4a6b8e13-d07f-4c29-95b1-e3c2d5f8a706")]
#[visit(optional)]
pub struct OptionsLinks {
    layout: Layout,
    mute: OnOff,
    music: OnOff,
    effects: OnOff,
    shake: OnOff,
    full_screen: OnOff,
    reduced_flashing: OnOff,
    rumble: OnOff,
    smooth_edges: OnOff,
    quality: QualityNames,
    /// Shown while the profile or the saved run cannot be read.
    start_anew: Widgets,
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct OnOff {
    /// Shown while the setting is on, or above 0.
    on: Widgets,
    /// Shown while it is off.
    off: Widgets,
}

/// One of these shows at a time.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct QualityNames {
    /// Half the resolution.
    low: Widgets,
    /// Seven tenths of it.
    medium: Widgets,
    /// The whole of it.
    high: Widgets,
    /// The whole of it, with smooth edges.
    best: Widgets,
    /// Whichever holds the display's rate.
    automatic: Widgets,
}

pub fn fill(screen: &mut Screen, services: &Services) {
    let (links, profile) = (screen.links::<OptionsLinks>(), &services.saves.profile);
    screen.show(&links.start_anew, services.saves.has_unreadable_file());
    for (OnOff { on, off }, is_on) in [
        (links.mute, profile.muted),
        (links.music, services.is_on(Setting::Music)),
        (links.effects, services.is_on(Setting::Effects)),
        (links.shake, services.is_on(Setting::Shake)),
        (links.full_screen, services.is_on(Setting::FullScreen)),
        (
            links.reduced_flashing,
            services.is_on(Setting::ReducedFlashing),
        ),
        (links.rumble, services.is_on(Setting::Rumble)),
        (links.smooth_edges, services.is_on(Setting::SmoothEdges)),
    ] {
        screen.show(&on, is_on);
        screen.show(&off, !is_on);
    }
    let QualityNames {
        low,
        medium,
        high,
        best,
        automatic,
    } = links.quality;
    for (name, quality) in [low, medium, high, best].iter().zip(Quality::ALL) {
        screen.show(name, profile.options.quality() == Some(quality));
    }
    screen.show(&automatic, profile.options.quality().is_none());
    Setting::iter()
        .for_each(|setting| screen.set(setting.as_ref(), profile.options.percent(setting)));
}

/// Lowers, raises or toggles the setting of this name.
pub fn change(action: Action, name: &str, services: &mut Services) -> Result<()> {
    if name == "mute" {
        let muted = !services.saves.profile.muted;
        services
            .saves
            .change_profile(move |profile| profile.muted = muted);
        return Ok(());
    }
    let setting: Setting = name
        .parse()
        .map_err(|_| anyhow!("There is no setting called `{name}`."))?;
    let percent = match action {
        Action::Toggle => 100 * u32::from(!services.is_on(setting)),
        _ => services
            .saves
            .profile
            .options
            .stepped(setting, if action == Action::Raise { 1 } else { -1 }),
    };
    services
        .saves
        .change_profile(move |profile| profile.options.set(setting, percent));
    services
        .requests
        .extend((setting == Setting::FullScreen).then_some(Request::FullScreen(percent > 0)));
    Ok(())
}

pub fn wear_skin(skin: Option<&String>, services: &mut Services) {
    if let Some(skin) = skin.cloned() {
        services
            .saves
            .change_profile(move |profile| profile.skin.clone_from(&skin));
    }
}
