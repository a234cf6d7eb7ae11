// Loads the game, starts it, and offers `window.arcade`.

import { hasFailed, showFailure } from "./curtain.js";
import { downloadGame, downloadOtherGames, lateDownloads } from "./download.js";
import { thisExport } from "./export.js";
import { keepForOffline } from "./offline.js";
import { offerOldSaves } from "./old-saves.js";
import { Page } from "./page.js";
import { confirmedAt, followRooms } from "./rooms.js";

const PARAMETERS = ["game", "seed", "wave", "bot", "level", "hero", "daily", "beat", "versus"];
/** How the name of each of this export's scripts ends, as in `.0123456789ab.js`. */
const OWN_SCRIPTS_END = import.meta.url.replace(/^.*\/main/, "");
/** A trace has to reach from deep in the program down to the script that called it. */
const DEEPEST_TRACE = 200;
const TO_LAUNCHER = { label: "Open the arcade", address: location.pathname };

async function start() {
  // The browser takes a while to open the page's graphics, so the download is begun first.
  const download = downloadGame();
  const page = new Page();
  const query = new URLSearchParams(location.search);
  const isAskedForRun = PARAMETERS.some((name) => query.has(name));
  const [{ bindings, program, data }] = await Promise.all([
    download,
    // A game that starts at once may continue a run, and needs its record. The launcher does not wait for those.
    page.storage.open({ waitsForRecords: isAskedForRun || thisExport.isAlone }).then(() => page.storage.readPack(query.get("level"))),
  ]);

  const { memory } = await bindings.default({ module_or_path: program });
  page.speakers.mixer = { program, Mix: bindings.Mix };
  let game;
  try {
    game = await bindings.start(page, data);
  } catch (cause) {
    return showFailure(cause, isAskedForRun ? TO_LAUNCHER : undefined);
  }
  page.attach(game);
  followRooms(game);
  offerToScripts(game, page, memory);
  // The game reads a file only once, so it takes a new start to bring in one that it has missed.
  lateDownloads.addEventListener("recovered", () => page.reloadAtLauncher());

  await page.firstFrame;
  offerOldSaves(game, page).catch((cause) => console.info(`No earlier saves are offered: ${cause}`));
  await downloadOtherGames();
  keepForOffline(page).catch((cause) => console.info(`Not kept for playing offline: ${cause}`));
}

/**
 * @param {import("./download.js").Game} game
 * @param {Page} page
 * @param {WebAssembly.Memory} memory
 */
function offerToScripts(game, page, memory) {
  const arcade = {
    state() {
      return { ...JSON.parse(game.state()), frames: page.frames, memory: memory.buffer.byteLength };
    },
    /** @param {Uint8Array} replay */
    async verify(replay) {
      return JSON.parse(game.verify(replay));
    },
    /** @param {number} tick */
    confirmedAt(tick) {
      return confirmedAt(game, tick);
    },
  };
  Object.assign(window, { arcade });
}

/**
 * Browsers, extensions and portals run scripts of their own in the page, whose errors do the game no harm.
 * @param {ErrorEvent} event
 */
function isOurs({ filename, error }) {
  if (filename.endsWith(OWN_SCRIPTS_END)) return true;

  // WebAssembly has no file's name, so it is known by the script that called it.
  const isFromProgram = error instanceof WebAssembly.RuntimeError || filename.startsWith("wasm:");
  return isFromProgram && String(error?.stack).includes(OWN_SCRIPTS_END);
}

dispatchEvent(new Event("scripts-arrived"));
Object.assign(Error, { stackTraceLimit: DEEPEST_TRACE });
addEventListener("error", (event) => {
  if (!isOurs(event)) return;

  // Trying the same address again would open the very pack that may have stopped the game.
  const namesPack = new URLSearchParams(location.search).get("level")?.startsWith("pack-");
  showFailure(`The game stopped: ${event.message}`, namesPack ? TO_LAUNCHER : undefined);
});
if (!hasFailed()) start().catch(showFailure);
