import { Chart } from "../shared/chart.js";
import { byId, fill, html } from "../shared/dom.js";
import { compact, grouped, percent, roundPercent } from "../shared/format.js";
import { timeline } from "./data.js";

/** @import { Odds } from "./data.js" */

const RESULTS = /** @type {const} */ ([
  { key: "orc", name: "Orc wins", tone: "var(--orc)" },
  { key: "draw", name: "Draw", tone: "var(--draw)" },
  { key: "knight", name: "Knight wins", tone: "var(--knight)" },
]);

/** @param {Odds | null} odds */
export function showOdds(odds) {
  const labels = RESULTS.map(({ key, name }) =>
    html("span", { class: key }, `${name} `, html("b", {}, odds ? percent(odds[key]) : "?")),
  );
  const host = fill(byId("odds"), labels);
  host.classList.toggle("unknown", !odds);
  host.style.setProperty("--orc-until", `${(odds?.orc ?? 0) * 100}%`);
  host.style.setProperty("--knight-from", `${100 - (odds?.knight ?? 0) * 100}%`);
}

/** @param {(turn: number) => void} onPick */
export function drawOddsChart(onPick) {
  const known = timeline.flatMap(({ turn, odds }) => (odds ? { turn, odds } : []));
  // A band across turns without odds would claim to know them.
  const gap = known.findIndex(({ turn }, index) => turn !== index);
  const shown = gap < 0 ? known : known.slice(0, gap);
  const lastShown = shown.length - 1;
  if (shown.length < timeline.length) {
    const reach =
      lastShown < 0 ? "cannot be worked out in time" : `stop at turn ${grouped(lastShown)}`;
    byId("odds-note").append(`; in so long a duel they ${reach}`);
  }
  if (shown.length < 2) return null;

  const series = RESULTS.map(({ key, name, tone }, index) => ({
    name,
    tone,
    points: shown.map(({ turn, odds }) => {
      const low = RESULTS.slice(0, index).reduce((sum, below) => sum + odds[below.key], 0);
      return { x: turn, y: odds[key], low, high: Math.min(1, low + odds[key]) };
    }),
  }));
  return new Chart(byId("odds-chart"), {
    label: "The chance of each result after each turn",
    series,
    stacked: true,
    x: { format: compact, whole: true },
    y: { format: roundPercent, include: [0, 1] },
    at: (turn) => (turn === 0 ? "Before the first turn" : `After turn ${grouped(turn)}`),
    read: ({ y }) => percent(y),
    onPick,
  });
}
