import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { executor, listenIn, setPad, sleep, supplyPad, tapPad, temporaryFolder, until, useSite } from "./support.js";

const site = useSite();
const isBright = (r, g, b) => Math.max(r, g, b) > 180;
const prepare = async (page) => {
  await page.addInitScript(supplyPad);
  await page.addInitScript(listenIn);
};

for (const [game, steps] of [["crowd-dash", 1], ["survivors", 2]]) {
  test(`${game} opens from the launcher, sounds, moves by keys, pad and touch, and leads back`, async (t) => {
    const tab = await site.open(t, "?seed=1", { prepare, hasTouch: true });
    await setPad(tab, { isPlugged: true });
    await tapPad(tab, ...Array(steps).fill("Right"), "A");
    await tab.until((state) => state.game === game && state.phase === "menu");
    await tab.keys("Enter");

    const moves = [
      [() => tab.keyboard.down("ArrowRight"), () => tab.keyboard.up("ArrowRight")],
      [() => setPad(tab, { axes: [1, 0, 0, 0] }), () => setPad(tab, { axes: [0, 0, 0, 0] })],
      [() => tab.touch("touchStart", [150, 200]).then(() => tab.touch("touchMove", [230, 200])), () => tab.touch("touchEnd")],
    ];
    await until(() => tab.read("loudness()"), (peak) => peak > 0.01);
    for (const [begin, end] of moves) {
      // A fresh run each time, since a slow machine may let the last one end.
      await tab.visit(`?game=${game}&seed=1`);
      await setPad(tab, { isPlugged: true });
      await begin();
      await tab.until((state) => state.game === game && state.player.pos[0] > 1);
      await end();
    }
    assert.ok((await tab.count(isBright, [0.3, 0.3, 0.7, 0.8])) > 30);
    await tab.keys("Escape");
    await tapPad(tab, "Down", "Down", "Down", "Down", "A");
    await tab.until((state) => state.game === "launcher");
  });
}

test("a Crowd Dash run ends in a collision, and a tap anywhere starts the next", async (t) => {
  const tab = await site.open(t, "?game=crowd-dash&seed=1&wave=7", { hasTouch: true });
  await tab.until((state) => state.phase === "over");
  // The card ignores taps until they have rested.
  const tapAfterARest = () => sleep(1500).then(() => tab.tap(40, 250)).then(() => tab.state());
  await until(tapAfterARest, (state) => state.phase === "playing");
});

test("?hero= and ?level= choose, and a replay verifies with content that the site lacks", async (t) => {
  const tab = await site.open(t, "?game=survivors&level=field&hero=witch");
  const { hero, weapons, boss } = await tab.state();
  assert.deepEqual([hero, weapons[0].name, boss], ["Witch", "Magic Orb", null]);

  const folder = temporaryFolder(t);
  const gifts = ["Supernova", "Prism", "Wildfire", "Firerang:5", "Ward Blades:5", "Meteor:3"].flatMap((gift) => ["--give", gift]);
  const changes = ["Boomerang.hit_burn=9", "Boomerang.card_name=Firerang"].flatMap((set) => ["--set", set]);
  const run = ["--game", "survivors", "--hero", "ranger", "--wave", "19", ...gifts, ...changes];
  const played = JSON.parse(executor("simulate", ...run, "--bot", "expert", "--ticks", "2400", "--record", join(folder, "run.replay")));
  const verified = await tab.read(`window.arcade.verify(new Uint8Array([${readFileSync(join(folder, "run.replay")).join()}]))`);
  assert.deepEqual([verified.checksum, verified.weapons], [played.checksum, played.weapons]);
});
