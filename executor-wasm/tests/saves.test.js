import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DATABASE, KEY, LONG_RUNS, NOTICE, executor, isGold, sample, storing, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();
const TEN_MINUTES = 36_000;
const verify = (tab, bytes) => tab.read(`arcade.verify(Uint8Array.from(atob("${bytes.toString("base64")}"), (c) => c.charCodeAt(0))).catch((error) => error.message)`);

test("ten minutes of each game, recorded on the desktop, end on the same checksum here", async (t) => {
  const folder = temporaryFolder(t);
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
  const tab = await site.open(t, "?game=rat-rumble", { prepare: storing({ "run.json": `${sample("run-v1.json")}` }) });
  const { wave, phase, score } = await tab.state();
  assert.deepEqual({ wave, phase, score }, { wave: 12, phase: "paused", score: 640 });
  await tab.keys("Enter");
  await tab.ticks(30);
  await tab.keys("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.until((state) => state.game === "launcher");

  // History, its newest run, and that run's Save button.
  await tab.keys("ArrowDown", "ArrowRight", "ArrowRight", "Enter", "Enter", "ArrowDown", "ArrowRight");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.keys("Enter")]);
  const file = await download.path();
  assert.equal(JSON.parse(executor("replay", file, "--verify")).wave, 12);
  await tab.keys("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.keys("Enter")]);
  await chooser.setFiles(file);
  await tab.until((state) => state.game === "rat-rumble" && state.wave === 12);
});

test("a stored choice of smooth edges is kept", async (t) => {
  for (const [smooth_edges, quality] of [[100, "best"], [0, "high"]]) {
    const tab = await site.open(t, "?game=rat-rumble", { prepare: storing({ "profile.json": JSON.stringify({ version: 1, options: { smooth_edges } }) }) });
    assert.equal((await tab.ticks(90)).quality, quality);
  }
});

test("replays move from localStorage into IndexedDB", async (t) => {
  const replay = sample("rat-rumble-v1.replay").toString("base64");
  const tab = await site.open(t, "", { prepare: storing({ "rat-rumble-best.replay": replay, "profile.json": `${sample("profile-v1.json")}` }) });
  await until(() => tab.read("Object.keys(localStorage).join()"), (names) => names === `${KEY}profile.json`);
  assert.equal((await tab.read(DATABASE))["rat-rumble-best.replay"], replay);
});

test("a full database is reported, and never costs the profile", async (t) => {
  const tab = await site.open(t, "?game=rat-rumble");
  await tab.devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(tab.page.url()).origin, quotaSize: 1 });
  await tab.move();
  await tab.keys("KeyP");
  await tab.says(/storage is full/);
  await tab.keys("Digit3");
  assert.equal((await tab.visit("?game=rat-rumble")).skin, "Red");
});

test("a profile from a newer version is reported, and never overwritten", async (t) => {
  const newer = '{"version": 99, "skin": "Red"}';
  const tab = await site.open(t, "?game=rat-rumble", { prepare: storing({ "profile.json": newer }) });
  await tab.untilPixels(isGold, NOTICE, (count) => count > 80);
  await tab.keys("Digit2");
  await tab.until((state) => state.skin === "Gray");
  assert.equal(await tab.read(`localStorage["${KEY}profile.json"]`), newer);
});

test("Safari in another site's frame says that saves may not last, and a save can be exported and imported", async (t) => {
  const folder = temporaryFolder(t);
  const asFramedSafari = () => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    URL.revokeObjectURL = () => (window.isRevoked = true);
    DOMStringList.prototype[Symbol.iterator] = () => ["https://portal.example"].values();
  };
  const prepare = async (page) => {
    await page.addInitScript(asFramedSafari);
    await storing({ "profile.json": '{"version": 1, "skin": "Red"}' })(page);
  };
  const tab = await site.open(t, "", { prepare });
  await tab.says(/may forget your progress/);
  await tab.keys("ArrowDown", "ArrowRight", "Enter", ...Array(6).fill("ArrowDown"), "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.keys("Enter")]);
  await download.saveAs(join(folder, "save.json"));
  await tab.read("localStorage.clear()");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.keys("ArrowRight", "Enter")]);
  assert.equal(await tab.read("window.isRevoked"), undefined, "Safari reads a download only after it has asked the player");
  assert.ok(await chooser.element().evaluate((input) => input.isConnected), "an iPhone tells nothing to an input that is not in the page");
  await chooser.setFiles(join(folder, "save.json"));
  await until(() => tab.read(`localStorage["${KEY}profile.json"]`), (text) => /Red/.test(text));
});
