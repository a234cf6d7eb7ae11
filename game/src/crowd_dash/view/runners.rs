//! Shows the runners: where each is, whether it is down, and whose it is.
//!
//! One who crashes while others run on lies where it fell, and slides out of view with the street. Its
//! marker stays just behind the others, until a heart brings it back.

use std::f32::consts::PI;

use arcade::view::*;
use fyrox::scene::light::{point::PointLight, spot::SpotLight};

use super::figure::Figure;
use crate::crowd_dash::rules::{DashRules, team::RunnerState};

/// One who lies this far behind is out of any camera's view, in units.
const OUT_OF_VIEW: f64 = 100.0;
/// The marker of one who is down waits this far behind the others, in units.
const WAITING_BEHIND: f32 = 1.0;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Runners {
    /// How strongly its seat's colour covers each of several runners, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub color_strength: Tunable<f32>,
    /// How high above the street a runner's marker is, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub marker_height: Tunable<f32>,
    /// The line on a runner's plate, with the {hearts} that it has taken.
    pub line: Tunable<String>,
    /// The line on the plate of one who is down.
    pub fallen_line: Tunable<String>,
    /// The seats whose figures lie down.
    #[visit(skip)]
    #[reflect(hidden)]
    fallen: SeatSet,
    /// The lights and glows that have been hidden, and the seat whose own still shine.
    #[visit(skip)]
    #[reflect(hidden)]
    dimmed: Option<(Seat, Vec<Handle<Node>>)>,
}

impl Default for Runners {
    fn default() -> Self {
        Self {
            color_strength: 0.9.into(),
            marker_height: 2.0.into(),
            line: String::from("Hearts {hearts}").into(),
            fallen_line: String::from("Needs heart").into(),
            fallen: SeatSet::default(),
            dimmed: None,
        }
    }
}

impl Runners {
    /// Knocks down the figures of those who have crashed, and stands up those who are back.
    pub fn after_tick(&mut self, graph: &mut Graph, rules: &DashRules) {
        for (seat, runner) in rules.state.team.seated() {
            if runner.is_down() == self.fallen.has(seat) {
                continue;
            }
            let figure = Figure::of_runner(graph, seat);
            if runner.is_down() {
                self.fallen.insert(seat);
                figure.fall(graph);
            } else {
                self.fallen.remove(seat);
                figure.start(graph, 0.0);
            }
        }
    }

    /// Places a runner, and says where. The street is drawn at `distance`, with `unshown` of a tick still to come.
    pub fn place(
        graph: &mut Graph,
        seat: Seat,
        runner: &RunnerState,
        distance: f64,
        unshown: f32,
    ) -> Vec3 {
        let behind = runner.fell_at.map_or(0.0, |fell_at| distance - fell_at);
        let behind = behind.clamp(0.0, OUT_OF_VIEW) as f32;
        let here = Vec3::new(runner.x - runner.sidestep * unshown, 0.0, behind);
        graph.place(Seats::of(graph).node(seat), here, PI);
        here
    }

    /// The colour that covers a seat's runner, if it has friends to be told from.
    pub fn seat_cover(&self, seat: Seat, context: &ViewContext) -> Option<Color> {
        if !Seats::of(context.graph).are_several() {
            return None;
        }
        Some(faded(context.seat_color(seat), *self.color_strength))
    }

    /// Lets only this seat's runner light the street, which four together would flood.
    pub fn give_lights_to(&mut self, graph: &mut Graph, leader: Seat) {
        if self
            .dimmed
            .as_ref()
            .is_some_and(|(seat, _)| *seat == leader)
        {
            return;
        }
        for node in self.dimmed.take().into_iter().flat_map(|(_, nodes)| nodes) {
            graph[node].set_visibility(true);
        }

        let seats = Seats::of(graph);
        let mut hidden = Vec::new();
        for seat in seats.all().filter(|seat| *seat != leader) {
            for (handle, node) in graph.traverse_iter(seats.node(seat)) {
                let shines = node.has_script::<Glow>() || is_light(node);
                if shines && node.visibility() && node.children().is_empty() {
                    hidden.push(handle);
                }
            }
        }
        for node in &hidden {
            graph[*node].set_visibility(false);
        }
        self.dimmed = Some((leader, hidden));
    }

    pub fn status(&self, runner: &RunnerState) -> PlayerStatus {
        let mut status = PlayerStatus {
            height: *self.marker_height,
            ..PlayerStatus::default()
        };
        let mut words = &*self.line;
        if runner.is_down() {
            status.position = Some(Vec3::new(runner.x, 0.0, WAITING_BEHIND));
            status.height = 0.0;
            status.fallen = Some(WayBack::Waiting);
            words = &self.fallen_line;
        }
        status.line = fill_blanks(words, |blank| (blank == "hearts").then_some(runner.hearts));
        status
    }
}

fn is_light(node: &Node) -> bool {
    node.cast::<PointLight>().is_some() || node.cast::<SpotLight>().is_some()
}
