import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { executor, temporaryFolder, useSite } from "./support.js";

const site = useSite();

function examplesOf(game) {
  const { levels } = JSON.parse(executor("content", "--game", game));
  return levels.filter((level) => level.startsWith("examples/"));
}

for (const game of ["rat-rumble", "crowd-dash", "survivors"]) {
  test(`a desktop replay of each example of ${game} verifies on the site, which lacks them`, async (t) => {
    const examples = examplesOf(game);
    assert.notDeepEqual(examples, []);
    const tab = await site.open(t, `?game=${game}`);
    const file = join(temporaryFolder(t), "run.replay");

    for (const level of examples) {
      const played = JSON.parse(executor("simulate", "--game", game, "--level", level, "--bot", "expert", "--record", file));
      assert.notEqual(played.outcome, null, level);

      const bytes = `Uint8Array.from(atob("${readFileSync(file, "base64")}"), (letter) => letter.charCodeAt(0))`;
      const verified = await tab.read(`window.arcade.verify(${bytes})`);
      for (const field of ["tick", "checksum", "outcome", "counters"]) {
        assert.deepEqual(verified[field], played[field], `${level}: ${field}`);
      }
    }
  });
}
