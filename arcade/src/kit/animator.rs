//! Plays a model's clips as its actor idles, moves, attacks, is hurt and dies.
//!
//! A game's view says what the actor is doing, through [`Animator::act`]. Each frame, the Animator
//! starts from the model's rest pose and lays the five clips over it in that order, each as strongly
//! as it should show. If the model has a state machine, it sets that machine's parameters instead.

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
/// A loop's clock starts over after this long, so that hours of play cost no precision.
const LOOP_CLOCK_SECONDS: f32 = 3600.0;

/// What an actor can be doing. A later one shows over an earlier one.
#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Idle,
    Move,
    Attack,
    Hurt,
    Die,
}

impl Activity {
    const ALL: [Self; 5] = [Self::Idle, Self::Move, Self::Attack, Self::Hurt, Self::Die];

    /// Also the name of a state machine's parameter.
    fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Move => "move",
            Self::Attack => "attack",
            Self::Hurt => "hurt",
            Self::Die => "die",
        }
    }
}

/// The animation player or state machine that moves a model.
#[derive(Clone, Debug, Default)]
struct Rig {
    node: Handle<Node>,
    /// Every value that any clip changes, as it is before any has played.
    rest: AnimationPose,
}

/// The script that plays a model's clips.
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
    /// What the view has told it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub acting: Acting,
    /// The node that flashes.
    #[visit(skip)]
    #[reflect(hidden)]
    model: Handle<Node>,
    /// Found at the first update. Its node is none if nothing below has the clips.
    #[visit(skip)]
    #[reflect(hidden)]
    rig: Option<Rig>,
}

/// What the view tells the model. Times are seconds since the thing happened.
#[derive(Clone, Debug, Default)]
pub struct Acting {
    /// How fast the actor moves, in units a second.
    pub speed: f32,
    /// Set this to 0 as an attack begins.
    pub since_attack: Option<f32>,
    /// Set this to 0 as it is hurt, to play the clip.
    pub since_hurt: Option<f32>,
    /// Set this to 0 as it is hurt, to flash it.
    pub since_flash: Option<f32>,
    /// Set this to 0 as it dies.
    pub since_death: Option<f32>,
    /// How far the idle clip has played, in seconds.
    idled: f32,
    /// The same for the move clip.
    moved: f32,
    /// From 0, idle, to 1.
    moving: f32,
}

impl Acting {
    /// An actor that stands still, this many seconds into its loops. Differing offsets keep a crowd out of step.
    pub fn starting(offset: f32) -> Self {
        Self {
            idled: offset,
            moved: offset,
            ..Self::default()
        }
    }
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            idle_clip: Default::default(),
            move_clip: Default::default(),
            attack_clip: Default::default(),
            hurt_clip: Default::default(),
            die_clip: Default::default(),
            pace: 1.0.into(),
            pace_per_speed: 0.0.into(),
            fade_seconds: 0.1.into(),
            hurt_color: Default::default(),
            hurt_seconds: 0.15.into(),
            acting: Acting::default(),
            model: Handle::NONE,
            rig: None,
        }
    }
}

/// Blender calls an FBX take `Armature|Walk`, and a designer may type either that or `Walk`.
pub fn is_clip_called(clip: &Animation, name: &str) -> bool {
    let name = name.trim();
    let action = clip.name().rsplit('|').next().unwrap_or_default();
    let is_name = |spelling: &str| spelling.trim().eq_ignore_ascii_case(name);
    !name.is_empty() && (is_name(clip.name()) || is_name(action))
}

/// The clips of an Animation Player. Any other node has none.
pub fn clips(node: &Node) -> impl Iterator<Item = &Animation> {
    let player = node.cast::<AnimationPlayer>();
    player
        .into_iter()
        .flat_map(|player| player.animations().iter())
}

impl Animator {
    /// The model's Animator is on the model's own node, or on one below it.
    fn find(graph: &Graph, model: Handle<Node>) -> Option<(Handle<Node>, &Self)> {
        graph.find_map(model, &mut |node| node.try_get_script())
    }

    /// Whether a model has an Animator.
    pub fn is_in(graph: &Graph, model: Handle<Node>) -> bool {
        Self::find(graph, model).is_some()
    }

