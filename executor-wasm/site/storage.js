// Keeps the game's files in localStorage: JSON as it is, and replays as base64.

const PREFIX = "rat-rumble-arcade/";

/** @param {string} name */
const isText = (name) => name.endsWith(".json");

/** @param {string} name */
function stored(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch (cause) {
    throw new Error("the browser blocks storage for this page", { cause });
  }
}

export class SaveStorage {
  /**
   * @param {string} name
   * @returns {Uint8Array | undefined}
   */
  read(name) {
    const text = stored(name);
    if (text === null) return undefined;
    return isText(name) ? new TextEncoder().encode(text) : Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  write(name, bytes) {
    const text = isText(name) ? new TextDecoder().decode(bytes) : btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    try {
      localStorage.setItem(PREFIX + name, text);
    } catch (cause) {
      throw new Error("the browser’s storage is full or blocked", { cause });
    }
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
