// The canvas and the page round it, as the game sees them. `game/src/host/web/page.rs` is the other side.

import { element, lift, showFailure } from "./curtain.js";
import { Speakers } from "./speakers.js";
import { SaveStorage } from "./storage.js";

const SCROLLING_KEYS = /^(Space|Arrow.*|Page.*|Home|End)$/;
/** One byte more than a replay may have, so that the game refuses a larger file by name. */
const MOST_REPLAY_BYTES = 64 * 1024 * 1024 + 1;

export class Page {
  canvas = element("game", HTMLCanvasElement);
  speakers = new Speakers();
  storage = new SaveStorage();
  frames = 0;
  /** @type {Map<string, Uint8Array>} The cards' pictures, by their paths in the data. */
  pictures = new Map();
  firstFrame = new Promise((resolve) => this.canvas.addEventListener("drawn", resolve));
  /** Called as the player comes to the launcher. */
  onLauncher = () => {};
  /** @type {Promise<void> | undefined} */
  #loading;
  #safeArea = element("safe-area", HTMLElement);
  /** @type {import("./download.js").Game | undefined} */
  #game;

  constructor() {
    // The engine would panic without it. Asking again gives the engine this same context.
    if (!this.canvas.getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" })) {
      throw new Error("The game needs WebGL2, which this browser lacks or has switched off. Turn on hardware acceleration, or use another browser.");
    }
    this.canvas.addEventListener("webglcontextlost", () => {
      this.#game?.suspend();
      showFailure("The browser took away the game’s graphics (the WebGL context was lost). Saved progress is safe.");
    });
  }

  /** @param {import("./download.js").Game} game */
  attach(game) {
    this.#game = game;
    this.canvas.addEventListener("keydown", (event) => {
      if (SCROLLING_KEYS.test(event.code) && !event.altKey && !event.metaKey) event.preventDefault();
    });
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.canvas.addEventListener("pointerdown", () => this.#takeKeyboard());
    addEventListener("focus", () => this.#takeKeyboard());
    const suspend = () => {
      game.suspend();
      this.storage.rescue();
    };
    addEventListener("pagehide", suspend);
    document.addEventListener("visibilitychange", () => document.hidden && suspend());
    // Another link to the same run differs only in its ghost, and a browser would not load that.
    addEventListener("hashchange", () => location.hash.startsWith("#ghost=") && location.reload());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#watch(event.dataTransfer?.files[0]);
    });
  }

  address() {
    return location.href;
  }

  /**
   * Plain http, and some portals' frames, have no clipboard.
   * @param {string} text
   */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      setTimeout(() => prompt("", text));
    }
  }

  /** @param {string} mediaQuery */
  matches(mediaQuery) {
    return matchMedia(mediaQuery).matches;
  }

  /** Safari keeps what another site's frame stores only until it closes. So does every browser on an iPhone. */
  mayLoseStorage() {
    return navigator.vendor.startsWith("Apple") && [...(location.ancestorOrigins ?? [])].some((origin) => origin !== location.origin);
  }

  /** @param {string} name */
  isStandardPad(name) {
    return navigator.getGamepads().some((pad) => pad?.id === name && pad.mapping === "standard");
  }

  /** Gives the canvas one pixel for each of the screen's. Returns its size and the safe area's insets. */
  fitCanvas() {
    const [whole, safe] = [this.canvas.getBoundingClientRect(), this.#safeArea.getBoundingClientRect()];
    const [width, height] = [whole.width, whole.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const insets = [safe.left, safe.top, whole.right - safe.right, whole.bottom - safe.bottom];
    return Float32Array.of(width, height, ...insets.map((inset) => inset * devicePixelRatio));
  }

  countFrame() {
    if (this.frames++ > 0) return;
    this.canvas.dispatchEvent(new Event("drawn"));
    lift();
    // Not within the frame: the game hears of the focus at once.
    queueMicrotask(() => this.#takeKeyboard());
  }

  picturePaths() {
    return [...this.pictures.keys()];
  }

  /** @param {string} path */
  picture(path) {
    return this.pictures.get(path);
  }

  openLauncher() {
    this.loadAll();
    // After this frame, which saves the run.
    requestAnimationFrame(() => setTimeout(this.onLauncher));
  }

  /** An address that names a game starts with that one alone. */
  loadAll() {
    return (this.#loading ??= this.#game?.loadAll().catch(showFailure));
  }

  isFullScreen() {
    return Boolean(document.fullscreenElement);
  }

  /** @param {boolean} isWanted */
  setFullScreen(isWanted) {
    if (isWanted === this.isFullScreen() || !document.fullscreenEnabled) return;
    const change = isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch((cause) => console.warn(`No full screen: ${cause}`));
  }

  pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.addEventListener("change", () => this.#watch(input.files?.[0]));
    input.click();
  }

  /** @param {string} message */
  showFailure(message) {
    showFailure(message);
  }

  #takeKeyboard() {
    if (element("curtain", HTMLElement).hidden) this.canvas.focus({ preventScroll: true });
  }

  /** @param {File | undefined} file */
  async #watch(file) {
    if (!file) return;
    await this.loadAll();
    this.#game?.watch(file.name, new Uint8Array(await file.slice(0, MOST_REPLAY_BYTES).arrayBuffer()));
  }
}
