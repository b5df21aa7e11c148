// Every sound is made here, from oscillators and noise.

const MIDDLE_A = { note: 69, hz: 440 };
const NOISE_S = 2;
/** @type {AudioBuffer | undefined} */
let noise;

/**
 * @typedef {object} Envelope
 * @property {number} lengthS
 * @property {number} [afterS]
 * @property {number} [riseS]
 * @property {number} [gain]
 */

/**
 * @param {AudioNode} out
 * @param {number} note As MIDI numbers them.
 * @param {Envelope & { wave?: OscillatorType, slide?: number }} voice It slides by semitones.
 */
export function tone(out, note, { wave = "sine", slide = 0, ...envelope }) {
  const frequency = MIDDLE_A.hz * 2 ** ((note - MIDDLE_A.note) / 12);
  const oscillator = new OscillatorNode(out.context, { type: wave, frequency });
  const { startS, endS } = sound(oscillator, oscillator, out, envelope);
  oscillator.detune.setValueAtTime(0, startS).linearRampToValueAtTime(100 * slide, endS);
}

/**
 * Struck notes, one after another, each with a short bright overtone.
 *
 * @param {AudioNode} out
 * @param {number[]} notes
 * @param {Envelope & { gapS: number }} timing
 */
export function bells(out, notes, { gapS, lengthS, afterS = 0, gain = 0.09 }) {
  for (const [place, note] of notes.entries()) {
    const struckS = afterS + place * gapS;
    tone(out, note, { afterS: struckS, lengthS, gain });
    tone(out, note + 19, { afterS: struckS, lengthS: lengthS / 3, gain: gain / 4 });
  }
}

/**
 * Noise through a band that may sweep: paper, clay, wind and thunder.
 *
 * @param {AudioNode} out
 * @param {Envelope & { hz: number, toHz?: number, sharpness?: number }} band
 */
export function rush(out, { hz, toHz = hz, sharpness = 1, ...envelope }) {
  const { context } = out;
  noise ??= whiteNoise(context.sampleRate);
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  const filter = new BiquadFilterNode(context, { type: "bandpass", Q: sharpness });
  const { startS, endS } = sound(source, source.connect(filter), out, envelope);
  filter.frequency.setValueAtTime(hz, startS).exponentialRampToValueAtTime(toHz, endS);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} last The end of the chain that starts at the source.
 * @param {AudioNode} out
 * @param {Envelope} envelope
 */
function sound(source, last, out, { lengthS, afterS = 0, riseS = 0.005, gain = 0.1 }) {
  const startS = out.context.currentTime + afterS;
  const endS = startS + lengthS;
  const volume = new GainNode(out.context, { gain: 0 });
  volume.gain
    .setValueAtTime(0, startS)
    .linearRampToValueAtTime(gain, startS + riseS)
    .exponentialRampToValueAtTime(0.0005, endS);
  last.connect(volume).connect(out);
  source.start(startS);
  source.stop(endS);
  return { startS, endS };
}

/** @param {number} sampleRate */
function whiteNoise(sampleRate) {
  const samples = new Float32Array(NOISE_S * sampleRate).map(() => 2 * Math.random() - 1);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}
