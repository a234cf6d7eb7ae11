// Keeps the game's files, under the name of its project's place. `arcade/src/host/web/page.rs` is the other side.
//
// Runs, replays and packs are in IndexedDB. The profile is in localStorage, which writes at once and which nothing large of ours
// can crowd it out of. Another game on the origin can, and then the profile goes into IndexedDB too. Whenever both
// have a file, the one in localStorage is the newer.

import { Database, isOfPack, isPackFile } from "./database.js";
import { saveAsFile } from "./files.js";

/** @param {string} name */
function isText(name) {
  return name.endsWith(".json") && !name.includes("/");
}

/** @param {string} base64 */
function fromBase64(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export class SaveStorage {
  /** Whether the game has saved anything during this visit. */
  hasSaved = false;
  #prefix;
  #database;

  /** @param {string} place */
  constructor(place) {
    this.#prefix = `${place}/`;
    this.#database = new Database(place, (changes) => this.#dropLocalCopies(changes));
  }

  /**
   * It never fails: the game says so itself, if it cannot save.
   * @param {{ waitsForRecords: boolean }} options
   */
  async open({ waitsForRecords }) {
    await this.#database.open({ mayCreate: true }).catch(() => {});
    for (const [name, bytes] of this.#leftovers()) this.#database.change(name, bytes);

    const reading = this.readRecords();
    if (waitsForRecords) await reading;
  }

  /** Opens another place's saves without creating, moving or deleting anything there. Call `readRecords` before using them. */
  async openToRead() {
    await this.#database.open({ mayCreate: false }).catch(() => {});
    for (const [name, bytes] of this.#leftovers()) this.#database.files.set(name, bytes);
  }

  /** Resolves once every file can be read. */
  async readRecords() {
    if (this.#database.isUsable) await this.#database.readRecords();
  }

  /**
   * Resolves once this level can be read, if it is a pack's.
   * @param {string | null} level Its id.
   */
  async readPack(level) {
    const files = this.list("packs").filter((name) => name.startsWith(`packs/${level}.`));
    await Promise.all(files.map((name) => this.#database.readPackFile(name)));
  }

  /** @param {string} name */
  isReady(name) {
    return !isPackFile(name) || this.#database.isReady(name);
  }

  /** A page that is closing may not live to see the database write, but localStorage writes at once. */
  rescue() {
    try {
      for (const [name, bytes] of this.#database.unwritten) {
        // A pack is too large for localStorage.
        if (bytes && !isText(name) && !isOfPack(name)) localStorage.setItem(this.#prefix + name, toBase64(bytes));
      }
    } catch {
      // There is no room, and the database may yet be in time.
    }
  }

  /**
   * @param {string} name
   * @returns {Uint8Array | undefined}
   */
  read(name) {
    if (isText(name) && !this.#database.unwritten.get(name)) {
      try {
        const text = localStorage.getItem(this.#prefix + name);
        if (text !== null) return new TextEncoder().encode(text);
      } catch (cause) {
        if (!this.#database.isUsable) throw new Error("the browser blocks storage for this page", { cause });
      }
    }

    const bytes = this.#database.files.get(name);
    if (bytes === null && isPackFile(name)) this.#database.readPackFile(name);
    if (bytes === null) throw new Error("the saves are still being read; try again in a moment");
    return bytes;
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes A view of the game's memory.
   */
  write(name, bytes) {
    this.hasSaved = true;
    if (isText(name)) {
      try {
        localStorage.setItem(this.#prefix + name, new TextDecoder().decode(bytes));
        if (this.#database.files.has(name)) this.#database.change(name, undefined);
        return;
      } catch (cause) {
        if (!this.#database.isUsable) throw new Error("the browser’s storage is full or blocked", { cause });
      }
    }
    this.#database.change(name, bytes.slice());
  }

  /** @param {string} name */
  remove(name) {
    if (isText(name)) this.#removeLocal(name);
    this.#database.change(name, undefined);
  }

  /** @param {string} folder With "", the files that are in no folder. */
  list(folder) {
    if (folder !== "") return [...this.#database.files.keys()].filter((name) => name.startsWith(`${folder}/`));

    const names = new Set([...this.#database.files.keys(), ...this.#localNames()]);
    return [...names].filter((name) => !name.includes("/"));
  }

  isEmpty() {
    return this.#database.files.size === 0 && this.#localNames().length === 0;
  }

  /** @param {string} name */
  hasNote(name) {
    return this.#database.files.has(name);
  }

  /**
   * Remembers that the page has done something that it does only once.
   * @param {string} name
   */
  keepNote(name) {
    this.#database.change(name, new Uint8Array());
  }

  takeFailure() {
    return this.#database.takeFailure();
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes A view of the game's memory.
   */
  download(name, bytes) {
    saveAsFile(name, bytes.slice());
  }

  #localNames() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return keys.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }

  /** What localStorage has that belongs in the database: older versions' replays, and what `rescue` has left. */
  #leftovers() {
    /** @type {Map<string, Uint8Array>} */
    const files = new Map();
    for (const name of this.#localNames().filter((name) => !isText(name))) {
      try {
        files.set(name, fromBase64(localStorage.getItem(this.#prefix + name) ?? ""));
      } catch {
        // It is damaged, and is left where it is.
      }
    }
    return files;
  }

  /** @param {import("./database.js").Changes} written */
  #dropLocalCopies(written) {
    for (const [name, bytes] of written) {
      const hasMovedToLocalStorage = isText(name) && !bytes;
      if (!hasMovedToLocalStorage) this.#removeLocal(name);
    }
  }

  /** @param {string} name */
  #removeLocal(name) {
    try {
      localStorage.removeItem(this.#prefix + name);
    } catch {
      // The browser blocks localStorage, so nothing is there.
    }
  }
}
