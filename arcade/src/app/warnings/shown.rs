//! The warnings on what a level's logic shows the player: its cues, its words and its aim.

use std::collections::BTreeSet;

use crate::{
    app::logic_view::{cues::find_clip, hud::MOST_OBJECTIVES},
    assets::{Fault, blanks_in},
    input::{Bindings, ControlNames},
    kit::{clips, prelude::*},
    sim::{
        Run,
        logic::{Counter, Deed, Logic, action_lists},
    },
    ui::content,
};

/// `run` is a run of the level that has just been started.
pub fn of_run(library: &Library, run: &Run) -> Vec<Fault> {
    let Some(logic) = run.logic() else {
        return Vec::new();
    };
    let graph = &run.scene.graph;
    let blanks = known_blanks(library, run, logic);

    let mut warnings = Vec::new();
    for node in graph.linear_iter() {
        let mut problems = Vec::new();
        for action in action_lists(library.registry, node).into_iter().flatten() {
            problems.extend(problem_of_action(&action.what, graph, &blanks));
        }
        if let Some(counter) = node.try_get_script::<Counter>() {
            let words = fill_blanks(&counter.hud_words, |it| (it == "value").then_some(""));
            problems.extend(unknown_blank(&words, &blanks));
        }
        for problem in problems {
            warnings.push(Fault::new(&run.level.scene, node.name(), problem));
        }
    }

    let mut objectives = logic
        .counters()
        .filter(|counter| counter.is_live && !counter.script.hud_words.trim().is_empty());
    if let Some(left_out) = objectives.nth(MOST_OBJECTIVES) {
        let problem = format!(
            "the HUD shows only the first {MOST_OBJECTIVES} counters that are on and have Hud Words; switch some off"
        );
        warnings.push(Fault::new(&run.level.scene, left_out.name, problem));
    }
    warnings
}

/// The warnings on the Poster's Aim. `can_action_win` is whether any Win action can happen.
pub fn of_aim(run: &Run, can_action_win: bool) -> Vec<Fault> {
    let graph = &run.scene.graph;
    let mut posters = graph.linear_iter();
    let found = posters.find_map(|node| Some((node.name(), node.try_get_script::<Poster>()?)));
    let Some((node, poster)) = found else {
        return Vec::new();
    };

    let mut warnings = Vec::new();
    if poster.aim.needs_win() && !can_action_win && !run.rules().can_be_won(graph) {
        let problem = "its Aim is to win, but the level has no way to a win; add a Win action that can happen, or set the Aim to None";
        warnings.push(Fault::new(&run.level.scene, node, problem));
    }
    let shows_time = blanks_in(&poster.best).iter().any(|blank| blank == "time");
    if *poster.aim == Aim::WinInBestTime && !shows_time {
        let problem = "its Aim is the best time, which its Best does not show; put {time} there";
        warnings.push(Fault::new(&run.level.scene, node, problem));
    }
    warnings
}

fn problem_of_action(deed: &Deed, graph: &Graph, blanks: &BTreeSet<String>) -> Option<String> {
    let name = deed.as_ref();
    let problem = match deed {
        Deed::PlaySound { sound } => problem_of_sound(graph, *sound, false)?.into(),
        Deed::ChangeMusic { music } if music.is_some() => {
            problem_of_sound(graph, *music, true)?.into()
        }
        Deed::PlaySparks { sparks, .. } if graph.script::<Sparks>(*sparks).is_none() => {
            "the linked node has no Sparks script; link one that has".into()
        }
        Deed::PlayClip { node, clip } => problem_of_clip(graph, *node, clip)?,
        Deed::Say { words, .. } | Deed::Win { words } | Deed::Lose { words } => {
            unknown_blank(words, blanks)?
        }
        _ => return None,
    };
    Some(format!("{name}: {problem}"))
}

fn problem_of_sound(graph: &Graph, node: Handle<Node>, is_music: bool) -> Option<&'static str> {
    let Some(sound) = graph.script::<Sound>(node) else {
        return Some("the linked node has no Sound script; link one that has");
    };
    if *sound.looped == is_music {
        None
    } else if is_music {
        Some("the linked Sound would play only once; tick its Looped")
    } else {
        Some("the linked Sound is Looped, and so is music; untick that, or use Change Music")
    }
}

fn problem_of_clip(graph: &Graph, top: Handle<Node>, name: &str) -> Option<String> {
    if !graph.is_valid_handle(top) || find_clip(graph, top, name).is_some() {
        return None;
    }
    let all = graph.traverse_iter(top).flat_map(|(_, node)| clips(node));
    let names: Vec<_> = all.map(|clip| clip.name()).collect();
    if names.is_empty() {
        return Some("no clip is at or below the linked node; link an Animation Player".into());
    }
    let names = names.join(", ");
    Some(format!("there is no clip `{name}`; choose from: {names}"))
}

fn unknown_blank(words: &str, known: &BTreeSet<String>) -> Option<String> {
    let blank = blanks_in(words)
        .into_iter()
        .find(|it| !known.contains(it))?;
    Some(format!(
        "`{{{blank}}}` is no counter of the level, no control and no blank of the game's HUD; correct its spelling"
    ))
}

/// The blanks that a level's words may have. A game fills in those that its own HUD has.
fn known_blanks(library: &Library, run: &Run, logic: &Logic) -> BTreeSet<String> {
    let mut known: BTreeSet<_> = logic.counters().map(|it| it.name.to_owned()).collect();
    if let Ok(hud) = library.get::<UserInterface>(&run.level.game.file("hud.ui")) {
        for text in hud.data_ref().nodes().iter().filter_map(content::text) {
            known.extend(blanks_in(&text));
        }
    }
    if let Ok(game) = GameDefinition::named(library.registry, run.game()) {
        let bindings = Bindings {
            defaults: game.bindings,
            ..Bindings::default()
        };
        let help = ControlNames::default().help(&bindings);
        known.extend(help.into_iter().map(|(blank, _)| blank));
    }
    known
}
