// Hands the site to its service worker, and takes up an update once the player is back in the launcher.

import { received } from "./download.js";

const SETTLING_MS = 500;

/**
 * Fails where service workers are refused, and the game then plays as any page does.
 * @param {import("./page.js").Page} page
 */
export async function keepForOffline(page) {
  const files = [...received];
  received.clear();
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) {
    serviceWorker.addEventListener("controllerchange", () => (page.onLauncher = () => location.replace(location.pathname)));
  } else {
    // The game has started, so these are whole. Copying them would hold up its first frames.
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    const cache = await caches.open(new URL(".", location.href).href);
    await Promise.all(files.map(([name, chunks]) => cache.put(name, new Response(new Blob(chunks)))));
  }
  await serviceWorker.register("service-worker.js", { updateViaCache: "none" });
}
