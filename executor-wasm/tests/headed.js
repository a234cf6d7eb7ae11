// Playwright makes every page believe that it is in view. So the tests that hide a tab speak to a real, headed
// Chromium through its debugging pipe.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FLAGS, SITE, chromiumPath } from "../harness/chromium.js";
import { serve } from "../harness/server.js";
import { Tab } from "./support.js";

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

/** Starts the browser, and a server of the site, until the test ends. */
export async function openHeaded(test) {
  const server = await serve(SITE);
  const profile = mkdtempSync(join(tmpdir(), "arcade-"));
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const flags = [...FLAGS, ...sandbox, "--no-first-run", "--disable-component-update", "--disable-sync", "--window-size=660,500", "--remote-debugging-pipe"];
  const browser = spawn(chromiumPath(), [...flags, `--user-data-dir=${profile}`, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const send = connect(browser);
  test.after(async () => {
    send("Browser.close");
    await once(browser, "exit");
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });

  /** Opens an empty tab, which hides the one that was in front. */
  async function newTab() {
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab({ on() {} }, { send: (method, params) => send(method, params, sessionId) });
    tab.bringToFront = () => send("Target.activateTarget", { targetId });
    return tab;
  }

  /** Opens the site in a new tab. `prepare` runs in the page, before the page's own scripts. */
  async function open(query, prepare) {
    const tab = await newTab();
    await tab.devtools.send("Page.enable");
    if (prepare) await tab.devtools.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${prepare})()` });
    await tab.devtools.send("Page.navigate", { url: server.address + query });
    await tab.ready();
    return tab;
  }

  return { newTab, open };
}
