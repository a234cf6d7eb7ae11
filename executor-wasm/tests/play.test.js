import assert from "node:assert/strict";
import { test } from "node:test";
import { PAD, listenIn, setPad, sleep, supplyPad, tapPad, until, useSite } from "./support.js";

const site = useSite();
const plainSite = useSite({ flags: ["--host-resolver-rules=MAP arcade.test 127.0.0.1", "--no-proxy-server"] });
const ARENA = "?game=rat-rumble&seed=1";
const MIDDLE = [0.45, 0.4, 0.55, 0.6];
const isRed = (r, g, b) => r > 200 && g < 130 && b < 165;
const isBlue = (r, g, b) => r > 90 && r < 150 && g > 170 && b > 230;

test("keys play without a click, a click picks a skin, and a reload keeps skin and mute", async (t) => {
  const tab = await site.open(t, ARENA);
  assert.equal((await tab.state()).skin, "Blue");
  await tab.untilPixels(isBlue, MIDDLE, (count) => count > 40);
  assert.ok((await tab.count((r, g, b) => r === 8 && g === 12 && b === 30)) > 500, "the background has the scene's exact colour");

  await tab.keyboard.down("KeyD");
  await tab.until((state) => state.player.pos[0] > 1);
  await tab.keyboard.up("KeyD");
  await tab.keyboard.down("Space");
  await until(async () => {
    const { player, enemies, score } = await tab.state();
    const offsets = enemies.map(({ pos }) => [pos[0] - player.pos[0], pos[1] - player.pos[1]]);
    const [x, y] = offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? [0, 0];
    await tab.keyboard.press(Math.abs(x) > Math.abs(y) ? (x > 0 ? "ArrowRight" : "ArrowLeft") : y > 0 ? "ArrowUp" : "ArrowDown");
    return score;
  }, (score) => score >= 10);
  await tab.keyboard.up("Space");

  await tab.keys("KeyR");
  await tab.page.mouse.click(595, 44);
  await tab.until((state) => state.skin === "Red");
  await tab.untilPixels(isRed, MIDDLE, (count) => count > 40);
  await tab.keys("KeyM", "Escape");
  const paused = await tab.until((state) => state.phase === "paused" && state.audio === "MUTED");
  await sleep(600);
  const later = await tab.state();
  assert.equal(later.tick, paused.tick);
  assert.ok(later.frames <= paused.frames + 2, "a pause card is not drawn again and again");

  await tab.page.reload();
  assert.equal((await tab.ready()).skin, "Red");
  await tab.untilPixels(isRed, MIDDLE, (count) => count > 40);
  await tab.keys("KeyW");
  await tab.until((state) => state.audio === "MUTED");
});

test("the speakers carry a signal once started, and none when muted or paused", async (t) => {
  const tab = await site.open(t, ARENA, { prepare: (page) => page.addInitScript(listenIn) });
  const sounds = () => until(() => tab.read("loudness()"), (peak) => peak > 0.01 && peak < 0.85);
  const fallsSilent = async () => {
    await until(() => tab.read("loudness()"), (peak) => peak < 1e-4);
    for (let look = 0; look < 10; look++, await sleep(50)) assert.ok((await tab.read("loudness()")) < 1e-4);
  };
  assert.equal((await tab.ticks(20)).audio, "OFF");
  await fallsSilent();
  await tab.page.mouse.click(320, 200);
  await tab.until((state) => state.audio === "ON");
  await sounds();
  for (const key of ["KeyM", "KeyP"]) {
    await tab.keys(key);
    await fallsSilent();
    await tab.keys(key);
    await sounds();
  }
});

test("a frame of a quarter of a second leaves no gap in the sound, and an interruption does not end it", async (t) => {
  const tab = await site.open(t, "?game=survivors&seed=1&bot=expert", { prepare: (page) => page.addInitScript(listenIn) });
  await tab.page.mouse.click(320, 200);
  await tab.read("void setInterval(() => taps.forEach((tap) => (tap.fftSize = 32768)))");
  const longestSilence = (stall) => `(() => {
    for (const end = performance.now() + ${stall}; performance.now() < end; );
    const samples = new Float32Array(32768);
    taps[0]?.getFloatTimeDomainData(samples);
    return samples.reduce(([most, run], sample) => (sample === 0 ? [Math.max(most, run + 1), run + 1] : [most, 0]), [0, 0])[0];
  })()`;
  await until(() => tab.read(longestSilence(0)), (frames) => frames < 128);
  const clock = await tab.read("taps[0].context.currentTime");
  // A busy machine can starve the sound at any time. A mixer on the page's thread would leave a gap every time.
  await until(() => tab.read(longestSilence(250)), (frames) => frames < 128);
  await until(() => tab.read("taps[0].context.currentTime"), (now) => now > clock + 0.25);
  assert.equal(await tab.read("taps[0].context.suspend().then(() => 'stopped')"), "stopped");
  await until(() => tab.read("taps[0].context.state"), (state) => state === "running");
});

