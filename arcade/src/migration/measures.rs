//! Gives an older Poster the words for its measures, which it takes from the Poster's line for a best.
//!
//! From "Best: wave {wave} • {score} points" come "wave {wave}" and "{score} points", and no time.

use crate::{
    kit::{Measure, Poster},
    prelude::*,
};

/// Fills in the words of an older Poster, and says whether that changed the scene.
pub fn scene(graph: &mut Graph) -> bool {
    let mut has_changed = false;
    for node in graph.linear_iter_mut() {
        if let Some(poster) = node.try_get_script_mut::<Poster>()
            && poster.measures().is_empty()
        {
            has_changed |= name_measures(poster);
        }
    }
    has_changed
}

fn name_measures(poster: &mut Poster) -> bool {
    let line = poster.best.to_string();
    let mut has_changed = false;
    for measure in Measure::ALL {
        let Some(words) = words_for(measure, &line) else {
            continue;
        };
        match measure {
            Measure::Wave => *poster.wave_words = words,
            Measure::Time => *poster.time_words = words,
            Measure::Score => *poster.score_words = words,
        }
        has_changed = true;
    }
    has_changed
}

fn words_for(measure: Measure, line: &str) -> Option<String> {
    let blank = format!("{{{}}}", measure.blank());
    let phrase = line
        .split([':', '•', ','])
        .find(|phrase| phrase.contains(&blank))?;
    let has_other_blanks = phrase.matches('{').count() > 1;
    if has_other_blanks {
        return Some(blank);
    }
    Some(phrase.trim().into())
}
