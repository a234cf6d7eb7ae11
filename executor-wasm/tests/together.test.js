import assert from "node:assert/strict";
import { test } from "node:test";
import { setPad, sleep, supplyPad, tapPadIn, until, useSite } from "./support.js";

const site = useSite();
const withPads = { prepare: (page) => page.addInitScript(supplyPad) };
const AT_REST = [0, 0, 0, 0];
/** A pad's axes with the right stick tilted, and the way that a rat then faces. */
const LEFT = { axes: [0, 0, -1, 0], facing: [-1, 0] };
const RIGHT = { axes: [0, 0, 1, 0], facing: [1, 0] };
const DOWN = { axes: [0, 0, 0, 1], facing: [0, -1] };

const seats = (state) => state.players.map(({ seat }) => seat);
const faces = (player, [x, y]) => Math.hypot(player.facing[0] - x, player.facing[1] - y) < 0.01;

async function plugIn(tab, ...slots) {
  for (const slot of slots) await setPad(tab, { isPlugged: true }, slot);
}

/** Turns a rat with the pad in a slot, and checks that it is this seat's and that no other turns. */
async function assertDrives(tab, slot, seat, { axes, facing }) {
  const before = await tab.state();
  assert.ok(!faces(before.players[seat - 1], facing));
  await setPad(tab, { axes }, slot);
  const after = await tab.until(({ players }) => faces(players[seat - 1], facing));
  await setPad(tab, { axes: AT_REST }, slot);
  for (const other of after.players.filter((player) => player.seat !== seat)) {
    assert.ok(faces(other, before.players[other.seat - 1].facing), `the pad in slot ${slot} turned player ${other.seat}`);
  }
}

/** Unplugs the second player's pad, and has it come back in a slot, as a pad with this id. */
async function comeBack(tab, from, to, id) {
  await setPad(tab, { isPlugged: false }, from);
  const paused = await tab.until((state) => state.phase === "paused");
  assert.deepEqual(seats(paused), [1, 2, 3]);

  await setPad(tab, { isPlugged: true, id }, to);
  await tapPadIn(tab, to, "A");
  assert.equal((await tab.state()).phase, "paused", "the press that claims the seat resumes nothing");
  await tapPadIn(tab, to, "A");
  await tab.until((state) => state.phase === "playing");
}

test("pads join in mid-run, and one that is unplugged comes back as another pad to its own seat", async (t) => {
  const tab = await site.open(t, "?game=rat-rumble&seed=1", withPads);
  await plugIn(tab, 0, 1, 2);
  await assertDrives(tab, 0, 1, LEFT);
  assert.deepEqual(seats(await tab.state()), [1], "nobody joins by being connected");

  await tapPadIn(tab, 1, "RB");
  await tapPadIn(tab, 2, "RB");
  await tab.until((state) => state.players.length === 3);
  await assertDrives(tab, 1, 2, LEFT);

  // Rats that only turn do not last long, and a restart keeps everyone in their seat.
  await tab.keys("KeyR");
  await comeBack(tab, 1, 3, "Test pad");
  await assertDrives(tab, 3, 2, RIGHT);

  // Another model in a slot that was used before makes the game look at every pad afresh.
  await tab.keys("KeyR");
  await comeBack(tab, 3, 1, "Another pad");
  await assertDrives(tab, 1, 2, DOWN);
  await tab.keys("KeyR");
  await assertDrives(tab, 0, 1, RIGHT);
  await assertDrives(tab, 2, 3, LEFT);
});

test("two players choose cards, each with their own pad alone", async (t) => {
  const tab = await site.open(t, "?game=survivors&seed=1", withPads);
  await plugIn(tab, 0, 1, 2);
  await setPad(tab, { axes: [1, 0, 0, 0] }, 0);
  await tab.until(({ player }) => player.pos[0] > 0.5);
  await setPad(tab, { axes: AT_REST }, 0);

  for (const [slot, otherSlots] of [[1, [0, 2]], [2, [0, 1]]]) {
    // A newcomer is offered heroes.
    await tapPadIn(tab, slot, "RB");
    const offered = await tab.until((state) => state.phase === "choosing" && state.players.length === slot + 1);
    await sleep(1500);
    for (const other of otherSlots) await tapPadIn(tab, other, "A");
    assert.equal((await tab.state()).tick, offered.tick);

    // A card that has just come up ignores presses for a moment, which is longer where frames are slow.
    const choose = async () => {
      await tapPadIn(tab, slot, "A");
      const state = await tab.state();
      if (state.tick === offered.tick) await sleep(1500);
      return state;
    };
    await until(choose, (state) => state.tick > offered.tick);
  }
});

test("an address asks for players and for versus, and the halves of the keyboard claim the seats", async (t) => {
  const tab = await site.open(t, "?game=rat-rumble&seed=1&players=2");
  const first = await tab.state();
  assert.deepEqual(seats(first), [1, 2]);
  assert.deepEqual(first.players[0].pos, first.player.pos);
  await tab.keyboard.down("ArrowUp");
  await tab.keyboard.down("KeyS");
  const went = (state, index) => state.players[index].pos[1] - first.players[index].pos[1];
  await tab.until((state) => went(state, 0) < -1 && went(state, 1) > 1);
  await tab.keyboard.up("ArrowUp");
  await tab.keyboard.up("KeyS");

  const versus = await tab.visit("?versus");
  assert.equal(versus.game, "rat-rumble");
  assert.deepEqual(seats(versus), [1, 2]);
  assert.deepEqual(versus.enemies, []);
});
