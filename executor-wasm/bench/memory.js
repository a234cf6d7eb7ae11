// Prints the wasm memory's size after one minute of the expert's play, and after ten.

import { SITE, launch } from "../harness/chromium.js";
import { serve } from "../harness/server.js";

const TICKS_PER_MINUTE = 3600;
const [server, browser] = [await serve(SITE), await launch()];
const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
await page.goto(`${server.address}?game=rat-rumble&seed=1&bot=expert`);
await page.mouse.click(160, 100);

/** @param {number} minutes */
async function megabytesAfter(minutes) {
  await page.waitForFunction(`window.arcade?.state().tick >= ${minutes * TICKS_PER_MINUTE}`, null, { polling: 1000, timeout: minutes * 300_000 });
  return Number(await page.evaluate("arcade.state().memory")) / 2 ** 20;
}

console.log(JSON.stringify({ early_mb: await megabytesAfter(1), late_mb: await megabytesAfter(10) }));
await browser.close();
server.close();
