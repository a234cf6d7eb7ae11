//! The player's options. Each is a percentage, and only those that the player has changed are stored.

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
    /// A switch that an options page may offer in place of `Quality`: on is Best, and off is High.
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
        let percent = Scale {
            usual: 100,
            least: 0,
            most: 100,
            step: 10,
        };
        match self {
            Self::Music | Self::Effects => percent,
            Self::DeadZone => Scale {
                usual: 25,
                least: 5,
                most: 60,
                step: 5,
            },
            Self::UiScale => Scale {
                least: 70,
                most: 150,
                ..percent
            },
            Self::Shake => Scale {
                step: 25,
                ..percent
            },
            Self::Speed => Scale {
                least: 50,
                ..percent
            },
            Self::Quality => Scale {
                least: QUALITY_STEP,
                step: QUALITY_STEP,
                ..percent
            },
            Self::FullScreen | Self::ReducedFlashing => Scale {
                usual: 0,
                step: 100,
                ..percent
            },
            Self::Rumble | Self::SmoothEdges => Scale {
                step: 100,
                ..percent
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, u32>);

impl Options {
    /// `None` unless the player has chosen.
    pub fn chosen(&self, setting: Setting) -> Option<u32> {
        let Scale { least, most, .. } = setting.scale();
        if let Some(percent) = self.0.get(setting.as_ref()) {
            return Some((*percent).clamp(least, most));
        }
        if setting != Setting::Quality {
            return None;
        }

        // With no quality chosen, the switch for smooth edges decides.
        let quality = match self.chosen(Setting::SmoothEdges)? {
            0 => Quality::High,
            _ => Quality::Best,
        };
        Some((quality as u32 + 1) * QUALITY_STEP)
    }

    /// Takes from other options each one that has not been chosen in these.
    pub fn fill_from(&mut self, other: &Self) {
        let has_quality = self.chosen(Setting::Quality).is_some();
        for (name, percent) in &other.0 {
            if !(has_quality && name == Setting::Quality.as_ref()) {
                self.0.entry(name.clone()).or_insert(*percent);
            }
        }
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
