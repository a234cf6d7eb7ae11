// Starts Firefox and WebKitGTK, each behind the same few calls. Keys and clicks are the screen's own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

/**
 * @typedef {object} Browser
 * @property {(address: string) => Promise<unknown>} visit
 * @property {() => Promise<unknown>} enterFrame Until the next visit, `read` then reads from the page's frame.
 * @property {(expression: string) => Promise<unknown>} read
 * @property {() => Promise<unknown>} close
 */

/**
 * @param {{ width: number, height: number }} [viewport] With none, the page fills the window.
 * @returns {Promise<Browser & { press: (key: import("puppeteer-core").KeyInput) => Promise<void> }>}
 */
export async function firefox(viewport) {
  const executablePath = execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, headless: false, defaultViewport: null, args: ["--width=800", "--height=600"], protocolTimeout: 600_000 });
  const [page] = await browser.pages();
  if (viewport) await page.setViewport(viewport);
  let isInFrame = false;
  return {
    visit(address) {
      isInFrame = false;
      return page.goto(address);
    },
    async enterFrame() {
      isInFrame = true;
    },
    read(expression) {
      const frame = isInFrame ? page.mainFrame().childFrames()[0] : page.mainFrame();
      return frame.evaluate(expression);
    },
    press: (key) => page.keyboard.press(key),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @returns {Promise<Browser>} */
export async function webKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  /** @type {(path: string, body?: object, method?: string) => Promise<any>} */
  const call = async (path, body, method = "POST") => {
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await call("/status", undefined, "GET").catch(() => false)); tries++) await sleep(100);
  const { sessionId } = await call("/session", { capabilities: { alwaysMatch: { timeouts: { script: 280_000 } } } });
  const session = `/session/${sessionId}`;
  return {
    visit: (url) => call(`${session}/url`, { url }),
    enterFrame: () => call(`${session}/frame`, { id: 0 }),
    read: (expression) => call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    close: () => call(session, undefined, "DELETE").finally(() => driver.kill()),
  };
}
