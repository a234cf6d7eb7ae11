// How the page comes into a room: by an invitation in its address, which only asks, or by a reload.
//
// The key to a room is kept in sessionStorage, which is one tab's own and outlasts a reload. It is there only while the
// page is out of sight, since a browser copies that storage into a duplicate of the tab, which is to be another player.

import { thisExport } from "./export.js";

const KEPT = `${thisExport.savePlace}/room`;
const POLL_MS = 50;

/** @param {import("./download.js").Game} game */
export function followRooms(game) {
  function goAway() {
    keepKey(game.rejoinKey());
  }
  function comeBack() {
    keepKey(undefined);
    game.wake();
  }
  function offerInvitation() {
    if (location.hash.startsWith("#join=")) game.openLink(location.href);
  }

  const key = keptKey();
  if (key) game.rejoin(key);
  else offerInvitation();
  if (!document.hidden) keepKey(undefined);

  addEventListener("hashchange", offerInvitation);
  document.addEventListener("visibilitychange", () => (document.hidden ? goAway() : comeBack()));
  // Safari may close a page, and bring it back, without saying that it is hidden or shown.
  addEventListener("pagehide", goAway);
  addEventListener("pageshow", () => {
    if (!document.hidden) comeBack();
  });
}

/**
 * Resolves once a room's match is confirmed up to this tick, or has ended before it.
 * @param {import("./download.js").Game} game
 * @param {number} tick
 */
export async function confirmedAt(game, tick) {
  game.keepTick(tick);
  for (;;) {
    const state = game.keptState();
    if (state) return { state: JSON.parse(state), replay: game.keptReplay() };
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {string | undefined} key With none, the kept one is forgotten. */
function keepKey(key) {
  try {
    if (key) sessionStorage.setItem(KEPT, JSON.stringify({ key, address: location.href }));
    else sessionStorage.removeItem(KEPT);
  } catch {
    // The browser blocks storage. After a reload the player presses Join, and their name leads to their seat.
  }
}

/**
 * A player who has gone to another address of the site wants what that names, and not the room.
 * @returns {string | undefined}
 */
function keptKey() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
    return kept.address === location.href ? kept.key : undefined;
  } catch {
    return undefined;
  }
}
