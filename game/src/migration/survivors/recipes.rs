//! Gives an old replay's recipe the house rules that it was played by, and today's names for its values.
//!
//! A recipe is the data that decided a run. Replays, saved runs and shared URLs each hold one. Survivors
//! keeps its house rules in the recipe's `survey`, so an old recipe is known by having none there.

use arcade::migration::Recipe;

use super::old_weapons::OLD_EFFECTS;
use crate::survivors::rules::house_rules::HouseRules;

const OLD_HOUSE_RULES: HouseRules = HouseRules {
    reflects_slams: false,
    scales_all_healing: false,
    carries_fractions: false,
    offers_only_help: false,
    evolutions_keep_cards: false,
};

pub fn upgrade(recipe: &mut Recipe) {
    if !recipe.survey.is_null() {
        return;
    }
    recipe.survey = serde_json::json!(OLD_HOUSE_RULES);

    for assignment in std::mem::take(&mut recipe.tuning) {
        recipe.tuning.extend(in_todays_words(assignment));
    }
}

/// The assignments that take the place of an old one.
fn in_todays_words(assignment: String) -> Vec<String> {
    if let Some(rest) = assignment.strip_prefix("Field.") {
        return vec![format!("Landscape.{rest}")];
    }
    if assignment.starts_with("Upgrades.cards[")
        && let Some((card, name)) = assignment.split_once(".effect=")
        && let Some(old) = OLD_EFFECTS.iter().find(|old| old.name == name)
    {
        return vec![
            format!("{card}.effect={:?}", old.effect()),
            format!("{card}.stat={:?}", old.stat.unwrap_or_default()),
        ];
    }
    vec![assignment]
}
