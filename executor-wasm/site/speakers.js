// Plays the game's buffers through Web Audio.

const SAMPLE_RATE = 44100;
const VOICES_PER_SOUND = 2;
/** Music is copied in pieces of this many frames, so that no picture waits for it. */
const PIECE = 32768;
/** The mix passes unchanged up to the knee, and is bent to stay under the ceiling, −1.5 dBFS. */
const [KNEE, CEILING] = [0.6, 0.84];
/** A wave shaper takes −1 to 1, so the mix is scaled down by this on its way in. */
const HEADROOM = 4;
/** The gains glide for about this many seconds, so that muting does not click. */
const GLIDE = 0.005;

/**
 * @typedef {object} Loaded
 * @property {AudioBuffer} buffer
 * @property {number} filled
 * @property {boolean} isMusic
 * @property {boolean} isLooped
 * @property {AudioBufferSourceNode[]} voices
 * @property {{ gain: GainNode, panner: StereoPannerNode, pitch: number }} [place]
 */

function limiterCurve() {
  return Float32Array.from({ length: 2049 }, (_, index) => {
    const level = (index / 1024 - 1) * HEADROOM;
    const excess = Math.max(Math.abs(level) - KNEE, 0);
    return Math.sign(level) * (Math.abs(level) - excess + (CEILING - KNEE) * Math.tanh(excess / (CEILING - KNEE)));
  });
}

export class Speakers {
  /** True once the browser has really let sound out. */
  isOpen = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** For music and for effects. @type {GainNode[]} */
  #buses = [];
  #gains = [1, 1];
  #isPaused = false;
  /** @type {Map<number, Loaded>} */
  #sounds = new Map();

  constructor() {
    document.addEventListener("visibilitychange", () => this.#applyPause());
  }

  open() {
    // Esc and the start of a touch do not count as the gesture that sound needs.
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= this.#connect(new AudioContext({ latencyHint: "interactive" }));
    this.#context.resume().then(() => {
      this.isOpen = true;
      this.#applyPause();
    }, console.warn);
  }

  /**
   * @param {number} sound
   * @param {Float32Array} samples Left and right in turn.
   * @param {boolean} isMusic
   * @param {boolean} isLooped
   * @returns {boolean} Whether the last piece has been copied.
   */
  load(sound, samples, isMusic, isLooped) {
    if (!globalThis.AudioBuffer) return true;
    const length = samples.length / 2;
    const loaded = this.#sounds.get(sound) ?? { buffer: new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE }), filled: 0, isMusic, isLooped, voices: [] };
    this.#sounds.set(sound, loaded);
    const [left, right] = [loaded.buffer.getChannelData(0), loaded.buffer.getChannelData(1)];
    const end = Math.min(loaded.filled + PIECE, length);
    for (let frame = loaded.filled; frame < end; frame++) {
      left[frame] = samples[2 * frame];
      right[frame] = samples[2 * frame + 1];
    }
    loaded.filled = end;
    return end === length;
  }

  /**
   * @param {number} sound
   * @param {number} gain
   * @param {number} pan
   * @param {number} pitch
   */
  place(sound, gain, pan, pitch) {
    const [loaded, context] = [this.#sounds.get(sound), this.#context];
    if (!loaded || !context) return;
    if (!loaded.place) {
      loaded.place = { gain: new GainNode(context, { gain }), panner: new StereoPannerNode(context, { pan }), pitch };
      loaded.place.gain.connect(loaded.place.panner).connect(this.#buses[loaded.isMusic ? 0 : 1]);
    }
    loaded.place.gain.gain.setTargetAtTime(gain, context.currentTime, GLIDE);
    loaded.place.panner.pan.setTargetAtTime(pan, context.currentTime, GLIDE);
    loaded.place.pitch = pitch;
    for (const voice of loaded.voices) voice.playbackRate.value = pitch;
  }

  /** @param {number} sound */
  play(sound) {
    const loaded = this.#sounds.get(sound);
    if (!loaded || !this.#context) return;
    const voice = new AudioBufferSourceNode(this.#context, { buffer: loaded.buffer, loop: loaded.isLooped, playbackRate: loaded.place?.pitch ?? 1 });
    voice.connect(loaded.place?.gain ?? this.#buses[loaded.isMusic ? 0 : 1]);
    voice.start();
    if (loaded.voices.push(voice) > VOICES_PER_SOUND) loaded.voices.shift()?.stop();
  }

  /** @param {number} sound */
  stop(sound) {
    for (const voice of this.#sounds.get(sound)?.voices.splice(0) ?? []) voice.stop();
  }

  unloadAll() {
    for (const [sound, { place }] of this.#sounds) {
      this.stop(sound);
      place?.panner.disconnect();
    }
    this.#sounds.clear();
  }

  /**
   * @param {number} music
   * @param {number} effects
   */
  setGains(music, effects) {
    this.#gains = [music, effects];
    this.#applyPause();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#applyPause();
  }

  /** @param {AudioContext} context */
  #connect(context) {
    const limiter = new WaveShaperNode(context, { curve: limiterCurve() });
    limiter.connect(context.destination);
    this.#buses = this.#gains.map((gain) => new GainNode(context, { gain: gain / HEADROOM }));
    for (const bus of this.#buses) bus.connect(limiter);
    return context;
  }

  /** A pause fades out and then stops the clock, so that the music goes on from the same place. */
  #applyPause() {
    const context = this.#context;
    if (!context || !this.isOpen) return;
    const isSilent = () => this.#isPaused || document.hidden;
    this.#buses.forEach((bus, index) => {
      bus.gain.setTargetAtTime(isSilent() ? 0 : this.#gains[index] / HEADROOM, context.currentTime, GLIDE);
    });
    if (isSilent()) setTimeout(() => isSilent() && context.suspend(), 30 * GLIDE * 1000);
    else context.resume().catch(console.warn);
  }
}
