//! The player's options. Only those that the player has changed are stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumIter, EnumString};

use crate::render::Quality;

const QUALITY_STEP: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, AsRefStr, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    Music,
    Effects,
    DeadZone,
    UiScale,
    Shake,
    Speed,
    FullScreen,
    ReducedFlashing,
    Rumble,
    /// What older options pages set in place of `Quality`.
    SmoothEdges,
    /// A step for each `Quality`, and 100 for automatic.
    Quality,
}

/// In percent. A switch is 0 or 100.
struct Scale {
    usual: u32,
    least: u32,
    most: u32,
    step: u32,
}

impl Setting {
    fn scale(self) -> Scale {
        let (usual, least, most, step) = match self {
            Self::Music | Self::Effects => (100, 0, 100, 10),
            Self::DeadZone => (25, 5, 60, 5),
            Self::UiScale => (100, 70, 150, 10),
            Self::Shake => (100, 0, 100, 25),
            Self::Speed => (100, 50, 100, 10),
            Self::Quality => (100, QUALITY_STEP, 100, QUALITY_STEP),
            Self::FullScreen | Self::ReducedFlashing => (0, 0, 100, 100),
            Self::Rumble | Self::SmoothEdges => (100, 0, 100, 100),
        };
        Scale {
            usual,
            least,
            most,
            step,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, u32>);

impl Options {
    /// `None` unless the player has chosen.
    pub fn chosen(&self, setting: Setting) -> Option<u32> {
        let Scale { least, most, .. } = setting.scale();
        let by_edges = || {
            let is_smooth = self.chosen(Setting::SmoothEdges)? > 0;
            Some(
                (if is_smooth {
                    Quality::Best
                } else {
                    Quality::High
                } as u32
                    + 1)
                    * QUALITY_STEP,
            )
        };
        let own = self
            .0
            .get(setting.as_ref())
            .map(|percent| *percent.clamp(&least, &most));
        own.or_else(|| (setting == Setting::Quality).then(by_edges)?)
    }

    /// `None` leaves it to the frame rate.
    pub fn quality(&self) -> Option<Quality> {
        Quality::ALL
            .get((self.percent(Setting::Quality) / QUALITY_STEP - 1) as usize)
            .copied()
    }

    pub fn percent(&self, setting: Setting) -> u32 {
        self.chosen(setting).unwrap_or(setting.scale().usual)
    }

    pub fn share(&self, setting: Setting) -> f32 {
        self.percent(setting) as f32 / 100.0
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.percent(setting) > 0
    }

    /// The value some steps up or down from the present one.
    pub fn stepped(&self, setting: Setting, steps: i32) -> u32 {
        let Scale {
            least, most, step, ..
        } = setting.scale();
        self.percent(setting)
            .saturating_add_signed(steps * step.cast_signed())
            .clamp(least, most)
    }

    pub fn set(&mut self, setting: Setting, percent: u32) {
        self.0.insert(setting.as_ref().into(), percent);
        if setting == Setting::SmoothEdges {
            self.0.remove(Setting::Quality.as_ref());
        }
    }
}
