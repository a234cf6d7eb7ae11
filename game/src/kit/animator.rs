//! Plays a model's clips as its actor idles, moves, attacks, is hurt and dies.

use fyrox::{
    generic_animation::machine::Parameter,
    scene::animation::{absm::AnimationBlendingStateMachine as StateMachine, prelude::*},
};

use crate::{
    prelude::*,
    render::{Tint, faded},
};

/// Slower than this, in units a second, an actor idles.
const STANDING_SPEED: f32 = 0.3;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c6f1b3d8-7a25-4e90-9b4c-2d8e05a7f361")]
#[visit(optional)]
pub struct Animator {
    /// The name of the clip that loops while it stands. Any of the five may be left empty.
    pub idle_clip: Tunable<String>,
    /// The clip that loops while it moves.
    pub move_clip: Tunable<String>,
    /// The clip that plays once for each attack.
    pub attack_clip: Tunable<String>,
    /// The clip that plays once when it is hurt.
    pub hurt_clip: Tunable<String>,
    /// The clip that plays when it dies, and stays at its end.
    pub die_clip: Tunable<String>,
    /// How fast the move clip plays at any speed, where 1 is as it was made.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub pace: Tunable<f32>,
    /// What each unit a second of the actor's speed adds to that.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub pace_per_speed: Tunable<f32>,
    /// How long one clip takes to give way to another, in seconds.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.01)]
    pub fade_seconds: Tunable<f32>,
    /// The colour that it flashes when it is hurt.
    pub hurt_color: Tunable<Color>,
    /// How long that flash lasts, in seconds. 0 is none.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub hurt_seconds: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub acting: Acting,
    /// The node that flashes.
    #[visit(skip)]
    #[reflect(hidden)]
    model: Handle<Node>,
    /// The node with the clips, and the pose that they start from.
    #[visit(skip)]
    #[reflect(hidden)]
    rig: Option<(Handle<Node>, AnimationPose)>,
}

/// What the view tells the model. Times are seconds since the thing happened.
#[derive(Clone, Debug, Default)]
pub struct Acting {
    pub speed: f32,
    pub since_attack: Option<f32>,
    pub since_hurt: Option<f32>,
    pub since_flash: Option<f32>,
    pub since_death: Option<f32>,
    /// How far the idle and the move clip have played.
    loops: [f32; 2],
    /// From 0, idle, to 1.
    moving: f32,
}

impl Acting {
    /// `offset` keeps a crowd out of step.
    pub fn starting(offset: f32) -> Self {
        Self {
            loops: [offset; 2],
            ..Self::default()
        }
    }
}

impl Default for Animator {
    fn default() -> Self {
        let (
            idle_clip,
            move_clip,
            attack_clip,
            hurt_clip,
            die_clip,
            hurt_color,
            acting,
            model,
            rig,
        ) = Default::default();
        let [pace, pace_per_speed, fade_seconds, hurt_seconds] =
            [1.0, 0.0, 0.1, 0.15].map(Into::into);
        Self {
            idle_clip,
            move_clip,
            attack_clip,
            hurt_clip,
            die_clip,
            pace,
            pace_per_speed,
            fade_seconds,
            hurt_color,
            hurt_seconds,
            acting,
            model,
            rig,
        }
    }
}

fn is_called(clip: &Animation, name: &str) -> bool {
    !name.trim().is_empty() && clip.name().trim().eq_ignore_ascii_case(name.trim())
}

fn clips(node: &Node) -> impl Iterator<Item = &Animation> {
    node.cast::<AnimationPlayer>()
        .into_iter()
        .flat_map(|player| player.animations().iter())
}

impl Animator {
    /// The model's Animator is on the model's own node, or on one below it.
    fn find(graph: &Graph, model: Handle<Node>) -> Option<(Handle<Node>, &Self)> {
        graph.find_map(model, &mut |node| node.try_get_script())
    }

    pub fn is_in(graph: &Graph, model: Handle<Node>) -> bool {
        Self::find(graph, model).is_some()
    }

