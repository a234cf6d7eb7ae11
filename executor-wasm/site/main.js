// Loads the game, starts it, and offers `window.arcade`.

import { hasFailed, showFailure } from "./curtain.js";
import { downloadGame } from "./download.js";
import { keepForOffline } from "./offline.js";
import { Page } from "./page.js";

const PARAMETERS = ["game", "seed", "wave", "bot", "level", "hero", "daily", "beat"];

/**
 * @param {ReturnType<typeof downloadGame>} downloads
 * @param {Page} page
 */
async function start(downloads, page) {
  // The game says so, if it cannot save.
  const [[pictures, bindings, program, data]] = await Promise.all([downloads, page.storage.open().catch(() => {})]);
  page.pictures = new Map(pictures);
  const { memory } = await bindings.default({ module_or_path: program });
  page.speakers.mixer = { program, Mix: bindings.Mix };
  const game = await bindings.start(page, data).catch((cause) => {
    const isAsked = PARAMETERS.some((name) => new URLSearchParams(location.search).has(name));
    showFailure(cause, isAsked ? { label: "Open the arcade", address: location.pathname } : undefined);
  });
  if (!game) return;
  page.attach(game);
  Object.assign(window, {
    arcade: {
      state: () => ({ ...JSON.parse(game.state()), frames: page.frames, memory: memory.buffer.byteLength }),
      verify: async (/** @type {Uint8Array} */ replay) => {
        await page.loadAll();
        return JSON.parse(game.verify(replay));
      },
    },
  });
  await page.firstFrame;
  keepForOffline(page).catch((cause) => console.info(`Not kept for playing offline: ${cause}`));
}

addEventListener("error", (event) => showFailure(`The game stopped: ${event.message}`));
try {
  if (!hasFailed()) await start(downloadGame(), new Page());
} catch (cause) {
  showFailure(cause);
}
