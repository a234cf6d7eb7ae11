// Fetches the program and its data side by side, counting the bytes as they come.

import { showProgress } from "./curtain.js";

const expectedBytes = Number(document.body.dataset.downloadBytes);
let receivedBytes = 0;

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function download(name, read) {
  try {
    // Revalidating keeps a new program from meeting old data.
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        receivedBytes += chunk.byteLength;
        showProgress(Math.min(receivedBytes / expectedBytes, 1));
        controller.enqueue(chunk);
      },
    });
    // Streamed compiling needs this type, and not every host sends it.
    return await read(new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } }));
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

/** @returns {Promise<[Bindings, WebAssembly.Module, Uint8Array]>} */
export function downloadGame() {
  const bindings = "./arcade.js";
  return Promise.all([
    import(bindings).catch(() => Promise.reject(new Error("Could not load arcade.js."))),
    download("arcade_bg.wasm", (response) => WebAssembly.compileStreaming(response)),
    download("data.zip", async (response) => new Uint8Array(await response.arrayBuffer())),
  ]);
}
