// Keeps one export's files for playing offline. They are named by their content, so a page that is
// open never gets another export's.

/** @type {{ page: string, files: Record<string, string> }} The export fills in its page, and each file's integrity. */
const SITE = { page: "", files: {} };
/** Where the cache lists the files of the export before this one. */
const EARLIER = "earlier-files";

/**
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(response: Promise<Response> | Response) => void} respondWith
 */

/** @type {{ registration: { scope: string }, clients: { claim(): Promise<void> }, skipWaiting(): Promise<void>, addEventListener(type: string, listener: (event: WorkerEvent) => void): void }} */
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;

async function fetchMissing() {
  const cache = await caches.open(scope);
  for (const [name, integrity] of Object.entries(SITE.files)) {
    if (!(await cache.match(name))) await cache.add(new Request(name, { integrity }));
  }
  await worker.skipWaiting();
}

/** A page that is still loading needs the export before this one. */
async function forgetOlder() {
  const [cache, names] = [await caches.open(scope), Object.keys(SITE.files)];
  const kept = [...names, ...((await (await cache.match(EARLIER))?.json()) ?? [])];
  for (const request of await cache.keys()) {
    if (!kept.includes(request.url.slice(scope.length))) await cache.delete(request);
  }
  await cache.put(EARLIER, new Response(JSON.stringify(names)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(fetchMissing()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlder()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if ([scope, `${scope}index.html`].includes(request.url.replace(/[?#].*/, ""))) {
    event.respondWith(new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (request.method === "GET" && request.url.startsWith(scope)) {
    event.respondWith(caches.match(request, { cacheName: scope, ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
