// A level's way to a friend: as a pack on the stock site, and as a site of its own on a host like itch.io.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { ROOT } from "../harness/chromium.js";
import { DATABASE, Tab, executor, sample, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();
const TITLE = "Tom & <b>Jerry</b>";
/** The player of the designer's level has this much, and the stock game's has 100. */
const HP = 777;

/** Exports a designer's level with these flags, and gives the path of the file. */
function exportLevel(t, flag, name) {
  const data = temporaryFolder(t);
  cpSync(join(ROOT, "data"), data, { recursive: true });
  const inGame = (file) => join(data, "rat_rumble", file);
  const changed = (file, old, replacement) => readFileSync(inGame(file), "utf8").replace(old, replacement);
  writeFileSync(inGame("player.rgs"), changed("player.rgs", "MaxHp[Value<u32:100>", `MaxHp[Value<u32:${HP}>`));
  writeFileSync(inGame("pit.rgs"), changed("arena.rgs", '"Rat Rumble"', `"${TITLE}"`));

  const file = join(temporaryFolder(t), name);
  executor("export", flag, file, "--game", "rat-rumble", "--level", "pit", "--data", data);
  return file;
}

function drop(tab, bytes) {
  return tab.read(`{
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob("${bytes.toString("base64")}"), (letter) => letter.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], "pit.rrpack"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
}

/** Waits until the database has a pack, and gives its id. */
async function storedPack(tab) {
  const findCard = async () => Object.keys(await tab.read(DATABASE)).find((name) => name.startsWith("pack-cards/"));
  return (await until(findCard, Boolean)).match(/pack-[0-9a-f]{16}/)[0];
}

/** From the launcher's first card to the fourth, which is the newest pack's. */
async function playFourthCard(tab) {
  await tab.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  return tab.until((state) => state.game === "rat-rumble");
}

/** Notes each of the packs' files that the page reads from IndexedDB. A read of them all counts as a pack. */
function notePacksRead() {
  window.packsRead = [];
  for (const method of ["get", "getAll"]) {
    const read = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (keys) {
      if (typeof keys === "string") window.packsRead.push(keys);
      else if (keys?.includes("packs/pack-") ?? true) window.packsRead.push("every.rrpack");
      return read.call(this, keys);
    };
  }
}

/** A pack's picture is read as its card is first drawn. Gives all that has been read by then. */
function untilCardShows(tab) {
  return until(() => tab.read("packsRead"), (names) => names.some((name) => name.endsWith(".png")));
}

test("a dropped pack plays in a new profile, in a tab that was open already, and offline the next time", async (t) => {
  const pack = readFileSync(exportLevel(t, "--pack", "pit.rrpack"));
  const tab = await site.open(t, "", { allowErrors: true, prepare: (page) => page.context().addInitScript(notePacksRead) });
  await tab.untilKeptOffline();
  const other = await Tab.of(await tab.page.context().newPage());
  await other.visit(tab.server.address);

  await tab.page.bringToFront();
  await drop(tab, pack);
  await tab.says(/Added “Tom & <b>Jerry<\/b>”/);
  await tab.keys("Enter");
  assert.equal((await tab.until((state) => state.game === "rat-rumble")).player.hp, HP);
  const id = await storedPack(tab);

  await other.page.bringToFront();
  await untilCardShows(other);
  assert.equal((await playFourthCard(other)).player.hp, HP);
  await other.page.close();

  tab.server.close();
  await tab.visit("");
  const read = await untilCardShows(tab);
  assert.deepEqual(read.filter((name) => name.endsWith(".rrpack")), []);
  assert.equal((await playFourthCard(tab)).player.hp, HP);
  assert.equal((await tab.visit(`?game=rat-rumble&level=${id}&seed=1`)).player.hp, HP);
  assert.equal((await tab.visit("?game=rat-rumble&seed=1")).player.hp, 100);
});

test("a link says which pack it needs, and a damaged pack is refused and leaves nothing", async (t) => {
  const tab = await site.open(t, "?game=rat-rumble&level=pack-0123456789abcdef&pack=The+Moat&seed=1");
  await tab.says(/needs the level pack “The Moat”/);

  const pack = sample("level-v1.rrpack");
  await drop(tab, pack.subarray(0, pack.length / 2));
  await tab.says(/Cannot add pit.rrpack: it is damaged/);
  assert.equal((await tab.visit("")).game, "launcher");
  assert.deepEqual(Object.keys(await tab.read(DATABASE)).filter((name) => name.startsWith("pack")), []);
});

test("a pack that the browser has no room for says so, and keeps no run from being saved", async (t) => {
  const tab = await site.open(t, "");
  await tab.untilKeptOffline();
  const origin = new URL(tab.page.url()).origin;
  const { usage } = await tab.devtools.send("Storage.getUsageAndQuota", { origin });
  const pack = sample("level-v1.rrpack");
  await tab.devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + pack.length * 0.75 });
  await drop(tab, pack);
  await tab.says(/no room for that pack/);

  await tab.keys("Enter");
  await tab.until((state) => state.game === "rat-rumble");
  await tab.keys("Enter");
  await tab.move();
  await tab.keys("KeyP");
  await tab.untilStored((run) => run.level.startsWith("pack-"));
});

test("the zip of one level plays in a portal, straight on that level and under its title and icon", async (t) => {
  const folder = temporaryFolder(t);
  execFileSync("unzip", ["-q", exportLevel(t, "--web", "pit.zip"), "-d", folder]);
  const tab = await site.openInPortal(t, { folder });
  assert.equal(await tab.read("document.title"), TITLE);
  assert.equal(await tab.read("document.querySelector('b')"), null);
  assert.equal((await tab.state()).player.hp, HP);
  const icon = readFileSync(join(folder, await tab.read("document.querySelector('link[rel=icon]').getAttribute('href')")));
  assert.equal(PNG.sync.read(icon).width, 256);
  assert.ok(!icon.equals(readFileSync(join(ROOT, "data/shell/icon.png"))));

  await tab.frame.focus("#game");
  await tab.keys("Enter");
  await tab.ticks(10);
  // The folder is deleted as the test ends, so the page must have fetched all of it by then.
  await tab.untilKeptOffline();
});
