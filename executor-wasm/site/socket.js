// A connection to a relay, on the browser's own WebSocket. `arcade/src/host/web/network.rs` is the other side.
//
// The game collects messages once a frame, and a hidden tab has no frames. So the queue has a limit. Past it the game is
// told that the connection has ended, makes a new one when it is shown again, and is sent what it has missed.

/** About half a minute of a match. */
const MOST_MESSAGES = 2000;
const MOST_BYTES = 2 * 1024 * 1024;

export class Socket {
  /** @type {string | undefined} Set once no more will come. It holds the browser's words for why, which are mostly none. */
  ending;
  /** @type {WebSocket | undefined} */
  #connection;
  /** @type {Uint8Array<ArrayBuffer>[]} What the game has sent before the connection was made. */
  #unsent = [];
  /** @type {Uint8Array[]} */
  #unread = [];
  #unreadBytes = 0;

  /** @param {string} address */
  constructor(address) {
    try {
      this.#connection = new WebSocket(address);
    } catch (cause) {
      this.ending = cause instanceof Error ? cause.message : "";
      return;
    }
    this.#connection.binaryType = "arraybuffer";
    this.#connection.addEventListener("open", () => {
      for (const message of this.#unsent.splice(0)) this.#connection?.send(message);
    });
    this.#connection.addEventListener("message", ({ data }) => this.#keep(data));
    this.#connection.addEventListener("close", () => (this.ending ??= ""));
  }

  /** @param {Uint8Array<ArrayBuffer>} message A view of the game's memory. */
  send(message) {
    const state = this.#connection?.readyState;
    if (state === WebSocket.OPEN) this.#connection?.send(message);
    if (state === WebSocket.CONNECTING) this.#unsent.push(message.slice());
  }

  /** The oldest message that the game has not had, if there is one. */
  receive() {
    const message = this.#unread.shift();
    this.#unreadBytes -= message?.byteLength ?? 0;
    return message;
  }

  close() {
    this.ending ??= "";
    this.#connection?.close();
  }

  /** @param {ArrayBuffer | string} data */
  #keep(data) {
    if (this.ending !== undefined || typeof data === "string") return;

    this.#unread.push(new Uint8Array(data));
    this.#unreadBytes += data.byteLength;
    if (this.#unread.length > MOST_MESSAGES || this.#unreadBytes > MOST_BYTES) {
      // The connection itself stays open, so that the others see a player who is away, and not one who is lost.
      this.ending = "";
      this.#unread = [];
      this.#unreadBytes = 0;
    }
  }
}