    /// Whether a model has an Animator with a clip for dying.
    pub fn has_die_clip(graph: &Graph, model: Handle<Node>) -> bool {
        Self::find(graph, model).is_some_and(|(_, animator)| !animator.die_clip.trim().is_empty())
    }

    /// Tells a model what its actor is doing. It does nothing to a model that has no Animator.
    pub fn act(graph: &mut Graph, model: Handle<Node>, change: impl FnOnce(&mut Acting)) {
        let Some((node, _)) = Self::find(graph, model) else {
            return;
        };
        graph.change(node, |animator: &mut Self| {
            animator.model = model;
            change(&mut animator.acting);
        });
    }

    fn clip_name(&self, activity: Activity) -> &str {
        match activity {
            Activity::Idle => &self.idle_clip,
            Activity::Move => &self.move_clip,
            Activity::Attack => &self.attack_clip,
            Activity::Hurt => &self.hurt_clip,
            Activity::Die => &self.die_clip,
        }
    }

    /// The names that the designer has filled in.
    pub(crate) fn clip_names(&self) -> Vec<&str> {
        let mut names = Vec::from(Activity::ALL.map(|activity| self.clip_name(activity)));
        names.retain(|name| !name.trim().is_empty());
        names
    }

    /// The first node below `top` that is a state machine, or else a player with all the clips.
    fn find_rig(&self, graph: &Graph, top: Handle<Node>) -> Option<Handle<Node>> {
        let machine = graph.find(top, &mut |node| node.cast::<StateMachine>().is_some());
        if let Some((machine, _)) = machine {
            return Some(machine);
        }
        let names = self.clip_names();
        if names.is_empty() {
            return None;
        }
        let has = |node: &Node, name| clips(node).any(|clip| is_clip_called(clip, name));
        let (player, _) = graph.find(top, &mut |node| names.iter().all(|name| has(node, *name)))?;
        Some(player)
    }

    /// How many seconds into its clip an activity is. There are none if it has not begun.
    fn seconds_into(&self, activity: Activity) -> Option<f32> {
        match activity {
            Activity::Idle => Some(self.acting.idled),
            Activity::Move => Some(self.acting.moved),
            Activity::Attack => self.acting.since_attack,
            Activity::Hurt => self.acting.since_hurt,
            Activity::Die => self.acting.since_death,
        }
    }

    /// How much of an activity's clip shows, from 0 to 1, when it has played for `seconds`.
    fn strength(&self, activity: Activity, seconds: f32, clip: &Animation) -> f32 {
        match activity {
            Activity::Idle => 1.0,
            Activity::Move => self.acting.moving,
            Activity::Attack | Activity::Hurt => {
                let length = clip.length() / clip.speed().abs().max(0.01);
                let fade = self.fade_seconds.min(length / 2.0).max(f32::EPSILON);
                ((length - seconds) / fade).clamp(0.0, 1.0)
            }
            Activity::Die => (seconds / *self.fade_seconds).min(1.0),
        }
    }

    fn pose(&self, player: &mut AnimationPlayer, rest: &AnimationPose) -> AnimationPose {
        player.set_auto_apply(false);
        let clips = player.animations_mut().get_value_mut_silent();
        let mut pose = rest.clone();
        for activity in Activity::ALL {
            let Some(seconds) = self.seconds_into(activity) else {
                continue;
            };
            let name = self.clip_name(activity);
            let Some(clip) = clips.iter_mut().find(|clip| is_clip_called(clip, name)) else {
                continue;
            };
            let strength = self.strength(activity, seconds, clip);
            if strength > 0.001 {
                clip.set_loop(matches!(activity, Activity::Idle | Activity::Move));
                clip.set_time_position(clip.time_slice().start + seconds * clip.speed());
                clip.tick(0.0);
                pose.blend_with(clip.pose(), strength);
            }
        }
        pose
    }

    fn steer(&self, machine: &mut StateMachine) {
        let acting = &self.acting;
        let is_new = |since: Option<f32>| since.is_some_and(|since| since <= *self.fade_seconds);
        let machine = machine.machine_mut().get_value_mut_silent();
        for activity in Activity::ALL {
            let holds = match activity {
                Activity::Idle => acting.speed <= STANDING_SPEED,
                Activity::Move => acting.speed > STANDING_SPEED,
                Activity::Attack => is_new(acting.since_attack),
                Activity::Hurt => is_new(acting.since_hurt),
                Activity::Die => acting.since_death.is_some(),
            };
            machine.set_parameter(activity.name(), Parameter::Rule(holds));
        }
    }

