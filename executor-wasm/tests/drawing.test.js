// What makes a browser's graphics driver slow, in ways that software rendering here would not show.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LONG_RUNS, useSite } from "./support.js";

const site = useSite();

function noteShaders() {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  window.shaders = [];
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    window.shaders.push(source);
    return shaderSource.call(this, shader, source);
  };
}

test("no shader is compiled once a game is in play, and none has a flat varying", async (t) => {
  const tab = await site.open(t, "", { prepare: (page) => page.addInitScript(noteShaders) });
  for (const game of Object.keys(LONG_RUNS)) {
    await tab.visit(`?game=${game}&seed=1&wave=5&bot=expert`);
    const atFirstFrame = await tab.read("shaders.length");
    await tab.ticks(240);
    assert.equal(await tab.read("shaders.length"), atFirstFrame, game);
    assert.equal(await tab.read(String.raw`shaders.some((source) => /\bflat\s+(in|out)\b/.test(source))`), false, game);
  }
});
