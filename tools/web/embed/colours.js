// Mixing colours until they can be read. A colour is red, green and blue, each from 0 to 1.

/** @typedef {number[]} Colour */

export const BLACK = [0, 0, 0];
export const WHITE = [1, 1, 1];

/** @type {(from: Colour, to: Colour, share: number) => Colour} */
export const mix = (from, to, share) => from.map((channel, at) => channel + (to[at] - channel) * share);

/** @param {Colour} colour */
export const cssOf = (colour) => `rgb(${colour.map((channel) => Math.round(channel * 255)).join(" ")})`;

/** @param {Colour} colour */
function luminance(colour) {
  const [red, green, blue] = colour.map((share) =>
    share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * As WCAG 2 defines it: from 1 to 21.
 * @type {(one: Colour, other: Colour) => number}
 */
export function contrast(one, other) {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {Colour} ground */
export const inkFor = (ground) => (contrast(BLACK, ground) >= contrast(WHITE, ground) ? BLACK : WHITE);

/**
 * The colour, darkened or lightened just as far as it must be to have this contrast with each ground.
 * @type {(colour: Colour, grounds: Colour[], least: number) => Colour}
 */
export function standingOut(colour, grounds, least) {
  const ink = inkFor(grounds[0]);
  const steps = Array.from({ length: 50 }, (_, step) => mix(colour, ink, step / 50));
  return steps.find((step) => grounds.every((ground) => contrast(step, ground) >= least)) ?? ink;
}
