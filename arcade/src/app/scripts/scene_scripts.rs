//! Looks after the scripts of one scene on screen: it wraps each of them, those of nodes that are added
//! later included, gathers their errors, and keeps the rule scripts from being changed by cosmetic code.

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, channel},
    },
};

use fyrox::{core::parking_lot::Mutex, scene::graph::event::GraphEvent};

use super::{os_input::OsInput, wrapper::Wrapper};
use crate::prelude::*;

const RULES_ARE_LATE: &str = "a rule script cannot join a run that has begun, so it was taken off; make its node in `populate`";
/// What stands in a failure for the node's name, when no node is to blame.
const PLUGIN: &str = "the plugin";

/// An error that a script returned from one of the engine's callbacks.
pub struct ScriptFailure {
    pub node_name: String,
    pub error: String,
}

pub struct SceneScripts {
    shared: Arc<Shared>,
    has_had_frame: bool,
    /// The node's name and the script's id of each failure so far. A pool of instances of one broken
    /// prefab is thus reported once.
    reported: BTreeSet<(String, Uuid)>,
}

/// What the scripts' wrappers have in common.
pub(super) struct Shared {
    registry: &'static Registry,
    pub input: Mutex<OsInput>,
    are_rules_locked: AtomicBool,
    graph_events: Mutex<Receiver<GraphEvent>>,
    /// The nodes that were added after the run began. Only these may run out of lifetime.
    added_nodes: Mutex<Vec<Handle<Node>>>,
    failures: Mutex<Vec<(Uuid, ScriptFailure)>>,
}

/// While this lives, a rule script can be read but not borrowed mutably: `try_get_script_mut` and
/// `Link::get_mut` do not find it.
pub struct RulesLock(Arc<Shared>);

impl Drop for RulesLock {
    fn drop(&mut self) {
        self.0.are_rules_locked.store(false, Ordering::Relaxed);
    }
}

impl SceneScripts {
    /// Wraps every script of a scene that is about to be shown.
    pub fn new(graph: &mut Graph, registry: &'static Registry) -> Self {
        let (sender, receiver) = channel();
        graph.event_broadcaster.subscribe(sender);
        let shared = Arc::new(Shared {
            registry,
            input: Default::default(),
            are_rules_locked: AtomicBool::new(false),
            graph_events: Mutex::new(receiver),
            added_nodes: Default::default(),
            failures: Default::default(),
        });
        for node in graph.linear_iter_mut() {
            for script in node.scripts_mut() {
                shared.wrap(script);
            }
        }
        Self {
            shared,
            has_had_frame: false,
            reported: BTreeSet::new(),
        }
    }

    /// Hold the result for as long as a view or a cosmetic script is at work.
    pub fn lock_rules(&self) -> RulesLock {
        self.shared.are_rules_locked.store(true, Ordering::Relaxed);
        RulesLock(self.shared.clone())
    }

    pub(super) fn is_first_frame(&self) -> bool {
        !self.has_had_frame
    }

    pub(super) fn begin_frame(&mut self, input: &OsInput) {
        let mut input = input.clone();
        if self.is_first_frame() {
            // Those events were meant for the menu or the run that came before.
            input.events.clear();
        }
        *self.shared.input.lock() = input;
        self.has_had_frame = true;
    }

    pub(super) fn wrap_added_nodes(&self, graph: &mut Graph) {
        self.shared.wrap_added_nodes(graph);
    }

    /// Gives the failures that have not been given before.
    pub(super) fn end_frame(
        &mut self,
        graph: &mut Graph,
        dt: f32,
        plugin_errors: Vec<String>,
    ) -> Vec<ScriptFailure> {
        self.age_added_nodes(graph, dt);
        for error in plugin_errors {
            self.shared.report(PLUGIN, Uuid::nil(), error);
        }

        let mut new_failures = Vec::new();
        for (script, failure) in self.shared.failures.lock().drain(..) {
            if self.reported.insert((failure.node_name.clone(), script)) {
                new_failures.push(failure);
            }
        }
        new_failures
    }

    /// Counts down the lifetimes of the nodes that scripts have added, and removes those that end.
    fn age_added_nodes(&self, graph: &mut Graph, dt: f32) {
        let mut added_nodes = self.shared.added_nodes.lock();
        for &handle in added_nodes.iter() {
            let Ok(node) = graph.try_get_node_mut(handle) else {
                continue;
            };
            match node.lifetime() {
                Some(seconds) if seconds <= dt => graph.remove_node(handle),
                Some(seconds) => {
                    node.set_lifetime(Some(seconds - dt));
                }
                None => {}
            }
        }
        added_nodes.retain(|handle| graph.is_valid_handle(*handle));
    }
}

impl Shared {
    pub fn are_rules_locked(&self) -> bool {
        self.are_rules_locked.load(Ordering::Relaxed)
    }

    pub fn report(&self, node_name: &str, script: Uuid, error: String) {
        let failure = ScriptFailure {
            node_name: node_name.into(),
            error,
        };
        self.failures.lock().push((script, failure));
    }

    /// Wraps the scripts of the nodes that are new since the last call, before the engine starts them.
    pub fn wrap_added_nodes(self: &Arc<Self>, graph: &mut Graph) {
        for event in self.graph_events.lock().try_iter() {
            if let GraphEvent::Added(handle) = event
                && let Ok(node) = graph.try_get_node_mut(handle)
            {
                self.added_nodes.lock().push(handle);
                self.wrap_late(node);
            }
        }
    }

    /// Snapshots and replays know only of the rule scripts that a run began with, so others are refused.
    fn wrap_late(self: &Arc<Self>, node: &mut Node) {
        for index in 0..node.script_count() {
            let Some(script) = node.script_mut(index) else {
                continue;
            };
            if self.is_rule(script) {
                let id = script.id();
                self.report(node.name(), id, RULES_ARE_LATE.into());
                node.remove_script(index);
            } else {
                self.wrap(script);
            }
        }
    }

    fn wrap(self: &Arc<Self>, script: &mut Script) {
        *script = Script::new(Wrapper {
            script: script.clone(),
            is_rule: self.is_rule(script),
            shared: self.clone(),
        });
    }

    fn is_rule(&self, script: &Script) -> bool {
        let script_type = self.registry.type_of(script);
        script_type.is_some_and(|script_type| script_type.is_rule)
    }
}
