//! The wave table: how many enemies each wave has, how strong they are, and what colour.
//!
//! A designer sets three waves: the first, the one before the final, and the final. Each number of a
//! wave in between lies on a curve from the first to the second of those, and is then multiplied by
//! any boosts that cover the wave.
//!
//! A list of waves takes the table's place. Its enemies all have the numbers of the table's first wave,
//! as do those of a level with no waves.

use arcade::rules::*;

use super::wave_list::{self, AfterLast, ListedWave};

/// However it is boosted, a wave has no more enemies than this, and no other number above the second.
pub const MOST_ENEMIES: u32 = 500;
const GREATEST_NUMBER: f32 = 1e9;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6b4af0b9-c8d0-441b-8cd9-b5f4ae21ae61")]
#[visit(optional)]
pub struct Waves {
    /// How many waves the table has. The last of them is the final wave. With 0, and an empty List, the level has no waves.
    #[reflect(max_value = 10000.0)]
    pub count: Tunable<u32>,
    /// Waves that you write by hand. If it has any, they come in place of the table's.
    pub list: Tunable<Vec<ListedWave>>,
    /// What follows when the last wave is cleared.
    pub after_last: Tunable<AfterLast>,
    /// Each time that the waves repeat, the enemies' HP and damage are multiplied by this.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
    pub repeat_growth: Tunable<f32>,
    /// The enemies of the first wave. Those of a List, and of a level with no waves, have these numbers too.
    pub first: Strength,
    /// The enemies of the wave before the final one. The waves between grow from the first to this.
    pub late: Strength,
    /// The enemies of the final wave.
    #[reflect(name = "final", display_name = "Final")]
    pub last: Strength,
    /// Shape of the growth in numbers: 1 is even, and with less than 1 more of it comes in the early waves.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub enemies_power: Tunable<f32>,
    /// Shape of the growth in HP: 1 is even, and with less than 1 more of it comes in the early waves.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub hp_power: Tunable<f32>,
    /// Shape of the growth in speed: 1 is even, and with less than 1 more of it comes in the early waves.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub speed_power: Tunable<f32>,
    /// Shape of the growth in damage and bite rate: 1 is even, and with less than 1 more of it comes in the early waves.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub bite_power: Tunable<f32>,
    /// Stretches of waves that are harder or easier than the usual climb from the first wave to the final one.
    pub boosts: Tunable<Vec<Boost>>,
    /// The waves at which the enemies change colour. Players can practise from each one that they have reached.
    #[reflect(tag = "look")]
    pub milestones: Tunable<Vec<Milestone>>,
    /// The enemies' colour on the final wave.
    pub final_color: Tunable<Color>,
}

