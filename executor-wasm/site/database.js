// Files in IndexedDB, with a copy in memory, since the game reads without waiting.
//
// A change holds in memory at once, and stays in `unwritten` until a transaction with it has completed. A connection
// can close at any time, as on an iPhone after switching apps, so a write that fails opens a new one and is tried
// again, for as long as the page lives. Other tabs are told of each write, and keep their copies up to date.

const STORE = "files";
/** The runs' records are most of the bytes and are seldom needed, so they are read apart from the rest. */
const FIRST_RECORD = "records/";
const PAST_LAST_RECORD = "records0";
/** A level pack may be large, so each of these files is read only when the game asks for it. */
const FIRST_PACK_FILE = "packs/";
const PAST_LAST_PACK_FILE = "packs0";
const RETRY_MS = 3000;

/** @typedef {Map<string, Uint8Array | undefined>} Changes A file with no bytes is deleted. */

/** @param {string} name */
export function isPackFile(name) {
  return name.startsWith(FIRST_PACK_FILE);
}

/**
 * Whether it is one of those, or a pack's card, which is of no use without them.
 * @param {string} name
 */
export function isOfPack(name) {
  return isPackFile(name) || name.startsWith("pack-cards/");
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault();
      reject(request.error);
    };
  });
}

export class Database {
  /** @type {Map<string, Uint8Array | null>} A record or a pack's file that has not been read yet is null. */
  files = new Map();
  /** @type {Changes} */
  unwritten = new Map();
  /** Whether the browser has let us read the database at all. */
  isUsable = false;

  #name;
  #onWritten;
  #otherTabs;
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** @type {Promise<void> | undefined} */
  #readingRecords;
  /** @type {Map<string, Promise<void>>} The packs' files that are being read. */
  #readingPackFiles = new Map();
  /** @type {Set<string>} Those that could not be, until the game has been told. */
  #unreadable = new Set();
  #isQueued = false;
  #isRetrying = false;
  #failuresInARow = 0;
  #hasReportedFailure = false;
  /** Whether a pack has found no room, until the game has been told. */
  #hasLostPack = false;

  /**
   * @param {string} name
   * @param {(changes: Changes) => void} onWritten
   */
  constructor(name, onWritten) {
    this.#name = name;
    this.#onWritten = onWritten;
    this.#otherTabs = new BroadcastChannel(name);
    this.#otherTabs.onmessage = ({ data }) => this.#takeFromOtherTab(data);
  }

