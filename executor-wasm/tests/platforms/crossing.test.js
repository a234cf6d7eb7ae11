import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ROOT } from "../../harness/chromium.js";
import { DATABASE, EXECUTOR, executor, runsIn, sleep, temporaryFolder, until, useSite } from "../support.js";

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
  // A run in which nothing has been pressed is not saved.
  if (flags.includes("--set")) {
    const steer = () => {
      execFileSync("xdotool", ["keydown", "d", "sleep", "0.1", "keyup", "d"]);
      return states.at(-1)?.player.pos[0];
    };
    await until(steer, (x) => x > 0.1);
  }
  await playOn(() => states.at(-1), async () => execFileSync("xdotool", ["key", "Return"]), ticks).finally(() => window.kill());
  await closed;
  return [states[0], states.at(-1)].map(moment);
}

/** The history's files in a save folder: each one's base64, by its name. */
function filesIn(saves) {
  const files = {};
  for (const folder of ["history", "records"]) {
    for (const name of readdirSync(join(saves, folder))) files[`${folder}/${name}`] = readFileSync(join(saves, folder, name), "base64");
  }
  return files;
}

async function inBrowser(tab, { game, saves, place }, ticks) {
  await tab.page.goto(`${tab.server.address}blank.html`);
  await tab.read(`void indexedDB.deleteDatabase("${place}")`);
  for (const [name, text] of Object.entries(filesIn(saves))) {
    // The page moves what it finds in localStorage into its database.
    await tab.read(`localStorage.setItem("${place}/${name}", "${text}")`);
    rmSync(join(saves, name));
  }
  await tab.visit(`?game=${game}`);
  const first = await playOn(() => tab.state(), () => tab.keys("Enter"), ticks);
  await tab.read("dispatchEvent(new Event('pagehide'))");
  const last = await tab.state();
  await tab.untilStored((run) => run.tick === last.tick);
  for (const [name, text] of Object.entries(await tab.read(DATABASE))) writeFileSync(join(saves, name), text, "base64");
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
    const place = `rat-rumble-arcade-${readFileSync(join(data, "project-id.txt"), "utf8").split("\n")[0]}`;
    const flags = ["--game", game, "--data", data, "--save-dir", saves];

    let [, left] = await onDesktop([...flags, "--set", set], 10);
    // A changed field makes a run practice, which `--game` would not continue.
    for (const name of readdirSync(join(saves, "history"))) edit(join(saves, "history", name), /practice/g, "ranked");
    for (let crossing = 0; crossing < CROSSINGS; crossing++) {
      const ticks = 1 + ((crossing * 37) % 41);
      const [first, last] = await (crossing % 2 ? onDesktop(flags, ticks) : inBrowser(tab, { game, saves, place }, ticks));
      assert.deepEqual(first, left, `crossing ${crossing}`);
      left = last;
    }
    const [run] = runsIn(filesIn(saves));
    const replay = join(saves, `records/${run.id}-${run.tick}.run`);
    assert.deepEqual(moment(JSON.parse(executor("replay", replay, "--verify"))), left);
  });
}
