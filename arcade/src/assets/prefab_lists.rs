//! The rows of a list of prefabs, which is how a designer adds a kind of thing to a game.

use std::fmt::Debug;

use fyrox::core::combine_uuids;

use super::link::Prefab;
use crate::engine::*;

/// A row that is nothing but a prefab.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[reflect(bounds = "T: Clone + Debug + 'static")]
#[visit(optional)]
pub struct Listed<T: Default + 'static> {
    /// Press the green dot, and choose a prefab.
    pub prefab: Prefab<T>,
}

/// A prefab that comes by chance.
#[derive(Visit, Reflect, Clone, Debug)]
#[reflect(bounds = "T: Clone + Debug + 'static")]
#[visit(optional)]
pub struct Weighted<T: Default + 'static> {
    /// Press the green dot, and choose a prefab.
    pub prefab: Prefab<T>,
    /// How often it comes, against the other kinds' weights.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: f32,
    /// The first wave that it comes in.
    #[reflect(min_value = 1.0)]
    pub from_wave: u32,
    /// The last wave that it comes in. With 0 there is no last.
    pub to_wave: u32,
}

impl<T: Default> Weighted<T> {
    /// The usual prefab, and then those of a list.
    pub fn after<'a>(
        usual: &'a Prefab<T>,
        list: &'a [Self],
    ) -> impl Iterator<Item = &'a Prefab<T>> {
        let listed = list.iter().map(|kind| &kind.prefab);
        std::iter::once(usual).chain(listed)
    }

    /// Its weight in this wave, which is 0 outside its own waves.
    pub fn weight_in(&self, wave: u32) -> f32 {
        if self.from_wave <= wave && (self.to_wave == 0 || wave <= self.to_wave) {
            self.weight
        } else {
            0.0
        }
    }

    /// Checks the rows of the list that is called `name`.
    pub fn validate(list: &[Self], name: &str, validator: &mut super::Validator) {
        for (index, row) in list.iter().enumerate() {
            let is_in_order = row.to_wave == 0 || row.from_wave <= row.to_wave;
            let problem = "it is before from_wave; raise it, or make it 0";
            validator.require(is_in_order, &format!("{name}[{index}].to_wave"), problem);
        }
    }
}

impl<T: Default> Default for Weighted<T> {
    fn default() -> Self {
        Self {
            prefab: Prefab::default(),
            weight: 1.0,
            from_wave: 1,
            to_wave: 0,
        }
    }
}

impl<T: Default> PartialEq for Listed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.prefab == other.prefab
    }
}

impl<T: Default> PartialEq for Weighted<T> {
    fn eq(&self, other: &Self) -> bool {
        self.prefab == other.prefab
            && self.weight == other.weight
            && self.from_wave == other.from_wave
            && self.to_wave == other.to_wave
    }
}

impl<T: Default + TypeUuidProvider> TypeUuidProvider for Listed<T> {
    fn type_uuid() -> Uuid {
        combine_uuids(
            uuid!("0d678a04-be94-413c-b5a5-61abc2796752"),
            T::type_uuid(),
        )
    }
}

impl<T: Default + TypeUuidProvider> TypeUuidProvider for Weighted<T> {
    fn type_uuid() -> Uuid {
        combine_uuids(
            uuid!("ab81a116-2297-4830-a2fc-2e8337cbe019"),
            T::type_uuid(),
        )
    }
}
