// Carries the game's cues to its own mixer, and the mix to the speakers. `mixing.js` is the sound thread's side.

/** Frames in each block where the page's own thread has to mix. */
const PAGE_BLOCK = 4096;

export class Speakers {
  /** True once the browser has really let sound out. */
  isOpen = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {((cue: Uint8Array) => void) | undefined} */
  #deliver;
  /** @type {{ program: WebAssembly.Module, Mix: import("./download.js").Bindings["Mix"] } | undefined} */
  mixer;

  constructor() {
    // A phone call interrupts the sound, and only some browsers start it again by themselves.
    for (const type of ["visibilitychange", "focus", "pointerup", "keydown"]) addEventListener(type, () => this.#follow(), true);
  }

  open() {
    // Esc and the start of a touch do not count as the gesture that sound needs.
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (!this.#context) {
      const context = (this.#context = new AudioContext({ latencyHint: "interactive" }));
      context.addEventListener("statechange", () => this.#follow());
      this.#mixInWorklet(context)
        .catch(() => this.#mixInPage(context))
        .then(() => this.#follow(), console.warn);
    }
    this.#follow();
  }

  /** @param {Uint8Array} cue */
  send(cue) {
    this.#deliver?.(cue);
  }

  #follow() {
    const context = this.#context;
    if (!context) return;
    const isRunning = context.state === "running";
    this.isOpen ||= isRunning && Boolean(this.#deliver);
    if (document.hidden === isRunning) (isRunning ? context.suspend() : context.resume()).catch(() => {});
  }

  /**
   * No frame, however slow, holds up the sound thread.
   * @param {AudioContext} context
   */
  async #mixInWorklet(context) {
    await context.audioWorklet.addModule(new URL("./mixing.js", import.meta.url));
    const node = new AudioWorkletNode(context, "mix", { numberOfInputs: 0, outputChannelCount: [2], processorOptions: this.mixer && { program: this.mixer.program } });
    node.connect(context.destination);
    await new Promise((resolve, reject) => {
      node.port.onmessage = resolve;
      node.onprocessorerror = reject;
    });
    this.#deliver = (cue) => node.port.postMessage(cue, [cue.buffer]);
  }

  /**
   * A page served over plain http gets no worklet.
   * @param {AudioContext} context
   */
  #mixInPage(context) {
    if (!this.mixer) return;
    const [mix, node] = [new this.mixer.Mix(context.sampleRate), context.createScriptProcessor(PAGE_BLOCK, 0, 2)];
    node.onaudioprocess = ({ outputBuffer }) => mix.fill(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
    node.connect(context.destination);
    this.#deliver = (cue) => mix.follow(cue);
    // Some browsers drop a node that no script holds.
    Object.assign(this, { node });
  }
}
