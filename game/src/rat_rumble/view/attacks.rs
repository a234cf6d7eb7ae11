//! Shows the enemies' listed attacks: their warnings on the floor, and their shots.

use std::{collections::BTreeMap, f32::consts::TAU};

use arcade::view::*;

use crate::rat_rumble::rules::{
    RumbleRules,
    attacks::{Attack, AttackKind, Danger, Shot, Warning},
    enemy::Enemy,
};

/// Warnings lie this far above the floor, so that a designer's rugs and puddles do not hide them.
const MARK_HEIGHT: f32 = 0.06;
/// The fill of a warning's whole ground has this share of its strength, and the part that has run this.
const GROUND_SHARE: f32 = 0.3;
const RUN_SHARE: f32 = 0.55;
/// A cone's fill is cut into this many triangles.
const CONE_SLICES: u8 = 32;
/// A shot's glow on the floor is this many times as wide as the shot.
const GLOW_SIZE: f32 = 2.4;

#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
pub struct AttackLooks {
    /// How strongly a warning is drawn, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub warning_strength: Tunable<f32>,
    /// The width of a warning's outline, in units.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub outline_width: Tunable<f32>,
    /// How much of a shot's way its warning shows, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub aim_length: Tunable<f32>,
    /// How high shots fly, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub shot_height: Tunable<f32>,
    /// The instance that shows each shot, by the shot's id.
    #[visit(skip)]
    #[reflect(hidden)]
    instances: BTreeMap<u32, Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    shots: Vec<ShownShot>,
}

impl Default for AttackLooks {
    fn default() -> Self {
        Self {
            warning_strength: 0.8.into(),
            outline_width: 0.08.into(),
            aim_length: 3.5.into(),
            shot_height: 0.4.into(),
            instances: BTreeMap::new(),
            shots: Vec::new(),
        }
    }
}

/// A shot, as this frame has it.
#[derive(Debug, Clone)]
struct ShownShot {
    position: Vec2,
    yaw: f32,
    radius: f32,
    color: Color,
    instance: Option<Handle<Node>>,
}

/// One row of the Attacks of the enemy on a node.
pub fn attack_of(graph: &Graph, enemy: Handle<Node>, row: usize) -> Option<&Attack> {
    graph.script::<Enemy>(enemy)?.attacks.get(row)
}

impl AttackLooks {
    /// Puts each shot `blend` of the way through its last tick.
    pub fn place_shots(&mut self, graph: &mut Graph, blend: f32) {
        let Some(rules) = graph.only::<RumbleRules>() else {
            return;
        };
        let earlier: Vec<_> = self.instances.values().copied().collect();
        let is_flying = |id: u32| rules.state.shots.iter().any(|shot| shot.id == id);
        self.instances.retain(|id, _| is_flying(*id));

        self.shots.clear();
        for shot in &rules.state.shots {
            let Some(attack) = attack_of(graph, shot.blow.enemy, shot.blow.row) else {
                continue;
            };
            let instance = self.instance_for(shot, attack, rules);
            self.shots.push(ShownShot {
                position: shot.position - shot.velocity * TICK_SECONDS * (1.0 - blend),
                yaw: geometry::yaw(shot.velocity),
                radius: shot.radius,
                color: attack.color,
                instance,
            });
        }

        for node in earlier {
            graph.enable(node, self.is_in_use(node));
        }
        for shot in &self.shots {
            if let Some(node) = shot.instance {
                graph.enable(node, true);
                graph.place(node, to_world(shot.position, *self.shot_height), shot.yaw);
            }
        }
    }

    /// The instance that a shot has, or else a spare one of its prefab.
    fn instance_for(
        &mut self,
        shot: &Shot,
        attack: &Attack,
        rules: &RumbleRules,
    ) -> Option<Handle<Node>> {
        let AttackKind::Shot { prefab, .. } = &attack.kind else {
            return None;
        };
        if let Some(node) = self.instances.get(&shot.id) {
            return Some(*node);
        }
        let mut pool = rules.shot_looks.of(prefab.as_ref()?).iter().copied();
        let spare = pool.find(|node| !self.is_in_use(*node))?;
        self.instances.insert(shot.id, spare);
        Some(spare)
    }

    fn is_in_use(&self, node: Handle<Node>) -> bool {
        self.instances.values().any(|own| *own == node)
    }

