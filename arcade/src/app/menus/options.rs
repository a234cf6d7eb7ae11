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

impl OnOff {
    fn show(&self, screen: &Screen, is_on: bool) {
        screen.show(&self.on, is_on);
        screen.show(&self.off, !is_on);
    }
}

impl QualityNames {
    /// With no `chosen` quality, it is automatic.
    fn show(&self, screen: &Screen, chosen: Option<Quality>) {
        let names = [&self.low, &self.medium, &self.high, &self.best];
        for (name, quality) in names.into_iter().zip(Quality::ALL) {
            screen.show(name, chosen == Some(quality));
        }
        screen.show(&self.automatic, chosen.is_none());
    }
}

pub fn fill(screen: &mut Screen, services: &Services) {
    let links = screen.links::<OptionsLinks>();
    let profile = &services.saves.profile;
    screen.show(&links.start_anew, services.saves.has_unreadable_file());
    links.mute.show(screen, profile.muted);
    links.quality.show(screen, profile.options.quality());

    for (words, setting) in [
        (&links.music, Setting::Music),
        (&links.effects, Setting::Effects),
        (&links.shake, Setting::Shake),
        (&links.full_screen, Setting::FullScreen),
        (&links.reduced_flashing, Setting::ReducedFlashing),
        (&links.rumble, Setting::Rumble),
        (&links.smooth_edges, Setting::SmoothEdges),
    ] {
        words.show(screen, services.is_on(setting));
    }
    for setting in Setting::iter() {
        screen.set(setting.as_ref(), profile.options.percent(setting));
    }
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

    let Ok(setting) = name.parse::<Setting>() else {
        bail!("There is no setting called `{name}`.");
    };
    let options = &services.saves.profile.options;
    let percent = match action {
        Action::Toggle if services.is_on(setting) => 0,
        Action::Toggle => 100,
        Action::Raise => options.stepped(setting, 1),
        _ => options.stepped(setting, -1),
    };
    services
        .saves
        .change_profile(move |profile| profile.options.set(setting, percent));

    if setting == Setting::FullScreen {
        services.requests.push(Request::FullScreen(percent > 0));
    }
    Ok(())
}

pub fn wear_skin(skin: Option<&String>, services: &mut Services) {
    if let Some(skin) = skin.cloned() {
        services
            .saves
            .change_profile(move |profile| profile.skin.clone_from(&skin));
    }
}
