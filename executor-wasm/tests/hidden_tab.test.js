import assert from "node:assert/strict";
import { test } from "node:test";
import { openHeaded } from "./headed.js";
import { listenIn, sleep, until } from "./support.js";

test("a hidden tab pauses the game and its sound, and nothing is caught up afterwards", async (t) => {
  const browser = await openHeaded(t);
  const tab = await browser.open("?game=rat-rumble&seed=1", listenIn);
  await tab.click(300, 150);
  await until(() => tab.read("loudness()"), (peak) => peak > 0.01);

  await browser.newTab();
  await until(() => tab.read("document.hidden"), Boolean);
  const hidden = await tab.until((state) => state.phase === "paused");
  await until(() => tab.read("loudness()"), (peak) => peak < 1e-4);
  await sleep(1000);
  await tab.bringToFront();
  const back = await tab.until((state) => state.frames > hidden.frames);
  assert.deepEqual([back.phase, back.tick], ["paused", hidden.tick]);
});
