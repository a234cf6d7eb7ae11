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

test("a sign-in page in place of a game's files is named as that", async (t) => {
  const send = (response, body, name) => response.end(SURVIVORS_FILES.includes(name) ? "<!doctype html>Sign in" : body);
  const tab = await site.open(t, "?game=rat-rumble", { send, allowErrors: true });
  await paste(tab, "?game=survivors&seed=3");
  await tab.says(/a web page came in its place.*reload the page/);
});
