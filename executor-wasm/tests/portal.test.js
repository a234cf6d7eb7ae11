// The site on a host like itch.io: in a frame on another site, beside other people's games, at a new path for each upload.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, SITE } from "../harness/chromium.js";
import { KEY, SHARE_KEYS, executor, sample, storing, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();
const SHORT_RUN = "?game=rat-rumble&seed=7&wave=100";

function exportAlone(t) {
  const folder = temporaryFolder(t);
  executor("export", "--web", folder, "--game", "rat-rumble");
  return folder;
}

function paste(tab, link) {
  return tab.read(`{
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", ${JSON.stringify(link)});
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }`);
}

async function playAndShare(tab) {
  await tab.until((state) => state.wave === 100);
  await tab.keys("KeyW");
  const over = await tab.until((state) => state.phase === "over");
  await tab.pressOnCard(...SHARE_KEYS);
  return over;
}

for (const [name, folderOf] of [
  ["the site", () => SITE],
  ["a game that is exported alone", exportAlone],
]) {
  test(`in a portal, ${name} starts, shares, takes the link back, saves and plays offline`, async (t) => {
    const tab = await site.openInPortal(t, { folder: folderOf(t) });
    await paste(tab, `https://example.org/game${SHORT_RUN}`);
    const over = await playAndShare(tab);
    await tab.says(/Link copied.*paste it into the game/s);

    await tab.page.focus("#comment");
    await tab.keyboard.press("Control+V");
    assert.match(await tab.page.inputValue("#comment"), /\?game=rat-rumble&seed=7&wave=100&.*#ghost=/);
    await tab.frame.focus("#game");
    await tab.keyboard.press("Control+V");
    const race = await tab.until((state) => state.ghost);
    assert.equal(race.seed, over.seed);

    await tab.keys("Digit3");
    await tab.untilKeptOffline();
    tab.server.close();
    await tab.reloadPortal();
    await paste(tab, "?game=rat-rumble&seed=1");
    await tab.until((state) => state.seed === "1");
    await tab.keys("KeyW");
    assert.equal((await tab.ticks(10)).skin, "Red");
  });
}

test("where a portal's frame gets no storage, it plays and says that nothing is saved", async (t) => {
  const tab = await site.openInPortal(t, { hasStorageInFrames: false });
  await paste(tab, "?game=rat-rumble&seed=1");
  await tab.until((state) => state.seed === "1");
  await tab.says(/Saving is off/);
});

test("where nothing can be copied the link is shown to be selected, and a phone can paste one into a box", async (t) => {
  const prepare = (page) => page.addInitScript(() => (document.execCommand = () => false));
  const tab = await site.openInPortal(t, { prepare });
  await tab.frame.click("#paste-link");
  await tab.keyboard.insertText(`https://example.org/game${SHORT_RUN}`);
  await playAndShare(tab);

  await until(() => tab.read("document.getElementById('link-box').open"), Boolean);
  const selected = await tab.read("(({ value, selectionStart, selectionEnd }) => value.slice(selectionStart, selectionEnd))(document.activeElement)");
  assert.match(selected, /^http.*\?game=rat-rumble&seed=7&.*#ghost=/);
  assert.match(await tab.frame.textContent("#link-label"), /Select this link/);
  assert.doesNotMatch(tab.said.join(), /copied/i);
});

test("two projects on one origin save apart, and a new upload keeps its saves and deletes the old offline copy", async (t) => {
  const [data, own] = [temporaryFolder(t), temporaryFolder(t)];
  cpSync(join(ROOT, "data"), data, { recursive: true });
  executor("export", "--web", own, "--data", data);
  const tab = await site.open(t, "?game=rat-rumble", { folder: own });
  await tab.move();
  await tab.keys("Digit3", "KeyP");
  const left = await tab.state();
  await tab.untilKeptOffline();

  const stock = tab.server.upload(SITE);
  const other = await tab.visit(`${stock}?game=rat-rumble`);
  assert.equal(other.skin, "Blue");
  assert.notEqual(other.seed, left.seed);
  await tab.untilKeptOffline();

  executor("export", "--web", own, "--data", data);
  const newUpload = tab.server.upload(own);
  const continued = await tab.visit(`${newUpload}?game=rat-rumble`);
  assert.deepEqual([continued.skin, continued.checksum], ["Red", left.checksum]);
  await tab.untilKeptOffline();
  assert.deepEqual((await tab.read("caches.keys()")).sort(), [stock, newUpload]);
  const scopes = await tab.read("navigator.serviceWorker.getRegistrations().then((all) => all.map(({ scope }) => scope))");
  assert.deepEqual(scopes.sort(), [stock, newUpload]);
  assert.equal(await tab.page.isVisible("#old-saves"), false);
});

test("an earlier export's saves are offered once, and taking them leaves them as they were", async (t) => {
  const saved = JSON.parse(sample("run-v1.json")).current;
  const oldFiles = { "run.json": `${sample("run-v1.json")}`, "rat-rumble-best.replay": sample("rat-rumble-v1.replay").toString("base64") };
  const tab = await site.open(t, "", { folder: exportAlone(t), prepare: storing(oldFiles) });
  assert.equal((await tab.state()).wave, 1);
  await tab.page.click("#old-saves-take");
  await tab.says(/Imported the earlier saves/);

  await tab.untilStored((run) => run.wave === saved.wave);
  await tab.visit("");
  await tab.untilKeptOffline();
  assert.equal(await tab.page.isVisible("#old-saves"), false);
  for (const [name, text] of Object.entries(oldFiles)) assert.equal(await tab.read(`localStorage["${KEY}${name}"]`), text);
  assert.deepEqual(await tab.read("indexedDB.databases().then((all) => all.map(({ name }) => name))"), ["rat-rumble-arcade+rat-rumble"]);
});