impl Default for Waves {
    fn default() -> Self {
        Self {
            count: 400.into(),
            list: Tunable::default(),
            after_last: Tunable::default(),
            repeat_growth: 1.25.into(),
            first: Strength {
                enemies: 5.into(),
                hp: 30.into(),
                speed: 3.0.into(),
                damage: 4.into(),
                bite_interval: 1.4.into(),
            },
            late: Strength {
                enemies: 22.into(),
                hp: 420.into(),
                speed: 5.2.into(),
                damage: 24.into(),
                bite_interval: 0.6.into(),
            },
            last: Strength {
                enemies: 26.into(),
                hp: 650.into(),
                speed: 5.8.into(),
                damage: 34.into(),
                bite_interval: 0.45.into(),
            },
            enemies_power: 0.7.into(),
            hp_power: 1.0.into(),
            speed_power: 0.7.into(),
            bite_power: 1.0.into(),
            boosts: Tunable::default(),
            milestones: vec![Milestone::default()].into(),
            final_color: Color::opaque(0xc4, 0x1e, 0x32).into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Strength {
    /// How many enemies the wave has.
    #[reflect(min_value = 1.0, max_value = 500.0)]
    pub enemies: Tunable<u32>,
    /// The HP of each enemy.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub hp: Tunable<u32>,
    /// Their top speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// HP that one of their bites takes.
    #[reflect(max_value = 1000000000.0)]
    pub damage: Tunable<u32>,
    /// Time from the start of one of their bites to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05)]
    pub bite_interval: Tunable<f32>,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "ccb47ea4-af11-4a52-8b1b-fe132b382ba6")]
#[visit(optional)]
pub struct Boost {
    /// The first wave of the stretch.
    pub from_wave: u32,
    /// The last wave of the stretch.
    pub to_wave: u32,
    /// Multiplies the number of enemies. A List's waves keep their own numbers.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.1)]
    pub enemies: f32,
    /// Multiplies their HP.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.1)]
    pub hp: f32,
    /// Multiplies their speed.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.05)]
    pub speed: f32,
    /// Multiplies their damage.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub damage: f32,
}

/// A newly added boost changes nothing.
impl Default for Boost {
    fn default() -> Self {
        Self {
            from_wave: 1,
            to_wave: 1,
            enemies: 1.0,
            hp: 1.0,
            speed: 1.0,
            damage: 1.0,
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "2cc33cfc-368c-473b-903d-0c248f77f82e")]
#[visit(optional)]
pub struct Milestone {
    /// The first wave with this colour.
    pub from_wave: u32,
    /// The enemies' coat from then on.
    pub color: Color,
}

impl Default for Milestone {
    fn default() -> Self {
        Self {
            from_wave: 1,
            color: Color::opaque(0xc4, 0x91, 0x5c),
        }
    }
}

/// One row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    pub number: u32,
    pub is_final: bool,
    pub enemies: u32,
    pub hp: u32,
    pub speed: f32,
    pub damage: u32,
    pub bite_interval: f32,
}

impl Waves {
    /// How many waves there are before they end or repeat.
    pub fn total(&self) -> u32 {
        if self.list.is_empty() {
            *self.count
        } else {
            self.list.len() as u32
        }
    }

    /// Whether there is a wave with this number, counted from 1.
    pub fn has(&self, number: u32) -> bool {
        let repeats = *self.after_last == AfterLast::Repeat;
        self.total() > 0 && (repeats || number <= self.total())
    }

    /// Which of the table's or the list's waves this one is, or is a repeat of. Both count from 1.
    pub fn place_of(&self, number: u32) -> u32 {
        number.saturating_sub(1) % self.total().max(1) + 1
    }

    /// Whether a wave waits for the action Next Wave.
    pub fn waits(&self, number: u32) -> bool {
        self.listed(number).is_some_and(|wave| wave.waits)
    }

    fn listed(&self, number: u32) -> Option<&ListedWave> {
        self.list.get(self.place_of(number) as usize - 1)
    }

    /// Whether the waves come from the table.
    pub fn has_table(&self) -> bool {
        self.list.is_empty() && *self.count > 0
    }

    /// Whether any wave's enemies appear in the band near the floor's edge.
    pub fn uses_band(&self) -> bool {
        let mut rows = self.list.iter().flat_map(|wave| &wave.rows);
        self.has_table() || rows.any(|row| row.at.is_none())
    }

    /// Whether any wave has the usual enemy.
    pub fn uses_usual_enemy(&self) -> bool {
        let mut rows = self.list.iter().flat_map(|wave| &wave.rows);
        self.has_table() || rows.any(|row| row.prefab.is_none())
    }

    /// The row for a wave, counted from 1.
    pub fn wave(&self, number: u32) -> Wave {
        let place = self.place_of(number);
        let is_last = place == self.total();
        let (from, to) = if !self.has_table() {
            (&self.first, &self.first)
        } else if is_last {
            (&self.last, &self.last)
        } else {
            (&self.first, &self.late)
        };

        // This runs from 0 at the first wave to 1 at the one before the final.
        let share = (place - 1) as f32 / self.count.saturating_sub(2).max(1) as f32;
        let grown = |from: f32, to: f32, power: f32, boost: f32| {
            let unboosted = lerp(from, to, libm::powf(share.min(1.0), power));
            (unboosted * boost).min(GREATEST_NUMBER)
        };
        let grown_whole = |from: u32, to: u32, power: f32, boost: f32| {
            libm::roundf(grown(from as f32, to as f32, power, boost)) as u32
        };

        let mut boost = self.combined_boost(number);
        let repeats = number.saturating_sub(1) / self.total().max(1);
        let growth = libm::powf(*self.repeat_growth, repeats as f32).min(GREATEST_NUMBER);
        boost.hp *= growth;
        boost.damage *= growth;

        let enemies = grown_whole(
            *from.enemies,
            *to.enemies,
            *self.enemies_power,
            boost.enemies,
        );
        let hp = grown_whole(*from.hp, *to.hp, *self.hp_power, boost.hp);
        Wave {
            number,
            is_final: is_last && *self.after_last != AfterLast::Repeat,
            enemies: match self.listed(number) {
                Some(listed) => listed.size(),
                None if self.has_table() => enemies.clamp(1, MOST_ENEMIES),
                None => 0,
            },
            hp: hp.max(1),
            speed: grown(*from.speed, *to.speed, *self.speed_power, boost.speed),
            damage: grown_whole(*from.damage, *to.damage, *self.bite_power, boost.damage),
            bite_interval: grown(
                *from.bite_interval,
                *to.bite_interval,
                *self.bite_power,
                1.0,
            ),
        }
    }

    /// The product of all the boosts that cover a wave.
    fn combined_boost(&self, number: u32) -> Boost {
        let mut combined = Boost::default();
        for boost in self.boosts.iter() {
            if (boost.from_wave..=boost.to_wave).contains(&number) {
                combined.enemies *= boost.enemies;
                combined.hp *= boost.hp;
                combined.speed *= boost.speed;
                combined.damage *= boost.damage;
            }
        }
        combined
    }

    /// The colour of a wave's enemies, which only the view asks for.
    pub fn color(&self, wave: &Wave) -> Color {
        if wave.is_final {
            return *self.final_color;
        }
        self.milestones
            .iter()
            .filter(|milestone| milestone.from_wave <= wave.number)
            .max_by_key(|milestone| milestone.from_wave)
            .map_or(Color::WHITE, |milestone| milestone.color)
    }

    /// How many enemies the table's largest wave has, and so how many instances each of its kinds needs.
    pub fn most_enemies(&self) -> u32 {
        if !self.has_table() {
            return 0;
        }
        (1..=*self.count)
            .map(|number| self.wave(number).enemies)
            .max()
            .unwrap_or(0)
    }

    /// The table's columns, for the balance report.
    pub fn curves(&self) -> Vec<Series> {
        let curve = |name, column: fn(Wave) -> f32| {
            Series::over(name, self.total().max(1), |number| {
                column(self.wave(number))
            })
        };
        vec![
            curve("Enemies", |wave| wave.enemies as f32),
            curve("Enemy HP", |wave| wave.hp as f32),
            curve("Enemy speed", |wave| wave.speed),
            curve("Enemy damage", |wave| wave.damage as f32),
            curve("Bite interval", |wave| wave.bite_interval),
        ]
    }

    /// The waves after the first at which the colour changes, in order. The final wave is one.
    pub fn milestone_waves(&self) -> Vec<u32> {
        let mut waves: Vec<u32> = self.milestones.iter().map(|it| it.from_wave).collect();
        waves.push(self.total());
        waves.retain(|wave| (2..=self.total()).contains(wave));
        waves.sort_unstable();
        waves.dedup();
        waves
    }
}

impl Validate for Waves {
    fn validate(&self, validator: &mut Validator) {
        wave_list::validate(&self.list, validator);
        for (index, boost) in self.boosts.iter().enumerate() {
            if boost.to_wave < boost.from_wave {
                let field = format!("boosts[{index}].to_wave");
                validator.add(&field, "it is before from_wave");
            }
        }
    }
}

impl ScriptTrait for Waves {}
