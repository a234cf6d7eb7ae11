// Fetches the program and its data side by side, counting the bytes as they come. Whatever goes wrong is put into
// plain words: an error from the server, a lost connection, a long silence, or a web page in place of the file.

import { showPicture, showProgress, showStall } from "./curtain.js";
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
const TOTAL_BYTES = Object.values(thisExport.sizes).reduce((sum, size) => sum + size, 0);

/**
 * What has come, by name, so that the offline copy need not fetch it again.
 * @type {Map<string, Uint8Array<ArrayBuffer>[]>}
 */
export const received = new Map();
let receivedBytes = 0;
/** The names of the files that are still on their way. */
const awaited = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;

export async function downloadGame() {
  const [pictures, bindings, program, data] = await Promise.all([
    Promise.all(Object.entries(thisExport.pictures).map(downloadPicture)),
    importBindings(),
    download(thisExport.program, (response) => WebAssembly.compileStreaming(response)),
    download(thisExport.data, bytesOf),
  ]);
  showProgress(1);
  return { pictures: new Map(pictures), bindings, program, data };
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

/**
 * @param {[string, string]} picture Its path in the data, and its file's name.
 * @returns {Promise<[string, Uint8Array]>}
 */
async function downloadPicture([path, name]) {
  const bytes = await download(name, bytesOf);
  showPicture(path, new Blob([bytes]));
  return [path, bytes];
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

  // A host may have squeezed a picture, but nothing can shorten the other files.
  const isPicture = Object.values(thisExport.pictures).includes(name);
  if (size < thisExport.sizes[name] && !isPicture) throw failure(name, CONNECTION_LOST);
  received.set(name, chunks);
  awaited.delete(name);
  restartStallTimer();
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
