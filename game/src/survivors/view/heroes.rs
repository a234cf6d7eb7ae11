//! Each seat's hero on screen: its model, its shield's bubble and its power-up's aura.
//!
//! The View script links to the first seat's nodes. A further seat has a copy of the Player's node, in which
//! each of those is found again by its place in the tree.

use arcade::view::*;
use fyrox::scene::camera::Camera;

use super::weapon_look::has_shape;
use crate::survivors::rules::world::World;

/// What the view remembers of one seat's hero.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeroFigure {
    /// The hero's own model, or else the scene's.
    pub model: Handle<Node>,
    pub bubble: Handle<Node>,
    pub aura: Handle<Node>,
    /// The way that the model faces, which lags a little behind the player.
    pub facing: Option<Vec2>,
    /// The seconds since it last flashed.
    pub since_flash: Option<f32>,
    /// The hero that it has been dressed as, once it has been. A seat may have no hero.
    dressed_as: Option<Option<usize>>,
}

/// The nodes that the View script links to.
#[derive(Clone, Copy)]
pub struct Outfit {
    pub model: Handle<Node>,
    pub bubble: Handle<Node>,
    pub aura: Handle<Node>,
}

impl HeroFigure {
    /// Finds a seat's nodes, and puts its hero's own model, if that has one, in the place of the scene's.
    /// It does nothing while the hero stays the same.
    pub fn dress(&mut self, seat: Seat, outfit: Outfit, context: &mut ViewContext) {
        let graph = &mut *context.graph;
        let Some(world) = World::of(graph).and_then(|world| world.seen_from(seat)) else {
            return;
        };
        let hero = world.build.hero;
        if self.dressed_as == Some(hero) {
            return;
        }
        let own_model = hero.map(|place| world.rules.compendium.heroes[place].node);
        let own_model = own_model.filter(|node| has_shape(graph, *node));

        let original = world.rules.player.node();
        let copy = world.rules.node_of(seat, &Seats::of(graph));
        let usual = counterpart(graph, outfit.model, original, copy);
        self.bubble = counterpart(graph, outfit.bubble, original, copy);
        self.aura = counterpart(graph, outfit.aura, original, copy);
        self.dressed_as = Some(hero);

        // A run that is wound back can come to another hero.
        graph.enable(self.model, false);
        self.model = usual;
        let Some(mut own) = own_model else {
            return;
        };
        // Two seats may play the same hero, and the compendium has just one of each.
        if seat != Seat::FIRST {
            own = context.copy_looks(own);
        }
        let graph = &mut *context.graph;
        let mut parent = copy;
        let mut position = Vec3::zeros();
        if let Ok(usual) = graph.try_get_node(usual) {
            parent = usual.parent();
            position = **usual.local_transform().position();
        }
        graph.link_nodes(own, parent);
        graph.place(own, position, 0.0);
        graph.enable(usual, false);
        self.model = own;
    }
}

/// The node that is to `copy` what this one is to `original`. There is none if it is not below `original`.
fn counterpart(
    graph: &Graph,
    node: Handle<Node>,
    original: Handle<Node>,
    copy: Handle<Node>,
) -> Handle<Node> {
    if copy == original {
        return node;
    }
    if node == original {
        return copy;
    }
    let Ok(parent) = graph.try_get_node(node).map(|node| node.parent()) else {
        return Handle::NONE;
    };
    let Ok(twin) = graph.try_get_node(counterpart(graph, parent, original, copy)) else {
        return Handle::NONE;
    };
    // A seat's copy has no cameras.
    let siblings = graph[parent].children().iter();
    let copied = siblings.filter(|sibling| graph[**sibling].cast::<Camera>().is_none());
    let mut pairs = copied.zip(twin.children());
    let pair = pairs.find(|(sibling, _)| **sibling == node);
    pair.map(|(_, found)| *found).unwrap_or_default()
}
