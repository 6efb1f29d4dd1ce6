import { pageData } from "../shared/dom.js";

// What `src/view/page/tournament` writes. Gladiators are places in the cast, and kinds are places
// in `weapons`, `skins` and `strikes`.

/** @typedef {{ weapons: number, skins: number, medicine: number }} Pools */
/** @typedef {{ round: number, living: number, pools: Pools, held: number[] }} Sample */
/** @typedef {{ id: number, name: string, fall: [round: number, by: number] | null }} Member */

/**
 * @typedef {object} Condition
 * @property {number} health
 * @property {number | null} weapon null for the dead
 * @property {number[]} skins the layers of each kind
 * @property {number} kills
 */

/**
 * @typedef {{ medicine: [who: number, luck: number, amount: number | null, health: number] }
 *   | { weapon: [who: number, luck: number, kind: number | null] }
 *   | { skin: [who: number, luck: number, kind: number | null] }
 *   | { hit: [who: number, luck: number, target: number, type: number, strength: number,
 *       damage: number, health: number] }
 *   | { alone: [who: number, luck: number] }
 *   | { death: [who: number, by: number] }} Beat
 */

/** @typedef {{ after: number, opening: Condition[], rounds: [number, Beat[]][] }} Scene */
/** @typedef {{ cast: Member[], scenes: Scene[] }} Reel */

/**
 * @typedef {object} Winner
 * @property {string} name
 * @property {number} health
 * @property {string} weapon
 * @property {Record<string, number>} skins
 * @property {number} kills
 */

/**
 * @typedef {object} Tournament
 * @property {string[]} weapons
 * @property {string[]} skins
 * @property {string[]} strikes
 * @property {Sample[]} history
 * @property {Reel | null} reel null if too many were alive to the end
 * @property {{ gladiators: number, rounds: number, winner: Winner | null }} summary
 */

export const tournament = /** @type {Tournament} */ (pageData());

export const cast = tournament.reel?.cast ?? [];
