// Shared links, on their way out of the game and into it.
//
// A portal's frame has no permission to use the clipboard, and is given nothing of the portal's own address. So a link is
// copied in whichever way works, or else shown to be selected, and any link can be pasted into the game. A phone has no
// key to paste with, so in a frame a button opens a box for that.

import { element } from "./curtain.js";

const isInFrame = window.top !== window.self;
/** A link to a run, or an invitation as far as the end of its room's code. */
const WHOLE_LINK = /game=|(join=|wss?:\/\/\S+\/)\w{12}/i;

export class Links {
  #game;
  #page;
  /** @type {import("./download.js").Words} */
  #words;
  #box = element("link-box", HTMLDialogElement);
  #field = element("link-field", HTMLTextAreaElement);
  #pasteButton = element("paste-link", HTMLButtonElement);

  /**
   * @param {import("./download.js").Game} game
   * @param {import("./page.js").Page} page
   */
  constructor(game, page) {
    this.#game = game;
    this.#page = page;
    this.#words = JSON.parse(game.words());

    element("link-close", HTMLButtonElement).textContent = this.#words.close;
    this.#box.addEventListener("close", () => page.takeKeyboard());
    this.#pasteButton.textContent = this.#words.pasteLink;
    this.#pasteButton.addEventListener("click", () => this.askForPaste());

    // Some phones' keyboards put in a text with no `paste` event.
    this.#field.addEventListener("input", () => {
      if (WHOLE_LINK.test(this.#field.value)) this.#open(this.#field.value);
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      const isIntoField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
      if (text && !isIntoField) this.#open(text);
    });
    addEventListener("drop", ({ dataTransfer }) => {
      const text = dataTransfer?.getData("text");
      if (text && dataTransfer?.files.length === 0) this.#open(text);
    });
  }

  /** @param {boolean} isInMenu */
  followPlay(isInMenu) {
    const isHidden = !(isInFrame && isInMenu);
    if (this.#pasteButton.hidden !== isHidden) this.#pasteButton.hidden = isHidden;
  }

  /** Reading the clipboard needs https and a permission, so the player pastes into a box. */
  askForPaste() {
    this.#showBox(this.#words.pasteLink, "");
  }

  /** @param {string} link */
  async copy(link) {
    if ((await copyByClipboard(link)) || copyByCommand(link)) {
      this.#game.confirmCopy(isInFrame);
    } else {
      this.#showBox(this.#words.linkToSelect, link);
    }
  }

  /**
   * @param {string} label
   * @param {string} link With none, the box takes one.
   */
  #showBox(label, link) {
    element("link-label", HTMLElement).textContent = label;
    this.#field.value = link;
    this.#field.readOnly = link !== "";
    if (!this.#box.open) this.#box.showModal();
    this.#field.focus();
    this.#field.select();
  }

  /** @param {string} text */
  async #open(text) {
    this.#box.close();
    await this.#page.storage.readRecords();
    this.#game.openLink(text);
  }
}

/** @param {string} text */
async function copyByClipboard(text) {
  // Chromium logs an error if a frame so much as tries what it may not do.
  const policy = Reflect.get(document, "featurePolicy");
  if (policy?.allowsFeature("clipboard-write") === false) return false;

  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * The older way needs neither https nor a permission, only a recent key press or click.
 * @param {string} text
 */
function copyByCommand(text) {
  let isSupplied = false;
  /** @param {ClipboardEvent} event */
  function supply(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isSupplied = Boolean(event.clipboardData);
  }

  document.addEventListener("copy", supply);
  try {
    return document.execCommand("copy") && isSupplied;
  } catch {
    return false;
  } finally {
    document.removeEventListener("copy", supply);
  }
}
