// A desktop, Chromium and Firefox in one match, each played by a bot. `ROOM_SECONDS` sets its length.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { firefox } from "../../harness/other_browsers.js";
import { assertKept, hostOnDesktop, keeping, startRelay } from "../peers.js";
import { LONG_RUNS, executor, sleep, temporaryFolder, until, useSite } from "../support.js";

const TICKS = 60 * Number(process.env.ROOM_SECONDS ?? 600);
/** Software WebGL is slow, and three machines share this one. */
const TINY = { width: 240, height: 160 };
const site = useSite();

test("a desktop, Chromium and Firefox play together, and end on one state with replays that verify", async (t) => {
  const record = join(temporaryFolder(t), "desktop.run");
  const run = ["--game", "survivors", "--seed", "1", ...LONG_RUNS.survivors];
  const host = await hostOnDesktop(t, await startRelay(t), ...run, "--players", "3", "--ticks", `${TICKS}`, "--record", record);
  const query = `?bot=expert#join=${host.invitation}`;

  const chromium = await site.open(t, query, { viewport: TINY });
  const fox = await firefox(TINY);
  t.after(fox.close);
  await fox.visit(chromium.server.address + query);
  await until(() => fox.read("window.arcade?.state().frames"), Boolean);

  const pages = [chromium, fox];
  for (const page of pages) {
    await page.read(keeping(TICKS));
    await page.press("Enter");
  }

  // A machine that is too slow is away, and would agree with the others without having played.
  const samples = [];
  while (!(await chromium.read("window.kept"))) {
    const last = samples.at(-1)?.room.confirmed ?? 0;
    samples.push(await chromium.until((state) => state.room?.confirmed > last || state.tick >= TICKS));
    await sleep(500);
  }
  const together = samples.filter((state) => state.players.length === 3 && !state.room.members.some(({ away }) => away)).length;
  t.diagnostic(`all three were playing in ${together} of ${samples.length} looks`);
  assert.ok(together > 0.75 * samples.length);

  const desktop = await host.lastState();
  assert.equal(desktop.tick, TICKS);
  assert.deepEqual(JSON.parse(executor("replay", record, "--verify")), desktop);
  for (const page of pages) {
    assertKept(t, await until(() => page.read("window.kept"), Boolean), desktop);
    assert.equal(await page.read("arcade.state().room.differences"), 0);
  }
});
