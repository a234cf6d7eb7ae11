// A page in a room with a desktop. Wherever a seat is played, a bot plays it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openHeaded } from "./headed.js";
import { assertKept, hostOnDesktop, keeping, startRelay } from "./peers.js";
import { listenIn, until, useSite } from "./support.js";

const site = useSite({ flags: ["--host-resolver-rules=MAP arcade.test 127.0.0.1", "--no-proxy-server"] });
/** A run that waits for a second player, and that nobody can lose. */
const FOR_TWO = ["--game", "rat-rumble", "--seed", "1", "--players", "2", "--unhurt"];
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** Where Join is, in the usual window and on the phone. */
const JOIN = [272, 240];
const JOIN_ON_PHONE = [132, 386];

/** Keeps each WebSocket that the page makes in `window.sockets`. */
function watchSockets() {
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      window.sockets.push(this);
    }
  };
}

const memberIn = (state, seat) => state.room.members.find(({ seats }) => seats.includes(seat));

function isPlaying(state) {
  if (state.room?.stage !== "playing") return false;
  const [own] = state.room.seats;
  return state.players.some(({ seat }) => seat === own) && !memberIn(state, own).away;
}

test("a page connects only once Join is clicked, and then ends on the desktop's state", async (t) => {
  const host = await hostOnDesktop(t, await startRelay(t), ...FOR_TWO, "--ticks", "300");
  const tab = await site.open(t, "?bot=expert", { prepare: (page) => page.addInitScript(watchSockets) });
  await tab.keys("ArrowDown");
  assert.equal(await tab.read("sockets.length"), 0, "the launcher has connected");

  await tab.read(`location.hash = "join=${host.invitation}"`);
  await tab.keys("ArrowDown", "ArrowUp");
  assert.equal(await tab.read("sockets.length"), 0, "the link has connected");

  await tab.read(keeping(300));
  await tab.click(...JOIN);
  await tab.until(isPlaying);
  const desktop = await host.lastState();
  assert.equal(desktop.tick, 300);
  assertKept(t, await until(() => tab.read("window.kept"), Boolean), desktop);
});

test("an https page says why it cannot reach the ws:// relay of an invitation that is dropped on it", async (t) => {
  const relay = (await startRelay(t)).replace("127.0.0.1", "arcade.test");
  const tab = await site.open(t, "missing", { waits: false, allowErrors: true, serviceWorkers: "block" });
  await tab.page.route("https://arcade.test/**", async (route) => {
    const url = route.request().url().replace("https://arcade.test/", tab.server.address);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await tab.visit("https://arcade.test/");

  await tab.read(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", "${relay}/0123456789AB");
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }`);
  await tab.keys("ShiftLeft", "Enter");
  await tab.says(/https page may not connect to arcade.test/);
});

test("a second tab is a second player, and a tab that is hidden or reloaded comes back to its seat", async (t) => {
  const host = await hostOnDesktop(t, await startRelay(t), ...FOR_TWO, "--ticks", "100000");
  const browser = await openHeaded(t);
  async function join() {
    const tab = await browser.open(`?bot=expert#join=${host.invitation}`, watchSockets);
    assert.equal(await tab.read("sockets.length"), 0);
    await tab.press("Enter");
    await tab.until(isPlaying);
    return tab;
  }

  const first = await join();
  const second = await join();
  const seen = await second.until((state) => memberIn(state, 2).away);
  assert.deepEqual(seen.room.seats, [3]);
  assert.ok(memberIn(seen, 2).connected);

  // These stand in for the rows that pile up while a tab is hidden for minutes. The game could read none of them.
  await first.read(`for (let count = 0; count < 2001; count++) sockets.at(-1).dispatchEvent(new MessageEvent("message", { data: new ArrayBuffer(0) }))`);
  await first.bringToFront();
  const back = await first.until((state) => isPlaying(state) && state.room.confirmed > seen.room.confirmed && memberIn(state, 3)?.away);
  assert.deepEqual(back.room.seats, [2]);

  await first.read("window.arcade = undefined, location.reload()");
  const reloaded = await first.until(isPlaying);
  assert.deepEqual(reloaded.room.seats, [2]);
  assert.equal(reloaded.room.members.length, 3);
  assert.equal(reloaded.room.differences, 0);
});

test("a phone gets the game from a hosting desktop over plain http, and plays by touch, with sound and a save", async (t) => {
  const host = await hostOnDesktop(t, ...FOR_TWO, "--ticks", "100000");
  const { origin, hash } = new URL(host.invitation);
  const server = { address: `${origin}/`, close() {} };
  async function prepare(page) {
    await page.addInitScript(listenIn);
    await page.addInitScript(() => delete Navigator.prototype.getGamepads);
  }
  // The desktop may still be making the site, and its page that says so is an error to the browser.
  const tab = await site.open(t, hash, { host: "arcade.test", server, prepare, ...PHONE });
  tab.errors = tab.errors.filter((error) => !/status of (503|404)/.test(error));
  assert.equal(await tab.read("isSecureContext"), false);
  const program = await tab.read("performance.getEntriesByType('resource').find(({ name }) => name.endsWith('.wasm')).toJSON()");
  assert.ok(program.encodedBodySize < program.decodedBodySize / 2, "the program is not compressed");

  await tab.tap(...JOIN_ON_PHONE);
  const ownPlace = (state) => state.players.find(({ seat }) => seat === 2)?.pos[0];
  const start = ownPlace(await tab.until(isPlaying));
  await tab.touch("touchStart", [80, 450]);
  await tab.touch("touchMove", [160, 450]);
  await tab.until((state) => ownPlace(state) > start + 2);
  await tab.touch("touchEnd");

  await until(() => tab.read("loudness()"), (peak) => peak > 0.01);
  await tab.untilStored((run) => run.game === "rat-rumble" && run.file);
});
