import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ROOT } from "../../harness/chromium.js";
import { DATABASE, EXECUTOR, KEY, executor, sleep, temporaryFolder, until, useSite } from "../support.js";

const site = useSite({ extraFiles: { "blank.html": '<link rel="icon" href="data:,">' } });
const CROSSINGS = Number(process.env.CROSSINGS ?? 50);
const IMMORTAL = { "rat-rumble": "Player.max_hp=100000", "crowd-dash": "Rules.hitbox_share=0", survivors: "Player.max_hp=100000" };
const moment = ({ tick, checksum }) => ({ tick, checksum });
const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

/** Presses Enter, which resumes and takes cards, until the run has moved on. */
async function playOn(state, pressEnter, ticks) {
  const first = await until(state, Boolean);
  const press = async () => {
    const { phase } = await state();
    // A level-up card ignores presses until they have rested.
    if (phase === "choosing") await sleep(1500);
    if (phase !== "playing") await pressEnter().then(() => sleep(150));
    return state();
  };
  await until(press, (now) => now.tick >= first.tick + ticks);
  return first;
}

/** Each sitting gives its first moment and its last, and leaves the run in the save folder. */
async function onDesktop(flags, ticks) {
  const window = spawn(EXECUTOR, [...flags, "--trace", "-"], { stdio: ["ignore", "pipe", "ignore"] });
  const [states, closed] = [[], once(window, "close")];
  createInterface(window.stdout).on("line", (line) => states.push(JSON.parse(line)));
  await playOn(() => states.at(-1), async () => execFileSync("xdotool", ["key", "Return"]), ticks).finally(() => window.kill());
  await closed;
  return [states[0], states.at(-1)].map(moment);
}

async function inBrowser(tab, game, saves, ticks) {
  const names = readdirSync(join(saves, "runs")).map((name) => `runs/${name}`);
  const files = Object.fromEntries(names.map((name) => [KEY + name, readFileSync(join(saves, name), "base64")]));
  names.forEach((name) => rmSync(join(saves, name)));
  await tab.page.goto(`${tab.server.address}blank.html`);
  await tab.read(`indexedDB.deleteDatabase("rat-rumble-arcade"); Object.assign(localStorage, ${JSON.stringify(files)})`);
  await tab.visit(`?game=${game}`);
  const first = await playOn(() => tab.state(), () => tab.keys("Enter"), ticks);
  await tab.read("dispatchEvent(new Event('pagehide'))");
  const last = await tab.state();
  const hasLast = (files) => Object.entries(files).some(([name, text]) => name.endsWith(".json") && JSON.parse(atob(text)).tick === last.tick);
  for (const [name, text] of Object.entries(await until(() => tab.read(DATABASE), hasLast))) writeFileSync(join(saves, name), text, "base64");
  return [first, last].map(moment);
}

for (const [game, set] of Object.entries(IMMORTAL)) {
  test(`${game} passes between desktop and browser ${CROSSINGS} times, and is the unbroken run`, async (t) => {
    const [folder, manager] = [temporaryFolder(t), spawn("openbox", { stdio: "ignore" })];
    t.after(() => manager.kill());
    const [data, saves, web] = ["data", "saves", "web"].map((name) => join(folder, name));
    cpSync(join(ROOT, "data"), data, { recursive: true });
    edit(join(data, "shell/launcher.rgs"), /CountInSeconds<.*?>/, "CountInSeconds<f32:0>");
    executor("export", "--web", web, "--data", data);
    const tab = await site.open(t, "blank.html", { folder: web, waits: false });
    const flags = ["--game", game, "--data", data, "--save-dir", saves];

    let [, left] = await onDesktop([...flags, "--set", set], 10);
    // A changed field makes a run practice, which `--game` would not continue.
    for (const name of readdirSync(join(saves, "runs")).filter((name) => name.endsWith(".json"))) edit(join(saves, "runs", name), "custom", "ranked");
    for (let crossing = 0; crossing < CROSSINGS; crossing++) {
      const ticks = 1 + ((crossing * 37) % 41);
      const [first, last] = await (crossing % 2 ? onDesktop(flags, ticks) : inBrowser(tab, game, saves, ticks));
      assert.deepEqual(first, left, `crossing ${crossing}`);
      left = last;
    }
    assert.deepEqual(moment(JSON.parse(executor("replay", join(saves, `${game}-last.replay`), "--verify"))), left);
  });
}
