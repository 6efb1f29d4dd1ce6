import { Chart } from "../shared/chart.js";
import { byId, figure, fill, html, pageData, table } from "../shared/dom.js";
import { compact, counted, grouped, inUnits } from "../shared/format.js";
import { toneNumber } from "../shared/tones.js";

/** @import { Point, Series } from "../shared/chart.js" */

/**
 * As `bench --format json` prints it.
 * @typedef {object} Row
 * @property {string} engine
 * @property {number} gladiators
 * @property {number} threads
 * @property {number} turns
 * @property {number} seconds
 * @property {number} seconds_min
 * @property {number} seconds_max
 * @property {number} turns_per_second
 * @property {number | null} peak_bytes
 */

const measured = /** @type {Row[]} */ (pageData());

/** @param {number} seconds */
const duration = (seconds) => inUnits(seconds * 1e9, ["ns", "µs", "ms", "s"]);

/** @param {number} bytes */
const memory = (bytes) => inUnits(bytes, ["B", "kB", "MB", "GB", "TB"]);

/** @param {Row} row */
const curveName = ({ engine, threads }) => `${engine}, ${counted(threads, "thread")}`;

/** @param {Row} row */
const setting = (row) => `${curveName(row)}, ${counted(row.gladiators, "gladiator")}`;

/**
 * A curve for each engine and thread count.
 * @param {(row: Row) => Omit<Point, "x"> | null} measure
 * @returns {Series[]}
 */
function curvesOf(measure) {
  return [...new Set(measured.map(curveName))].map((name, index) => {
    const rows = measured.filter((row) => curveName(row) === name);
    const points = rows.flatMap((row) => {
      const point = measure(row);
      return point ? { x: row.gladiators, ...point } : [];
    });
    return { name, tone: toneNumber(index), points: points.sort((a, b) => a.x - b.x) };
  });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {(value: number) => string} format
 * @param {Series[]} series
 */
function drawCurves(id, label, format, series) {
  if (series.every(({ points }) => points.length === 0)) return;
  new Chart(byId(id), {
    label,
    series,
    markers: true,
    x: { format: compact, log: true, title: "gladiators (both scales are logarithmic)" },
    y: { format, log: true },
    at: (gladiators) => `At ${counted(gladiators, "gladiator")}`,
    read: ({ y }) => format(y),
  });
}

/** @param {(row: Row) => number} score */
function best(score) {
  const scored = measured.filter((row) => Number.isFinite(score(row)));
  return scored.sort((a, b) => score(b) - score(a) || a.seconds - b.seconds)[0];
}

/** @param {Row} row */
const bytesEach = ({ peak_bytes, gladiators }) => (peak_bytes ?? NaN) / gladiators;

function showHeadlines() {
  const fastest = best((row) => row.turns_per_second);
  const largest = best((row) => row.gladiators);
  const leanest = best((row) => -bytesEach(row));
  fill(
    byId("headlines"),
    fastest && figure("Most turns a second", compact(fastest.turns_per_second), setting(fastest)),
    largest && figure("Largest tournament", duration(largest.seconds), setting(largest)),
    leanest && figure("Least memory a gladiator", memory(bytesEach(leanest)), setting(leanest)),
    measured.length === 0 && figure("Nothing was measured", "–", "Every size was skipped."),
  );
}

function showRows() {
  const spread = (/** @type {Row} */ row) =>
    html(
      "span",
      { class: "faint" },
      `${duration(row.seconds_min)} to ${duration(row.seconds_max)}`,
    );
  /** @type {Record<string, (row: Row) => Node | string>} */
  const columns = {
    Engine: (row) => row.engine,
    Threads: (row) => grouped(row.threads),
    Gladiators: (row) => grouped(row.gladiators),
    "Turns a second": (row) => compact(row.turns_per_second),
    "Time a turn": (row) => (row.turns ? duration(row.seconds / row.turns) : "–"),
    Tournament: (row) => duration(row.seconds),
    Repeats: spread,
    "Peak memory": (row) => (row.peak_bytes ? memory(row.peak_bytes) : "–"),
    "A gladiator": (row) => (row.peak_bytes ? memory(bytesEach(row)) : "–"),
  };
  const rows = measured.map((row) => Object.values(columns).map((cell) => cell(row)));
  fill(byId("rows"), table(Object.keys(columns), rows));
}

showHeadlines();
showRows();
byId("charts").hidden = measured.length === 0;
drawCurves(
  "time",
  "Time a turn against population",
  duration,
  curvesOf(({ turns, seconds, seconds_min, seconds_max }) =>
    turns ? { y: seconds / turns, low: seconds_min / turns, high: seconds_max / turns } : null,
  ),
);
drawCurves(
  "memory",
  "Peak memory against population",
  memory,
  curvesOf(({ peak_bytes }) => (peak_bytes ? { y: peak_bytes } : null)),
);
