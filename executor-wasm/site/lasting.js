// Asks the browser to keep the saves for good. Otherwise Safari clears them after seven days without a visit, and
// others do when the disk is short. If it will not, the player is told once that they can export a copy.

const ADVISED = "export-advised";

export class LastingStorage {
  #storage;
  #game;
  #hasAsked = false;
  #isRefused = false;
  #isOnlyInvited = location.hash.startsWith("#join=");

  /**
   * @param {import("./storage.js").SaveStorage} storage
   * @param {import("./download.js").Game} game
   */
  constructor(storage, game) {
    this.#storage = storage;
    this.#game = game;
  }

  /**
   * Firefox puts the question to the player, so it waits until there is something to keep, and play has stopped.
   * @param {boolean} isResting
   * @param {boolean} isInMenu
   */
  followPlay(isResting, isInMenu) {
    // An invited player's name is saved at once, but their first sight should be the way into the room.
    this.#isOnlyInvited &&= isResting;
    if (isResting && this.#storage.hasSaved && !this.#hasAsked && !this.#isOnlyInvited) {
      this.#hasAsked = true;
      this.#ask();
    }

    if (isInMenu && this.#isRefused && !this.#storage.hasNote(ADVISED)) {
      this.#storage.keepNote(ADVISED);
      // The game is in the middle of a frame.
      queueMicrotask(() => this.#game.adviseExport());
    }
  }

  async #ask() {
    try {
      this.#isRefused = !(await navigator.storage.persist());
    } catch {
      // Over plain http there is no way to ask.
      this.#isRefused = true;
    }
  }
}
