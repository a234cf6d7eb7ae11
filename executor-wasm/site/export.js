// What the export has written into the page about itself. `executor/src/export/site.rs` is the other side.

/**
 * @typedef {object} Export
 * @property {string} program The name of the WebAssembly file.
 * @property {string} data The name of the file with the data that every game needs.
 * @property {Record<string, { folder: string, file: string }>} parts Each game's own data, by the game's name.
 * @property {Record<string, string>} pictures The cards' pictures: each file's name, by its path in the data.
 * @property {Record<string, number>} sizes Each of those files' bytes, by its name.
 * @property {string} savePlace Names this project's saves, among those of all other games on this origin.
 * @property {boolean} isAlone Whether there is one game or one level, which may start at once.
 */

/** @type {Export} */
export const thisExport = JSON.parse(document.querySelector("meta[name=downloads]")?.getAttribute("content") ?? "");
