// Playwright makes every page believe that it is in view, so this test speaks to a real, headed
// Chromium through its debugging pipe.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { FLAGS, SITE, chromiumPath } from "../harness/chromium.js";
import { serve } from "../harness/server.js";
import { Tab, listenIn, sleep, until } from "./support.js";

function connect(browser) {
  const waiting = [];
  let unread = "";
  browser.stdio[4].on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text))) waiting[message.id]?.(message.result);
  });
  return (method, params = {}, sessionId) =>
    new Promise((resolve) => browser.stdio[3].write(JSON.stringify({ id: waiting.push(resolve) - 1, method, params, sessionId }) + "\0"));
}

test("a hidden tab pauses the game and its sound, and nothing is caught up afterwards", async (t) => {
  const [server, profile] = [await serve(SITE), mkdtempSync(join(tmpdir(), "arcade-"))];
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const flags = [...FLAGS, ...sandbox, "--no-first-run", "--disable-component-update", "--disable-sync", "--window-size=660,500", "--remote-debugging-pipe"];
  const browser = spawn(chromiumPath(), [...flags, `--user-data-dir=${profile}`, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const send = connect(browser);
  t.after(async () => {
    send("Browser.close");
    await once(browser, "exit");
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });

  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const tab = new Tab({ on() {} }, { send: (method, params) => send(method, params, sessionId) });
  await tab.devtools.send("Page.enable");
  await tab.devtools.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${listenIn})()` });
  await tab.devtools.send("Page.navigate", { url: server.address + "?game=rat-rumble&seed=1" });
  await tab.ready();
  for (const type of ["mousePressed", "mouseReleased"]) await tab.devtools.send("Input.dispatchMouseEvent", { type, x: 300, y: 150, button: "left", clickCount: 1 });
  await until(() => tab.read("loudness()"), (peak) => peak > 0.01);

  await send("Target.createTarget", { url: "about:blank" });
  await until(() => tab.read("document.hidden"), Boolean);
  const hidden = await tab.until((state) => state.phase === "paused");
  await until(() => tab.read("loudness()"), (peak) => peak < 1e-4);
  await sleep(1000);
  await send("Target.activateTarget", { targetId });
  const back = await tab.until((state) => state.frames > hidden.frames);
  assert.deepEqual([back.phase, back.tick], ["paused", hidden.tick]);
});
