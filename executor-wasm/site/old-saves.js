// Offers a player the saves that an earlier export may have left.
//
// Earlier exports all saved in the stock arcade's place, so nothing tells whose the saves there are. A bar over the game
// asks, until it has been answered. Taking the offer merges a copy into this project's own saves. The old place is only read.

import { element } from "./curtain.js";
import { thisExport } from "./export.js";
import { SaveStorage } from "./storage.js";

const STOCK_PLACE = "rat-rumble-arcade";
const OFFERED = "old-saves-offered";

/**
 * @param {import("./download.js").Game} game
 * @param {import("./page.js").Page} page
 */
export async function offerOldSaves(game, page) {
  if (thisExport.savePlace === STOCK_PLACE || page.storage.hasNote(OFFERED)) return;

  const oldSaves = new SaveStorage(STOCK_PLACE);
  await oldSaves.openToRead();
  // Saves that come into the old place after the first visit are another game's, and are never offered.
  if (!oldSaves.isEmpty() && (await ask(JSON.parse(game.words())))) {
    await Promise.all([oldSaves.readRecords(), page.storage.readRecords()]);
    game.takeOldSaves(oldSaves);
  }
  page.storage.keepNote(OFFERED);
  page.takeKeyboard();
}

/**
 * The game goes on behind the bar, and keeps the keyboard.
 * @param {import("./download.js").Words} words
 * @returns {Promise<boolean>}
 */
async function ask(words) {
  const bar = element("old-saves", HTMLElement);
  const take = element("old-saves-take", HTMLButtonElement);
  const close = element("old-saves-close", HTMLButtonElement);
  element("old-saves-text", HTMLElement).textContent = words.oldSavesFound;
  take.textContent = words.oldSavesButton;
  close.textContent = words.close;

  bar.hidden = false;
  const isTaken = await new Promise((resolve) => {
    take.onclick = () => resolve(true);
    close.onclick = () => resolve(false);
  });
  bar.hidden = true;
  return isTaken;
}
