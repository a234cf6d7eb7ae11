import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { SITE } from "../../harness/chromium.js";
import { firefox, webKit } from "../../harness/other_browsers.js";
import { serve } from "../../harness/server.js";
import { DATABASE, LONG_RUNS, executor, runsIn, sleep, until } from "../support.js";

const xdotool = (words) => execFileSync("xdotool", words.split(" "));
const click = () => ["getactivewindow mousemove --window %1 300 300", "click 1"].forEach(xdotool);

/** What the sound server's sink plays while `work` runs, at 8 kHz. */
async function listen(work) {
  const [recorder, chunks] = [spawn("parec", ["--device=@DEFAULT_MONITOR@", "--format=float32le", "--channels=1", "--rate=8000", "--latency-msec=20"]), []];
  recorder.stdout.on("data", (chunk) => chunks.push(chunk));
  await work();
  recorder.kill();
  const bytes = Buffer.concat(chunks);
  return Array.from({ length: bytes.length >> 2 }, (_, index) => Math.abs(bytes.readFloatLE(4 * index)));
}

for (const start of [firefox, webKit]) {
  test(start.name, async (t) => {
    const [manager, folder] = [spawn("openbox", { stdio: "ignore" }), mkdtempSync(join(tmpdir(), "arcade-"))];
    const replays = {};
    const [server, browser] = [await serve(SITE, replays), await start()];
    t.after(async () => {
      await browser.close();
      server.close();
      manager.kill();
      rmSync(folder, { recursive: true });
    });
    const state = () => browser.read("window.arcade?.state() ?? document.getElementById('message')?.textContent");
    const open = (query) => browser.visit(server.address + query).then(() => until(state, (now) => now?.frames > 0));

    for (const game of Object.keys(LONG_RUNS)) {
      await t.test(`${game} starts, takes keys, sounds and keeps a save`, async () => {
        await open(`?game=${game}&seed=1`);
        click();
        xdotool("keydown d");
        await until(state, (now) => now.player.pos[0] > 1).finally(() => xdotool("keyup d"));
        await until(() => listen(() => sleep(500)), (levels) => levels.some((level) => level > 0.01), "sound");
        xdotool("key m");
        await until(state, (now) => now.audio === "MUTED");
        await open(`?game=${game}&seed=1`);
        click();
        await until(state, (now) => now.audio === "MUTED");
        xdotool("key m");
        await until(state, (now) => now.audio === "ON");
        await until(() => browser.read(DATABASE), (files) => runsIn(files).some((run) => run.game === game && run.file));
      });
    }

    await t.test("the music goes on through frames of a quarter of a second", async () => {
      await open("?game=survivors&seed=1&bot=expert");
      click();
      await until(() => listen(() => sleep(2000)), (levels) => levels.filter((level) => level > 0).length > 0.95 * levels.length, "music");
      const stall = "(() => { for (const end = performance.now() + 250; performance.now() < end; ); })()";
      const levels = await listen(async () => {
        for (let count = 0; count < 6; count++) await browser.read(stall);
      });
      const longestSilence = levels.map((level) => (level > 0 ? " " : "-")).join("").split(" ").reduce((most, run) => Math.max(most, run.length), 0);
      assert.ok(levels.length > 8000 && longestSilence < 400, `${longestSilence / 8} ms of silence`);
    });

    await t.test("ten minutes of each game, recorded on the desktop, verify", async () => {
      await open("");
      for (const [game, flags] of Object.entries(LONG_RUNS)) {
        const desktop = JSON.parse(executor("simulate", "--game", game, "--bot", "expert", "--ticks", "36000", "--record", join(folder, game), ...flags));
        replays[game] = readFileSync(join(folder, game));
        const verified = await browser.read(`fetch("${game}").then((file) => file.arrayBuffer()).then((bytes) => arcade.verify(new Uint8Array(bytes))).then(JSON.stringify)`);
        assert.deepEqual([JSON.parse(verified), desktop.tick], [desktop, 36_000]);
      }
    });
  });
}
