import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { ROOT, SITE, STORAGE_IN_FRAMES, launch } from "../harness/chromium.js";
import { serve, servePortal } from "../harness/server.js";

export { sleep };

export const EXECUTOR = process.env.EXECUTOR ?? join(ROOT, "target/debug/executor");

export function executor(...args) {
  const data = args.includes("--data") ? [] : ["--data", join(ROOT, "data")];
  return execFileSync(EXECUTOR, [...args, ...data], { encoding: "utf8", maxBuffer: 1 << 26 });
}

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "arcade-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const KEY = "rat-rumble-arcade/";
export const sample = (name) => readFileSync(join(ROOT, "game/tests/samples", name));

/** Prepares a page whose localStorage has these files on the first visit. */
export const storing = (files) => (page) =>
  page.addInitScript(([key, files]) => {
    if (!sessionStorage.isStocked) for (const [name, text] of Object.entries(files)) localStorage.setItem(key + name, text);
    sessionStorage.isStocked = true;
  }, [KEY, files]);

/** An expression for what the page has in IndexedDB: each file's base64, by its name. */
export const DATABASE = `(async () => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const { savePlace } = JSON.parse(document.querySelector("meta[name=downloads]").content);
  const connection = await result(indexedDB.open(savePlace));
  const store = connection.transaction("files").objectStore("files");
  const [names, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  connection.close();
  return Object.fromEntries(names.map((name, index) => [name, btoa(Array.from(contents[index], (byte) => String.fromCharCode(byte)).join(""))]));
})()`;

/** The runs in the history of what `DATABASE` gives, each with its replay's `file` in base64. A run that another continues is left out. */
export function runsIn(files) {
  const latest = new Map();
  for (const [name, page] of Object.entries(files)) {
    if (!name.startsWith("history/")) continue;
    for (const run of JSON.parse(atob(page)).records) {
      if (run.tick >= (latest.get(run.id)?.tick ?? 0)) latest.set(run.id, run);
    }
  }
  const runs = [...latest.values()];
  const isContinued = (run) => runs.some((other) => other.continues?.id === run.id);
  return runs.filter((run) => !isContinued(run)).map((run) => ({ ...run, file: files[`records/${run.id}-${run.tick}.run`] }));
}

/** From the first button of Rat Rumble's and Crowd Dash's last card to Share, and a press of it. */
export const SHARE_KEYS = ["ArrowDown", "ArrowRight", "Enter"];

/** An expression for whether this page's own service worker has the whole site. */
export const IS_KEPT_OFFLINE = `navigator.serviceWorker.controller?.state === "activated"
  && navigator.serviceWorker.controller.scriptURL === new URL("service-worker.js", location.href).href`;

// Each bot has what it needs to last the ten minutes.
export const LONG_RUNS = {
  "rat-rumble": ["--wave", "40"],
  "crowd-dash": ["--set", "Rules.hitbox_share=0"],
  survivors: ["--set", "Player.max_hp=100000"],
};

/** Waits for a condition, never for a time, so that a slow machine passes too. */
export async function until(read, isDone, what = isDone) {
  let value;
  for (const deadline = Date.now() + Number(process.env.PATIENCE ?? 90) * 1000; Date.now() < deadline; await sleep(30)) {
    value = await read();
    if (isDone(value)) return value;
  }
  assert.fail(`never happened: ${what}; last saw ${JSON.stringify(value)?.slice(0, 600)}`);
}

export class Tab {
  errors = [];
  said = [];

  static async of(page) {
    return new Tab(page, await page.context().newCDPSession(page));
  }

