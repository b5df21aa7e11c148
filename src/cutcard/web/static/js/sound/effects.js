import { bells, rush, tone } from "./instruments.js";

const PENTATONIC = [0, 3, 5, 7, 10, 12, 15];

/**
 * Clay on clay. No two are quite alike.
 *
 * @param {AudioNode} out
 * @param {number} afterS
 */
function clack(out, afterS) {
  const hz = 3200 + 1400 * Math.random();
  rush(out, { hz, sharpness: 9, afterS, riseS: 0.001, lengthS: 0.06, gain: 1.1 });
  tone(out, 96 + 4 * Math.random(), { afterS, riseS: 0.001, lengthS: 0.03, gain: 0.05 });
}

/** @satisfies {Record<string, (out: AudioNode, step: number) => void>} */
export const EFFECTS = {
  card(out) {
    rush(out, { hz: 1400 + 500 * Math.random(), toHz: 4200, riseS: 0.05, lengthS: 0.2, gain: 0.2 });
    rush(out, { hz: 700, afterS: 0.16, lengthS: 0.05, gain: 0.3 });
  },
  turn(out) {
    rush(out, { hz: 3000, toHz: 1200, lengthS: 0.1, gain: 0.35 });
  },
  shuffle(out) {
    for (let card = 0; card < 22; card++) {
      rush(out, { hz: 1800 + 60 * card, afterS: card * 0.028, lengthS: 0.04, gain: 0.22 });
    }
  },
  chip(out) {
    for (const afterS of [0, 0.045]) clack(out, afterS);
  },
  chips(out) {
    for (const afterS of [0, 0.05, 0.085, 0.15]) clack(out, afterS);
  },
  bust(out) {
    tone(out, 50, { wave: "triangle", slide: -7, lengthS: 0.3, gain: 0.14 });
  },
  zap(out, step) {
    rush(out, { hz: 900, toHz: 7000, sharpness: 4, riseS: 0.1, lengthS: 0.2, gain: 0.25 });
    bells(out, [76 + (PENTATONIC[step] ?? 0)], { afterS: 0.12, gapS: 0, lengthS: 0.7 });
  },
  multiplier(out) {
    bells(out, [88, 95, 100], { gapS: 0.05, lengthS: 0.5, gain: 0.06 });
  },
  free(out) {
    clack(out, 0.3);
    bells(out, [83, 88], { gapS: 0.08, lengthS: 0.6, gain: 0.07 });
  },
  storm(out) {
    for (const afterS of [0, 0.5, 0.95]) {
      rush(out, { hz: 2600, toHz: 70, afterS, lengthS: 1.4, gain: 0.7 });
    }
    for (const note of [40, 47, 52, 55]) {
      tone(out, note, { wave: "sawtooth", riseS: 1.2, lengthS: 4.5, gain: 0.03 });
    }
  },
  nova(out) {
    rush(out, { hz: 120, toHz: 9000, sharpness: 3, riseS: 2.1, lengthS: 2.6, gain: 0.4 });
    tone(out, 40, { wave: "triangle", slide: 24, riseS: 2, lengthS: 2.5 });
    tone(out, 36, { slide: -10, afterS: 2.5, lengthS: 2.5, gain: 0.45 });
    bells(out, [64, 71, 76, 80, 83, 88, 92, 95], { afterS: 2.5, gapS: 0.07, lengthS: 2.6 });
  },
  win(out) {
    bells(out, [72, 76, 79, 84], { gapS: 0.085, lengthS: 0.9 });
  },
  call(out) {
    bells(out, [79, 86], { gapS: 0.14, lengthS: 0.9, gain: 0.11 });
  },
  tick(out) {
    tone(out, 88, { wave: "triangle", riseS: 0.002, lengthS: 0.06, gain: 0.06 });
  },
  /** A fanfare over a crowd's roar and applause, which each side bet that is paid swells. */
  cheer(out, step) {
    const lengthS = step ? 2.8 : 1.6;
    for (const hz of [600, 1100]) {
      rush(out, { hz, toHz: 1.3 * hz, sharpness: 2, riseS: 0.3, lengthS, gain: 0.3 });
    }
    for (let clap = 0; clap < Math.min(48, 18 + 10 * step); clap++) {
      const afterS = 0.2 + 0.7 * lengthS * Math.random();
      rush(out, { hz: 1200 + 1200 * Math.random(), afterS, lengthS: 0.06, gain: 0.25 });
    }
    bells(out, [67, 72, 76, 79, ...(step ? [84, 88, 91] : [])], { gapS: 0.1, lengthS: 1.2 });
  },
  jackpot(out) {
    bells(out, [60, 67, 72, 76, 79, 84, 79, 84, 88, 91, 96], { gapS: 0.1, lengthS: 1.3 });
    for (let chip = 0; chip < 16; chip++) clack(out, 0.4 + 1.6 * Math.random());
  },
};

/** @typedef {keyof typeof EFFECTS} Effect */
