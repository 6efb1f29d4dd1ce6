import { item } from "../shared/dom.js";

/** @import { Beat, Condition, Reel, Scene } from "./data.js" */

/**
 * One step of the playback: a round, or the opening of a scene that does not follow the last.
 * @typedef {object} Frame
 * @property {number} round
 * @property {Beat[]} beats
 * @property {Scene} scene
 * @property {number} played how many of the scene's rounds are over
 * @property {number} skipped how many rounds just before it are left out
 */

/**
 * @param {Reel} reel
 * @returns {Frame[]}
 */
export function framesOf(reel) {
  /** @type {Frame[]} */
  const frames = [];
  for (const scene of reel.scenes) {
    const skipped = scene.after - (frames.at(-1)?.round ?? 0);
    if (frames.length === 0 || skipped > 0) {
      frames.push({ round: scene.after, beats: [], scene, played: 0, skipped });
    }
    scene.rounds.forEach(([round, beats], index) => {
      frames.push({ round, beats, scene, played: index + 1, skipped: 0 });
    });
  }
  return frames;
}

/**
 * Everyone's condition at the end of a frame.
 * @param {Frame} frame
 */
export function conditionsAt({ scene, played }) {
  const everyone = scene.opening.map((one) => ({ ...one, skins: [...one.skins] }));
  for (const [, beats] of scene.rounds.slice(0, played)) {
    for (const beat of beats) applyBeat(beat, everyone);
  }
  return everyone;
}

/**
 * @param {Beat} beat
 * @param {Condition[]} everyone
 */
function applyBeat(beat, everyone) {
  if ("hit" in beat) {
    const [, , target, , , , health] = beat.hit;
    item(everyone, target).health = health;
  } else if ("medicine" in beat) {
    const [who, , , health] = beat.medicine;
    item(everyone, who).health = health;
  } else if ("weapon" in beat) {
    const [who, , kind] = beat.weapon;
    if (kind !== null) item(everyone, who).weapon = kind;
  } else if ("skin" in beat) {
    const [who, , kind] = beat.skin;
    const { skins } = item(everyone, who);
    if (kind !== null) skins[kind] = item(skins, kind) + 1;
  } else if ("death" in beat) {
    const [who, by] = beat.death;
    item(everyone, who).weapon = null;
    item(everyone, by).kills += 1;
  }
}

/**
 * Who takes part in an event: who acts or dies, and then the other, if there is one.
 * @param {Beat} beat
 * @returns {[number] | [number, number]}
 */
export function partiesTo(beat) {
  if ("hit" in beat) return [beat.hit[0], beat.hit[2]];
  if ("death" in beat) return beat.death;
  if ("medicine" in beat) return [beat.medicine[0]];
  if ("weapon" in beat) return [beat.weapon[0]];
  return ["skin" in beat ? beat.skin[0] : beat.alone[0]];
}
