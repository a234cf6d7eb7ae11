import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../harness/chromium.js";
import { LONG_RUNS, executor, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();

test("the site can be installed, a return visit only looks for a newer page, and each game plays with the server stopped", async (t) => {
  const tab = await site.open(t, "", { allowErrors: true });
  await tab.untilKeptOffline();
  const { installabilityErrors } = await tab.devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.equal(tab.server.asked.splice(0).filter((name) => name.endsWith(".wasm")).length, 1);
  await tab.visit("");
  assert.deepEqual(tab.server.asked.filter((name) => !["index.html", "service-worker.js"].includes(name)), []);
  tab.server.close();
  for (const game of Object.keys(LONG_RUNS)) {
    await tab.visit(`?game=${game}`);
    assert.equal((await tab.ticks(10)).game, game);
  }
});

test("a new export waits for the launcher, and the saved run goes on as it began", async (t) => {
  const [folder, data] = [temporaryFolder(t), temporaryFolder(t)];
  cpSync(join(ROOT, "data"), data, { recursive: true });
  executor("export", "--web", folder, "--data", data);
  const prefab = join(data, "rat_rumble/player.rgs");
  writeFileSync(prefab, readFileSync(prefab, "utf8").replace("MaxHp[Value<u32:100>", "MaxHp[Value<u32:777>"));
  const tab = await site.open(t, "?game=rat-rumble", { folder });
  await tab.untilKeptOffline();
  executor("export", "--web", folder, "--data", data);

  await tab.page.addInitScript(() => navigator.serviceWorker.addEventListener("controllerchange", () => (window.isUpdated = true)));
  await tab.visit("?game=rat-rumble");
  await tab.read("navigator.serviceWorker.ready.then((registration) => void registration.update())");
  await until(() => tab.read("window.isUpdated"), Boolean);
  await tab.keys("Enter");
  await tab.move();
  await tab.keys("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown");
  const left = await tab.state();
  await Promise.all([tab.page.waitForEvent("load"), tab.keyboard.press("Enter")]);
  assert.equal((await tab.ready()).game, "launcher");

  const continued = await tab.visit("?game=rat-rumble");
  assert.deepEqual([continued.tick, continued.checksum], [left.tick, left.checksum]);
  assert.equal((await tab.visit("?game=rat-rumble&seed=1")).player.hp, 777);
});

test("where a service worker is refused, it plays as any page does", async (t) => {
  const refuse = () => (navigator.serviceWorker.register = () => Promise.reject(new DOMException("Denied.", "SecurityError")));
  const tab = await site.open(t, "?game=rat-rumble", { prepare: (page) => page.addInitScript(refuse) });
  await tab.says(/Not kept for playing offline/);
  await tab.ticks(10);
});

test("a game that is exported alone opens with no launcher", async (t) => {
  const folder = temporaryFolder(t);
  executor("export", "--web", folder, "--game", "crowd-dash");
  const tab = await site.open(t, "", { folder });
  assert.equal((await tab.state()).game, "crowd-dash");
  assert.match(await tab.page.title(), /^crowd dash$/i);
});
