//! Finds the recipe of a ghost in the first format that shared URLs had.
//!
//! Such a ghost has only a CRC of its recipe, words and colours included, which today's data no longer
//! gives. The recipes of the released games are kept in `released/`, exactly as that CRC was taken of
//! them. A ghost of any other data is played through once on today's, to see whether it ends as it did.

use arcade::{
    Replay, Run,
    migration::{Recipe, UrlGhost},
    rules::*,
};
use flate2::Crc;

const RELEASED_RECIPES: [&str; 3] = [
    include_str!("released/rat-rumble.json"),
    include_str!("released/crowd-dash.json"),
    include_str!("released/survivors.json"),
];

/// `ghost` has no recipe yet, and `old_crc` is the one that came with it.
pub fn convert(library: &Library, ghost: Replay, old_crc: u32) -> Result<Replay> {
    if let Some(released) = RELEASED_RECIPES.iter().find(|json| crc(json) == old_crc) {
        let recipe = serde_json::from_slice(released.as_bytes())?;
        return ghost.with_recipe(recipe).converted(library);
    }

    let today = Run::new(library, &ghost.setup())?;
    let mut recipe = today.recipe();
    as_earlier_releases_played(today.game(), &mut recipe);
    let ghost = ghost.with_recipe(recipe);
    UrlGhost::play_through(&ghost, library)?;
    Ok(ghost)
}

/// The id of what had this Card Name in the released games.
pub fn released_id(name: &str) -> Option<String> {
    RELEASED_RECIPES.iter().find_map(|json| {
        let recipe = serde_json::from_slice(json.as_bytes()).ok()?;
        super::recipes::id_of_card(&recipe, name)
    })
}

/// Makes a recipe of today's data ask for the rules as they were then.
fn as_earlier_releases_played(game: &str, recipe: &mut Recipe) {
    match game {
        "rat-rumble" => recipe.survey["even_cells"] = true.into(),
        _ => recipe.survey = serde_json::Value::Null,
    }
}

fn crc(text: &str) -> u32 {
    let mut crc = Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}
