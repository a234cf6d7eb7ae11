// A link to one game waits only for that game's files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { SITE } from "../harness/chromium.js";
import { until, useSite } from "./support.js";

const site = useSite();
const downloads = /name="downloads" content="([^"]*)"/.exec(readFileSync(join(SITE, "index.html"), "utf8"))[1];
const { parts, pictures } = JSON.parse(downloads.replaceAll("&quot;", '"'));
const SURVIVORS_FILES = [parts.survivors.file, pictures["survivors/poster.png"]];
/** From play to the pause card's button for the launcher. */
const TO_LAUNCHER = ["Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown"];
const paste = (tab, text) =>
  tab.read(`{
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", location.origin + location.pathname + ${JSON.stringify(text)});
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }`);

/** A host that answers Survivors' files with an error, this many times each. */
function failing(times) {
  const asked = [];
  return (response, body, name) => {
    asked.push(name);
    const fails = SURVIVORS_FILES.includes(name) && asked.filter((each) => each === name).length <= times;
    if (fails) response.writeHead(503).end();
    else response.end(body);
  };
}

test("a game plays while the others' files are on their way, and then all play with the server stopped", async (t) => {
  const held = [];
  const send = (response, body, name) => (SURVIVORS_FILES.includes(name) ? held.push(() => response.end(body)) : response.end(body));
  const tab = await site.open(t, "?game=rat-rumble", { send, allowErrors: true });
  await tab.ticks(10);

  await until(() => held.length, (count) => count === SURVIVORS_FILES.length);
  for (const release of held) release();
  await tab.untilKeptOffline();
  tab.server.close();
  await tab.visit("?game=survivors");
  assert.equal((await tab.ticks(10)).game, "survivors");
});

test("a game whose files have not come yet is fetched when it is wanted", async (t) => {
  const tab = await site.open(t, "?game=rat-rumble", { send: failing(1), allowErrors: true, serviceWorkers: "block" });
  await until(() => tab.server.asked, (names) => SURVIVORS_FILES.every((name) => names.includes(name)));
  await paste(tab, "?game=survivors&seed=3");
  await tab.until((state) => state.game === "survivors" && state.tick > 10);
});

test("a game whose files cannot be had says so, and the one on screen plays on", async (t) => {
  const tab = await site.open(t, "?game=rat-rumble", { send: failing(Infinity), allowErrors: true });
  await paste(tab, "?game=survivors&seed=3");
  await tab.says(/could not be downloaded.*reload the page/);
  assert.equal((await tab.ticks(5)).game, "rat-rumble");
});

test("the launcher asks once for a game that cannot be had, and is whole again after its files have come", async (t) => {
  let isDown = true;
  const send = (response, body, name) => (isDown && SURVIVORS_FILES.includes(name) ? response.writeHead(503).end() : response.end(body));
  const prepare = (page) =>
    page.addInitScript(() => {
      const { send } = XMLHttpRequest.prototype;
      window.blockingRequests = 0;
      XMLHttpRequest.prototype.send = function () {
        window.blockingRequests += 1;
        send.call(this);
      };
    });
  const tab = await site.open(t, "?game=rat-rumble", { send, prepare, allowErrors: true, serviceWorkers: "block" });
  await until(() => tab.read("performance.getEntriesByType('resource').map((file) => file.name).join()"), (names) => names.includes(parts["crowd-dash"].file));
  await tab.keys(...TO_LAUNCHER, "Enter");
  await tab.until((state) => state.game === "launcher");
  assert.ok((await tab.read("blockingRequests")) <= SURVIVORS_FILES.length);

  await tab.keys("Enter");
  await tab.until((state) => state.game === "rat-rumble");
  await tab.read(`import(document.querySelector("link[href*=download]").href).then(({ lateDownloads }) => {
    lateDownloads.addEventListener("recovered", () => (window.isRecovered = true));
  })`);
  isDown = false;
  await until(() => tab.read("window.isRecovered"), Boolean);
  await tab.keys(...TO_LAUNCHER);
  await Promise.all([tab.page.waitForEvent("load"), tab.keyboard.press("Enter")]);
  await tab.ready();
  await paste(tab, "?game=survivors&seed=3");
  await tab.until((state) => state.game === "survivors" && state.tick > 10);
});

test("a sign-in page in place of a game's files is named as that", async (t) => {
  const send = (response, body, name) => response.end(SURVIVORS_FILES.includes(name) ? "<!doctype html>Sign in" : body);
  const tab = await site.open(t, "?game=rat-rumble", { send, allowErrors: true });
  await paste(tab, "?game=survivors&seed=3");
  await tab.says(/a web page came in its place.*reload the page/);
});
