// Hands the site to its service worker, and takes up an update once the player is back in the launcher.
//
// A site's offline copy is a cache that is named by the site's address. A portal gives each upload a new address, so
// each copy also says whose it is, and the newest deletes the project's others.

import { received } from "./download.js";
import { thisExport } from "./export.js";

const WORKER = "service-worker.js";
/** The entry of a cache that holds its project's name. The service worker knows it too. */
const OWNER = "offline-owner";
/** Copying the download any sooner would hold up the game's first frames. */
const SETTLING_MS = 500;

/**
 * Fails where service workers are refused, and the game then plays as any page does.
 * @param {import("./page.js").Page} page
 */
export async function keepForOffline(page) {
  const files = [...received];
  received.clear();
  const { serviceWorker } = navigator;
  const scope = new URL(".", location.href).href;

  // The worker of a site in a folder above this one controls this page too, until it has its own.
  const hasWorker = serviceWorker.controller?.scriptURL === scope + WORKER;
  if (hasWorker) {
    serviceWorker.addEventListener("controllerchange", () => page.reloadAtLauncher());
  } else {
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
  }

  await deleteOtherCopies(scope);
  const cache = await caches.open(scope);
  await cache.put(OWNER, new Response(thisExport.savePlace));
  if (!hasWorker) {
    // The game has started, so these are whole.
    await Promise.all(files.map(([name, chunks]) => cache.put(name, new Response(new Blob(chunks)))));
  }
  await serviceWorker.register(WORKER, { updateViaCache: "none" });
}

/** @param {string} ownScope */
async function deleteOtherCopies(ownScope) {
  for (const scope of await caches.keys()) {
    if (scope === ownScope || !scope.startsWith(`${location.origin}/`)) continue;

    const owner = await caches.match(scope + OWNER, { cacheName: scope });
    if ((await owner?.text()) !== thisExport.savePlace) continue;

    const registration = await navigator.serviceWorker.getRegistration(scope);
    if (registration?.scope === scope) await registration.unregister();
    await caches.delete(scope);
  }
}
