import { html } from "../shared/dom.js";
import { grouped, percent, roundPercent } from "../shared/format.js";
import { makeScale } from "../shared/scale.js";
import { toned } from "../shared/tones.js";
import { byName, byWeapon, estimateText, NAMES_TITLE, study, WEAPONS_TITLE } from "./data.js";

/** @import { Digest, Measure, Standing } from "./data.js" */

const VERDICTS = { above: "▲ more", below: "▼ fewer", chance: "" };
/** With more names than this, colours would repeat, so all get one. */
const MOST_TONED = 8;

/**
 * A bar for each share, from the largest, with a whisker for its interval.
 * @param {Measure[]} measures
 * @param {Digest} point
 * @param {Standing[]} standings of the same measures, if they are names
 */
function shareBars(measures, point, standings) {
  const rows = measures.map((measure, index) => {
    const [share, low, high] = measure.of(point);
    return {
      measure,
      share: share ?? 0,
      low: low ?? 0,
      high: high ?? 0,
      standing: standings[index],
    };
  });
  const ends = rows.flatMap(({ high, standing }) => [high, standing?.[1] ?? 0]);
  const { place, ticks } = makeScale({ format: roundPercent, include: [0] }, ends, 5, false);
  const at = (/** @type {number} */ share) => `${place(share) * 100}%`;

  rows.sort((a, b) => b.share - a.share);
  const lines = rows.map(({ measure, share, low, high, standing }) => {
    const [value, interval] = estimateText(measure, measure.of(point));
    const expected = standing && `By head count alone: ${percent(standing[1])}`;
    const tone = measures.length > MOST_TONED ? "var(--tone-0)" : measure.tone;
    const track = html(
      "span",
      { class: "track", role: standing && "img", "aria-label": expected, title: expected },
      html("i", { class: "share", style: `width: ${at(share)}` }),
      standing && html("i", { class: "expected", style: `left: ${at(standing[1])}` }),
      html("i", { class: "whisker", style: `left: ${at(low)}; width: ${at(high - low)}` }),
    );
    const verdict = standing && html("b", { class: standing[2] }, VERDICTS[standing[2]]);
    return html(
      "li",
      { style: toned(tone) },
      html("span", { class: "contender" }, html("bdi", {}, measure.name), " ", verdict),
      html("span", {}, html("b", { class: "value" }, value), " ", html("small", {}, interval)),
      track,
    );
  });
  const marks = ticks.map((tick) => html("span", {}, roundPercent(tick)));
  const ruler = html("p", { class: "ruler", "aria-hidden": "true" }, marks);
  return html("div", {}, html("ol", { class: "bars" }, lines), ruler);
}

/**
 * @param {string} title
 * @param {Node} bars
 * @param {number} unlisted
 * @param {(Node | string)[]} note
 */
function sharePanel(title, bars, unlisted, note) {
  const rest = ` Another ${grouped(unlisted)}, with fewer wins in all, are in the CSV and JSON.`;
  const footnote = html("p", { class: "faint" }, note, unlisted > 0 && rest);
  return html("section", {}, html("h3", {}, title), bars, footnote);
}

/** @param {Standing[]} standings */
function conclusion(standings) {
  const differs = standings.some((standing) => standing[2] !== "chance");
  return differs
    ? "▲ and ▼ mark differences from it that are beyond chance."
    : "No difference from it here is beyond chance.";
}

/** @param {Digest} point */
export function sharePanels(point) {
  const names = sharePanel(
    NAMES_TITLE,
    shareBars(byName, point, point[4]),
    study.all_names - byName.length,
    [
      study.fair ? "Each weapon arms an equal group, and nobody swaps. " : "",
      "Whiskers are 95% intervals. The dotted line is the share that head count alone would give. ",
      conclusion(point[4]),
    ],
  );
  const weapons = sharePanel(
    WEAPONS_TITLE,
    shareBars(byWeapon, point, []),
    study.all_weapons - byWeapon.length,
    [
      "Whiskers are 95% intervals. This does not measure a weapon's strength, since gladiators ",
      "swap. For a fair trial, use ",
      html("code", {}, "--compare weapons"),
      ".",
    ],
  );
  return [byName.length > 0 && names, byWeapon.length > 0 && weapons];
}
