// Runs on the sound thread: a second instance of the game's program, of which only the mixer is used.

import "./worklet-globals.js";
// @ts-expect-error The build makes this file.
import { Mix, initSync } from "./arcade.js";

/** @type {{ AudioWorkletProcessor: new () => { port: MessagePort }, registerProcessor: (name: string, processor: unknown) => void, sampleRate: number }} */
const { AudioWorkletProcessor, registerProcessor, sampleRate } = /** @type {any} */ (globalThis);

class MixProcessor extends AudioWorkletProcessor {
  /** @type {import("./download.js").Mix} */
  #mix;

  /** @param {{ processorOptions: { program: WebAssembly.Module } }} options */
  constructor({ processorOptions }) {
    super();
    initSync({ module: processorOptions.program });
    this.#mix = new Mix(sampleRate);
    this.port.onmessage = ({ data }) => this.#mix.follow(data);
    this.port.postMessage("ready");
  }

  /**
   * @param {Float32Array[][]} _
   * @param {Float32Array[][]} outputs
   */
  process(_, [[left, right]]) {
    this.#mix.fill(left, right);
    return true;
  }
}

registerProcessor("mix", MixProcessor);