  constructor(page, devtools) {
    Object.assign(this, { page, devtools, keyboard: page.keyboard });
    page.on("console", (message) => (message.type() === "error" ? this.errors : this.said).push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  /** Playwright's own `evaluate` counts as a user gesture, which would unlock the sound. */
  async read(expression) {
    const { result, exceptionDetails } = await this.devtools.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    assert.equal(exceptionDetails?.exception?.description, undefined);
    return result.value;
  }

  state() {
    return this.read("window.arcade?.state()");
  }

  until(isDone) {
    return until(() => this.state(), (state) => state && isDone(state), isDone);
  }

  ready() {
    return this.until((state) => state.frames > 0);
  }

  /** Goes to another query of the same site, or to a whole address. */
  async visit(where) {
    const address = where.startsWith("http") ? where : new URL(`./${where}`, this.page.url()).href;
    await this.page.goto(address);
    return this.ready();
  }

  /** Loads the portal's page, and from then on reads from the game's frame in it. */
  async reloadPortal() {
    await this.page.goto(this.portal.address);
    [this.frame] = this.page.mainFrame().childFrames();
    this.devtools = await this.page.context().newCDPSession(this.frame);
    return this.ready();
  }

  /** Waits until the database has a run that passes the test, and gives it. */
  async untilStored(isWanted) {
    const runs = await until(async () => runsIn(await this.read(DATABASE)), (all) => all.some(isWanted), isWanted);
    return runs.find(isWanted);
  }

  /** A run in which nothing has been pressed is not worth saving. */
  async move() {
    await this.keyboard.down("KeyD");
    await this.ticks(5);
    await this.keyboard.up("KeyD");
  }

  untilKeptOffline() {
    return until(() => this.read(IS_KEPT_OFFLINE), Boolean, "the service worker's start");
  }

  /** Waits for the game to tell the player this. */
  says(words) {
    return until(() => this.said.join(), (said) => words.test(said), words);
  }

  async ticks(count) {
    const { tick } = await this.state();
    return this.until((state) => state.tick >= tick + count);
  }

  /** Presses keys in a menu, letting a frame answer each. */
  async keys(...keys) {
    for (const key of keys) {
      // Counted as the key arrives, since frames pass while it is on its way.
      await this.read(`addEventListener("keydown", () => (window.framesAtKey = arcade.state().frames), { capture: true, once: true })`);
      await this.keyboard.press(key);
      const frames = await this.read("window.framesAtKey");
      await this.until((state) => state.frames > frames);
    }
  }

  /** A card that has just come up ignores presses for a moment. */
  async pressOnCard(...keys) {
    const { frames } = await this.state();
    await Promise.all([sleep(1500), this.until((state) => state.frames > frames + 20)]);
    await this.keys(...keys);
  }

  touch(type, ...points) {
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y, id = 0]) => ({ x, y, id })) });
  }

  /** Presses a key whose code is also its name, such as Enter. */
  async press(key) {
    for (const type of ["keyDown", "keyUp"]) await this.devtools.send("Input.dispatchKeyEvent", { type, key, code: key });
  }

  async click(x, y) {
    for (const type of ["mouseMoved", "mousePressed", "mouseReleased"]) {
      await this.devtools.send("Input.dispatchMouseEvent", { type, x, y, button: type === "mouseMoved" ? "none" : "left", clickCount: 1 });
    }
  }

  async tap(x, y) {
    await this.touch("touchStart", [x, y]);
    await this.touch("touchEnd");
  }

  async picture() {
    return PNG.sync.read(Buffer.from((await this.devtools.send("Page.captureScreenshot")).data, "base64"));
  }

  /** How many pixels in a box, given in shares of the window, pass the test. */
  async count(isWanted, [left, top, right, bottom] = [0, 0, 1, 1]) {
    const { width, height, data } = await this.picture();
    let count = 0;
    for (let y = Math.floor(top * height); y < bottom * height; y++) {
      for (let x = Math.floor(left * width); x < right * width; x++) count += isWanted(...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3));
    }
    return count;
  }

  untilPixels(isWanted, box, isEnough) {
    return until(() => this.count(isWanted, box), isEnough, `${isWanted} in ${box}: ${isEnough}`);
  }

  failure() {
    return until(() => this.read("document.getElementById('way-on')?.hidden === false && document.getElementById('message').textContent"), Boolean);
  }
}

/** The yellow of a notice's text. */
export const isGold = (r, g, b) => r > 200 && r - g < 50 && g - b > 85;
export const NOTICE = [0.1, 0.5, 0.9, 0.76];

