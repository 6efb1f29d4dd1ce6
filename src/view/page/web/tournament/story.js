import { html, icon, item } from "../shared/dom.js";
import { counted, grouped } from "../shared/format.js";
import { toned } from "../shared/tones.js";
import { gladiators, tournament } from "./data.js";
import { skinIcon, skinAppearances, strikeIcon, strikeAppearances, weaponIcon, weaponAppearances } from "./gear.js";
import { participantsOf } from "./playback.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { PageEvent } from "./data.js" */
/** @import { Frame } from "./playback.js" */
/** @typedef {{ picture: Element, tone: string, words: Child[], luck?: number, note?: string }} StoryLine */

const LONGEST_STORY = 40;
const { wording } = tournament;

/** @param {number} who */
const nameOf = (who) => html("b", {}, html("bdi", {}, item(gladiators, who).name));

/**
 * @param {number} who
 * @param {number} luck
 * @param {string} what
 * @returns {StoryLine}
 */
function idleTurn(who, luck, what) {
  const words = [nameOf(who), what];
  return { picture: icon("nothing"), tone: "var(--faint)", words, luck };
}

/**
 * @param {PageEvent} event
 * @returns {StoryLine}
 */
function tell(event) {
  if ("hit" in event) {
    const [who, luck, target, type, strength, damage, health] = event.hit;
    const appearance = item(strikeAppearances, type);
    const words = [nameOf(who), wording.attacks, nameOf(target)];
    const note = `${strength} ${appearance.name}, ${damage} damage · ${health} health left`;
    return { picture: strikeIcon(appearance), tone: appearance.tone, words, luck, note };
  }
  if ("death" in event) {
    const [who, by] = event.death;
    const words = [nameOf(who), wording.dies, nameOf(by)];
    return { picture: icon("skull"), tone: "var(--bad)", words };
  }
  if ("medicine" in event) {
    const [who, luck, amount, health] = event.medicine;
    if (amount === null) return idleTurn(who, luck, wording.no_medicine_left);
    if (amount === 0) return idleTurn(who, luck, wording.no_medicine_needed);
    const units = amount === 1 ? wording.one_unit : wording.units;
    const words = [nameOf(who), wording.drinks + amount + units];
    const note = `up to ${health} health`;
    return { picture: icon("medicine"), tone: "var(--good)", words, luck, note };
  }
  if ("weapon" in event) {
    const [who, luck, kind] = event.weapon;
    if (kind === null) return idleTurn(who, luck, wording.no_weapon_left);
    const appearance = item(weaponAppearances, kind);
    const words = [nameOf(who), wording.takes_up + appearance.name];
    return { picture: weaponIcon(appearance), tone: appearance.tone, words, luck };
  }
  if ("skin" in event) {
    const [who, luck, kind] = event.skin;
    if (kind === null) return idleTurn(who, luck, wording.no_skin_left);
    const appearance = item(skinAppearances, kind);
    const words = [nameOf(who), wording.stretches + appearance.name + wording.skin + wording.over_shield];
    return { picture: skinIcon(appearance), tone: appearance.tone, words, luck };
  }
  return idleTurn(...event.alone, wording.no_partner);
}

/** @param {PageEvent} event */
function storyLine(event) {
  const { picture, tone, words, luck, note } = tell(event);
  return html(
    "li",
    { class: "death" in event ? "event death" : "event", style: toned(tone) },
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
 * @param {PageEvent[]} events
 */
function firstLines(events) {
  const [lines, rest] = [events.slice(0, LONGEST_STORY).map(storyLine), events.slice(LONGEST_STORY)];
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
export function storyOfRound({ events, skipped, played }) {
  if (played > 0) return firstLines(events);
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
    const { round, events, skipped } = item(frames, at);
    const own = events.filter((event) => participantsOf(event).includes(who));
    if (own.length > 0) lines.push(aside(`Round ${grouped(round)}`), ...own.map(storyLine));
    if (skipped > 0) lines.push(aside(`${counted(skipped, "round")} not played back`));
  }
  return lines;
}
