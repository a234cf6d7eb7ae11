//! The view, which shows the run and never changes it.
//!
//! After each tick it turns the rules' events into sound and sparks. On each frame it moves the nodes
//! to where the rules say that things are, and fills in the HUD.

use arcade::view::*;

use super::rules::{Event, StarterRules, player::Player};

/// A seat's colour covers its player this strongly, so that the face still shows.
const SEAT_COLOR_STRENGTH: f32 = 0.7;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5e29b7f4-d3a8-4061-9cf2-7a84e1d0c635")]
#[visit(optional)]
pub struct StarterView {
    /// The node that shows the coin.
    pub coin: Tunable<Handle<Node>>,
    /// The node that shows the field, modelled with a radius of 1.
    pub field: Tunable<Handle<Node>>,
    /// The Sparks for a coin that is taken.
    pub sparks: Link<Sparks>,
    /// The Sound of the tune.
    pub music: Link<Sound>,
    /// The Sound of a coin that is taken.
    pub coin_sound: Link<Sound>,
    /// The Sound of the end.
    pub end_sound: Link<Sound>,
}

/// The links of `hud.ui`, which also has the blanks {score}, {best} and {wave}.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "c48a0e65-79b1-4fd3-b607-2e5f9d3a81cc")]
#[visit(optional)]
pub struct StarterHud {
    layout: Layout,
    common: CommonHud,
    /// The Panel that empties with the clock.
    clock: Widgets,
}

impl View for StarterView {
    fn after_tick(&mut self, context: &mut ViewContext) {
        for event in context.events::<Event>() {
            match event {
                Event::CoinTaken { at } => {
                    context.jukebox.play(&self.coin_sound);
                    if let Some(sparks) = self.sparks.get_mut(context.graph) {
                        sparks.burst(to_world(at, 0.0), None);
                    }
                }
                Event::TimeUp => context.jukebox.play(&self.end_sound),
            }
        }
    }

    fn frame(&mut self, context: &mut ViewContext) {
        // A copy of the rules can be read while the graph is changed.
        let Some(rules) = context.graph.only::<StarterRules>().cloned() else {
            return;
        };
        self.place_nodes(&rules, context);
        fill_hud(&rules, context);

        if rules.state.is_over {
            context.jukebox.set_music(None);
        } else {
            context.jukebox.set_music(Some(&self.music));
        }
    }

    fn figure(&self, graph: &Graph) -> Handle<Node> {
        graph
            .only::<StarterRules>()
            .map_or(Handle::NONE, |rules| rules.player.node())
    }
}

impl StarterView {
    fn place_nodes(&self, rules: &StarterRules, context: &mut ViewContext) {
        let graph = &mut *context.graph;

        // Frames fall between ticks, so each player is drawn part of the way through its last step.
        let seats = Seats::of(graph);
        for seat in seats.taken().iter() {
            let node = seats.node(seat);
            if let Some(player) = graph.script::<Player>(node) {
                let state = player.state;
                let position = state.last_position.lerp(&state.position, context.blend);
                graph.place(node, to_world(position, 0.0), 0.0);
            }

            // Several players each wear their seat's colour. The arcade adds a marker over each.
            let color = faded(context.seat_looks.of(seat).color, SEAT_COLOR_STRENGTH);
            let cover = seats.are_several().then_some(color);
            Tint::change(graph, node, |tint| tint.flash = cover);
        }

        graph.place(*self.coin, to_world(rules.state.coin, 0.0), 0.0);

        if let Ok(field) = graph.try_get_node_mut(*self.field) {
            let scale = Vec3::new(*rules.radius, 1.0, *rules.radius);
            field.local_transform_mut().set_scale(scale);
        }
    }
}

fn fill_hud(rules: &StarterRules, context: &mut ViewContext) {
    let hud = &mut *context.hud;
    hud.set("score", rules.state.score);
    hud.set("best", context.best.score);
    hud.set("wave", rules.state.wave);

    let links = hud.links::<StarterHud>();
    hud.bar(&links.clock, rules.share_left());
}

impl ScriptTrait for StarterView {}