/**
 * Opens pages, each with a server and a browser of its own: Node.js 18, which Debian 12 has, never
 * runs a file's `after` while they are open. A test fails on any console error, or request to another host.
 */
export function useSite({ flags = [], extraFiles } = {}) {
  const opened = [];

  async function newTab(test, { prepare, allowErrors, host = "127.0.0.1", folder = SITE, server, send, hasStorageInFrames, ...options }) {
    server ??= await serve(folder, extraFiles);
    if (send) server.send = send;
    const browser = await launch(hasStorageInFrames ? [...flags, STORAGE_IN_FRAMES] : flags);
    opened.push(browser, server);
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
    const tab = await Tab.of(await context.newPage());
    tab.server = server;

    context.on("request", (request) => {
      const isOwn = ["blob:", `http://${host}:`].some((start) => request.url().startsWith(start));
      if (!isOwn && request.url() !== tab.portal?.address) tab.errors.push(request.url());
    });
    test.after(async () => {
      for (const each of opened.splice(0)) await each.close();
      if (!allowErrors) assert.deepEqual(tab.errors, []);
    });
    await prepare?.(tab.page);
    return tab;
  }

  return {
    async open(test, query, { waits = true, ...options } = {}) {
      const tab = await newTab(test, options);
      await tab.page.goto(tab.server.address.replace("127.0.0.1", options.host ?? "127.0.0.1") + query);
      if (waits) await tab.ready();
      return tab;
    },

    /** Opens the site in a frame of a portal's page, which is on another site. */
    async openInPortal(test, options = {}) {
      const tab = await newTab(test, { viewport: { width: 640, height: 420 }, hasStorageInFrames: true, ...options });
      tab.portal = await servePortal(tab.server.address);
      opened.push(tab.portal);
      await tab.reloadPortal();
      return tab;
    },
  };
}

/** Taps whatever is connected to the speakers. `loudness()` is the peak of the last 50 ms. */
export function listenIn() {
  const connect = AudioNode.prototype.connect;
  const taps = (window.taps = []);
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) taps.push(connect.call(this, new AnalyserNode(this.context)));
    return connect.call(this, target, ...rest);
  };
  window.loudness = () =>
    taps.reduce((peak, tap) => {
      const samples = new Float32Array(tap.fftSize);
      if (tap.context.state === "running") tap.getFloatTimeDomainData(samples);
      return Math.max(peak, ...samples.map(Math.abs));
    }, 0);
}

/** Supplies `navigator.getGamepads`, with a standard pad for each of four slots, which `window.pads` control. */
export function supplyPad() {
  const { prototype } = Gamepad;
  const pads = Array.from({ length: 4 }, () => ({ isPlugged: false, id: "Test pad", mapping: "standard", axes: [0, 0, 0, 0], down: [] }));
  const snapshot = (pad, slot) => {
    const button = (_, index) => Object.create(GamepadButton.prototype, { pressed: { value: pad.down.includes(index) }, value: { value: Number(pad.down.includes(index)) } });
    const fields = { id: pad.id, index: slot, connected: true, mapping: pad.mapping, axes: [...pad.axes], buttons: Array.from({ length: 17 }, button) };
    return Object.create(prototype, Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, { value }])));
  };
  window.pads = pads;
  window.padPolls = 0;
  navigator.getGamepads = () => (window.padPolls++, pads.map((pad, slot) => (pad.isPlugged ? snapshot(pad, slot) : null)));
}

export const PAD = { A: 0, B: 1, X: 2, RB: 5, Select: 8, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

/** Changes the pad in a slot, and waits until the game has seen that. */
export async function setPad(tab, change, slot = 0) {
  const polls = await tab.read(`Object.assign(pads[${slot}], ${JSON.stringify(change)}), padPolls`);
  await until(() => tab.read("padPolls"), (now) => now > polls + 6);
}

export async function tapPadIn(tab, slot, button) {
  await setPad(tab, { down: [PAD[button]] }, slot);
  await setPad(tab, { down: [] }, slot);
}

export async function tapPad(tab, ...buttons) {
  for (const button of buttons) await tapPadIn(tab, 0, button);
}
