//! Makes today's form of a replay of version 1 or 2, as it is opened.
//!
//! Those have one list of values for all of a level's scripts, and name heroes and weapons by their
//! words. Version 1 has its prefabs' values in that list too. Version 2 leaves out a prefab's values
//! where they were the defaults of its day.

use arcade::{
    Setup,
    migration::{Recipe, StoredPrefab, StoredScript, short_id},
    rules::same_name,
};
use serde_json::json;

use super::{old_defaults, survivors};

/// A script that version 1 had on a prefab.
struct OldPrefab {
    game: &'static str,
    script: &'static str,
    /// The field that led to it.
    link: &'static str,
    /// The shipped file, for its look.
    file_id: &'static str,
}

const OLD_PREFABS: [OldPrefab; 4] = [
    OldPrefab {
        game: "rat-rumble",
        script: "Cheese",
        link: "Rules.cheese_prefab",
        file_id: "d125989c-c6a4-4586-a1cc-3101fbde4fc9",
    },
    OldPrefab {
        game: "rat-rumble",
        script: "Enemy",
        link: "Rules.spawn_prefab",
        file_id: "19402148-a205-49cf-94e0-62efc072b5bb",
    },
    OldPrefab {
        game: "crowd-dash",
        script: "Person",
        link: "Crowd.prefab",
        file_id: "a44c743d-c954-4191-a717-7499a105a1fd",
    },
    OldPrefab {
        game: "crowd-dash",
        script: "Heart",
        link: "Rules.heart_prefab",
        file_id: "b00260ef-6393-4760-9c1b-53324e97466e",
    },
];

/// Leaves a set-up and a recipe of today's form as they are.
pub fn convert(setup: &mut Setup, recipe: &mut Recipe) {
    if setup.game == "survivors" {
        survivors::upgrade_recipe(recipe);
    }
    if recipe.placed.is_some() {
        return;
    }
    let mut placed = scripts_in(recipe);
    if recipe.prefabs.is_none() {
        recipe.prefabs = take_prefabs(&setup.game, &mut placed);
    }

    for script in &mut placed {
        add_old_defaults(&setup.game, script);
    }
    for prefab in recipe.prefabs.iter_mut().flatten() {
        add_old_defaults(&setup.game, &mut prefab.first);
    }
    recipe.placed = Some(placed);

    // The survey was a bare list of obstacles, or in version 1 nothing.
    if setup.game == "rat-rumble" && !recipe.survey.is_object() {
        let shapes = match recipe.survey.take() {
            serde_json::Value::Null => json!([]),
            shapes => shapes,
        };
        recipe.survey = json!({ "shapes": shapes, "even_cells": true });
    }
    replace_names(setup, recipe);
}

/// One script for each name that the list of values has.
fn scripts_in(recipe: &Recipe) -> Vec<StoredScript> {
    let script_of = |line: &str| line.split('.').next().unwrap_or_default().to_owned();
    let mut scripts: Vec<StoredScript> = Vec::new();
    for lines in recipe.tuning.chunk_by(|a, b| script_of(a) == script_of(b)) {
        let name = script_of(&lines[0]);
        if let Some(known) = scripts.iter_mut().find(|script| script.script == name) {
            known.tuning.extend_from_slice(lines);
            continue;
        }
        let mut links = recipe.links.clone();
        links.retain(|field, _| script_of(field) == name);
        scripts.push(StoredScript {
            script: name,
            tuning: lines.to_vec(),
            links,
            node: scripts.len(),
            ..StoredScript::default()
        });
    }
    scripts
}

/// Moves the scripts that were on prefabs out of `placed`. `None` for a game that had no prefabs with rules.
fn take_prefabs(game: &str, placed: &mut Vec<StoredScript>) -> Option<Vec<StoredPrefab>> {
    let mut prefabs = Vec::new();
    for old in OLD_PREFABS.iter().filter(|old| old.game == game) {
        let Some(place) = placed.iter().position(|it| it.script == old.script) else {
            continue;
        };
        let script = placed.remove(place);
        for owner in placed.iter_mut() {
            if old.link.starts_with(&owner.key("")) {
                owner.links.insert(old.link.into(), prefabs.len());
            }
        }
        prefabs.push(StoredPrefab {
            id: Some(old.file_id.into()),
            name: old.script.into(),
            first: StoredScript { node: 0, ..script },
            others: Vec::new(),
        });
    }
    if prefabs.is_empty() {
        return None;
    }
    Some(prefabs)
}

fn add_old_defaults(game: &str, script: &mut StoredScript) {
    for assignment in old_defaults::of(game, &script.script) {
        let (field, _) = assignment.split_once('=').unwrap_or_default();
        if script.value_of(field).is_none() {
            let line = format!("{}.{assignment}", script.script);
            script.tuning.push(line);
        }
    }
}

/// Puts ids in place of the Card Names in a set-up.
fn replace_names(setup: &mut Setup, recipe: &Recipe) {
    let found = setup.found.iter_mut().flatten();
    for name in setup.character.iter_mut().chain(found) {
        if let Some(id) = id_of_card(recipe, name) {
            *name = id;
        }
    }
    for gift in &mut setup.give {
        let (name, rank) = gift.split_at(gift.find(':').unwrap_or(gift.len()));
        if let Some(id) = id_of_card(recipe, name) {
            *gift = format!("{id}{rank}");
        }
    }
}

/// The id of the hero, weapon, passive or boss that has this Card Name in a recipe.
pub fn id_of_card(recipe: &Recipe, name: &str) -> Option<String> {
    let has_name = |prefab: &&StoredPrefab| {
        let quoted = prefab.first.value_of("card_name").unwrap_or_default();
        serde_json::from_str::<String>(quoted).is_ok_and(|card| same_name(&card, name))
    };
    // The listed ones come first, and so before any follow-up weapon of the same name.
    let prefab = recipe.prefabs.iter().flatten().find(has_name)?;
    prefab.file_id().map(short_id)
}
