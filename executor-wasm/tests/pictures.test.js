import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { ROOT } from "../harness/chromium.js";
import { executor, temporaryFolder, useSite } from "./support.js";

const site = useSite();

/** PNG's numbers for its kinds of pixel. */
const GREY = 0;
const RGB = 2;
const GREY_AND_ALPHA = 4;

/**
 * A PNG file of one colour.
 * @param {{ width: number, colorType: number, bitDepth: number, color: number[] }} poster
 */
function plainPng({ width, colorType, bitDepth, color }) {
  const height = Math.round(width / 2);
  const pixel = [...color, 255];
  const Samples = bitDepth === 16 ? Uint16Array : Uint8Array;
  const samples = new Samples(4 * width * height);
  for (let index = 0; index < samples.length; index++) {
    samples[index] = pixel[index % 4] * (bitDepth === 16 ? 257 : 1);
  }
  return PNG.sync.write({ width, height, data: Buffer.from(samples.buffer) }, { colorType, bitDepth, filterType: 0 });
}

/** Makes WebGL hold no picture over 2,048 pixels a side, as on the smallest phones. */
function holdOnlySmallPictures() {
  const LARGEST_SIDE = 2048;
  const { prototype } = WebGL2RenderingContext;
  const { getParameter, texImage2D } = prototype;
  prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_SIZE ? LARGEST_SIDE : getParameter.call(this, name);
  };
  prototype.texImage2D = function (target, level, format, width, ...rest) {
    if (width <= LARGEST_SIDE) texImage2D.call(this, target, level, format, width, ...rest);
  };
}

test("a grey, a sixteen-bit and an oversized picture are drawn in their own colours", async (t) => {
  const posters = {
    rat_rumble: { width: 64, colorType: GREY, bitDepth: 8, color: [90, 90, 90] },
    crowd_dash: { width: 64, colorType: RGB, bitDepth: 16, color: [200, 30, 160] },
    survivors: { width: 2100, colorType: GREY_AND_ALPHA, bitDepth: 8, color: [150, 150, 150] },
  };
  const data = temporaryFolder(t);
  cpSync(join(ROOT, "data"), data, { recursive: true });
  for (const [game, poster] of Object.entries(posters)) {
    writeFileSync(join(data, game, "poster.png"), plainPng(poster));
  }
  const folder = temporaryFolder(t);
  executor("export", "--web", folder, "--data", data);

  const tab = await site.open(t, "", { folder, prepare: (page) => page.addInitScript(holdOnlySmallPictures) });
  // The page's own cover shows the posters too, and only the game's drawing counts.
  await tab.read(`document.querySelectorAll("img").forEach((picture) => picture.remove())`);
  for (const { color } of Object.values(posters)) {
    const isOwnColor = (...pixel) => pixel.every((channel, index) => channel === color[index]);
    await tab.untilPixels(isOwnColor, [0, 0, 1, 1], (count) => count > 2000);
  }
});
