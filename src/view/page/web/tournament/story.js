import { html, icon, item } from "../shared/dom.js";
import { counted, grouped } from "../shared/format.js";
import { toned } from "../shared/tones.js";
import { cast } from "./data.js";
import { skinIcon, skinLooks, strikeIcon, strikeLooks, weaponIcon, weaponLooks } from "./gear.js";
import { partiesTo } from "./playback.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Beat } from "./data.js" */
/** @import { Frame } from "./playback.js" */
/** @typedef {{ picture: Element, tone: string, words: Child[], luck?: number, note?: string }} Telling */

const LONGEST_STORY = 40;

/** @param {number} who */
const nameOf = (who) => html("b", {}, html("bdi", {}, item(cast, who).name));

/**
 * @param {number} who
 * @param {number} luck
 * @param {string} what
 * @returns {Telling}
 */
function findsNothing(who, luck, what) {
  const words = [nameOf(who), ` finds no ${what}`];
  return { picture: icon("nothing"), tone: "var(--faint)", words, luck };
}

/**
 * @param {Beat} beat
 * @returns {Telling}
 */
function tell(beat) {
  if ("hit" in beat) {
    const [who, luck, target, type, strength, damage, health] = beat.hit;
    const look = item(strikeLooks, type);
    const words = [nameOf(who), " strikes ", nameOf(target), ` for\u00a0${damage}`];
    const note = `${look.name} strike of ${strength} · ${health} health left`;
    return { picture: strikeIcon(look), tone: look.tone, words, luck, note };
  }
  if ("death" in beat) {
    const [who, by] = beat.death;
    const words = [nameOf(who), " falls to ", nameOf(by)];
    return { picture: icon("skull"), tone: "var(--bad)", words };
  }
  if ("medicine" in beat) {
    const [who, luck, amount, health] = beat.medicine;
    if (amount === null) return findsNothing(who, luck, "medicine left");
    const words = [nameOf(who), amount ? ` drinks ${amount} medicine` : " needs no medicine"];
    const note = amount ? `up to ${health} health` : undefined;
    return { picture: icon("medicine"), tone: "var(--good)", words, luck, note };
  }
  if ("weapon" in beat) {
    const [who, luck, kind] = beat.weapon;
    if (kind === null) return findsNothing(who, luck, "weapon left");
    const look = item(weaponLooks, kind);
    const words = [nameOf(who), ` takes up the ${look.name}`];
    return { picture: weaponIcon(look), tone: look.tone, words, luck };
  }
  if ("skin" in beat) {
    const [who, luck, kind] = beat.skin;
    if (kind === null) return findsNothing(who, luck, "skin left");
    const look = item(skinLooks, kind);
    const words = [nameOf(who), ` puts on ${look.name} skin`];
    return { picture: skinIcon(look), tone: look.tone, words, luck };
  }
  return findsNothing(...beat.alone, "partner");
}

/** @param {Beat} beat */
function storyLine(beat) {
  const { picture, tone, words, luck, note } = tell(beat);
  return html(
    "li",
    { class: "death" in beat ? "event death" : "event", style: toned(tone) },
    html("span", { class: "toned" }, picture),
    html("p", {}, words),
    luck !== undefined && html("small", { class: "luck" }, `luck ${luck}`),
    note && html("small", { class: "note" }, note),
  );
}

/** @param {string} text */
const aside = (text) => html("li", { class: "aside" }, text);

/**
 * A crowd's round is too long to read as it plays, so most of it waits behind a button.
 * @param {Beat[]} beats
 */
function firstLines(beats) {
  const [lines, rest] = [beats.slice(0, LONGEST_STORY).map(storyLine), beats.slice(LONGEST_STORY)];
  if (rest.length === 0) return lines;
  const button = html("button", { type: "button" }, `Show ${grouped(rest.length)} more`);
  const more = html("li", { class: "aside" }, button);
  button.addEventListener("click", () => {
    more.parentElement?.focus();
    more.replaceWith(...rest.map(storyLine));
  });
  return [...lines, more];
}

/**
 * All that happened in one frame.
 * @param {Frame} frame
 */
export function storyOfRound({ beats, skipped, played }) {
  if (played > 0) return firstLines(beats);
  if (skipped > 0) return [aside(`The playback skips ${counted(skipped, "round")} to get here.`)];
  return [];
}

/**
 * What has lately happened to one gladiator, the latest round first.
 * @param {number} who
 * @param {Frame[]} frames
 * @param {number} step
 */
export function storyOfOne(who, frames, step) {
  const lines = [];
  for (let at = step; at >= 0 && lines.length < LONGEST_STORY; at--) {
    const { round, beats, skipped } = item(frames, at);
    const own = beats.filter((beat) => partiesTo(beat).includes(who));
    if (own.length > 0) lines.push(aside(`Round ${grouped(round)}`), ...own.map(storyLine));
    if (skipped > 0) lines.push(aside(`${counted(skipped, "round")} not played back`));
  }
  return lines;
}
