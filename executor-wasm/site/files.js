// Files that the player hands to the game, and those that the game hands to the player.

/** Safari reads a download only once the player has agreed to it, which may take this long. */
const DOWNLOAD_LIFE_MS = 10 * 60 * 1000;

/**
 * Calls `take` with each file that is dropped on the page, or chosen in the input that it returns.
 * @param {(file: File) => void} take
 */
export function acceptFiles(take) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });

  // An iPhone tells nothing of the choice to an input that is not in the page.
  const input = document.createElement("input");
  input.type = "file";
  input.hidden = true;
  document.body.append(input);
  // Otherwise choosing the same file again would be no change.
  input.addEventListener("click", () => (input.value = ""));
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) take(file);
  });
  return input;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function saveAsFile(name, bytes) {
  // With no type, Safari may show the file, or add an ending to its name.
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  const link = document.createElement("a");
  link.href = address;
  link.download = name;
  link.hidden = true;
  document.body.append(link);
  link.click();

  setTimeout(() => {
    link.remove();
    URL.revokeObjectURL(address);
  }, DOWNLOAD_LIFE_MS);
}
