import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DATABASE, LONG_RUNS, SHARE_KEYS, Tab, executor, runsIn, sample, storing, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();
const moment = ({ game, tick, checksum, seed }) => ({ game, tick, checksum, seed });

for (const game of Object.keys(LONG_RUNS)) {
  test(`${game} goes on from the very tick after going Back, and its replay is one whole run`, async (t) => {
    const tab = await site.open(t, "");
    const noteLastState = () => addEventListener("pagehide", () => window.arcade && (sessionStorage.last = JSON.stringify(window.arcade.state())));
    await tab.page.addInitScript(noteLastState);
    await tab.visit(`?game=${game}`);
    await tab.move();
    await tab.ticks(15);
    await tab.page.goBack();
    const left = JSON.parse(await tab.read("sessionStorage.last"));
    const back = await tab.visit(`?game=${game}`);
    assert.deepEqual([moment(back), back.phase], [moment(left), "paused"]);

    await tab.keys("Enter");
    await tab.ticks(5);
    await tab.keys("KeyP");
    const [ended, file] = [await tab.state(), join(temporaryFolder(t), "run.replay")];
    writeFileSync(file, (await tab.untilStored((run) => run.tick === ended.tick)).file, "base64");
    assert.equal(runsIn(await tab.read(DATABASE)).length, 1);
    assert.deepEqual(moment(JSON.parse(executor("replay", file, "--verify"))), moment(ended));
    assert.equal(JSON.parse(executor("replay", file, "--verify", "--at", "1")).tick, 1);
  });
}

test("a run that was saved on the desktop continues here", async (t) => {
  const files = Object.fromEntries(["run", "json"].map((end) => [`runs/sample.${end}`, sample(`run-v2.${end}`).toString("base64")]));
  const { game, tick, score } = JSON.parse(sample("run-v2.json"));
  const tab = await site.open(t, `?game=${game}`, { prepare: storing(files) });
  const opened = await tab.until((state) => state.tick === tick);
  assert.deepEqual([opened.phase, opened.score], ["paused", score]);
  await tab.keys("Enter");
  await tab.ticks(10);
  await tab.keys("KeyP");
  const [ended, file] = [await tab.state(), join(temporaryFolder(t), "run.replay")];
  writeFileSync(file, (await tab.untilStored((run) => run.tick === ended.tick)).file, "base64");
  assert.deepEqual(moment(JSON.parse(executor("replay", file, "--verify"))), moment(ended));
});

test("two tabs each keep their own run", async (t) => {
  const first = await site.open(t, "?game=rat-rumble&seed=1&wave=60");
  await first.move();
  await first.keys("KeyP");
  const second = await Tab.of(await first.page.context().newPage());
  await second.page.goto(first.server.address + "?game=rat-rumble&seed=1&wave=2");
  await second.ready();
  await second.move();
  await second.keys("KeyP");
  await until(() => first.read(DATABASE), (files) => runsIn(files).map((run) => run.wave).sort().join() === "2,60");
});

test("?daily has the desktop's seed and hero", async (t) => {
  const { seed, hero } = JSON.parse(executor("simulate", "--game", "survivors", "--daily", "2030-01-02", "--bot", "idle", "--ticks", "1"));
  const tab = await site.open(t, "?game=survivors&daily=2030-01-02");
  const state = await tab.state();
  assert.deepEqual([state.seed, state.hero], [seed, hero]);
  assert.notEqual((await tab.visit("?game=survivors&daily")).seed, seed);
});

test("the game-over card copies a link that opens as a ghost, and a damaged one gets a message", async (t) => {
  const tab = await site.open(t, "?game=crowd-dash&seed=7&wave=7", { permissions: ["clipboard-read", "clipboard-write"] });
  const over = await tab.until((state) => state.phase === "over");
  await tab.pressOnCard(...SHARE_KEYS);
  const link = new URL(await until(() => tab.read("navigator.clipboard.readText()"), Boolean));
  assert.equal(link.search, `?game=crowd-dash&seed=7&wave=7&beat=${over.score}`);

  await tab.visit(link.search + link.hash);
  await tab.keys("Enter");
  assert.equal((await tab.until((state) => state.phase === "over")).ghost.score, over.score);
  await tab.visit(`?game=crowd-dash${link.hash.slice(0, -9)}`);
  await tab.says(/damaged or cut short/);
});
