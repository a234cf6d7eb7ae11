// Starts the system's Chromium, with software WebGL.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "dist/web");
export const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist", "--disable-background-networking", "--disable-quic"];
/**
 * A player's Chromium gives a frame from another site a storage of its own. Playwright switches that off, in a list
 * of features that this shorter list replaces.
 */
export const STORAGE_IN_FRAMES = "--disable-features=MediaRouter,OptimizationHints,Translate";

/** The `CHROMIUM` variable names the browser, if it is not `chromium` on the PATH. */
export function chromiumPath() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("chromium is not on the PATH; set CHROMIUM to a browser");
  return path;
}

/** @param {string[]} [flags] */
export function launch(flags = []) {
  return chromium.launch({ executablePath: chromiumPath(), args: [...FLAGS, ...flags] });
}
