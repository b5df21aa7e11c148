// Every sound is made here, from oscillators and noise.

const MIDDLE_A = { note: 69, hz: 440 };
const CHORD_S = 6;
/** A slow turnaround, as MIDI notes: Dm9, G13, Cmaj9, Am9. */
const CHORDS = [
  [50, 60, 64, 65, 69],
  [43, 59, 64, 65, 69],
  [48, 59, 62, 64, 67],
  [45, 59, 60, 64, 67],
];

export class Sound {
  effects = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{ volume: GainNode, timer: number } | undefined} */
  #music;
  #wantsMusic = false;

  constructor() {
    // Browsers allow sound only once the player has done something.
    const wake = () => {
      this.#context ??= new AudioContext();
      void this.#context.resume();
      this.ambient = this.#wantsMusic;
    };
    addEventListener("click", wake, { capture: true });
  }

  /** @param {boolean} on */
  set ambient(on) {
    this.#wantsMusic = on;
    if (on && this.#context && !this.#music) this.#startMusic(this.#context);
    if (!on && this.#music) {
      clearInterval(this.#music.timer);
      this.#music.volume.disconnect();
      this.#music = undefined;
    }
  }

  /** @param {"card" | "chip" | "multiplier" | "win" | "fanfare"} effect */
  play(effect) {
    const out = this.#context?.destination;
    if (!out || !this.effects) return;
    const sounds = {
      card: () => rustle(out, { hz: 2200, lengthS: 0.09 }),
      chip: () => chime(out, [105, 109], { gapS: 0.035, lengthS: 0.05 }),
      multiplier: () => chime(out, [81, 88], { gapS: 0.05, lengthS: 0.35 }),
      win: () => chime(out, [72, 76, 79, 84], { gapS: 0.09, lengthS: 0.6 }),
      fanfare: () => chime(out, [60, 67, 72, 76, 79, 84, 88, 91], { gapS: 0.11, lengthS: 1 }),
    };
    sounds[effect]();
  }

  /** @param {AudioContext} context */
  #startMusic(context) {
    const volume = new GainNode(context, { gain: 0.3 });
    volume.connect(context.destination);
    let bar = 0;
    const nextChord = () => {
      const chord = CHORDS[bar++ % CHORDS.length] ?? [];
      if (!document.hidden) chime(volume, chord, { gapS: 0.3, lengthS: 1.5 * CHORD_S });
    };
    nextChord();
    this.#music = { volume, timer: setInterval(nextChord, CHORD_S * 1000) };
  }
}

/**
 * @param {AudioNode} out
 * @param {number[]} notes
 * @param {{ gapS: number, lengthS: number }} timing
 */
function chime(out, notes, { gapS, lengthS }) {
  for (const [place, note] of notes.entries()) {
    const frequency = MIDDLE_A.hz * 2 ** ((note - MIDDLE_A.note) / 12);
    const tone = new OscillatorNode(out.context, { type: "triangle", frequency });
    const startS = out.context.currentTime + place * gapS;
    tone.connect(fading(out, startS, lengthS));
    tone.start(startS);
    tone.stop(startS + lengthS);
  }
}

/**
 * @param {AudioNode} out
 * @param {{ hz: number, lengthS: number }} shape
 */
function rustle(out, { hz, lengthS }) {
  const { context } = out;
  const buffer = context.createBuffer(1, lengthS * context.sampleRate, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 6 - 3),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  noise
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hz }))
    .connect(fading(out, context.currentTime, lengthS));
  noise.start();
}

/**
 * @param {AudioNode} out
 * @param {number} startS
 * @param {number} lengthS
 */
function fading(out, startS, lengthS) {
  const envelope = new GainNode(out.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, startS);
  envelope.gain.linearRampToValueAtTime(0.1, startS + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.001, startS + lengthS);
  envelope.connect(out);
  return envelope;
}
