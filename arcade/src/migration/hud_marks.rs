//! Gives an older launcher scene its words for a HUD's `{kind}`.
//!
//! A HUD used to show the lists' words in capitals, and so a scene that reworded those keeps its wording.

use crate::{app::launcher_script::Launcher, prelude::*};

/// Says whether that changed the scene.
pub fn scene(graph: &mut Graph) -> bool {
    let mut has_changed = false;
    for node in graph.linear_iter_mut() {
        let Some(launcher) = node.try_get_script_mut::<Launcher>() else {
            continue;
        };
        let texts = &mut launcher.results;
        let pairs = [
            (&mut texts.ranked_in_hud, &texts.ranked),
            (&mut texts.practice_in_hud, &texts.practice),
            (&mut texts.race_in_hud, &texts.race),
            (&mut texts.daily_in_hud, &texts.daily),
        ];
        if pairs.iter().all(|(in_hud, _)| in_hud.is_empty()) {
            for (in_hud, in_lists) in pairs {
                *in_hud = in_lists.to_uppercase();
            }
            has_changed = true;
        }
    }
    has_changed
}
