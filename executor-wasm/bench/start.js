// Prints a line of JSON for each game, with what it takes to start it, and an empty Fyrox page, over a slow link.
//
// Its argument is a folder that holds the site and the empty page's script and wasm, each with a `.br` file beside it.
// Both pages are sent with brotli to a browser with an empty cache, and timed up to their first drawn frame.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "../harness/chromium.js";
import { slowLink } from "../harness/link.js";
import { serve } from "../harness/server.js";

const ROUNDS = 5;
const BITS_PER_SECOND = 10e6;
const GAMES = ["rat-rumble", "crowd-dash", "survivors"];
const WINDOW = { width: 800, height: 600 };
const PATIENCE = { timeout: 300_000, polling: 250 };

/** Like the site, it compiles its program as that arrives, and fetches its script meanwhile. */
const EMPTY_PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0"><script type="module">
  const [{ default: init, start }, program] = await Promise.all([
    import("./empty_page.js"),
    WebAssembly.compileStreaming(fetch("empty_page_bg.wasm")),
  ]);
  await init({ module_or_path: program });
  start(innerWidth, innerHeight, () => document.querySelector("canvas").dispatchEvent(new Event("drawn")));
</script>`;

/**
 * Either page sends "drawn" from within its first frame. Straight after that frame, this notes when it has really been
 * drawn, which is once one of its pixels can be read.
 */
const NOTE_FIRST_FRAME = `addEventListener("drawn", () => queueMicrotask(() => {
  const canvas = document.querySelector("canvas");
  const gl = canvas.getContext("webgl2");
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const files = performance.getEntries().filter((entry) => entry.encodedBodySize && entry.name.startsWith("http"));
  // The engine asks for its registry once it has started, which is after the download.
  const downloads = files.filter((file) => !file.name.endsWith("resources.registry"));
  window.result = {
    ms: performance.now(),
    download_ms: Math.max(...downloads.map((file) => file.responseEnd)),
    bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0),
    pixels: canvas.width * canvas.height,
  };
}), { capture: true, once: true })`;

const folder = process.argv[2];
const server = await serve(folder, { "empty_page.html": EMPTY_PAGE, "data/resources.registry": "{}" });
const sendSlowly = slowLink(BITS_PER_SECOND);
/** @type {import("../harness/server.js").Send} */
server.send = (response, body, name) => {
  if (name.endsWith(".wasm")) response.setHeader("Content-Type", "application/wasm");
  const compressed = join(folder, `${name}.br`);
  if (!existsSync(compressed)) return sendSlowly(response, body);

  response.setHeader("Content-Encoding", "br");
  return sendSlowly(response, readFileSync(compressed));
};

/**
 * Each visit has a browser of its own, so that none finds a file or a shader in a cache.
 * @param {string} address
 * @returns {Promise<{ ms: number, download_ms: number, bytes: number }>}
 */
async function visit(address) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: WINDOW });
  await page.addInitScript(NOTE_FIRST_FRAME);
  await page.goto(server.address + address, { waitUntil: "commit" });
  const result = await (await page.waitForFunction("window.result", null, PATIENCE)).jsonValue();
  await browser.close();

  const { pixels, ...figures } = Object(result);
  assert.equal(pixels, WINDOW.width * WINDOW.height, `${address} drew a frame of another size`);
  return figures;
}

/** @type {Record<string, Awaited<ReturnType<typeof visit>>[]>} */
const visits = {};
for (let round = 0; round < Number(process.env.ROUNDS ?? ROUNDS); round++) {
  (visits.empty ??= []).push(await visit("empty_page.html"));
  for (const game of GAMES) (visits[game] ??= []).push(await visit(`?game=${game}`));
}
server.close();

/** @param {string} name */
function medianVisit(name) {
  const sorted = visits[name].sort((one, other) => one.ms - other.ms);
  return sorted[sorted.length >> 1];
}
const empty = medianVisit("empty");
for (const game of GAMES) {
  console.log(JSON.stringify({ game, ...medianVisit(game), empty_ms: empty.ms, empty_download_ms: empty.download_ms, empty_bytes: empty.bytes }));
}
