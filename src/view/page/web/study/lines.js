import { Chart } from "../shared/chart.js";
import { item } from "../shared/dom.js";
import { clipped, compact, grouped } from "../shared/format.js";
import { extent } from "../shared/scale.js";
import { estimateText, movedTo, pointAt, settingText, study } from "./data.js";

/** @import { Axis } from "../shared/scale.js" */
/** @import { Measure, Varied } from "./data.js" */

/** Uneven values that span this factor or more go on a log scale. */
const LOG_SPAN = 100;
const MOST_OWN_TICKS = 12;

/**
 * Where each value of a key lies along an axis: numbers by their size, and words in their order.
 * @param {Varied} varied
 * @returns {{ xs: number[], axis: Axis }}
 */
function axisOf({ key, values }) {
  const numbers = values.filter((value) => typeof value === "number");
  if (numbers.length < values.length) {
    const xs = [...values.keys()];
    const format = (/** @type {number} */ x) => clipped(String(values[x]), 12);
    return { xs, axis: { title: key, format, ticks: xs, include: [-0.4, xs.length - 0.6] } };
  }
  const [least, most] = extent(numbers);
  const gaps = numbers.slice(1).map((value, index) => value - item(numbers, index));
  const isEven = gaps.every((gap) => Math.abs(gap - item(gaps, 0)) < 1e-9);
  const log = !isEven && least > 0 && most / least >= LOG_SPAN;
  const axis = {
    title: log ? `${key} (log scale)` : key,
    format: most < 100_000 ? grouped : compact,
    log,
    whole: numbers.every(Number.isInteger),
    ticks: isEven && numbers.length <= MOST_OWN_TICKS ? numbers : undefined,
  };
  return { xs: numbers, axis };
}

/**
 * A line with its band for each measure, along one key with the others held at `place`.
 * @param {HTMLElement} host
 * @param {string} label
 * @param {Measure[]} measures all of one unit
 * @param {{ key: number, place: number[], onPick: (value: number) => void }} slice
 * @returns {(value: number) => void} marks a value of the key
 */
export function drawLines(host, label, measures, { key, place, onPick }) {
  const { xs, axis } = axisOf(item(study.vary, key));
  const series = measures.map(({ name, tone, of }) => {
    const points = xs.flatMap((x, value) => {
      const [y, low, high] = of(pointAt(movedTo(place, key, value)));
      return y === null ? [] : { x, y, low: low ?? y, high: high ?? y };
    });
    return { name, tone, points: points.sort((a, b) => a.x - b.x) };
  });
  const unit = item(measures, 0);
  const chart = new Chart(host, {
    label: `${label} against ${axis.title}`,
    series,
    markers: true,
    x: axis,
    y: { format: unit.tick, include: [0] },
    at: (x) => `At ${settingText(key, xs.indexOf(x))}`,
    read: ({ y }) => estimateText(unit, [y, null, null])[0],
    onPick: (x) => onPick(xs.indexOf(x)),
  });
  return (value) => chart.mark(item(xs, value));
}
