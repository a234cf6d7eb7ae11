// What the program's bindings expect and a worklet lacks. The mixer passes only ASCII names, and its
// random numbers only label its buffers.

const standIns = {
  TextDecoder: class {
    /** @param {Uint8Array} bytes */
    decode(bytes = new Uint8Array()) {
      return String.fromCharCode(...bytes);
    }
  },
  TextEncoder: class {},
  performance: { now: Date.now },
  crypto: {
    /** @param {Uint8Array} bytes */
    getRandomValues: (bytes) => bytes.set(bytes.map(() => Math.random() * 256)),
  },
};

for (const [name, value] of Object.entries(standIns)) Reflect.has(globalThis, name) || Reflect.set(globalThis, name, value);