  /**
   * Reads all but the records and the packs' files. It fails if the browser blocks storage.
   * @param {{ mayCreate: boolean }} options
   */
  async open({ mayCreate }) {
    await this.#connect(mayCreate);
    const [names] = await Promise.all([
      resultOf(this.#store().getAllKeys()),
      this.#read(IDBKeyRange.upperBound(FIRST_PACK_FILE, true)),
      this.#read(IDBKeyRange.bound(PAST_LAST_PACK_FILE, FIRST_RECORD, false, true)),
      this.#read(IDBKeyRange.lowerBound(PAST_LAST_RECORD)),
    ]);
    for (const name of names.map(String)) {
      if (!this.files.has(name) && !this.unwritten.has(name)) this.files.set(name, null);
    }
    this.isUsable = true;
  }

  /** Reads them once. If that cannot be done now, it is tried again later. */
  readRecords() {
    this.#readingRecords ??= this.#tryToReadRecords();
    return this.#readingRecords;
  }

  async #tryToReadRecords() {
    try {
      if (!this.#connection) await this.#connect(true);
      await this.#read(IDBKeyRange.bound(FIRST_RECORD, PAST_LAST_RECORD, false, true));
    } catch {
      this.#disconnect();
      setTimeout(() => (this.#readingRecords = this.#tryToReadRecords()), RETRY_MS);
    }
  }

  /**
   * Whether there is no more to wait for before a pack's file is read. If there is, this starts on it.
   * @param {string} name
   */
  isReady(name) {
    if (this.files.get(name) !== null || this.#unreadable.has(name)) return true;

    this.readPackFile(name);
    return false;
  }

  /** @param {string} name */
  readPackFile(name) {
    this.#unreadable.delete(name);
    const reading = this.#readingPackFiles.get(name) ?? this.#tryToReadPackFile(name).finally(() => this.#readingPackFiles.delete(name));
    this.#readingPackFiles.set(name, reading);
    return reading;
  }

  /** @param {string} name */
  async #tryToReadPackFile(name) {
    const read = () => resultOf(this.#store().get(name));
    try {
      // The connection may have closed since it was last used.
      const bytes = await Promise.resolve()
        .then(read)
        .catch(() => this.#connect(true).then(read));
      if (this.files.get(name) !== null) return;

      if (name.endsWith(".rrpack")) this.#forgetPacks();
      this.#remember(name, bytes);
    } catch {
      this.#unreadable.add(name);
    }
  }

  /** The game keeps one pack open, so the others need not stay in memory. */
  #forgetPacks() {
    for (const name of this.files.keys()) {
      if (name.endsWith(".rrpack") && !this.unwritten.has(name)) this.files.set(name, null);
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} bytes
   */
  change(name, bytes) {
    this.#remember(name, bytes);
    this.unwritten.set(name, bytes);
    if (this.#isQueued) return;

    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      this.#write();
    });
  }

  /** Says once why writing fails, until it has worked again. One failure is not told, as a new connection mends most. */
  takeFailure() {
    if (this.#hasLostPack) {
      this.#hasLostPack = false;
      return "the browser has no room for that pack, so it will be gone the next time";
    }
    if (this.#failuresInARow < 2 || this.#hasReportedFailure) return undefined;

    this.#hasReportedFailure = true;
    return "the browser’s storage is full or blocked";
  }

  /** @param {boolean} mayCreate */
  async #connect(mayCreate) {
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => {
      if (mayCreate) request.result.createObjectStore(STORE);
      else request.transaction?.abort();
    };
    const connection = await resultOf(request);
    // Without this, clearing the site's data would wait for the page to close.
    connection.onversionchange = () => connection.close();
    this.#disconnect();
    this.#connection = connection;
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = undefined;
  }

  /** @param {IDBTransactionMode} [mode] */
  #store(mode = "readonly") {
    if (!this.#connection) throw new Error("IndexedDB is not open");
    return this.#connection.transaction(STORE, mode).objectStore(STORE);
  }

  /** @param {IDBKeyRange} range */
  async #read(range) {
    const store = this.#store();
    const [names, contents] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
    for (const [index, name] of names.map(String).entries()) {
      // What the game has changed meanwhile is newer.
      if (!this.unwritten.has(name)) this.files.set(name, contents[index]);
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array | undefined} bytes
   */
  #remember(name, bytes) {
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
  }

  /** @param {Changes} changes */
  #takeFromOtherTab(changes) {
    for (const [name, bytes] of changes) {
      if (this.unwritten.has(name)) continue;

      if (bytes && isPackFile(name)) this.files.set(name, null);
      else this.#remember(name, bytes);
    }
  }

  /** All or nothing, so that a run is never deleted unless the one that carries it on is stored. */
  #write() {
    const changes = new Map(this.unwritten);
    let store;
    try {
      store = this.#store("readwrite");
    } catch {
      return this.#retry();
    }

    const { transaction } = store;
    transaction.onabort = () => {
      if (transaction.error?.name === "QuotaExceededError") this.#giveUpNewPacks();
      this.#retry();
    };
    transaction.oncomplete = () => this.#settle(changes);
    try {
      for (const [name, bytes] of changes) {
        if (bytes) store.put(bytes, name);
        else store.delete(name);
      }
      transaction.commit();
    } catch {
      // Left alone, the transaction would complete with only the changes before this one.
      transaction.oncomplete = () => this.#retry();
      transaction.abort();
    }
  }

  /** A pack that does not fit would keep every run from being written with it. Its older version stays stored. */
  #giveUpNewPacks() {
    const changes = [...this.unwritten].filter(([name]) => isOfPack(name));
    const isAdding = changes.some(([, bytes]) => bytes !== undefined);
    if (!isAdding) return;

    for (const [name] of changes) this.unwritten.delete(name);
    this.#hasLostPack = true;
  }

  #retry() {
    if (this.#isRetrying) return;

    this.#isRetrying = true;
    this.#failuresInARow += 1;
    setTimeout(() => this.#reopenAndWrite(), this.#failuresInARow > 1 ? RETRY_MS : 0);
  }

  async #reopenAndWrite() {
    try {
      if (this.isUsable) {
        await this.#connect(true);
      } else {
        await this.open({ mayCreate: true });
        await this.readRecords();
      }
    } catch {
      this.#disconnect();
    }
    this.#isRetrying = false;
    this.#write();
  }

  /** @param {Changes} changes */
  #settle(changes) {
    this.#failuresInARow = 0;
    this.#hasReportedFailure = false;
    this.#otherTabs.postMessage(changes);

    /** @type {Changes} Those that no later change has overtaken. */
    const settled = new Map();
    for (const [name, bytes] of changes) {
      if (this.unwritten.has(name) && this.unwritten.get(name) === bytes) {
        this.unwritten.delete(name);
        settled.set(name, bytes);
      }
    }
    if ([...settled.keys()].some(isPackFile)) this.#forgetPacks();
    this.#onWritten(settled);
  }
}
