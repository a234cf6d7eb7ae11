// Hosts and networks that are not kind: they rewrite files, break off, fall silent, or are not there at all.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { SITE } from "../harness/chromium.js";
import { serve } from "../harness/server.js";
import { EXECUTOR, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();
const ARENA = "?game=rat-rumble&seed=1";
const hasText = (tab, id) => tab.read(`Boolean(document.getElementById("${id}"))`);

function editedSite(t) {
  const folder = temporaryFolder(t);
  cpSync(SITE, folder, { recursive: true });
  appendFileSync(join(folder, "index.html"), '<p id="first-edit"></p>');
  return folder;
}

test("on a host that compresses files and rewrites line ends, the site installs, and edits to its page stay", async (t) => {
  const folder = editedSite(t);
  function send(response, body, name) {
    const rewritten = /\.(html|js|css)$/.test(name) ? `${body}`.replaceAll("\n", "\r\n") : body;
    response.setHeader("Content-Encoding", "gzip").end(gzipSync(rewritten, { level: 1 }));
  }
  const tab = await site.open(t, "", { folder, send });
  await tab.untilKeptOffline();

  appendFileSync(join(folder, "index.html"), '<p id="second-edit"></p>');
  await tab.visit("");
  assert.ok(await hasText(tab, "first-edit"));
  await until(() => tab.read("fetch('.').then((page) => page.text())"), (page) => page.includes("second-edit"));
  tab.server.close();
  await tab.visit("");
  assert.ok(await hasText(tab, "second-edit"));
});

test("`serve` shows its own site, on a port where another export has been kept for playing offline", async (t) => {
  const server = spawn(EXECUTOR, ["serve", SITE]);
  const [greeting] = await once(server.stdout, "data");
  const address = `${greeting}`.match(/http\S+/)[0];
  const newWorker = await (await fetch(`${address}service-worker.js`)).arrayBuffer();
  server.kill();

  // `serve` picks its own port, so its answers are given from the port that has the earlier export.
  const earlier = await serve(editedSite(t), {}, { path: "/" });
  const tab = await site.open(t, "", { server: earlier });
  await tab.untilKeptOffline();
  earlier.close();
  const later = await serve(SITE, { "service-worker.js": Buffer.from(newWorker) }, { path: "/", port: Number(new URL(earlier.address).port) });
  t.after(later.close);

  await tab.page.reload();
  await until(() => hasText(tab, "first-edit").catch(() => true), (isEarlier) => !isEarlier);
  await tab.ready();
});

test("opened from a folder, the page says that it needs a host, and how to get one", async (t) => {
  const tab = await site.open(t, "missing", { waits: false, allowErrors: true });
  await tab.page.setViewportSize({ width: 900, height: 500 });
  await tab.page.goto(pathToFileURL(join(SITE, "index.html")).href);
  assert.match(await tab.failure(), /needs a web host.*executor serve/s);
  assert.equal(await tab.read("message.scrollHeight - message.clientHeight"), 0, "the message is cut off");
});

test("a download that fails is explained in plain words, and Try again works", async (t) => {
  const cut = (response, body) => response.setHeader("Content-Length", body.length).write(body.subarray(0, 99_999), () => response.destroy());
  const endEarly = (response, body) => response.end(body.subarray(0, body.length / 2));
  const webPage = (response) => response.end("<!doctype html><title>Sign in to the Wi-Fi</title>");
  const notFound = (response) => response.writeHead(404).end();
  const tab = await site.open(t, "missing", { waits: false, allowErrors: true });

  for (const [file, fail, words] of [
    [/^arcade.*wasm$/, cut, /connection was lost/],
    [/^data\./, endEarly, /connection was lost/],
    [/^arcade.*wasm$/, webPage, /a web page came in place/],
    [/^data\./, webPage, /a web page came in place/],
    [/^arcade.*wasm$/, notFound, /error 404/],
    [/^arcade.*js$/, webPage, /one of its scripts/],
    [/^page/, notFound, /its scripts did not arrive/],
    [/^page/, webPage, /its scripts did not arrive whole/],
  ]) {
    tab.server.send = (response, body, name) => (file.test(name) ? fail(response, body) : response.end(body));
    await tab.page.goto("about:blank");
    await tab.page.goto(`${tab.server.address}${ARENA}#unrelated`);
    const message = await tab.failure();
    assert.match(message, /^Could not download the game: /);
    assert.match(message, words);
  }
  tab.server.send = (response, body) => response.end(body);
  await tab.page.click("#way-on");
  await tab.ready();
});

for (const file of [/^arcade.*wasm$/, /^page/]) {
  test(`a download of ${file} that stalls says so, and the game starts if it goes on`, async (t) => {
    let goOn;
    function send(response, body, name) {
      if (!file.test(name)) return response.end(body);
      response.write(body.subarray(0, 99));
      goOn = () => response.end(body.subarray(99));
    }
    function shortenLongWaits() {
      const wait = setTimeout;
      window.setTimeout = (work, delay) => wait(work, delay >= 10_000 && delay < 40_000 ? 1000 : delay);
    }
    const tab = await site.open(t, "missing", { prepare: (page) => page.addInitScript(shortenLongWaits), waits: false, allowErrors: true });
    tab.server.send = send;
    await tab.page.goto(tab.server.address, { waitUntil: "commit" });
    assert.match(await tab.failure(), /stalled/);

    await until(() => goOn, Boolean);
    goOn();
    await tab.ready();
    assert.equal(await tab.page.isVisible("#curtain"), false);
  });
}

test("a stranger's error does not stop the game, and one of our own does", async (t) => {
  const tab = await site.open(t, ARENA, { allowErrors: true });
  await tab.page.addScriptTag({ content: "throw new Error('from an extension')" });
  await tab.read(`dispatchEvent(new ErrorEvent("error", { message: "Script error." }))`);
  await tab.keys("KeyW");
  await tab.ticks(5);
  assert.match(tab.errors.join(), /from an extension/);
  assert.equal(await tab.page.isVisible("#curtain"), false);

  await tab.read("void (document.getElementById('game').getBoundingClientRect = () => undefined)");
  assert.match(await tab.failure(), /The game stopped/);
});

test("a link that ends with a sentence's full stop plays", async (t) => {
  const tab = await site.open(t, "?game=crowd-dash&seed=7&beat=55.");
  assert.equal((await tab.state()).seed, "7");
});
