// A plain static host on loopback. It serves from a subfolder, and names no type that it need not.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { once } from "node:events";

const SUBFOLDER = "/some/sub folder/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/**
 * @param {string} folder
 * @param {Record<string, string>} [extraFiles] Content by name.
 */
export async function serve(folder, extraFiles = {}) {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
    const name = path.slice(SUBFOLDER.length) || "index.html";
    asked.push(name);
    const body = path.startsWith(SUBFOLDER) && (extraFiles[name] ?? (await readFile(join(folder, name)).catch(() => false)));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "Not found");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${port}${encodeURI(SUBFOLDER)}`,
    asked,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
