// Fetches the program and its data side by side, counting the bytes as they come. Whatever goes wrong is put into
// plain words: an error from the server, a lost connection, a long silence, or a web page in place of the file.
//
// A link to one game leaves the other games' files until that game is on the screen.

import { hideCard, showPicture, showProgress, showStall } from "./curtain.js";
import { thisExport } from "./export.js";

/**
 * @typedef {object} Game What wasm-bindgen makes of `Game` in `src/lib.rs`.
 * @property {() => string} state
 * @property {(replay: Uint8Array) => string} verify
 * @property {(name: string, file: Uint8Array) => void} watch
 * @property {(text: string) => void} openLink
 * @property {(storage: import("./storage.js").SaveStorage) => void} takeOldSaves
 * @property {(isInPortal: boolean) => void} confirmCopy
 * @property {() => void} adviseExport
 * @property {(code: string, printed: string) => void} learnKey
 * @property {() => string} words
 * @property {() => void} suspend
 * @property {() => void} wake
 * @property {() => string | undefined} rejoinKey
 * @property {(key: string) => void} rejoin
 * @property {(tick: number) => void} keepTick
 * @property {() => string | undefined} keptState
 * @property {() => Uint8Array | undefined} keptReplay
 *
 * @typedef {Record<"linkToSelect" | "pasteLink" | "close" | "oldSavesFound" | "oldSavesButton", string>} Words
 *
 * @typedef {object} Mix
 * @property {(cue: Uint8Array) => void} follow
 * @property {(left: Float32Array, right: Float32Array) => void} fill
 *
 * @typedef {object} Bindings What wasm-bindgen makes of `src/lib.rs`.
 * @property {(source: { module_or_path: WebAssembly.Module }) => Promise<{ memory: WebAssembly.Memory }>} default
 * @property {(page: import("./page.js").Page, data: Uint8Array) => Promise<Game>} start
 * @property {new (rate: number) => Mix} Mix
 */

const STALL_MS = 20_000;
const CONNECTION_LOST = "the connection was lost";
/** The page stands still if the game needs a file that is yet to come, so only this much is left for later. */
const MOST_LATE_BYTES = 1e6;
/** A late file that could not be had is not asked for again sooner than this. */
const RETRY_MS = 5000;
const LATE_FILES = lateFiles();
const FIRST_FILES = Object.keys(thisExport.sizes).filter((name) => !LATE_FILES.includes(name));
const TOTAL_BYTES = bytesIn(FIRST_FILES);

/**
 * What has come, by name, so that the offline copy need not fetch it again.
 * @type {Map<string, Uint8Array<ArrayBuffer>[]>}
 */
export const received = new Map();
/** @type {Map<string, Uint8Array>} The games' parts and the cards' pictures that have come, by name. */
const dataFiles = new Map();
/** @type {Map<string, unknown>} Why each file that the game has had to do without is still missing, by name. */
const missedFiles = new Map();
/** Sends "recovered" once all of those have come after all. */
export const lateDownloads = new EventTarget();
let receivedBytes = 0;
/** The names of the files that are still on their way. */
const awaited = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;

/** The other games' parts and cards, if the address names a game. */
function lateFiles() {
  const game = new URLSearchParams(location.search).get("game") ?? "";
  if (!Object.hasOwn(thisExport.parts, game)) return [];

  const others = Object.values(thisExport.parts).filter((part) => part !== thisExport.parts[game]);
  const names = others.map((part) => part.file);
  for (const [path, name] of Object.entries(thisExport.pictures)) {
    if (others.some((part) => path.startsWith(part.folder))) names.push(name);
  }
  return bytesIn(names) <= MOST_LATE_BYTES ? names : [];
}

/** @param {string[]} names */
function bytesIn(names) {
  return names.reduce((sum, name) => sum + thisExport.sizes[name], 0);
}

export async function downloadGame() {
  for (const [path, name] of Object.entries(thisExport.pictures)) {
    if (LATE_FILES.includes(name)) hideCard(path);
  }
  const ownFiles = FIRST_FILES.filter((name) => name !== thisExport.program && name !== thisExport.data);
  const [bindings, program, data] = await Promise.all([
    importBindings(),
    download(thisExport.program, (response) => WebAssembly.compileStreaming(response)),
    download(thisExport.data, bytesOf),
    Promise.all(ownFiles.map(downloadDataFile)),
  ]);
  showProgress(1);
  return { bindings, program, data };
}

/** A file that fails is asked for again when the game needs it. */
export function downloadOtherGames() {
  return Promise.allSettled(LATE_FILES.map(downloadDataFile));
}

