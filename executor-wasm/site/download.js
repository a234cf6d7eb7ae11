// Fetches the program and its data side by side, counting the bytes as they come.

import { showPicture, showProgress } from "./curtain.js";

/** @type {{ program: string, data: string, pictures: Record<string, string>, bytes: number }} */
const files = JSON.parse(document.querySelector("meta[name=downloads]")?.getAttribute("content") ?? "");
/**
 * What has come, by name, so that the offline copy need not fetch it again.
 * @type {Map<string, Uint8Array<ArrayBuffer>[]>}
 */
export const received = new Map();
let receivedBytes = 0;

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function download(name, read) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    received.set(name, []);
    const counter = new TransformStream({
      transform(chunk, controller) {
        received.get(name)?.push(chunk);
        receivedBytes += chunk.byteLength;
        showProgress(Math.min(receivedBytes / files.bytes, 1));
        controller.enqueue(chunk);
      },
    });
    // Streamed compiling needs this type, and not every host sends it.
    return await read(new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } }));
  } catch (cause) {
    throw new Error(`Could not load ${name}: ${cause instanceof Error ? cause.message : cause}.`, { cause });
  }
}

/**
 * @typedef {object} Game
 * @property {() => string} state
 * @property {(replay: Uint8Array) => string} verify
 * @property {(name: string, replay: Uint8Array) => void} watch
 * @property {() => void} suspend
 * @property {() => Promise<void>} loadAll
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

/** @returns {Promise<[[string, Uint8Array][], Bindings, WebAssembly.Module, Uint8Array]>} */
export function downloadGame() {
  const bindings = "./arcade.js";
  return Promise.all([
    Promise.all(Object.entries(files.pictures).map(downloadPicture)),
    import(bindings).catch(() => Promise.reject(new Error(`Could not load ${bindings}.`))),
    download(files.program, (response) => WebAssembly.compileStreaming(response)),
    download(files.data, bytesOf),
  ]);
}

/** @param {Response} response */
async function bytesOf(response) {
  return new Uint8Array(await response.arrayBuffer());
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
