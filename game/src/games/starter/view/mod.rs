//! Turns the rules' events into sound and sparks, and their state into the picture.

use super::rules::{Event, StarterRules};
use crate::kit::prelude::*;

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

impl ScriptTrait for StarterView {}

impl View for StarterView {
    fn after_tick(&mut self, ViewContext { graph, mixer, .. }: &mut ViewContext) {
        for event in graph
            .only::<StarterRules>()
            .map_or(Vec::new(), |rules| rules.state.events.clone())
        {
            match event {
                Event::CoinTaken { at } => {
                    mixer.play(&self.coin_sound);
                    self.sparks
                        .change(graph, |sparks| sparks.burst(to_world(at, 0.0), None));
                }
                Event::TimeUp => mixer.play(&self.end_sound),
            }
        }
    }

    fn figure(&self, graph: &Graph) -> Handle<Node> {
        graph
            .only::<StarterRules>()
            .map_or(Handle::NONE, |rules| rules.player.node())
    }

    fn frame(
        &mut self,
        ViewContext {
            graph,
            hud,
            mixer,
            blend,
            best,
            ..
        }: &mut ViewContext,
    ) {
        let Some(rules) = graph.only::<StarterRules>().cloned() else {
            return;
        };
        let [from, to] = rules
            .player
            .get(graph)
            .map(|player| player.path)
            .unwrap_or_default();
        graph.place(
            rules.player.node(),
            to_world(from.lerp(&to, *blend), 0.0),
            0.0,
        );
        graph.place(*self.coin, to_world(rules.state.coin, 0.0), 0.0);
        graph[*self.field]
            .local_transform_mut()
            .set_scale(Vec3::new(*rules.radius, 1.0, *rules.radius));
        mixer.set_music((rules.state.ticks_left > 0).then_some(&self.music));
        hud.set("score", rules.state.score);
        hud.set("best", best.score);
        hud.set("wave", rules.state.wave);
        let share_left = rules.state.ticks_left as f32 / ticks(*rules.seconds) as f32;
        hud.bar(&hud.links::<StarterHud>().clock, share_left);
    }
}
