// Keeps one export's files for playing offline, and answers the page's requests from them.
//
// The files are named by their content, so a page that is open never gets another export's. The page itself is kept
// as the host serves it, with whatever a designer has added, and is fetched again behind each visit in case of a new edit.

/**
 * @typedef {object} Site The export fills this in.
 * @property {string} page The name under which this export's page is kept.
 * @property {string[]} pageNames The files that a page must name, to be this export's.
 * @property {Record<string, string>} files Each file's integrity, if it must match byte for byte.
 *
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(response: Promise<Response>) => void} respondWith
 *
 * @typedef {object} WorkerScope
 * @property {{ scope: string }} registration
 * @property {{ claim(): Promise<void> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

/** @type {Site} */
const SITE = { page: "", pageNames: [], files: {} };
/** Where the cache lists the files of the export before this one. */
const EARLIER = "earlier-files";
/** Where the page writes whose cache this is. */
const OWNER = "offline-owner";

/** @type {WorkerScope} */
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;

/** If a file is missing, as in the middle of an upload, this fails and the browser tries again at the next visit. */
async function install() {
  const cache = await caches.open(scope);
  for (const [name, integrity] of Object.entries(SITE.files)) {
    if (await cache.match(name, { ignoreVary: true })) continue;

    const response = await fetch(name, { integrity });
    const isWebPage = response.headers.get("Content-Type")?.startsWith("text/html");
    if (!response.ok || (isWebPage && !integrity)) throw new Error(`The host lacks ${name}.`);
    await cache.put(name, response);
  }
  await keepPage();
  await worker.skipWaiting();
}

async function keepPage() {
  const response = await fetch("index.html", { cache: "no-cache" });
  const page = await response.text();
  if (!response.ok || !SITE.pageNames.every((name) => page.includes(name))) {
    throw new Error("The host's index.html is not this export's.");
  }
  const cache = await caches.open(scope);
  await cache.put(SITE.page, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

/** It keeps the export before this one too, for a page that is still loading. */
async function forgetOlderExports() {
  const cache = await caches.open(scope);
  const names = [SITE.page, ...Object.keys(SITE.files)];
  const earlier = await cache.match(EARLIER);
  const kept = [OWNER, ...names, ...(earlier ? await earlier.json() : [])];
  for (const request of await cache.keys()) {
    if (!kept.includes(request.url.slice(scope.length))) await cache.delete(request);
  }
  await cache.put(EARLIER, new Response(JSON.stringify(names)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {RequestInfo} keptAs
 */
async function answer(request, keptAs) {
  const kept = await caches.match(keptAs, { cacheName: scope, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderExports()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;

  const name = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (name === "" || name === "index.html") {
    event.respondWith(answer(request, SITE.page));
    // Offline, or once the host has a newer export, the kept page stays as it is.
    event.waitUntil(keepPage().catch(() => {}));
  } else {
    event.respondWith(answer(request, request));
  }
});
