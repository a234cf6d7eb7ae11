// A slow link between a host and a browser. All answers share it, as they share a player's connection.

import { setTimeout as sleep } from "node:timers/promises";

const PACKET_BYTES = 16_384;

/**
 * @param {number} bitsPerSecond
 * @returns {(response: import("node:http").ServerResponse, body: Buffer) => Promise<void>} Sends one answer.
 */
export function slowLink(bitsPerSecond) {
  let freeAt = 0;
  let answersOnTheWay = 0;

  return async (response, body) => {
    if (answersOnTheWay === 0) freeAt = Math.max(freeAt, performance.now());
    answersOnTheWay += 1;
    for (let start = 0; start < body.length && !response.destroyed; start += PACKET_BYTES) {
      const packet = body.subarray(start, start + PACKET_BYTES);
      // A timer that fires late does not slow the link, since the next packet's time follows from this one's.
      freeAt += (8000 * packet.length) / bitsPerSecond;
      await sleep(Math.max(freeAt - performance.now(), 0));
      response.write(packet);
    }
    answersOnTheWay -= 1;
    response.end();
  };
}
