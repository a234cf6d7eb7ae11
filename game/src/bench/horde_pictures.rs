//! `bench pictures`: frames of one horde, drawn from a sprite sheet and drawn as shapes, in one window.
//!
//! The two take turns, each time from the same moment of the same run, so they differ only in the drawing.

use arcade::{
    Run,
    bench::{median_round, time_runs},
    rules::*,
};
use fyrox::{
    asset::untyped::ResourceKind,
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind,
    },
};
use serde_json::{Value, json};

use super::horde::crowded;
use crate::survivors::{GAME, rules::world::World, view::enemy_picture::EnemyPicture};

const ENEMIES: u32 = 10_000;
const ROUNDS: usize = 5;
const FRAMES: u32 = 4;
/// The side of one frame, in pixels.
const FRAME_SIDE: u32 = 32;

/// Opens a window, and times whole frames of play with each look.
pub fn bench_pictures(library: Library) -> Result<Value> {
    let shaped = crowded(&library, ENEMIES)?;
    let mut runs = Vec::new();
    for _ in 0..ROUNDS {
        runs.push(pictured(shaped.duplicate())?);
        runs.push(shaped.duplicate());
    }

    let costs = time_runs(library, GAME.rules.id, runs)?;
    let mut rounds = costs.chunks(2);
    let (pictures_ms, shapes_ms) = median_round(ROUNDS, || {
        let round = rounds.next().context("a round was not timed")?;
        Ok((round[0].milliseconds, round[1].milliseconds))
    })?;
    Ok(json!({
        "enemies": ENEMIES,
        "pictures_ms": pictures_ms,
        "shapes_ms": shapes_ms,
        "ratio": pictures_ms / shapes_ms,
        "draw_calls": costs[0].draw_calls,
    }))
}

/// Gives each of a run's kinds of enemy a sprite sheet of its own. Each figure is as wide as the shape
/// that it replaces, so that both sides cover the same ground.
pub fn pictured(mut run: Run) -> Result<Run> {
    let graph = &mut run.scene.graph;
    let world = World::of(graph).context("the scene is not whole")?;
    let horde = world.rules.horde.clone();
    let mut kinds = world.horde.state.crowd.kinds.clone();

    for kind in &mut kinds {
        kind.node = graph.add_node(Node::new(fyrox::scene::pivot::Pivot::default()));
        graph[kind.node].add_script(EnemyPicture {
            picture: Some(sheet(kind.color)?).into(),
            columns: FRAMES.into(),
            size: 1.0.into(),
            ..EnemyPicture::default()
        });
    }
    horde.change(graph, |horde| horde.state.crowd.kinds = kinds);
    Ok(run)
}

/// A row of frames of pixel art, each with a ball that nearly fills it.
fn sheet(color: Color) -> Result<TextureResource> {
    let middle = Vec2::repeat(FRAME_SIDE as f32 / 2.0);
    let mut bytes = Vec::new();
    for y in 0..FRAME_SIDE {
        for x in 0..FRAMES * FRAME_SIDE {
            let offset = Vec2::new((x % FRAME_SIDE) as f32, y as f32) - middle;
            let radius = middle.x - (x / FRAME_SIDE) as f32;
            let alpha = if offset.norm() < radius { u8::MAX } else { 0 };
            bytes.extend([color.r, color.g, color.b, alpha]);
        }
    }

    let kind = TextureKind::Rectangle {
        width: FRAMES * FRAME_SIDE,
        height: FRAME_SIDE,
    };
    let texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, bytes);
    let mut texture = texture.context("the sheet has the wrong size")?;
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    Ok(TextureResource::new_ok(
        Uuid::new_v4(),
        ResourceKind::Embedded,
        texture,
    ))
}
