// Prints one line of JSON with the timings of one Chromium run. Its argument is a folder that holds
// the site, its whole data as `data.zip`, and the benchmarks' wasm.

import { launch } from "../harness/chromium.js";
import { serve } from "../harness/server.js";

const PATIENCE = { timeout: 300_000, polling: 250 };

/** @param {string} script */
const pageRunning = (script) => `<!doctype html><body style="margin:0"><script type="module">${script}</script>`;
const loadBench = `
  import init, { frame, horde } from "./bench_page.js";
  await init();
  const data = new Uint8Array(await (await fetch("data.zip")).arrayBuffer());`;

const server = await serve(process.argv[2], {
  "frame.html": pageRunning(`${loadBench}
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
    const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await frame(data, "rat-rumble", canvas, finish, (text) => (window.result = text));`),
  "horde.html": pageRunning(`${loadBench} window.result = await horde(data, 10000);`),
  "data/resources.registry": "{}",
});
const browser = await launch();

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

const frame = await resultOf("frame.html");
const horde_tick_ms = (await resultOf("horde.html")).tick_mean_ms;
const audio_latency_ms = await resultOf("style.css", `window.result = 1000 * new AudioContext({ latencyHint: "interactive" }).baseLatency`);
console.log(JSON.stringify({ ...frame, horde_tick_ms, audio_latency_ms }));
await browser.close();
server.close();
