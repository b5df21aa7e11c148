import { bells, rush, tone } from "./instruments.js";

const BAR_S = 6;

/** @typedef {{ wave: OscillatorType, chords: number[][] }} Tune Each chord has its bass first. */

/** @type {Tune} Dm9, G13, Cmaj9, Am9. */
const LOUNGE = {
  wave: "sine",
  chords: [
    [38, 60, 64, 65, 69],
    [43, 59, 64, 65, 69],
    [36, 59, 62, 64, 67],
    [45, 59, 60, 64, 67],
  ],
};

/** @type {Record<string, Tune>} By the table's look. */
const TUNES = {
  neon: {
    wave: "triangle",
    chords: [
      [40, 59, 66, 67, 71],
      [36, 59, 64, 67, 74],
      [43, 57, 62, 66, 71],
      [38, 57, 64, 66, 69],
    ],
  },
  deco: {
    wave: "sine",
    chords: [
      [36, 57, 62, 63, 67],
      [41, 56, 60, 63, 67],
      [38, 56, 60, 65, 68],
      [43, 59, 63, 65, 68],
    ],
  },
};

/**
 * The murmur of a room, and slow music in it.
 *
 * @param {AudioNode} out
 * @returns {() => void} Stops it.
 */
export function startAmbience(out) {
  const { wave, chords } = TUNES[document.body.dataset.look ?? ""] ?? LOUNGE;
  const volume = new GainNode(out.context, { gain: 0.4 });
  volume.connect(out);
  let bar = 0;
  const playBar = () => {
    if (document.hidden) return;
    const [bass = 0, ...chord] = chords[bar++ % chords.length] ?? [];
    const swell = { riseS: BAR_S / 2, lengthS: 3 * BAR_S };
    rush(volume, { hz: 280 + 160 * Math.random(), sharpness: 1.4, gain: 0.07, ...swell });
    tone(volume, bass, { riseS: 0.1, lengthS: 1.5 * BAR_S, gain: 0.16 });
    for (const note of chord)
      tone(volume, note, { wave, riseS: 1.5, lengthS: 2 * BAR_S, gain: 0.04 });
    const melody = chord.filter(() => Math.random() < 0.6).map((note) => note + 12);
    bells(volume, melody, { afterS: BAR_S / 4, gapS: BAR_S / 8, lengthS: 2.5, gain: 0.045 });
  };
  playBar();
  const timer = setInterval(playBar, BAR_S * 1000);
  return () => {
    clearInterval(timer);
    volume.disconnect();
  };
}
