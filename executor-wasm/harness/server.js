// Two hosts on loopback that behave as itch.io's do: one for a game's files, and a portal that frames the game.
//
// The files' host serves from a subfolder, and names no type that it need not. Like itchio/zipserver, it marks any file
// that starts as gzip does with `Content-Encoding: gzip`, so that the browser unpacks it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

const FIRST_UPLOAD = "/some/sub folder/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const GZIP_START = Buffer.from([0x1f, 0x8b, 0x08]);
/** What itch.io lets a game's frame do. Using the clipboard is not among it. */
const PORTAL_PERMISSIONS = [
  "autoplay",
  "fullscreen *",
  "geolocation",
  "microphone",
  "camera",
  "midi",
  "monetization",
  "xr-spatial-tracking",
  "gamepad",
  "gyroscope",
  "accelerometer",
  "xr",
  "cross-origin-isolated",
  "web-share",
].join("; ");

/**
 * @callback Send
 * @param {import("node:http").ServerResponse} response Its headers are set.
 * @param {Buffer} body
 * @param {string} name
 * @returns {unknown}
 */

/**
 * @param {import("node:http").RequestListener} answer
 * @param {number} [wantedPort]
 */
async function listen(answer, wantedPort = 0) {
  const server = createServer(answer);
  await once(server.listen(wantedPort, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  function close() {
    server.close();
    server.closeAllConnections();
  }
  return { port, close };
}

/**
 * @param {string} folder
 * @param {Record<string, string | Buffer>} [extraFiles] Content by name.
 * @param {{ port?: number, path?: string }} [where]
 */
export async function serve(folder, extraFiles = {}, { port: wantedPort, path: firstPath = FIRST_UPLOAD } = {}) {
  /** Each folder, by the path that it is served at. */
  const uploads = new Map([[firstPath, folder]]);
  const { port, close } = await listen(answer, wantedPort);
  const host = {
    address: `http://127.0.0.1:${port}${encodeURI(firstPath)}`,
    /** @type {string[]} The name of each file that has been asked for. */
    asked: [],
    /** @type {Send} A test replaces this to have the host rewrite a file, or fail to deliver it. */
    send: (response, body) => response.end(body),
    /**
     * Serves another folder on the same origin, at a new path, and gives its address.
     * @param {string} anotherFolder
     */
    upload(anotherFolder) {
      const path = `/html/${uploads.size}/`;
      uploads.set(path, anotherFolder);
      return `http://127.0.0.1:${port}${path}`;
    },
    close,
  };

  /** @type {import("node:http").RequestListener} */
  async function answer(request, response) {
    let path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
    if (path.endsWith("/")) path += "index.html";
    const name = posix.basename(path);
    host.asked.push(name);

    const body = await read(uploads.get(path.slice(0, -name.length)), name);
    if (!body) {
      response.writeHead(404).end("Not found");
      return;
    }
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    if (body.subarray(0, GZIP_START.length).equals(GZIP_START)) response.setHeader("Content-Encoding", "gzip");
    host.send(response, body, name);
  }

  /**
   * @param {string | undefined} upload
   * @param {string} name
   */
  async function read(upload, name) {
    if (!upload) return undefined;
    if (extraFiles[name]) return Buffer.from(extraFiles[name]);
    return readFile(join(upload, name)).catch(() => undefined);
  }

  return host;
}

/**
 * A page on another site than the game's, with the game in a frame. It passes on nothing of its own address.
 * @param {string} gameAddress
 */
export async function servePortal(gameAddress) {
  const { port, close } = await listen((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(`<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
      <iframe src="${gameAddress}index.html" allow="${PORTAL_PERMISSIONS}" scrolling="no" style="border:0;width:640px;height:360px;display:block"></iframe>
      <textarea id="comment"></textarea>`);
  });
  return { address: `http://localhost:${port}/game`, close };
}
