//! The wave table: how many enemies each wave has, how strong they are and what colour.

use crate::sim::prelude::*;

const MOST_ENEMIES: u32 = 500;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6b4af0b9-c8d0-441b-8cd9-b5f4ae21ae61")]
#[visit(optional)]
pub struct Waves {
    /// How many waves win a round. The last of them is the final wave.
    #[reflect(min_value = 1.0, max_value = 10000.0)]
    pub count: Tunable<u32>,
    /// The first wave.
    pub first: Strength,
    /// The wave before the final one. Those between grow from the first to this.
    pub late: Strength,
    /// The final wave.
    #[reflect(name = "final", display_name = "Final")]
    pub last: Strength,
    /// Shape of the growth in numbers: 1 is even, and less than 1 front-loads it.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub enemies_power: Tunable<f32>,
    /// Shape of the growth in HP: 1 is even, and less than 1 front-loads it.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub hp_power: Tunable<f32>,
    /// Shape of the growth in speed: 1 is even, and less than 1 front-loads it.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub speed_power: Tunable<f32>,
    /// Shape of the growth in damage and bite rate: 1 is even, and less than 1 front-loads it.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub bite_power: Tunable<f32>,
    /// Stretches of waves that are harder or easier than the table says.
    pub boosts: Tunable<Vec<Boost>>,
    /// The enemies' colours. Players can practise from each one that they have reached.
    pub milestones: Tunable<Vec<Milestone>>,
    /// The enemies' colour on the final wave.
    pub final_color: Tunable<Color>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Strength {
    /// Enemies in the wave.
    #[reflect(min_value = 1.0, max_value = 500.0)]
    pub enemies: Tunable<u32>,
    /// HP of each.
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
    /// Multiplies the number of enemies.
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

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "2cc33cfc-368c-473b-903d-0c248f77f82e")]
#[visit(optional)]
pub struct Milestone {
    /// The first wave with this colour.
    pub from_wave: u32,
    /// The enemies' coat from then on.
    pub color: Color,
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
    #[serde(with = "PlainColor")]
    pub color: Color,
}

impl Waves {
    pub fn wave(&self, number: u32) -> Wave {
        let is_final = number >= *self.count;
        let (from, to) = if is_final {
            (&self.last, &self.last)
        } else {
            (&self.first, &self.late)
        };
        let share = number.saturating_sub(1) as f32 / self.count.saturating_sub(2).max(1) as f32;
        let grown = |part: fn(&Strength) -> f32, power: f32, boost: fn(&Boost) -> f32| {
            let boosts = self
                .boosts
                .iter()
                .filter(|boost| (boost.from_wave..=boost.to_wave).contains(&number));
            (lerp(part(from), part(to), libm::powf(share.min(1.0), power))
                * boosts.map(boost).product::<f32>())
            .min(1e9)
        };
        let whole = |value: f32| libm::roundf(value) as u32;
        let reached = self
            .milestones
            .iter()
            .filter(|milestone| milestone.from_wave <= number);
        let color = reached
            .max_by_key(|milestone| milestone.from_wave)
            .map_or(Color::WHITE, |milestone| milestone.color);
        Wave {
            number,
            is_final,
            enemies: whole(grown(
                |of| *of.enemies as f32,
                *self.enemies_power,
                |boost| boost.enemies,
            ))
            .clamp(1, MOST_ENEMIES),
            hp: whole(grown(|of| *of.hp as f32, *self.hp_power, |boost| boost.hp)).max(1),
            speed: grown(|of| *of.speed, *self.speed_power, |boost| boost.speed),
            damage: whole(grown(
                |of| *of.damage as f32,
                *self.bite_power,
                |boost| boost.damage,
            )),
            bite_interval: grown(|of| *of.bite_interval, *self.bite_power, |_| 1.0),
            color: if is_final { *self.final_color } else { color },
        }
    }

    pub fn most_enemies(&self) -> u32 {
        (1..=*self.count)
            .map(|number| self.wave(number).enemies)
            .max()
            .unwrap_or(0)
    }

    pub fn curves(&self) -> Vec<Series> {
        let curve = |name, part: fn(Wave) -> f32| {
            Series::over(name, *self.count, |number| part(self.wave(number)))
        };
        vec![
            curve("Enemies", |wave| wave.enemies as f32),
            curve("Enemy HP", |wave| wave.hp as f32),
            curve("Enemy speed", |wave| wave.speed),
            curve("Enemy damage", |wave| wave.damage as f32),
            curve("Bite interval", |wave| wave.bite_interval),
        ]
    }

    pub fn milestone_waves(&self) -> Vec<u32> {
        let waves = self
            .milestones
            .iter()
            .map(|milestone| milestone.from_wave)
            .chain([*self.count]);
        let sorted: std::collections::BTreeSet<_> = waves
            .filter(|wave| (2..=*self.count).contains(wave))
            .collect();
        sorted.into_iter().collect()
    }
}

impl ScriptTrait for Waves {}

impl Validate for Waves {
    fn validate(&self, validator: &mut Validator) {
        for (index, boost) in self.boosts.iter().enumerate() {
            let field = format!("boosts[{index}].to_wave");
            validator.require(
                boost.from_wave <= boost.to_wave,
                &field,
                "it is before from_wave",
            );
        }
    }
}
