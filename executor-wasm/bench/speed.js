// Prints one line of JSON with the timings of one Chromium run. Its argument is a folder that holds
// the site, its whole data as `data.zip`, and the two benchmark pages' wasm.

import { launch } from "../harness/chromium.js";
import { serve } from "../harness/server.js";

const STARTS = 5;
const PATIENCE = { timeout: 300_000, polling: 250 };

/** @param {string} script */
const pageRunning = (script) => `<!doctype html><body style="margin:0"><script type="module">${script}</script>`;
const loadBench = `
  import init, { frame, horde } from "./bench_page.js";
  await init();
  const data = new Uint8Array(await (await fetch("data.zip")).arrayBuffer());`;

const server = await serve(process.argv[2], {
  "empty_page.html": pageRunning(`
    import init, { start } from "./empty_page.js";
    await init({ module_or_path: await WebAssembly.compileStreaming(new Response((await fetch("empty_page_bg.wasm")).body, { headers: { "Content-Type": "application/wasm" } })) });
    let frames = 0;
    start(() => queueMicrotask(() => frames++));
    window.arcade = { state: () => ({ frames }) };`),
  "frame.html": pageRunning(`${loadBench}
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
    const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await frame(data, "rat-rumble", canvas, finish, (text) => (window.result = text));`),
  "horde.html": pageRunning(`${loadBench} window.result = await horde(data, 10000);`),
  "data/resources.registry": "{}",
});
const browser = await launch();

/** Notes when the first frame has really been drawn, which is once one of its pixels can be read. */
const NOTE_FIRST_FRAME = `(function look() {
  if (!(window.arcade?.state().frames > 0)) return requestAnimationFrame(look);
  const gl = document.querySelector("canvas").getContext("webgl2");
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  window.result = performance.now();
})()`;

/**
 * Each visit starts with an empty cache.
 * @param {string} address
 * @param {string} [script]
 */
async function resultOf(address, script = "") {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  await page.addInitScript(script);
  await page.goto(server.address + address);
  const result = await (await page.waitForFunction("window.result", null, PATIENCE)).jsonValue();
  await page.context().close();
  return JSON.parse(String(result));
}

/** @type {number[][]} */
const starts = [[], []];
for (let visit = 0; visit < STARTS; visit++) {
  starts[0].push(await resultOf("?game=rat-rumble", NOTE_FIRST_FRAME));
  starts[1].push(await resultOf("empty_page.html", NOTE_FIRST_FRAME));
}
const [start_ms, empty_start_ms] = starts.map((times) => times.sort((a, b) => a - b)[STARTS >> 1]);
const frame = await resultOf("frame.html");
const horde_tick_ms = (await resultOf("horde.html")).tick_mean_ms;
const audio_latency_ms = await resultOf("style.css", `window.result = 1000 * new AudioContext({ latencyHint: "interactive" }).baseLatency`);
console.log(JSON.stringify({ ...frame, start_ms, empty_start_ms, horde_tick_ms, audio_latency_ms }));
await browser.close();
server.close();