    pub fn has_die_clip(graph: &Graph, model: Handle<Node>) -> bool {
        Self::find(graph, model).is_some_and(|(_, animator)| !animator.die_clip.trim().is_empty())
    }

    /// Does nothing to a model that has no Animator.
    pub fn act(graph: &mut Graph, model: Handle<Node>, change: impl FnOnce(&mut Acting)) {
        let node = Self::find(graph, model).map_or(Handle::NONE, |(node, _)| node);
        graph.change(node, |animator: &mut Self| {
            animator.model = model;
            change(&mut animator.acting);
        });
    }

    fn names(&self) -> [&str; 5] {
        [
            &self.idle_clip,
            &self.move_clip,
            &self.attack_clip,
            &self.hurt_clip,
            &self.die_clip,
        ]
        .map(|name| name.as_str())
    }

    /// The first node below `top` that is a state machine, or else a player with all the clips.
    fn find_rig(&self, graph: &Graph, top: Handle<Node>) -> Option<Handle<Node>> {
        let wanted = || {
            self.names()
                .into_iter()
                .filter(|name| !name.trim().is_empty())
        };
        let has_all =
            |node: &Node| wanted().all(|name| clips(node).any(|clip| is_called(clip, name)));
        let machine = graph.find(top, &mut |node| node.cast::<StateMachine>().is_some());
        let player = || graph.find(top, &mut |node| wanted().count() > 0 && has_all(node));
        machine.or_else(player).map(|(handle, _)| handle)
    }

    /// For each clip in the order of `names`: how far in it is, and how much of it shows.
    fn mix(&self, length: impl Fn(usize) -> f32) -> [(f32, f32); 5] {
        let Acting {
            loops: [idled, moved],
            moving,
            since_attack,
            since_hurt,
            since_death,
            ..
        } = self.acting;
        let once = |since: Option<f32>, length: f32| {
            let fade = self.fade_seconds.min(length / 2.0).max(f32::EPSILON);
            since.map_or((0.0, 0.0), |since| {
                (since, ((length - since) / fade).clamp(0.0, 1.0))
            })
        };
        let death = since_death.map_or((0.0, 0.0), |since| {
            (since, (since / *self.fade_seconds).min(1.0))
        });
        [
            (idled, 1.0),
            (moved, moving),
            once(since_attack, length(2)),
            once(since_hurt, length(3)),
            death,
        ]
    }

    fn play(&self, player: &mut AnimationPlayer, rest: &AnimationPose) -> AnimationPose {
        player.set_auto_apply(false);
        let (clips, names, mut pose) = (
            player.animations_mut().get_value_mut_silent(),
            self.names(),
            rest.clone(),
        );
        let length = |index: usize| {
            let clip = clips.iter().find(|clip| is_called(clip, names[index]));
            clip.map_or(0.0, |clip| clip.length() / clip.speed().abs().max(0.01))
        };
        let mix = self.mix(length);
        for (index, (seconds, weight)) in mix
            .into_iter()
            .enumerate()
            .filter(|(_, (_, weight))| *weight > 0.001)
        {
            let Some(clip) = clips.iter_mut().find(|clip| is_called(clip, names[index])) else {
                continue;
            };
            let time = clip.time_slice().start + seconds * clip.speed();
            clip.set_loop(index < 2).set_time_position(time).tick(0.0);
            pose.blend_with(clip.pose(), weight);
        }
        pose
    }

    fn steer(&self, machine: &mut StateMachine) {
        let Acting {
            speed,
            since_attack,
            since_hurt,
            since_death,
            ..
        } = self.acting;
        let is_new = |since: Option<f32>| since.is_some_and(|since| since <= *self.fade_seconds);
        let is_moving = speed > STANDING_SPEED;
        let rules = [
            !is_moving,
            is_moving,
            is_new(since_attack),
            is_new(since_hurt),
            since_death.is_some(),
        ];
        for (name, holds) in ["idle", "move", "attack", "hurt", "die"]
            .into_iter()
            .zip(rules)
        {
            machine
                .machine_mut()
                .get_value_mut_silent()
                .set_parameter(name, Parameter::Rule(holds));
        }
    }

