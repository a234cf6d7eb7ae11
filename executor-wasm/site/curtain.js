// What covers the game: the games' cards and a progress bar while it loads, and a message if it cannot go on.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}.`);
  return found;
}

const curtain = element("curtain", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const message = element("message", HTMLElement);
const wayOn = element("way-on", HTMLAnchorElement);
/** Painting the bar takes time from the download. */
const PROGRESS_GAP_MS = 150;
let nextProgress = 0;

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  if (share < 1 && performance.now() < nextProgress) return;
  nextProgress = performance.now() + PROGRESS_GAP_MS;
  progress.value = share;
  if (wayOn.hidden) message.textContent = share < 1 ? `Loading… ${Math.floor(share * 100)}%` : "Starting…";
}

/**
 * @param {string} path
 * @param {Blob} picture
 */
export function showPicture(path, picture) {
  for (const image of curtain.querySelectorAll("img")) {
    if (image.dataset.picture === path) image.src = URL.createObjectURL(picture);
  }
}

export function hasFailed() {
  return !wayOn.hidden;
}

export function lift() {
  curtain.hidden = wayOn.hidden;
}

/**
 * Only the first failure is shown, since it is the cause of the rest.
 * @param {unknown} cause
 * @param {{ label: string, address: string }} [way]
 */
export function showFailure(cause, way = { label: "Try again", address: "" }) {
  if (!wayOn.hidden) return;
  const text = cause instanceof Error ? cause.message : String(cause);
  message.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.role = "alert";
  wayOn.textContent = way.label;
  wayOn.href = way.address || location.pathname + location.search;
  progress.hidden = element("cards", HTMLElement).hidden = true;
  curtain.hidden = wayOn.hidden = false;
  wayOn.focus();
}
