import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../harness/chromium.js";
import { EXECUTOR, executor, temporaryFolder, useSite } from "./support.js";

const site = useSite();

test("a level with every node and collider of the editor's Create menu plays", async (t) => {
  const project = temporaryFolder(t);
  const data = join(project, "data");
  const folder = join(project, "site");
  cpSync(join(ROOT, "data"), data, { recursive: true });
  execFileSync(join(dirname(EXECUTOR), "examples/every_node"), { cwd: project });
  executor("export", "--web", folder, "--data", data);
  const run = ["simulate", "--game", "rat-rumble", "--bot", "idle", "--ticks", "1", "--data", data];
  const stock = JSON.parse(executor(...run));

  const tab = await site.open(t, "?game=rat-rumble&level=every_node&bot=expert", { folder });
  const state = await tab.ticks(120);

  assert.equal(state.phase, "playing");
  assert.ok(state.nodes > stock.nodes + 60, `${state.nodes} nodes against ${stock.nodes}`);
});