    pub fn draw(&self, graph: &Graph, batch: &mut Batch) {
        if let Some(rules) = graph.only::<RumbleRules>()
            && rules.state.phase.is_in_play()
        {
            for enemy in rules.enemies(graph) {
                for warning in enemy.warnings(&rules.obstacles) {
                    self.draw_warning(&warning, batch);
                }
            }
        }
        for shot in &self.shots {
            self.draw_shot(shot, batch);
        }
    }

    fn draw_shot(&self, shot: &ShownShot, batch: &mut Batch) {
        let glow = shot.radius * GLOW_SIZE;
        let ground = to_world(shot.position, MARK_HEIGHT);
        let light = Ink::light(faded(shot.color, RUN_SHARE), 1.0);
        batch.disc(ground, Vec3::x() * glow, Vec3::z() * glow, light);

        if shot.instance.is_none() {
            let centre = to_world(shot.position, *self.shot_height);
            batch.ball(centre, shot.radius * 1.3, Ink::paint(shot.color, 0.3));
            batch.ball(centre, shot.radius, Ink::light(Color::WHITE, 1.0));
        }
    }

    fn draw_warning(&self, warning: &Warning, batch: &mut Batch) {
        match warning.danger {
            Danger::Bite { cone } => self.draw_cone(warning, cone.to_radians(), batch),
            Danger::Charge { radius, .. } => self.draw_lane(warning, radius, batch),
            Danger::Shot { radius, .. } => self.draw_aim(warning, radius, batch),
        }
    }

    fn ink(&self, warning: &Warning, share: f32) -> Ink {
        Ink::paint(faded(warning.color, *self.warning_strength * share), 0.0)
    }

    /// A slice of a disc, which fills from its tip as the warning runs out.
    fn draw_cone(&self, warning: &Warning, width: f32, batch: &mut Batch) {
        let tip = to_world(warning.from, MARK_HEIGHT);
        let first = warning.direction.y.atan2(warning.direction.x) - width / 2.0;
        let outward = |slice: u8| {
            let angle = first + width * f32::from(slice) / f32::from(CONE_SLICES);
            to_world(heading(angle), 0.0)
        };

        let run = warning.length * warning.share;
        for (length, share) in [(warning.length, GROUND_SHARE), (run, RUN_SHARE)] {
            let corner = |point: Vec3| Vertex::inked(point, [0.0; 2], self.ink(warning, share));
            for slice in 0..CONE_SLICES {
                batch.blended.triangle([
                    corner(tip),
                    corner(tip + outward(slice) * length),
                    corner(tip + outward(slice + 1) * length),
                ]);
            }
        }
        let rim = first..first + width.min(TAU);
        let half_width = *self.outline_width / 2.0;
        let line = self.ink(warning, 1.0);
        batch.arc(tip, warning.length, half_width, rim, |_| line);
    }

    /// A lane as wide as the charger, which fills from its start as the warning runs out.
    fn draw_lane(&self, warning: &Warning, radius: f32, batch: &mut Batch) {
        let start = to_world(warning.from, MARK_HEIGHT);
        let along = to_world(warning.direction, 0.0) * (warning.length + radius);
        let across = to_world(geometry::left_of(warning.direction), 0.0);
        let mut strip = |offset: f32, half_width: f32, length: f32, share: f32| {
            let from = start + across * offset;
            let ink = self.ink(warning, share);
            batch.strip(
                StripEnd::new(from, across * half_width, ink),
                StripEnd::new(from + along * length, across * half_width, ink),
            );
        };
        strip(0.0, radius, 1.0, GROUND_SHARE);
        strip(0.0, radius, warning.share, RUN_SHARE);
        strip(radius, *self.outline_width / 2.0, 1.0, 1.0);
        strip(-radius, *self.outline_width / 2.0, 1.0, 1.0);
    }

    /// A spike along the start of a shot's way, which grows as the warning runs out.
    fn draw_aim(&self, warning: &Warning, radius: f32, batch: &mut Batch) {
        let length = warning.length.min(*self.aim_length) * lerp(0.5, 1.0, warning.share);
        let tip = warning.from + warning.direction * length;
        let across = to_world(geometry::left_of(warning.direction), 0.0);
        let ink = self.ink(warning, lerp(GROUND_SHARE, 1.0, warning.share));
        batch.strip(
            StripEnd::new(to_world(warning.from, MARK_HEIGHT), across * radius, ink),
            StripEnd::new(to_world(tip, MARK_HEIGHT), Vec3::zeros(), ink),
        );
    }
}
