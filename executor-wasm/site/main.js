// Loads the game, starts it, and offers `window.arcade`.

import { hasFailed, showFailure } from "./curtain.js";
import { downloadGame } from "./download.js";
import { Page } from "./page.js";

const PARAMETERS = ["game", "seed", "wave", "bot", "level", "hero"];

/** @param {Page} page */
async function start(page) {
  const [bindings, program, data] = await downloadGame();
  const { memory } = await bindings.default({ module_or_path: program });
  page.speakers.mixer = { program, Mix: bindings.Mix };
  const game = await bindings.start(page, data).catch((cause) => {
    const isAsked = PARAMETERS.some((name) => page.parameter(name) !== undefined);
    showFailure(cause, isAsked ? { label: "Open the arcade", address: location.pathname } : undefined);
  });
  if (!game) return;
  page.attach(game);
  Object.assign(window, {
    arcade: {
      state: () => ({ ...JSON.parse(game.state()), frames: page.frames, memory: memory.buffer.byteLength }),
      verify: async (/** @type {Uint8Array} */ replay) => JSON.parse(game.verify(replay)),
    },
  });
}

addEventListener("error", (event) => showFailure(`The game stopped: ${event.message}`));
try {
  if (!hasFailed()) await start(new Page());
} catch (cause) {
  showFailure(cause);
}
