// The canvas and the page round it, as the game sees them. `arcade/src/host/web/page.rs` is the other side.
//
// The game calls these methods in the middle of its own work, so none of them may call back into it before it returns.

import { element, isLifted, lift, showFailure } from "./curtain.js";
import { fileNow } from "./download.js";
import { thisExport } from "./export.js";
import { acceptFiles } from "./files.js";
import { LastingStorage } from "./lasting.js";
import { Links } from "./links.js";
import { Socket } from "./socket.js";
import { Speakers } from "./speakers.js";
import { SaveStorage } from "./storage.js";

const SCROLLING_KEYS = /^(Space|Arrow.*|Page.*|Home|End)$/;
/** One byte more than a replay or a pack may have, so that the game refuses a larger file by name. */
const MOST_FILE_BYTES = 64 * 1024 * 1024 + 1;

export class Page {
  canvas = element("game", HTMLCanvasElement);
  speakers = new Speakers();
  storage = new SaveStorage(thisExport.savePlace);
  frames = 0;
  firstFrame = new Promise((resolve) => this.canvas.addEventListener("drawn", resolve));

  #wantsReload = false;
  #safeArea = element("safe-area", HTMLElement);
  #fileInput = acceptFiles((file) => this.#openFile(file));
  /** @type {Map<number, string>} What pad each of the browser's slots last held. */
  #padSlots = new Map();
  /** @type {import("./download.js").Game | undefined} */
  #game;
  /** @type {Links | undefined} */
  #links;
  /** @type {LastingStorage | undefined} */
  #lasting;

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
    this.#links = new Links(game, this);
    this.#lasting = new LastingStorage(this.storage, game);
    learnKeyboard(game);

    this.canvas.addEventListener("keydown", (event) => {
      if (SCROLLING_KEYS.test(event.code) && !event.altKey && !event.metaKey) event.preventDefault();
    });
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.canvas.addEventListener("pointerdown", () => this.takeKeyboard());
    addEventListener("focus", () => this.takeKeyboard());

    const suspend = () => {
      game.suspend();
      this.storage.rescue();
    };
    addEventListener("pagehide", suspend);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) suspend();
    });
    // Another link to the same run differs only in its ghost, and a browser would not load that.
    addEventListener("hashchange", () => {
      if (location.hash.startsWith("#ghost=")) location.reload();
    });
  }

  address() {
    return location.href;
  }

  /** @param {string} query All that is to follow the path. */
  setAddress(query) {
    try {
      history.replaceState(null, "", location.pathname + query);
    } catch {
      // A sandboxed frame may not, and Safari limits how often. Only a reload is the worse for it.
    }
  }

  /** @param {string} address A relay's. */
  connect(address) {
    return new Socket(address);
  }

  /** @param {string} link */
  copy(link) {
    this.#links?.copy(link);
  }

  askForPaste() {
    this.#links?.askForPaste();
  }

  /**
   * @param {boolean} isResting Whether nothing is moving.
   * @param {boolean} isInMenu
   */
  followPlay(isResting, isInMenu) {
    this.#links?.followPlay(isInMenu);
    this.#lasting?.followPlay(isResting, isInMenu);
  }

  /** @param {string} mediaQuery */
  matches(mediaQuery) {
    return matchMedia(mediaQuery).matches;
  }

  /** Safari keeps what another site's frame stores only until it closes. So does every browser on an iPhone. */
  mayLoseStorage() {
    const framingOrigins = [...(location.ancestorOrigins ?? [])];
    return navigator.vendor.startsWith("Apple") && framingOrigins.some((origin) => origin !== location.origin);
  }

  /** @param {string} name */
  isStandardPad(name) {
    return connectedPads().some((pad) => pad.id === name && pad.mapping === "standard");
  }

  /** The slots that hold a pad, in order. */
  connectedSlots() {
    return connectedPads().map((pad) => pad.index);
  }

  /** The slots that hold another kind of pad than they did before. */
  takeSwappedSlots() {
    const swapped = [];
    for (const pad of connectedPads()) {
      const kind = `${pad.id} ${pad.mapping}`;
      const earlier = this.#padSlots.get(pad.index) ?? kind;
      if (earlier !== kind) swapped.push(pad.index);
      this.#padSlots.set(pad.index, kind);
    }
    return swapped;
  }

  /** Gives the canvas one pixel for each of the screen's. Returns its size and the safe area's insets. */
  fitCanvas() {
    const whole = this.canvas.getBoundingClientRect();
    const width = Math.max(Math.round(whole.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(whole.height * devicePixelRatio), 1);
    // Setting a size clears the canvas, even if it is the same size.
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.canvas.width = width;
      this.canvas.height = height;
    }

    const safe = this.#safeArea.getBoundingClientRect();
    const insets = [safe.left, safe.top, whole.right - safe.right, whole.bottom - safe.bottom];
    return Float32Array.of(width, height, ...insets.map((inset) => inset * devicePixelRatio));
  }

  countFrame() {
    this.frames += 1;
    if (this.frames > 1) return;

    this.canvas.dispatchEvent(new Event("drawn"));
    lift();
    // Not within the frame: the game hears of the focus at once.
    queueMicrotask(() => this.takeKeyboard());
  }

  takeKeyboard() {
    if (isLifted()) this.canvas.focus({ preventScroll: true });
  }

  picturePaths() {
    return Object.keys(thisExport.pictures);
  }

  /** @param {string} path */
  picture(path) {
    return fileNow(thisExport.pictures[path]);
  }

  partFolders() {
    return Object.values(thisExport.parts).map((part) => part.folder);
  }

  /** @param {string} folder */
  part(folder) {
    const part = Object.values(thisExport.parts).find((each) => each.folder === folder);
    return fileNow(part?.file ?? folder);
  }

  /** Has the page loaded anew the next time that the player comes to the launcher, where that interrupts nothing. */
  reloadAtLauncher() {
    this.#wantsReload = true;
  }

  openLauncher() {
    if (!this.#wantsReload) return;

    // After this frame, which saves the run.
    requestAnimationFrame(() => setTimeout(() => location.replace(location.pathname)));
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
    this.#fileInput.click();
  }

  /** @param {string} message */
  showFailure(message) {
    showFailure(message);
  }

  /** @param {File} file */
  async #openFile(file) {
    const bytes = await file.slice(0, MOST_FILE_BYTES).arrayBuffer();
    await this.storage.readRecords();
    this.#game?.watch(file.name, new Uint8Array(bytes));
  }
}

function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may have no permission to use pads.
    return [];
  }
}

/**
 * Tells the game which letters are on the player's keys. Where the browser will not say, the game learns as they type.
 * @param {import("./download.js").Game} game
 */
async function learnKeyboard(game) {
  /** @type {Map<string, string> | undefined} */
  const layout = await Reflect.get(navigator, "keyboard")?.getLayoutMap?.().catch(() => undefined);
  for (const [code, printed] of layout ?? []) game.learnKey(code, printed);
}
