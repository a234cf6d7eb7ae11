import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../harness/chromium.js";
import { LONG_RUNS, NOTICE, executor, isGold, until, useSite } from "./support.js";

const site = useSite();
const folder = mkdtempSync(join(tmpdir(), "arcade-"));
after(() => rmSync(folder, { recursive: true }));
const KEY = "rat-rumble-arcade/";
const TEN_MINUTES = 36_000;
const verify = (tab, bytes) => tab.read(`arcade.verify(Uint8Array.from(atob("${bytes.toString("base64")}"), (c) => c.charCodeAt(0))).catch((error) => error.message)`);
const storing = (name, text) => (page) => page.addInitScript(([key, value]) => localStorage.getItem(key) ?? localStorage.setItem(key, value), [KEY + name, text]);

test("ten minutes of each game, recorded on the desktop, end on the same checksum here", async (t) => {
  const tab = await site.open(t, "");
  for (const [game, flags] of Object.entries(LONG_RUNS)) {
    const file = join(folder, `${game}.replay`);
    const desktop = JSON.parse(executor("simulate", "--game", game, "--bot", "expert", "--ticks", `${TEN_MINUTES}`, "--record", file, ...flags));
    assert.equal(desktop.tick, TEN_MINUTES, game);
    assert.deepEqual(await verify(tab, readFileSync(file)), desktop);
    assert.match(await verify(tab, readFileSync(file).subarray(0, -9)), /damaged or cut short/);
  }
});

test("a saved run continues, paused, and its replay can be saved to a file and opened from one", async (t) => {
  const saved = readFileSync(join(ROOT, "game/tests/samples/run-v1.json"), "utf8");
  const tab = await site.open(t, "?game=rat-rumble", { prepare: storing("run.json", saved) });
  const { wave, phase, score } = await tab.state();
  assert.deepEqual({ wave, phase, score }, { wave: 12, phase: "paused", score: 640 });
  await tab.keys("Enter");
  await tab.ticks(30);
  await tab.keys("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.until((state) => state.game === "launcher");

  await tab.keys("ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowRight");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.keys("Enter")]);
  const file = await download.path();
  assert.equal(JSON.parse(executor("replay", file, "--verify")).wave, 12);
  await tab.keys("ArrowDown", "ArrowDown", "ArrowLeft");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.keys("Enter")]);
  await chooser.setFiles(file);
  await tab.until((state) => state.game === "rat-rumble" && state.wave === 12);
});

test("edges are smooth unless the profile says otherwise", async (t) => {
  for (const [options, isSmooth] of [[{}, true], [{ smooth_edges: 0 }, false]]) {
    const tab = await site.open(t, "", { prepare: storing("profile.json", JSON.stringify({ version: 1, options })) });
    assert.equal(await tab.read("document.querySelector('canvas').getContext('webgl2').getContextAttributes().antialias"), isSmooth);
  }
});

test("a profile from a newer version is reported, and never overwritten", async (t) => {
  const newer = '{"version": 99, "skin": "Red"}';
  const tab = await site.open(t, "?game=rat-rumble", { prepare: storing("profile.json", newer) });
  await tab.untilPixels(isGold, NOTICE, (count) => count > 80);
  await tab.keys("Digit2");
  await tab.until((state) => state.skin === "Gray");
  assert.equal(await tab.read(`localStorage["${KEY}profile.json"]`), newer);
});

test("full storage is reported, and play goes on", async (t) => {
  const warnings = [];
  const fill = () => {
    for (let size = 1 << 22, index = 0; size > 0; index++) {
      try {
        localStorage.setItem(index, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  const tab = await site.open(t, "?game=rat-rumble", { prepare: (page) => page.on("console", (message) => warnings.push(message.text())).addInitScript(fill) });
  await tab.keys("Digit3");
  await until(() => warnings.join(), (said) => /storage is full/.test(said));
  assert.equal((await tab.ticks(5)).skin, "Red");
});

test("Safari in another site's frame says that saves may not last, and a save can be exported and imported", async (t) => {
  const said = [];
  const asFramedSafari = () => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    DOMStringList.prototype[Symbol.iterator] = () => ["https://portal.example"].values();
  };
  const prepare = async (page) => {
    await page.on("console", (message) => said.push(message.text())).addInitScript(asFramedSafari);
    await storing("profile.json", '{"version": 1, "skin": "Red"}')(page);
  };
  const tab = await site.open(t, "", { prepare });
  assert.match(said.join(), /may forget your progress/);
  await tab.keys("ArrowDown", "Enter", ...Array(6).fill("ArrowDown"), "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.keys("Enter")]);
  await download.saveAs(join(folder, "save.json"));
  await tab.read("localStorage.clear()");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.keys("ArrowRight", "Enter")]);
  await chooser.setFiles(join(folder, "save.json"));
  await until(() => tab.read(`localStorage["${KEY}profile.json"]`), (text) => /Red/.test(text));
});
