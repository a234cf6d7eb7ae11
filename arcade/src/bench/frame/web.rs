//! `bench frame` in a browser, where the page supplies the canvas and hears of the result later.

use fyrox::{
    event_loop::ActiveEventLoop,
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::WindowAttributes,
};
use serde_json::Value;

use super::{FrameBench, SIZE};
use crate::{bench::unattended, host::graphics::Once, prelude::*};

/// Times a game's busiest scene. `finish` must return only once the canvas has been drawn.
pub fn bench_frame(
    library: Library,
    game: &str,
    canvas: web_sys::HtmlCanvasElement,
    finish: impl Fn() + 'static,
    report: impl FnOnce(Result<Value>) + 'static,
) -> Result<()> {
    let arcade = unattended::arcade(library, game)?;
    let on_start = move |event_loop: &ActiveEventLoop| {
        let window = WindowAttributes::default().with_canvas(Some(canvas));
        let bench = FrameBench::open(arcade, window, SIZE, event_loop, move |_| finish());
        report(bench.and_then(FrameBench::measure));
    };
    crate::host::web::event_loop()?.spawn_app(Once(Some(on_start)));
    Ok(())
}
