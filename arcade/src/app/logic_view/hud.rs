//! The level's own layer of the HUD: its banner, its objectives, its clock and the players' effects.
//!
//! All of it is one file, `logic.ui`, which lies over the HUD of any game. It cannot know where that HUD
//! has its own widgets, so in each frame its parts step aside from whatever is in their way.

use super::inspector::{InspectorLinks, InspectorState};
use crate::{
    app::hud_layer::HudLayer,
    assets::fill_blanks_from,
    kit::prelude::*,
    saves::precise_time,
    sim::logic::{Effect, Logic},
    ui::Viewport,
};

pub const FILE: &str = "data/shell/logic.ui";
/// The most counters that have a line at once.
pub const MOST_OBJECTIVES: usize = 10;
/// The most effects that have a line at once.
const MOST_EFFECTS: usize = 5;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "4e0a9b72-c35d-4f18-8b6e-d72f1a05c9e4")]
#[visit(optional)]
pub struct LogicLinks {
    layout: Layout,
    /// Each of these moves aside, within its parent, from the game's HUD and from those before it here.
    keeps_clear: Widgets,
    /// Shown while a Say action has a {saying}.
    saying: Widgets,
    /// Shown while there is an objective or a clock.
    objectives: Widgets,
    /// Repeated for each counter that has Hud Words, which are its {objective#}.
    objective: Widgets,
    /// In an objective: takes the counter's colour.
    objective_color: Widgets,
    /// In an objective: shown if the counter has a bar.
    objective_track: Widgets,
    /// In an objective: the Panel that fills as that bar.
    objective_bar: Widgets,
    /// Shown in a level that is won against the clock, with the run's {clock}.
    clock: Widgets,
    /// Shown once such a level has a {best_clock}.
    best_clock: Widgets,
    /// Repeated for each of the players' effects that has a Label, with that {effect#} and its {seconds#}.
    effect: Widgets,
    /// In an effect: takes its colour.
    effect_color: Widgets,
    /// In an effect: the Panel that empties as it runs out.
    effect_bar: Widgets,
    inspector: InspectorLinks,
}

/// All that the layer shows.
pub struct Showing<'a> {
    pub logic: Option<&'a Logic>,
    /// The seats that are taken.
    pub seats: SeatSet,
    pub seat_looks: &'a SeatLooks,
    /// Whether the run is in view, with no card in front of it.
    pub is_in_play: bool,
    /// The run's ticks, if its level is won against the clock.
    pub clock: Option<u64>,
    /// Those of the fastest win.
    pub best_clock: Option<u64>,
    pub inspector: InspectorState,
    /// The game's HUD, whose blanks the level's words may use.
    pub hud: &'a Screen,
}

pub type LogicHud = HudLayer<LogicLinks>;

impl LogicHud {
    /// `others` are the screens that it must not cover. They must have been updated.
    pub fn update(&mut self, showing: &Showing, others: &[&UserInterface], viewport: &Viewport) {
        let has_content = showing.logic.is_some() || showing.clock.is_some();
        let is_inspected = showing.logic.is_some() && showing.inspector == InspectorState::Open;
        self.is_shown = (has_content && showing.is_in_play) || is_inspected;
        if !self.is_shown {
            return;
        }

        let in_play = showing.logic.filter(|_| showing.is_in_play);
        self.fill_saying(in_play, showing.hud);
        self.fill_objectives(in_play, showing);
        self.fill_effects(in_play, showing);
        let inspector = &self.links.inspector;
        inspector.fill(&mut self.screen, showing.logic, showing.inspector);

        self.screen
            .update_clear_of(others, &self.links.keeps_clear, viewport);
    }

    fn fill_saying(&mut self, logic: Option<&Logic>, hud: &Screen) {
        let words = logic.and_then(Logic::saying).unwrap_or_default();
        self.screen
            .show(&self.links.saying, !words.trim().is_empty());
        self.screen.set("saying", hud.fill_levels_words(words));
    }

    fn fill_objectives(&mut self, logic: Option<&Logic>, showing: &Showing) {
        let screen = &mut self.screen;
        let links = &self.links;
        let counters: Vec<_> = logic
            .into_iter()
            .flat_map(Logic::counters)
            .filter(|counter| counter.is_live && !counter.script.hud_words.trim().is_empty())
            .take(MOST_OBJECTIVES)
            .collect();

        screen.rows(&links.objective, counters.len());
        for (row, counter) in counters.iter().enumerate() {
            let script = counter.script;
            let words = fill_blanks_from(&script.hud_words, &[("value", counter.text())]);
            screen.set_in_row("objective", row, showing.hud.fill_levels_words(&words));
            screen.paint((&links.objective_color, row), *script.color);

            let full_at = *script.bar_full_at;
            let share = counter.value as f32 / full_at.max(1) as f32;
            screen.show((&links.objective_track, row), full_at > 0);
            screen.bar((&links.objective_bar, row), share);
        }

        let clock = showing.clock.filter(|_| showing.is_in_play);
        screen.show(&links.clock, clock.is_some());
        screen.set("clock", precise_time(clock.unwrap_or(0)));
        screen.show(&links.best_clock, showing.best_clock.is_some());
        screen.set("best_clock", precise_time(showing.best_clock.unwrap_or(0)));
        screen.show(&links.objectives, clock.is_some() || !counters.is_empty());
    }

    fn fill_effects(&mut self, logic: Option<&Logic>, showing: &Showing) {
        let screen = &mut self.screen;
        let links = &self.links;
        let mut lines = effect_lines(logic, showing.seats);
        lines.truncate(MOST_EFFECTS);

        screen.rows(&links.effect, lines.len());
        for (row, EffectLine { effect, seats }) in lines.iter().enumerate() {
            // An effect that is not on everyone says whom it is on.
            let mut words = vec![effect.label];
            if *seats != showing.seats {
                words.extend(seats.iter().map(|seat| &*showing.seat_looks.of(seat).name));
            }
            screen.set_in_row("effect", row, words.join(" • "));
            screen.set_in_row("seconds", row, effect.seconds_left.ceil());
            screen.paint((&links.effect_color, row), effect.color);
            screen.bar((&links.effect_bar, row), effect.share_left);
        }
    }
}

/// An effect, with the players who were given it at the same moment.
struct EffectLine<'a> {
    effect: Effect<'a>,
    seats: SeatSet,
}

fn effect_lines(logic: Option<&Logic>, taken: SeatSet) -> Vec<EffectLine<'_>> {
    let mut lines: Vec<EffectLine> = Vec::new();
    for effect in logic.map(Logic::effects).unwrap_or_default() {
        let Some(seat) = Seat::of(effect.who) else {
            continue;
        };
        if !taken.has(seat) || effect.label.trim().is_empty() {
            continue;
        }
        let is_shared = |line: &&mut EffectLine| {
            let is_alike = line.effect.label == effect.label;
            is_alike && line.effect.seconds_left == effect.seconds_left && !line.seats.has(seat)
        };
        match lines.iter_mut().find(is_shared) {
            Some(line) => line.seats.insert(seat),
            None => lines.push(EffectLine {
                effect,
                seats: SeatSet::from_iter([seat]),
            }),
        }
    }
    lines
}