test("a page served over plain http has sound", async (t) => {
  const tab = await plainSite.open(t, ARENA, { host: "arcade.test", prepare: (page) => page.addInitScript(listenIn) });
  assert.equal(await tab.read("isSecureContext"), false);
  await tab.page.mouse.click(320, 200);
  await until(() => tab.read("loudness()"), (peak) => peak > 0.01 && peak < 0.85);
});

test("the resting trigger of a pad with no known layout does not aim", async (t) => {
  const tab = await site.open(t, ARENA, { prepare: (page) => page.addInitScript(supplyPad) });
  await setPad(tab, { isPlugged: true, mapping: "" });
  await setPad(tab, { axes: [0, 0, -1, 0] });
  assert.deepEqual((await tab.ticks(5)).player.facing, [0, 1]);
  await setPad(tab, { axes: [1, 0, -1, 0] });
  await tab.until(({ player }) => player.pos[0] > 1);
});

test("a pad that takes another's slot has its own layout", async (t) => {
  const tab = await site.open(t, ARENA, { prepare: (page) => page.addInitScript(supplyPad) });
  await setPad(tab, { isPlugged: true, id: "An old joystick", mapping: "" });
  await setPad(tab, { isPlugged: false });
  await setPad(tab, { isPlugged: true, id: "A new pad", mapping: "standard" });
  await tab.keys("KeyR");
  await setPad(tab, { axes: [0, 0, -1, 0] });
  await tab.until(({ player }) => player.facing[0] === -1);
});

test("a pad plugged in mid-game plays, rests within its dead zone, and pauses when unplugged", async (t) => {
  const tab = await site.open(t, ARENA, { prepare: (page) => page.addInitScript(supplyPad) });
  await setPad(tab, { isPlugged: true });
  await tapPad(tab, "Select", "Start");
  await setPad(tab, { axes: [0.15, 0.15, 0, 0] });
  assert.deepEqual((await tab.ticks(5)).player.facing, [0, 1]);
  await setPad(tab, { axes: [0, -1, -1, 0] });
  await tab.until(({ player }) => player.pos[1] > 1 && player.facing[0] === -1);
  await tapPad(tab, "Right");
  await tab.until((state) => state.skin === "Gray");
  await setPad(tab, { axes: [1, 0, 0, 0], down: [PAD.A] });
  await setPad(tab, { isPlugged: false });
  await tab.until((state) => state.phase === "paused");
  await tab.keys("KeyR");
  assert.deepEqual((await tab.ticks(10)).player.pos, [0, 0]);
});

test("a phone has its touch controls from the start: a floating stick, dash and pause", async (t) => {
  const tab = await site.open(t, ARENA, { hasTouch: true });
  const BITE_BUTTON = [0.84, 0.76, 0.96, 0.86];
  const isPale = (r, g, b) => r > 200 && g > 200 && b > 220;
  await tab.untilPixels(isPale, BITE_BUTTON, (count) => count > 30);
  await tab.touch("touchStart", [150, 220]);
  await tab.touch("touchMove", [100, 220]);
  await tab.until(({ player }) => player.pos[0] < -1);
  await tab.touch("touchEnd");
  await tab.until((state) => state.audio === "ON");

  await tab.tap(608, 129);
  await tab.until((state) => state.phase === "paused");
  await tab.tap(320, 110);
  await tab.until((state) => state.phase === "playing" && state.player.facing[1] === 1);
  await tab.tap(497, 314);
  await tab.until(({ player }) => player.pos[1] > 2 && Math.abs(player.pos[0]) < 0.5);
});

test("losing the focus pauses, and a key let go elsewhere is not held", async (t) => {
  const tab = await site.open(t, ARENA);
  await tab.keyboard.down("KeyD");
  await tab.until((state) => state.player.pos[0] > 0.5);
  await tab.read("document.getElementById('game').blur()");
  await tab.until((state) => state.phase === "paused");
  await tab.keyboard.up("KeyD");
  await tab.read("document.getElementById('game').focus()");
  await tab.keys("KeyR");
  assert.deepEqual((await tab.ticks(10)).player.pos, [0, 0]);
});

test("movement keys go by position, whatever the layout calls them", async (t) => {
  const tab = await site.open(t, ARENA);
  await tab.devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z", windowsVirtualKeyCode: 90 });
  await tab.until(({ player }) => player.pos[1] > 1 && player.pos[0] === 0);
});

test("a stall of the page is not caught up", async (t) => {
  const tab = await site.open(t, ARENA);
  const ticks = await tab.read(`(async () => {
    const before = arcade.state();
    for (const end = performance.now() + 3000; performance.now() < end; );
    while (arcade.state().frames === before.frames) await new Promise(requestAnimationFrame);
    const after = arcade.state();
    return (after.tick - before.tick) / (after.frames - before.frames);
  })()`);
  assert.ok(ticks <= 10, `${ticks} ticks in one frame`);
});
