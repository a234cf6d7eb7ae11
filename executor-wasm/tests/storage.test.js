// A browser's storage when it closes, fails, is full of another game's data, or may be cleared.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DATABASE, until, useSite } from "./support.js";

const site = useSite();
const GAME = "?game=rat-rumble";

/** Plays on and pauses, and gives a wait for the database to have that very tick. */
async function playAndSave(tab) {
  await tab.move();
  await tab.keys("KeyP");
  const { tick } = await tab.state();
  return () => tab.untilStored((run) => run.tick === tick);
}

test("a connection that has closed is opened again, and a write that fails is reported and made later", async (t) => {
  function exposeDatabase() {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      window.connection = this.transaction.db;
      if (window.isBroken) throw new DOMException("It broke.", "UnknownError");
      return put.apply(this, values);
    };
  }
  const tab = await site.open(t, GAME, { prepare: (page) => page.addInitScript(exposeDatabase) });
  let untilStored = await playAndSave(tab);
  await untilStored();

  await tab.read("connection.close()");
  await tab.keys("KeyP");
  untilStored = await playAndSave(tab);
  await untilStored();
  assert.doesNotMatch(tab.said.join(), /Saving is off/);

  await tab.read("window.isBroken = true");
  const before = await tab.read(DATABASE);
  await tab.keys("KeyP");
  untilStored = await playAndSave(tab);
  await tab.says(/Saving is off/);
  assert.deepEqual(await tab.read(DATABASE), before);
  await tab.read("window.isBroken = false");
  await untilStored();
});

test("the profile is saved when another game has filled localStorage, and again once there is room", async (t) => {
  const tab = await site.open(t, GAME);
  await tab.read(`for (let size = 1 << 22, index = 0; size > 0; index++) {
    try {
      localStorage.setItem(index, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }`);
  await tab.keys("Digit3");
  await until(() => tab.read(DATABASE), (files) => files["profile.json"]);
  assert.equal((await tab.visit(GAME)).skin, "Red");

  await tab.read("localStorage.clear()");
  await tab.keys("Enter", "Digit2");
  await until(() => tab.read(DATABASE), (files) => !files["profile.json"]);
  assert.equal((await tab.visit(GAME)).skin, "Gray");
  assert.doesNotMatch(tab.said.join(), /Saving is off/);
});

test("lasting storage is asked for once there is a save, and where it is refused the player hears once of Export save", async (t) => {
  function refuse() {
    window.timesAsked = 0;
    navigator.storage.persist = async () => {
      window.timesAsked += 1;
      return false;
    };
  }
  const tab = await site.open(t, "", { prepare: (page) => page.addInitScript(refuse) });
  assert.equal(await tab.read("timesAsked"), 0);
  await tab.keys("KeyM");
  await tab.says(/may clear saves.*Export save/);
  assert.equal(await tab.read("timesAsked"), 1);

  await tab.visit("");
  await tab.keys("KeyM");
  await until(() => tab.read("timesAsked"), Boolean);
  await tab.keys("ArrowRight", "ArrowLeft");
  assert.equal(tab.said.filter((line) => /may clear saves/.test(line)).length, 1);
});
