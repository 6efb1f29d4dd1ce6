import { item, pageData } from "../shared/dom.js";
import { compact, grouped, percent, roundPercent } from "../shared/format.js";
import { tonesOf } from "../shared/tones.js";

// What `src/view/page/study.rs` writes.

/** @typedef {[value: number | null, low: number | null, high: number | null]} Estimate */
/** @typedef {[wins: Estimate, byHeadCount: number, verdict: "above" | "below" | "chance"]} Standing */
/** @typedef {{ key: string, values: (number | string)[] }} Varied */

/**
 * @typedef {[runs: number, gladiators: number, course: Estimate[], weapons: Estimate[],
 *   names: Standing[]]} Digest
 */

/**
 * @typedef {object} Study
 * @property {boolean} fair whether it is the fair trial of the weapons
 * @property {Varied[]} vary
 * @property {string[]} names those that win most
 * @property {number} all_names
 * @property {string[]} weapons
 * @property {number} all_weapons
 * @property {Digest[]} points with the first key changing slowest
 */

/**
 * Something that is known at each point.
 * @typedef {object} Measure
 * @property {string} name
 * @property {string} tone
 * @property {(point: Digest) => Estimate} of
 * @property {(value: number) => string} format
 * @property {(value: number) => string} brief for a small cell
 * @property {(value: number) => string} tick
 */

export const study = /** @type {Study} */ (pageData());

/** Many runs support more decimals. */
const PLACES = 1 + [1e5, 1e8].filter((many) => study.points.some(([runs]) => runs >= many)).length;

const AS_SHARE = {
  format: (/** @type {number} */ share) => percent(share, PLACES),
  brief: (/** @type {number} */ share) => (share * 100).toFixed(0),
  tick: roundPercent,
};
const AS_MEAN = {
  format: (/** @type {number} */ mean) =>
    mean < 10_000 ? mean.toFixed(PLACES) : grouped(Math.round(mean)),
  brief: (/** @type {number} */ mean) => compact(Math.round(mean)),
  tick: compact,
};

/**
 * @param {string[]} names
 * @param {(point: Digest, index: number) => Estimate} share
 * @returns {Measure[]}
 */
function sharesOf(names, share) {
  return tonesOf(names).map((tone, index) => {
    return { name: item(names, index), tone, of: (point) => share(point, index), ...AS_SHARE };
  });
}

export const byName = sharesOf(study.names, (point, index) => item(point[4], index)[0]);

export const byWeapon = sharesOf(study.weapons, (point, index) => item(point[3], index));

/** @type {Measure[]} */
export const course = ["Stalemates", "Rounds", "Turns", "Winner's health"].map((name, index) => ({
  name,
  tone: "var(--accent)",
  of: (point) => item(point[2], index),
  ...(index === 0 ? AS_SHARE : AS_MEAN),
}));

export const NAMES_TITLE = study.fair ? "Wins by weapon" : "Wins by name";
export const WEAPONS_TITLE = "Winner's last weapon";

/** @param {number[]} place the number of a value for each varied key */
export function pointAt(place) {
  const index = study.vary.reduce(
    (sum, { values }, key) => sum * values.length + item(place, key),
    0,
  );
  return item(study.points, index);
}

/**
 * @param {number[]} place
 * @param {number} key
 * @param {number} value
 */
export const movedTo = (place, key, value) => place.map((old, at) => (at === key ? value : old));

/** @param {number | string} value */
export const valueText = (value) => (typeof value === "number" ? grouped(value) : value);

/**
 * "skins.fire.reduction = 35"
 * @param {number} key
 * @param {number} value
 */
export function settingText(key, value) {
  const varied = item(study.vary, key);
  return `${varied.key} = ${valueText(item(varied.values, value))}`;
}

/**
 * A value, and its interval if it has one.
 * @param {Measure} measure
 * @param {Estimate} estimate
 * @returns {[string, string]}
 */
export function estimateText({ format }, [value, low, high]) {
  const interval = low === null || high === null ? "" : `${format(low)} to ${format(high)}`;
  return [value === null ? "–" : format(value), interval];
}
