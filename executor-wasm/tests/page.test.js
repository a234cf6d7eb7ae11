import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { SITE } from "../harness/chromium.js";
import { NOTICE, isGold, until, useSite } from "./support.js";

const ARENA = "?game=rat-rumble&seed=1";
const site = useSite({
  extraFiles: { "outer.html": `<link rel="icon" href="data:,"><body style="height:3000px;margin:0"><iframe src="./${ARENA}" width="600" height="340"></iframe>` },
});

test("the whole site is at most 5.2 MB with gzip -9", () => {
  const bytes = readdirSync(SITE).reduce((sum, name) => sum + execFileSync("gzip", ["-9", "--stdout", join(SITE, name)], { maxBuffer: 1 << 26 }).length, 0);
  assert.ok(bytes <= 5.2e6, `${bytes} bytes`);
});

test("the bar follows the download, and the launcher starts Rat Rumble with one key", async (t) => {
  const watchBar = () => {
    window.shares = [];
    new MutationObserver(() => window.shares.push(document.getElementById("progress").value)).observe(document, { subtree: true, attributeFilter: ["value"] });
  };
  const tab = await site.open(t, "?unrelated=1", { prepare: (page) => page.addInitScript(watchBar) });
  const shares = await tab.read("shares");
  assert.ok(shares.some((share) => share > 0 && share < 1) && shares.at(-1) === 1, `${shares}`);
  assert.equal((await tab.state()).phase, "menu");
  await tab.keys("Enter");
  await tab.until((state) => state.game === "rat-rumble" && state.phase === "playing");
});

test("the cards show while the program is still on its way", async (t) => {
  const tab = await site.open(t, "", { prepare: (page) => page.route("**/arcade.*.wasm", () => {}), waits: false });
  const cards = "[...document.querySelectorAll('#cards li')].map((card) => card.firstChild.naturalWidth > 0 && card.querySelector('h2').textContent).join()";
  await until(() => tab.read(cards), (titles) => /^rat rumble,crowd dash,survivors$/i.test(titles));
});

test("the picture fills any window at its pixel density, and leaving full screen pauses", async (t) => {
  const tab = await site.open(t, ARENA + "&wave=50", { deviceScaleFactor: 2 });
  assert.equal((await tab.state()).wave, 50);
  await tab.keys("KeyP");
  for (const [width, height] of [[1, 1], [390, 600], [821, 462]]) {
    await tab.page.setViewportSize({ width, height });
    await until(() => tab.read("[game.width, game.height, game.clientWidth].join()"), (size) => size === `${2 * width},${2 * height},${width}`);
  }
  await tab.untilPixels((r, g, b) => r + g + b === 0, undefined, (black) => black === 0);
  await tab.keys("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await until(() => tab.read("Boolean(document.fullscreenElement)"), Boolean);
  await tab.keys("KeyP");
  await tab.ticks(3);
  await tab.read("document.exitFullscreen()");
  await tab.until((state) => state.phase === "paused");
});

test("in an iframe the game gets Space and arrows, the page stays put, and F5 and F12 are left alone", async (t) => {
  const tab = await site.open(t, "outer.html", { waits: false });
  const state = () => tab.read("frames[0]?.arcade?.state()");
  await until(state, (now) => now?.frames > 0);
  await tab.read("frames[0].addEventListener('keydown', (event) => (window.stopped ??= {})[event.code] = event.defaultPrevented)");
  for (const key of ["Space", "ArrowDown", "PageDown", "F5", "F12"]) await tab.keyboard.press(key);
  await until(state, (now) => now.player.facing[1] === -1);
  assert.deepEqual(await tab.read("stopped"), { Space: true, ArrowDown: true, PageDown: true, F5: false, F12: false });
  assert.equal(await tab.read("scrollY"), 0);
});

for (const [query, expected] of [
  ["?game=<img src=x onerror=alert(1)>&seed=1", /unknown game “<img src=x onerror=alert\(1\)>”/i],
  ["?game=rat-rumble&wave=0", /no wave 0/],
  ["?seed=soon", /seed=soon/],
]) {
  test(`${query} gets a message, as text`, async (t) => {
    const tab = await site.open(t, query, { waits: false });
    assert.match(await tab.failure(), expected);
    assert.equal(await tab.read("document.querySelectorAll('#message *').length"), 0);
    assert.equal(await tab.read("document.getElementById('way-on').search"), "");
  });
}

test("a browser that is too old is told which are new enough", async (t) => {
  const prepare = (page) => page.addInitScript(() => (WebAssembly.validate = () => false));
  assert.match(await (await site.open(t, ARENA, { prepare, waits: false })).failure(), /too old.*Safari 16\.4/);
});

test("without WebGL2 the page says so", async (t) => {
  const prepare = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await (await site.open(t, ARENA, { prepare, waits: false })).failure(), /needs WebGL2/);
});

test("a lost context pauses the game, says so, and offers a way on", async (t) => {
  const tab = await site.open(t, ARENA);
  await tab.read("game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
  assert.match(await tab.failure(), /context was lost/);
  assert.equal((await tab.state()).phase, "paused");
  await tab.keyboard.press("Enter");
  await tab.until((state) => state.phase === "playing");
});

test("with storage, sound and pads all blocked it plays, and says what is off", async (t) => {
  const block = () => {
    const refuse = () => {
      throw new DOMException("Denied.", "SecurityError");
    };
    for (const storage of ["localStorage", "indexedDB", "caches"]) Object.defineProperty(window, storage, { get: refuse });
    window.AudioContext = undefined;
    navigator.getGamepads = refuse;
  };
  const tab = await site.open(t, ARENA, { prepare: (page) => page.addInitScript(block) });
  await tab.untilPixels(isGold, NOTICE, (count) => count > 80);
  await tab.keys("Digit2");
  await tab.until((state) => state.skin === "Gray" && state.audio === "OFF" && state.phase === "playing");
  for (const words of [/blocks storage/, /Sound is off/]) await tab.says(words);
});
