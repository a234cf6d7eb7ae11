//! The benchmarks that run inside a page.
#![cfg(target_arch = "wasm32")]

use arcade::web::{self, for_page};
use fyrox::core::{js_sys::Function, web_sys::HtmlCanvasElement};
use wasm_bindgen::prelude::*;

/// `report` gets a line of JSON, or the error's text.
#[wasm_bindgen]
pub async fn frame(
    data: Vec<u8>,
    game: String,
    canvas: HtmlCanvasElement,
    finish: Function,
    report: Function,
) -> Result<(), JsError> {
    let library = web::load(&data, &game::REGISTRY).await.map_err(for_page)?;
    let finish = move || drop(finish.call0(&JsValue::NULL));
    arcade::bench::bench_frame(library, &game, canvas, finish, move |outcome| {
        let text = outcome.map_or_else(|error| format!("{error:#}"), |figures| figures.to_string());
        drop(report.call1(&JsValue::NULL, &text.into()));
    })
    .map_err(for_page)
}

/// Gives a line of JSON.
#[wasm_bindgen]
pub async fn horde(data: Vec<u8>, enemies: u32) -> Result<String, JsError> {
    let library = web::load(&data, &game::REGISTRY).await.map_err(for_page)?;
    Ok(game::bench::horde::bench_horde_ticks(&library, enemies)
        .map_err(for_page)?
        .to_string())
}
