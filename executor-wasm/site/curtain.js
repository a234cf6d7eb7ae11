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

/** Painting the bar takes time from the download, so it is painted no more often than this. */
const PROGRESS_GAP_MS = 150;

const curtain = element("curtain", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const message = element("message", HTMLElement);
const wayOn = element("way-on", HTMLAnchorElement);
let nextProgress = 0;

export function hasFailed() {
  return message.getAttribute("role") === "alert";
}

export function isLifted() {
  return curtain.hidden;
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  if (hasFailed() || (share < 1 && performance.now() < nextProgress)) return;

  nextProgress = performance.now() + PROGRESS_GAP_MS;
  progress.value = share;
  message.textContent = share < 1 ? `Loading… ${Math.floor(share * 100)}%` : "Starting…";
  wayOn.hidden = true;
}

/** The download may yet go on, and its next progress then takes this message away. */
export function showStall() {
  if (hasFailed()) return;

  message.textContent = "The download has stalled. Check your connection.";
  wayOn.hidden = false;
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

/** @param {string} path The card's picture. */
export function hideCard(path) {
  for (const image of curtain.querySelectorAll("img")) {
    if (image.dataset.picture === path) image.closest("li")?.remove();
  }
}

export function lift() {
  if (!hasFailed()) curtain.hidden = true;
}

/**
 * Only the first failure is shown, since it is the cause of the rest.
 * @param {unknown} cause
 * @param {{ label: string, address: string }} [way] What the player can do next.
 */
export function showFailure(cause, way = { label: "Try again", address: "" }) {
  if (hasFailed()) return;

  const plain = cause instanceof Error ? cause.message : String(cause);
  // The game quotes a name as a terminal would.
  const text = plain.replace(/`([^`]*)`/g, "“$1”");
  message.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.setAttribute("role", "alert");
  progress.hidden = true;
  element("cards", HTMLElement).hidden = true;
  curtain.hidden = false;

  wayOn.textContent = way.label;
  wayOn.href = way.address || location.href;
  wayOn.hidden = false;
  wayOn.focus();
}

// A link to the page's own address loads nothing if that has a `#ghost=`.
wayOn.addEventListener("click", (event) => {
  if (wayOn.href === location.href) {
    event.preventDefault();
    location.reload();
  }
});