/**
 * A game's part or a card's picture. The game reads without waiting, so one that has not come yet is fetched on the spot.
 * @param {string} name
 */
export function fileNow(name) {
  // The game asks once for each file in a part, and each request would hold up the page.
  if (missedFiles.has(name)) throw missedFiles.get(name);

  try {
    const bytes = dataFiles.get(name) ?? downloadBlocking(name);
    dataFiles.set(name, bytes);
    return bytes;
  } catch (cause) {
    missedFiles.set(name, cause);
    keepTrying(name);
    throw cause;
  }
}

/** @param {string} name */
async function keepTrying(name) {
  while (!dataFiles.has(name)) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    await downloadDataFile(name).catch(() => {});
  }
  missedFiles.delete(name);
  if (missedFiles.size === 0) lateDownloads.dispatchEvent(new Event("recovered"));
}

/** @param {string} name */
function downloadBlocking(name) {
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  // A request that blocks gives only text. In this encoding, each letter's low byte is a byte of the file.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch {
    throw lateFailure(CONNECTION_LOST);
  }
  if (request.status !== 200) throw lateFailure(`the server answered with error ${request.status}`);

  const bytes = Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
  if (isWebPage(bytes)) throw lateFailure("a web page came in its place. Your network may want you to sign in");
  if (isCutShort(name, bytes.length)) throw lateFailure(CONNECTION_LOST);
  return bytes;
}

/** @param {string} cause */
function lateFailure(cause) {
  return new Error(`it could not be downloaded, as ${cause}; reload the page`);
}

/** @returns {Promise<Bindings>} */
async function importBindings() {
  const name = "./arcade.js";
  awaited.add(name);
  try {
    return await import(name);
  } catch {
    throw failure(name, "one of its scripts did not arrive");
  } finally {
    awaited.delete(name);
    restartStallTimer();
  }
}

/** @param {string} name */
async function downloadDataFile(name) {
  const bytes = await download(name, bytesOf);
  dataFiles.set(name, bytes);
  for (const [path, pictureName] of Object.entries(thisExport.pictures)) {
    if (pictureName === name) showPicture(path, new Blob([bytes]));
  }
}

/** @param {Response} response */
async function bytesOf(response) {
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function download(name, read) {
  awaited.add(name);
  restartStallTimer();
  const response = await fetch(name).catch(() => undefined);
  if (!response) throw failure(name, CONNECTION_LOST);
  if (!response.ok || !response.body) throw failure(name, `the server answered with error ${response.status}`);

  const chunks = checkedChunks(name, response.body.getReader());
  /** @type {unknown} A reader of the stream gets the browser's words for this, and not ours. */
  let problem;
  const body = new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (cause) {
        problem = cause;
        controller.error(cause);
      }
    },
  });

  try {
    // Streamed compiling needs this type, and not every host sends it.
    return await read(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  } catch (cause) {
    console.warn(cause);
    throw problem ?? failure(name, "a file is damaged, or too large for this browser");
  }
}

/**
 * @param {string} name
 * @param {ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>} reader
 */
async function* checkedChunks(name, reader) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  let size = 0;
  for (;;) {
    const next = await reader.read().catch(() => undefined);
    if (!next) throw failure(name, CONNECTION_LOST);
    if (next.done) break;

    const chunk = next.value;
    if (size === 0 && isWebPage(chunk)) {
      throw failure(name, "a web page came in place of one of its files. Your network may want you to sign in, or the upload may be incomplete");
    }
    chunks.push(chunk);
    size += chunk.byteLength;
    receivedBytes += chunk.byteLength;
    showProgress(Math.min(receivedBytes / TOTAL_BYTES, 1));
    restartStallTimer();
    yield chunk;
  }

  if (isCutShort(name, size)) throw failure(name, CONNECTION_LOST);
  received.set(name, chunks);
  awaited.delete(name);
  restartStallTimer();
}

/**
 * A host may have squeezed a picture, but nothing can shorten the other files.
 * @param {string} name
 * @param {number} size
 */
function isCutShort(name, size) {
  const isPicture = Object.values(thisExport.pictures).includes(name);
  return size < thisExport.sizes[name] && !isPicture;
}

/** @param {Uint8Array} start */
function isWebPage(start) {
  return new TextDecoder().decode(start.subarray(0, 256)).trimStart().startsWith("<");
}

function restartStallTimer() {
  clearTimeout(stallTimer);
  if (awaited.size > 0) stallTimer = setTimeout(showStall, STALL_MS);
}

/**
 * @param {string} name
 * @param {string} cause
 */
function failure(name, cause) {
  return new Error(`Could not download the game: ${cause}.\n(${name})`);
}