    fn pass_time(&mut self, dt: f32) {
        let acting = &mut self.acting;
        let clocks = [
            &mut acting.since_attack,
            &mut acting.since_hurt,
            &mut acting.since_flash,
            &mut acting.since_death,
        ];
        for since in clocks.into_iter().flatten() {
            *since += dt;
        }

        let step = dt / *self.fade_seconds;
        let change = if acting.speed > STANDING_SPEED {
            step
        } else {
            -step
        };
        acting.moving = (acting.moving + change).clamp(0.0, 1.0);

        let pace = *self.pace + acting.speed * *self.pace_per_speed;
        acting.idled = (acting.idled + dt) % LOOP_CLOCK_SECONDS;
        acting.moved = (acting.moved + dt * pace) % LOOP_CLOCK_SECONDS;
    }

    fn animate(&self, rig: &Rig, graph: &mut Graph) {
        let Ok(node) = graph.try_get_node_mut(rig.node) else {
            return;
        };
        if let Some(machine) = node.cast_mut() {
            self.steer(machine);
        } else if let Some(player) = node.cast_mut() {
            self.pose(player, &rig.rest).apply(graph);
        }
    }

    fn flash(&self, graph: &mut Graph) {
        let Some(since) = self.acting.since_flash else {
            return;
        };
        if *self.hurt_seconds > 0.0 {
            // It is full for the first half of its time, and then fades.
            let strength = (2.0 - 2.0 * since / *self.hurt_seconds).min(1.0);
            let color = faded(*self.hurt_color, strength);
            Tint::change(graph, self.model, |tint| {
                tint.flash = if color.a > 0 { Some(color) } else { None };
            });
        }
    }
}

fn rest_pose(graph: &Graph, player: Handle<Node>) -> AnimationPose {
    let mut rest = AnimationPose::default();
    for mut clip in clips(&graph[player]).cloned() {
        clip.tick(0.0);
        for (handle, pose) in clip.pose().poses() {
            let Ok(node) = graph.try_get_node(*handle) else {
                continue;
            };
            let own = node.local_transform();
            let node_rest = rest.poses_mut().entry(*handle).or_default();
            node_rest.node = *handle;
            let known = &mut node_rest.values.values;
            for mut value in pose.values.values.iter().cloned() {
                if known.iter().any(|other| other.binding == value.binding) {
                    continue;
                }
                value.value = match value.binding {
                    ValueBinding::Position => TrackValue::Vector3(**own.position()),
                    ValueBinding::Rotation => TrackValue::UnitQuaternion(**own.rotation()),
                    ValueBinding::Scale => TrackValue::Vector3(**own.scale()),
                    ValueBinding::Property { .. } => value.value,
                };
                known.push(value);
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
            self.rig = Some(match self.find_rig(graph, context.handle) {
                Some(node) => Rig {
                    node,
                    rest: rest_pose(graph, node),
                },
                None => Rig::default(),
            });
        }
        if let Some(rig) = &self.rig {
            self.animate(rig, graph);
        }
        self.flash(graph);
        Ok(())
    }
}

impl Validate for Animator {
    fn validate(&self, validator: &mut Validator) {
        let graph = validator.graph;
        let top = validator.node.handle();
        if self.clip_names().is_empty() || self.find_rig(graph, top).is_some() {
            return;
        }
        let known: Vec<&Animation> = graph
            .traverse_iter(top)
            .flat_map(|(_, node)| clips(node))
            .collect();
        let unknown = Activity::ALL.into_iter().find(|activity| {
            let name = self.clip_name(*activity);
            !name.trim().is_empty() && !known.iter().any(|clip| is_clip_called(clip, name))
        });
        // If each clip is there, they are spread over several players.
        let name = unknown.map_or("all five", |activity| self.clip_name(activity));
        let field = format!("{}_clip", unknown.unwrap_or(Activity::Idle).name());
        let choices: Vec<&str> = known.iter().map(|clip| clip.name()).collect();
        let problem = format!(
            "no one player below it has `{name}`; choose from: {}",
            choices.join(", ")
        );
        validator.add(&field, problem);
    }
}
