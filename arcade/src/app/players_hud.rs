//! The players' own layer of the HUD, which shows while there are several: a marker over each, and a
//! plate for each with their health.
//!
//! It is one file, `players.ui`, for every game. It lies over the game's HUD, so that no rising number hides
//! a marker, and its plates step aside from whatever that HUD has in their way.

use super::hud_layer::HudLayer;
use crate::{kit::prelude::*, ui::Viewport};

pub const FILE: &str = "data/shell/players.ui";
/// How often in a frame the markers are pushed apart. Each push can make another overlap.
const SPREADING_ROUNDS: usize = 3;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "b83f1d64-07ac-4e52-a9d1-3c65e2f48a70")]
#[visit(optional)]
pub struct PlayersLinks {
    layout: Layout,
    /// Each of these moves aside, within its parent, from the game's HUD.
    keeps_clear: Widgets,
    /// Repeated over each player, with their {seat#}. Its parent must be a canvas that fills the window.
    marker: Widgets,
    /// Repeated for each player, with their {seat#} and the game's {line#} about them.
    plate: Widgets,
    /// In a marker or a plate: the Images that show the seat's shape.
    shape: Widgets,
    /// In a marker or a plate: takes the seat's colour.
    color: Widgets,
    /// In a plate: shown in a game whose players have health.
    health_track: Widgets,
    /// In a plate: the Panel that fills as that health.
    health_bar: Widgets,
    /// In a marker or a plate: shown while the player is down.
    fallen: Widgets,
    /// In a marker: shown while a friend can revive the player.
    revive_track: Widgets,
    /// In a marker: the Panel that fills as the friend does so.
    revive_bar: Widgets,
    /// In a marker: shown while the player will be back in {seconds#}.
    countdown: Widgets,
}

pub type PlayersHud = HudLayer<PlayersLinks>;

impl PlayersHud {
    /// `others` are the screens that the plates must not cover. They must have been updated.
    pub fn update(
        &mut self,
        graph: &Graph,
        view: &dyn View,
        looks: &SeatLooks,
        others: &[&UserInterface],
        viewport: &Viewport,
    ) {
        let seats = Seats::of(graph);
        let camera = CameraView::of(graph, viewport.size).unwrap_or_default();
        self.screen.fit(viewport);
        self.screen.rows(&self.links.marker, seats.taken().len());
        self.screen.rows(&self.links.plate, seats.taken().len());

        let mut feet = Vec::new();
        for (row, seat) in seats.taken().iter().enumerate() {
            let status = view.player_status(graph, seat);
            self.fill_look(row, looks.of(seat));
            self.fill_status(row, &status);

            let of_node = || graph.world_transform(seats.node(seat)).column(3).xyz();
            let foot = status.position.unwrap_or_else(of_node) + camera.up * status.height;
            // A player who is behind the camera is marked at the bottom of the window.
            let place = camera.on_screen(foot).unwrap_or(Vec2::new(0.5, 1.0));
            feet.push(place.component_mul(&viewport.size));
        }
        self.place_markers(feet, viewport);

        self.screen
            .update_clear_of(others, &self.links.keeps_clear, viewport);
    }

    fn fill_look(&mut self, row: usize, look: &SeatLook) {
        let screen = &mut self.screen;
        screen.set_in_row("seat", row, &look.name);
        screen.picture((&self.links.shape, row), &look.picture());
        screen.paint((&self.links.color, row), look.color);
    }

    fn fill_status(&mut self, row: usize, status: &PlayerStatus) {
        let screen = &mut self.screen;
        let links = &self.links;
        screen.set_in_row("line", row, &status.line);
        screen.show((&links.health_track, row), status.health.is_some());
        screen.bar((&links.health_bar, row), status.health.unwrap_or(0.0));

        let mut progress = None;
        let mut seconds = None;
        match status.fallen {
            Some(WayBack::Progress(share)) => progress = Some(share),
            Some(WayBack::Countdown { seconds_left }) => seconds = Some(seconds_left.ceil()),
            Some(WayBack::Waiting) | None => {}
        }
        screen.show((&links.fallen, row), status.fallen.is_some());
        screen.show((&links.revive_track, row), progress.is_some());
        screen.bar((&links.revive_bar, row), progress.unwrap_or(0.0));
        screen.show((&links.countdown, row), seconds.is_some());
        screen.set_in_row("seconds", row, seconds.unwrap_or(0.0));
    }

    /// Stands each marker on its pixel, as nearly as it can while all are whole and in the window.
    fn place_markers(&self, mut feet: Vec<Vec2>, viewport: &Viewport) {
        let patterns = self.screen.widgets(&self.links.marker);
        let Some(pattern) = patterns.first() else {
            return;
        };
        let size = Vec2::new(pattern.width(), pattern.height()) * viewport.scale();
        for _ in 0..SPREADING_ROUNDS {
            spread(&mut feet, size.x);
        }

        let least = size / 2.0;
        let most = viewport.size - least;
        for (row, foot) in feet.into_iter().enumerate() {
            let centre = foot - Vec2::y() * size.y / 2.0;
            let marker = (&self.links.marker, row);
            self.screen.centre(marker, centre.sup(&least).inf(&most));
        }
    }
}

/// Pushes each two points apart that are nearer than `gap`.
fn spread(points: &mut [Vec2], gap: f32) {
    for second in 1..points.len() {
        for first in 0..second {
            let between = points[second] - points[first];
            let overlap = gap - between.norm();
            if overlap > 0.0 {
                let direction = between.try_normalize(0.01).unwrap_or(Vec2::x());
                points[first] -= direction * overlap / 2.0;
                points[second] += direction * overlap / 2.0;
            }
        }
    }
}
