// Keeps the game's files. The profile is in localStorage, where nothing large can crowd it out, and runs
// and replays are in IndexedDB.

import { Database } from "./database.js";

const PREFIX = "rat-rumble-arcade/";

/** @param {string} name */
const isText = (name) => name.endsWith(".json") && !name.includes("/");

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export class SaveStorage {
  #database = new Database((names) => names.forEach((name) => localStorage.removeItem(PREFIX + name)));

  /** Takes in what localStorage has besides the profile: older versions' replays, and what `rescue` left. */
  async open() {
    await this.#database.open();
    const names = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    for (const name of names.filter((name) => !isText(name))) this.#database.change(name, bytesOf(localStorage[PREFIX + name]));
  }

  /** A page that is closing may not live to see the database write, but localStorage writes at once. */
  rescue() {
    try {
      for (const [name, bytes] of this.#database.unwritten) {
        if (bytes) localStorage.setItem(PREFIX + name, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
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
    if (!isText(name)) return this.#database.files.get(name);
    try {
      const text = localStorage.getItem(PREFIX + name);
      return text === null ? undefined : new TextEncoder().encode(text);
    } catch (cause) {
      throw new Error("the browser blocks storage for this page", { cause });
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes A view of the game's memory.
   */
  write(name, bytes) {
    if (!isText(name)) return this.#database.change(name, bytes.slice());
    try {
      localStorage.setItem(PREFIX + name, new TextDecoder().decode(bytes));
    } catch (cause) {
      throw new Error("the browser’s storage is full or blocked", { cause });
    }
  }

  /** @param {string} name */
  remove(name) {
    this.#database.change(name, undefined);
  }

  names() {
    return [...this.#database.files.keys()];
  }

  takeFailure() {
    return this.#database.takeFailure();
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href));
  }
}
