// Firefox and WebKit on a host like itch.io, with the screen's own keys and clipboard.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { test } from "node:test";
import { SITE } from "../../harness/chromium.js";
import { firefox, webKit } from "../../harness/other_browsers.js";
import { serve, servePortal } from "../../harness/server.js";
import { IS_KEPT_OFFLINE, SHARE_KEYS, executor, sleep, temporaryFolder, until } from "../support.js";

const X11_KEYS = { ArrowDown: "Down", ArrowUp: "Up", ArrowLeft: "Left", ArrowRight: "Right", Enter: "Return" };

function xdotool(words) {
  execFileSync("xdotool", words.split(" "));
}

function clickGame() {
  xdotool("getactivewindow mousemove --window %1 20 300 click 1");
}

function exportAlone(t) {
  const folder = temporaryFolder(t);
  executor("export", "--web", folder, "--game", "rat-rumble");
  return folder;
}

class FramedGame {
  constructor(browser, portal) {
    this.browser = browser;
    this.portal = portal;
  }

  async open() {
    await this.browser.visit(this.portal.address);
    await this.browser.enterFrame();
    await this.until((state) => state.frames > 0);
  }

  until(isDone) {
    const state = () => this.browser.read("window.arcade?.state() ?? document.getElementById('message')?.textContent");
    return until(state, (now) => now?.frames && isDone(now), isDone);
  }

  /** As a phone's keyboard puts a link into the page's box. */
  async enterLink(link) {
    await this.browser.read(`Object.assign(document.getElementById("link-field"), { value: "${link}" }).dispatchEvent(new Event("input"))`);
    await this.until((state) => link.includes(`seed=${state.seed}`));
    clickGame();
    xdotool("key w");
  }

  async share() {
    await this.until((state) => state.phase === "over");
    // A card that has just come up ignores presses for a moment.
    await sleep(4000);
    for (const key of SHARE_KEYS) {
      xdotool(`key ${X11_KEYS[key]}`);
      await sleep(700);
    }
    const isShownToSelect = await this.browser.read("document.getElementById('link-box').open");
    if (isShownToSelect) xdotool("key ctrl+c sleep 0.5 key Escape sleep 0.5");
    return isShownToSelect;
  }
}

for (const start of [firefox, webKit]) {
  for (const [name, folderOf] of [
    ["the site", () => SITE],
    ["a game that is exported alone", exportAlone],
  ]) {
    test(`in a portal in ${start.name}, ${name} starts, shares, takes the link back, saves and plays offline`, async (t) => {
      const manager = spawn("openbox", { stdio: "ignore" });
      const server = await serve(folderOf(t));
      const portal = await servePortal(server.address);
      const browser = await start();
      t.after(async () => {
        await browser.close();
        portal.close();
        server.close();
        manager.kill();
      });
      const game = new FramedGame(browser, portal);

      await game.open();
      await game.enterLink("?game=rat-rumble&seed=7&wave=100");
      t.diagnostic((await game.share()) ? "the link was shown to be selected" : "the link was copied");
      xdotool("key ctrl+v");
      assert.equal((await game.until((state) => state.ghost)).seed, "7");

      xdotool("key 3");
      await game.until((state) => state.skin === "Red");
      await until(() => browser.read(IS_KEPT_OFFLINE), Boolean, "the service worker's start");
      server.close();
      await game.open();
      await game.enterLink("?game=rat-rumble&seed=1");
      assert.equal((await game.until((state) => state.tick > 10)).skin, "Red");
    });
  }
}
