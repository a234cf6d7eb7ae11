// The other machines of a room, for the tests that play over a network. All of them are on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../harness/chromium.js";
import { EXECUTOR, executor, temporaryFolder } from "./support.js";

/** Runs the executor until the test ends. Gives a function that waits for its next line. */
function start(test, ...flags) {
  const env = { ...process.env, ARCADE_LISTEN: "127.0.0.1" };
  const program = spawn(EXECUTOR, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(program, "exit");
  test.after(() => program.kill("SIGKILL") && ended);

  const lines = createInterface({ input: program.stdout })[Symbol.asyncIterator]();
  return async () => {
    const { value, done } = await lines.next();
    assert.ok(!done, `${flags.join(" ")} has ended with nothing more to say`);
    return value;
  };
}

/** Starts a relay, and gives its address. */
export function startRelay(test) {
  const nextLine = start(test, "relay", "--port", "0");
  return nextLine();
}

/** Has a desktop's bot host a room. With no relay among the flags, the desktop runs its own and serves the site. */
export async function hostOnDesktop(test, ...flags) {
  const nextLine = start(test, "simulate", "--data", join(ROOT, "data"), "--bot", "expert", "--host", ...flags);
  const { invitation } = JSON.parse(await nextLine());
  return { invitation, lastState: async () => JSON.parse(await nextLine()) };
}

/** An expression that has the page keep a tick, as `window.kept`, with its replay in base64. */
export const keeping = (tick) => `void arcade.confirmedAt(${tick}).then(({ state, replay }) => {
  window.kept = JSON.stringify({ state, replay: btoa(Array.from(replay, (byte) => String.fromCharCode(byte)).join("")) });
})`;

/** Checks that what a page has kept is this state, with a replay that the desktop plays to the same. */
export function assertKept(test, kept, wanted) {
  const { state, replay } = JSON.parse(kept);
  assert.deepEqual(state, wanted);

  const file = join(temporaryFolder(test), "page.run");
  writeFileSync(file, Buffer.from(replay, "base64"));
  assert.deepEqual(JSON.parse(executor("replay", file, "--verify")), wanted);
}
