// Files in IndexedDB, with a copy in memory, since the game reads without waiting.

const NAME = "rat-rumble-arcade";
const STORE = "files";

/** @typedef {Map<string, Uint8Array | undefined>} Changes A file with no bytes is deleted. */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

export class Database {
  /** @type {Map<string, Uint8Array>} */
  files = new Map();
  /** @type {Changes} */
  unwritten = new Map();
  /** @type {IDBDatabase | undefined} */
  #connection;
  #otherTabs = new BroadcastChannel(NAME);
  #isQueued = false;
  #hasFailed = false;
  #hasTold = false;
  #onWritten;

  /** @param {(names: string[]) => void} onWritten */
  constructor(onWritten) {
    this.#onWritten = onWritten;
    this.#otherTabs.onmessage = ({ data }) => this.#take(data);
  }

  async open() {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    this.#connection = await result(request);
    const store = this.#connection.transaction(STORE).objectStore(STORE);
    const [names, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    this.#take(new Map(names.map((name, index) => [String(name), contents[index]])));
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} bytes
   */
  change(name, bytes) {
    this.#take(new Map([[name, bytes]]));
    this.unwritten.set(name, bytes);
    if (!this.#isQueued) queueMicrotask(() => this.#write());
    this.#isQueued = true;
  }

  /** Says once why writing fails, until it has worked again. */
  takeFailure() {
    const isNews = this.#hasFailed && !this.#hasTold;
    this.#hasTold = this.#hasFailed;
    return isNews ? "the browser’s storage is full or blocked" : undefined;
  }

  /** @param {Changes} changes */
  #take(changes) {
    for (const [name, bytes] of changes) bytes ? this.files.set(name, bytes) : this.files.delete(name);
  }

  /** All or nothing, so that a run is never deleted unless the one that carries it on is stored. */
  #write() {
    this.#isQueued = false;
    const changes = new Map(this.unwritten);
    try {
      if (!this.#connection) throw new Error("IndexedDB is blocked");
      const transaction = this.#connection.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      transaction.onabort = () => (this.#hasFailed = true);
      transaction.oncomplete = () => this.#settle(changes);
      // A write that throws then comes before any deletion.
      for (const [name, bytes] of changes) if (bytes) store.put(bytes, name);
      for (const [name, bytes] of changes) if (!bytes) store.delete(name);
      transaction.commit();
    } catch {
      this.#hasFailed = true;
    }
  }

  /** @param {Changes} changes */
  #settle(changes) {
    const names = [...changes.keys()].filter((name) => this.unwritten.get(name) === changes.get(name));
    names.forEach((name) => this.unwritten.delete(name));
    this.#hasFailed &&= this.unwritten.size > 0;
    this.#otherTabs.postMessage(changes);
    this.#onWritten(names);
  }
}
