//! The crowd's numbers: how full and how close its rows are, and the way through that they leave.
//!
//! Rows grow evenly from the first ones to the late ones, and then stay so. The `Planner` places them.

use arcade::rules::*;

use super::person::Person;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "55ac9491-7b9d-4c4c-a3d4-77da87996251")]
#[visit(optional)]
pub struct Crowd {
    /// The most people that can be on the street at once. While that many are, new rows come up short.
    #[reflect(min_value = 1.0, max_value = 500.0)]
    pub pool: Tunable<u32>,
    /// The usual obstacle's prefab, with the Person script on its root.
    pub prefab: Prefab<Person>,
    /// How often the usual obstacle comes, against the other kinds' weights.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: Tunable<f32>,
    /// The other kinds of obstacle, each a prefab with the Person script on its root.
    pub kinds: Tunable<Vec<Weighted<Person>>>,
    /// Time from the start of a run to its first row, in seconds.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
    pub clear_seconds: Tunable<f32>,
    /// The rows at the start.
    pub first: Density,
    /// The rows once the crowd has grown.
    pub late: Density,
    /// How long the crowd takes to grow from the first rows to the late ones, in seconds.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 1.0)]
    pub growth_seconds: Tunable<f32>,
    /// Chance that a person stands shoulder to shoulder with another, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub company: Tunable<f32>,
    /// Distance along the street between the nearest and furthest of a row, at most, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub stagger: Tunable<f32>,
    /// The slowest player for whom there is always a way through.
    pub fair: Fairness,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            pool: 60.into(),
            prefab: Prefab::default(),
            weight: 1.0.into(),
            kinds: Tunable::default(),
            clear_seconds: 2.0.into(),
            first: Density {
                fewest: 1.into(),
                most: 3.into(),
                interval: 0.8.into(),
            },
            late: Density {
                fewest: 3.into(),
                most: 5.into(),
                interval: 0.35.into(),
            },
            growth_seconds: 60.0.into(),
            company: 0.5.into(),
            stagger: 0.6.into(),
            fair: Fairness::default(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Density {
    /// The fewest people in a row.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub fewest: Tunable<u32>,
    /// The most people in a row.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub most: Tunable<u32>,
    /// Time from one row to the next, in seconds. It is stretched if it would be unfair.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub interval: Tunable<f32>,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Fairness {
    /// How long a slow player, to whom rows must be fair, waits after each row before steering, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub reaction: Tunable<f32>,
    /// The share of the swerve speed that such a slow player uses, from 0 to 1.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
    pub swerve_share: Tunable<f32>,
    /// Room to spare on each side of the way through, in units.
    #[reflect(min_value = 0.05, max_value = 3.0, step = 0.05)]
    pub leeway: Tunable<f32>,
}

impl Default for Fairness {
    fn default() -> Self {
        Self {
            reaction: 0.25.into(),
            swerve_share: 0.7.into(),
            leeway: 0.45.into(),
        }
    }
}

impl Crowd {
    /// The prefab of each kind of obstacle, the usual one first.
    pub fn prefabs(&self) -> impl Iterator<Item = &Prefab<Person>> {
        Weighted::after(&self.prefab, &self.kinds)
    }

    /// The fewest and the most people in a row, at this time on the run's clock.
    pub fn row_sizes(&self, seconds: f64) -> (f32, f32) {
        let growth = self.growth(seconds);
        let fewest = lerp(*self.first.fewest as f32, *self.late.fewest as f32, growth);
        let most = lerp(*self.first.most as f32, *self.late.most as f32, growth);
        (fewest, most)
    }

    /// The seconds from one row to the next, at this time on the run's clock.
    pub fn interval(&self, seconds: f64) -> f32 {
        let growth = self.growth(seconds);
        lerp(*self.first.interval, *self.late.interval, growth)
    }

    /// How far the crowd has grown, from 0 to 1.
    pub fn growth(&self, seconds: f64) -> f32 {
        (seconds as f32 / *self.growth_seconds).min(1.0)
    }
}

impl Validate for Crowd {
    fn validate(&self, validator: &mut Validator) {
        Weighted::validate(&self.kinds, "kinds", validator);
        for (field, rows) in [("first_fewest", &self.first), ("late_fewest", &self.late)] {
            if *rows.fewest > *rows.most {
                validator.add(field, "it is more than the most in a row");
            }
        }
    }
}

impl ScriptTrait for Crowd {}
