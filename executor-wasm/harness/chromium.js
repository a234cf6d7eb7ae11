// Starts the system's Chromium, with software WebGL.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "dist/web");
export const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist", "--disable-background-networking", "--disable-quic"];

/** The `CHROMIUM` variable names the browser, if it is not `chromium` on the PATH. */
export function chromiumPath() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("chromium is not on the PATH; set CHROMIUM to a browser");
  return path;
}

/**
 * Starts it with a profile of its own, as a player has. A private window, which is what `launch` gives,
 * refuses storage and service workers to a frame from another site.
 * @param {string[]} [flags]
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function launchWithProfile(flags = [], options = {}) {
  // Playwright makes a profile with no name in a temporary folder, and deletes it on closing.
  return chromium.launchPersistentContext("", { executablePath: chromiumPath(), args: [...FLAGS, ...flags], ...options });
}

/** @param {string[]} [flags] */
export function launch(flags = []) {
  return chromium.launch({ executablePath: chromiumPath(), args: [...FLAGS, ...flags] });
}
