//! Draws over the viewport what the rules see and a player does not: zones, obstacles, the reach of
//! pickups, spawn points, triggers and counters, and arrows for their links.
//!
//! It is all made of the editor's helper lines, which the game's colours are painted with too.

use std::f32::consts::FRAC_PI_2;

use arcade::view::{
    logic::{Counter, Deed, Pickup, Trigger},
    *,
};
use fyrox::{
    engine::ApplicationLoopController,
    scene::{collider::Collider, debug::Line},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use game::rat_rumble::rules::spawning::SpawnPoint;

use crate::open_scene::{OpenScene, links_in};

const ZONE: Color = Color::opaque(80, 255, 170);
const OBSTACLE: Color = Color::opaque(235, 240, 255);
const REACH: Color = Color::opaque(255, 220, 90);
const SPAWN_POINT: Color = Color::opaque(255, 90, 110);
const TRIGGER: Color = Color::opaque(255, 150, 50);
const COUNTER: Color = Color::opaque(230, 130, 255);
/// An arrow to a trigger, from what it watches. One to what it acts on has the trigger's colour.
const WATCHED: Color = Color::opaque(90, 200, 255);

/// How strong the lines of a node are, from 0 to 1. The selected node's have full strength.
const UNSELECTED: f32 = 0.45;
/// How strong a zone's stripes are, beside its outline.
const STRIPES: f32 = 0.5;

/// The sizes of the marks, in units.
const HEIGHT: f32 = 0.04;
const STRIPE_GAP: f32 = 0.25;
const MARK_RADIUS: f32 = 0.35;
const ARROWHEAD: f32 = 0.35;
/// A large zone has its stripes further apart.
const MOST_STRIPES: f32 = 120.0;
/// A quarter circle, and an arrow's arch, are drawn as this many straight lines.
const CURVE_STEPS: u8 = 10;

pub struct Overlay;

impl EditorPlugin for Overlay {
    /// The editor has cleared its lines by now.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(open) = OpenScene::of(editor) else {
            return;
        };
        let graph = &open.scene.graph;
        for (handle, node) in graph.traverse_iter(open.root) {
            let is_selected = open.selection.contains(handle);
            let mut pen = Pen {
                lines: &mut open.scene.drawing_context.lines,
                strength: if is_selected { 1.0 } else { UNSELECTED },
            };
            draw_shapes(graph, node, &mut pen);
            draw_links(graph, node, &mut pen);
        }
    }
}

fn draw_shapes(graph: &Graph, node: &Node, pen: &mut Pen) {
    let place = node.global_position();
    let ground = geometry::on_ground(place);

    if let Some(collider) = node.cast::<Collider>()
        && let Ok(volume) = Volume::of(graph, collider)
    {
        if collider.is_sensor() && volume.reaches_actors() {
            pen.outline(&volume.footprint, ZONE);
            pen.stripes(&volume.footprint, faded(ZONE, STRIPES));
        } else if !collider.is_sensor() && volume.is_in_the_way() {
            pen.outline(&volume.footprint, OBSTACLE);
        }
    }
    for pickup in node.try_get_scripts::<Pickup>() {
        pen.outline(&Footprint::circle(ground, *pickup.reach), REACH);
    }
    if let Some(point) = node.try_get_script::<SpawnPoint>() {
        pen.outline(&Footprint::circle(ground, *point.radius), SPAWN_POINT);
        pen.mark(ground, Vec2::x(), SPAWN_POINT);
    }

    // Any other node that has these scripts can be seen already.
    if node.is_pivot() && node.has_script::<Trigger>() {
        pen.mark(ground, Vec2::new(1.0, 1.0).normalize(), TRIGGER);
    }
    if node.is_pivot() && node.has_script::<Counter>() {
        pen.mark(ground, Vec2::x(), COUNTER);
    }
}

fn draw_links(graph: &Graph, node: &Node, pen: &mut Pen) {
    let here = node.global_position();
    let mut actions = Vec::new();
    for pickup in node.try_get_scripts::<Pickup>() {
        actions.extend(pickup.actions.iter());
    }
    for trigger in node.try_get_scripts::<Trigger>() {
        actions.extend(trigger.actions.iter());
        let mut watched = links_in(&*trigger.when);
        watched.extend(links_in(&*trigger.only_if));
        for place in places(graph, watched) {
            pen.arrow(place, here, WATCHED);
        }
    }

    for action in actions {
        // A sound has no place, and a burst of sparks is not where its script is.
        let links = match action.what {
            Deed::PlaySound { .. } | Deed::ChangeMusic { .. } => Vec::new(),
            Deed::PlaySparks { at, .. } => vec![at],
            _ => links_in(action),
        };
        for place in places(graph, links) {
            pen.arrow(here, place, TRIGGER);
        }
    }
}