    fn pass_time(&mut self, dt: f32) {
        let Acting {
            speed,
            since_attack,
            since_hurt,
            since_flash,
            since_death,
            loops,
            moving,
        } = &mut self.acting;
        [since_attack, since_hurt, since_flash, since_death]
            .into_iter()
            .flatten()
            .for_each(|since| *since += dt);
        let step = dt / *self.fade_seconds;
        *moving = (*moving + if *speed > STANDING_SPEED { step } else { -step }).clamp(0.0, 1.0);
        // Wrapped now and then, so that hours of play cost no precision.
        *loops = [
            loops[0] + dt,
            loops[1] + dt * (*self.pace + *speed * *self.pace_per_speed),
        ]
        .map(|seconds| seconds % 3600.0);
    }
}

/// Every value that any clip changes, as it is before any has played.
fn rest_pose(graph: &mut Graph, player: Handle<Node>) -> AnimationPose {
    let mut rest = AnimationPose::default();
    for mut clip in clips(&graph[player]).cloned() {
        clip.tick(0.0);
        for (node, pose) in clip
            .pose()
            .poses()
            .iter()
            .filter(|(node, _)| graph.is_valid_handle(**node))
        {
            let (own, known) = (
                graph[*node].local_transform(),
                rest.poses_mut().entry(*node).or_default(),
            );
            for mut value in pose.values.values.iter().cloned() {
                match value.binding {
                    _ if known
                        .values
                        .values
                        .iter()
                        .any(|other| other.binding == value.binding) =>
                    {
                        continue;
                    }
                    ValueBinding::Position => value.value = TrackValue::Vector3(**own.position()),
                    ValueBinding::Rotation => {
                        value.value = TrackValue::UnitQuaternion(**own.rotation())
                    }
                    ValueBinding::Scale => value.value = TrackValue::Vector3(**own.scale()),
                    ValueBinding::Property { .. } => {}
                }
                known.node = *node;
                known.values.values.push(value);
            }
        }
    }
    rest
}

impl ScriptTrait for Animator {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        self.pass_time(context.dt);
        if self.rig.is_none() {
            self.rig = Some(
                self.find_rig(graph, context.handle)
                    .map_or_else(Default::default, |rig| (rig, rest_pose(graph, rig))),
            );
        }
        if let Some((rig, rest)) = self.rig.as_ref().filter(|(rig, _)| rig.is_some()) {
            graph[*rig]
                .cast_mut()
                .into_iter()
                .for_each(|machine| self.steer(machine));
            graph[*rig]
                .cast_mut()
                .map(|player| self.play(player, rest))
                .inspect(|pose| pose.apply(graph));
        }
        if let Some(since) = self.acting.since_flash.filter(|_| *self.hurt_seconds > 0.0) {
            let flash = faded(
                *self.hurt_color,
                (2.0 - 2.0 * since / *self.hurt_seconds).min(1.0),
            );
            Tint::change(graph, self.model, |tint| {
                tint.flash = (flash.a > 0).then_some(flash)
            });
        }
        Ok(())
    }
}

impl Validate for Animator {
    fn validate(&self, validator: &mut Validator) {
        let (graph, top) = (validator.graph, validator.node.handle());
        if self.names().iter().any(|name| !name.trim().is_empty())
            && self.find_rig(graph, top).is_none()
        {
            let known: Vec<_> = graph
                .traverse_iter(top)
                .flat_map(|(_, node)| clips(node))
                .map(Animation::name)
                .collect();
            let fields = [
                "idle_clip",
                "move_clip",
                "attack_clip",
                "hurt_clip",
                "die_clip",
            ]
            .into_iter()
            .zip(self.names());
            let is_unknown = |name: &str| {
                !name.trim().is_empty()
                    && !known
                        .iter()
                        .any(|known| known.trim().eq_ignore_ascii_case(name.trim()))
            };
            let (field, name) = fields
                .clone()
                .find(|(_, name)| is_unknown(name))
                .unwrap_or(("idle_clip", "all five"));
            validator.add(
                field,
                format!(
                    "no one player below it has `{name}`; choose from: {}",
                    known.join(", ")
                ),
            );
        }
    }
}