/// Where the linked nodes are. A link that leads nowhere is left to `check`.
fn places(graph: &Graph, links: Vec<Handle<Node>>) -> impl Iterator<Item = Vec3> {
    let nodes = links.into_iter().flat_map(|link| graph.try_get_node(link));
    nodes.map(|node| node.global_position())
}

struct Pen<'a> {
    lines: &'a mut Vec<Line>,
    strength: f32,
}

impl Pen<'_> {
    fn line(&mut self, begin: Vec3, end: Vec3, color: Color) {
        let color = faded(color, self.strength);
        self.lines.push(Line { begin, end, color });
    }

    fn on_ground(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.line(to_world(from, HEIGHT), to_world(to, HEIGHT), color);
    }

    fn outline(&mut self, shape: &Footprint, color: Color) {
        for (from, to) in edges(shape) {
            self.on_ground(from, to, color);
        }
    }

    /// Fills a shape with slanting lines.
    fn stripes(&mut self, shape: &Footprint, color: Color) {
        let across = Vec2::new(1.0, -1.0).normalize();
        let reach = shape.half_width_along(across);
        let gap = STRIPE_GAP.max(2.0 * reach / MOST_STRIPES);
        let edges = edges(shape);

        for stripe in 0..(2.0 * reach / gap).round() as u16 {
            let offset = shape.centre.dot(&across) - reach + (f32::from(stripe) + 0.5) * gap;
            let mut ends = Vec::new();
            for (from, to) in &edges {
                let before = from.dot(&across) - offset;
                let after = to.dot(&across) - offset;
                if (before < 0.0) != (after < 0.0) {
                    ends.push(from.lerp(to, before / (before - after)));
                }
            }
            if let [from, to] = ends[..] {
                self.on_ground(from, to, color);
            }
        }
    }

    /// A small striped square with a pin in it, whose sides run along `axis`.
    fn mark(&mut self, centre: Vec2, axis: Vec2, color: Color) {
        let square = Footprint {
            centre,
            axis,
            half: Vec2::repeat(MARK_RADIUS),
            rounding: 0.0,
        };
        self.outline(&square, color);
        self.stripes(&square, color);
        self.line(to_world(centre, 0.0), to_world(centre, 1.0), color);
    }

    /// An arch from one point to another, so that it clears what stands between them.
    fn arrow(&mut self, from: Vec3, to: Vec3, color: Color) {
        let length = from.metric_distance(&to);
        if length < ARROWHEAD {
            return;
        }
        let point = |step: u8| {
            let share = f32::from(step) / f32::from(CURVE_STEPS);
            let rise = HEIGHT + share * (1.0 - share) * length.min(8.0);
            from.lerp(&to, share) + Vec3::y() * rise
        };
        for step in 0..CURVE_STEPS {
            self.line(point(step), point(step + 1), color);
        }

        // The head is short of the end, which may be inside a wall.
        let tip = point(CURVE_STEPS - 3);
        let back = (point(CURVE_STEPS - 4) - tip).normalize() * ARROWHEAD;
        let side = back.cross(&Vec3::y()) / 2.0;
        self.line(tip, tip + back + side, color);
        self.line(tip, tip + back - side, color);
    }
}

/// The straight lines that go round a footprint.
fn edges(shape: &Footprint) -> Vec<(Vec2, Vec2)> {
    let first_angle = shape.axis.y.atan2(shape.axis.x);
    let steps = if shape.rounding > 0.0 { CURVE_STEPS } else { 0 };
    let mut points = Vec::new();
    for (quarter, corner) in shape.corners().into_iter().enumerate() {
        for step in 0..=steps {
            let quarters = quarter as f32 + f32::from(step) / f32::from(CURVE_STEPS);
            points.push(corner + heading(first_angle + quarters * FRAC_PI_2) * shape.rounding);
        }
    }
    let next_points = points.iter().cycle().skip(1);
    points.iter().copied().zip(next_points.copied()).collect()
}
