import { byId, fill, html, icon, setAttributes } from "./dom.js";

/**
 * @typedef {object} PlayerOptions
 * @property {number} last the number of the last step; the first is 0
 * @property {number} stepTime the milliseconds of a step at normal speed
 * @property {(step: number) => string} name
 * @property {(step: number, pace: number) => void} draw `pace` is the milliseconds to animate in
 */

/** Milliseconds. Steps quicker than the first are not animated; than the second, not all drawn. */
const SHORTEST_ANIMATION = 150;
const SHORTEST_STEP = 30;
const LONGEST_CATCH_UP = 500;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** Play, pause, step and scrub, by pointer and by key. Styles time their animations by `--step-time`. */
export class Player {
  step = 0;
  #options;
  #timer = 0;
  #scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));

  /** @param {PlayerOptions} options */
  constructor(options) {
    this.#options = options;
    this.#scrub.max = String(options.last);
    const actions = {
      start: () => this.seek(0),
      back: () => this.seek(this.step - 1),
      play: () => this.#toggle(),
      forward: () => this.seek(this.step + 1),
      end: () => this.seek(options.last),
    };
    for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
    this.#scrub.addEventListener("input", () => this.seek(this.#scrub.valueAsNumber));

    const keys = new Map([
      ["Home", actions.start],
      ["ArrowLeft", actions.back],
      [" ", actions.play],
      ["k", actions.play],
      ["ArrowRight", actions.forward],
      ["End", actions.end],
      ["+", () => this.#changeSpeed(1)],
      ["=", () => this.#changeSpeed(1)],
      ["-", () => this.#changeSpeed(-1)],
    ]);
    document.addEventListener("keydown", (event) => {
      const act = keys.get(event.key);
      if (!act || isSpokenFor(event)) return;
      event.preventDefault();
      act();
    });
    this.#go(0, false);
  }

  /**
   * Pauses at a step.
   * @param {number} step
   */
  seek(step) {
    this.#setTimer(0);
    const within = Math.max(0, Math.min(step, this.#options.last));
    if (within !== this.step) this.#go(within, within === this.step + 1);
  }

  get #stepTime() {
    return this.#options.stepTime / Number(this.#speed.value);
  }

  #toggle() {
    if (this.#timer) return this.#setTimer(0);
    if (this.step === this.#options.last) this.#go(0, false);
    this.#advance(1);
  }

  /** @param {number} stride steps */
  #advance(stride) {
    const began = performance.now();
    this.#go(Math.min(this.step + stride, this.#options.last), true);
    if (this.step === this.#options.last) return this.#setTimer(0);
    const next = () => {
      // Fast playback keeps to the clock, however long a step takes to draw.
      const due = Math.min(performance.now() - began, LONGEST_CATCH_UP) / this.#stepTime;
      this.#advance(this.#stepTime < SHORTEST_ANIMATION ? Math.max(1, Math.round(due)) : 1);
    };
    this.#setTimer(window.setTimeout(next, Math.max(this.#stepTime, SHORTEST_STEP)));
  }

  /** @param {number} timer 0 to pause */
  #setTimer(timer) {
    clearTimeout(this.#timer);
    if (Boolean(timer) !== Boolean(this.#timer)) {
      const label = timer ? "Pause" : "Play";
      const button = fill(byId("play"), icon(label.toLowerCase()));
      setAttributes(button, { "aria-label": label, title: `${label} (Space)` });
      // A screen reader would not keep up with every step.
      setAttributes(byId("position"), { "aria-live": timer ? "off" : null });
    }
    this.#timer = timer;
  }

  /** @param {number} by */
  #changeSpeed(by) {
    const { selectedIndex, length } = this.#speed;
    this.#speed.selectedIndex = Math.max(0, Math.min(selectedIndex + by, length - 1));
  }

  /**
   * @param {number} step
   * @param {boolean} animated
   */
  #go(step, animated) {
    const pace = animated && this.#stepTime >= SHORTEST_ANIMATION && !REDUCED_MOTION.matches ? this.#stepTime : 0;
    document.body.style.setProperty("--step-time", `${pace}ms`);
    this.step = this.#scrub.valueAsNumber = step;
    const name = this.#options.name(step);
    this.#scrub.setAttribute("aria-valuetext", name);
    byId("position").textContent = name;
    this.#options.draw(step, pace);
  }
}

/**
 * Whether a key already means something to the browser or to the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({ key, target, defaultPrevented, altKey, ctrlKey, metaKey }) {
  if (defaultPrevented || altKey || ctrlKey || metaKey) return true;
  return (
    target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement)
  );
}

/**
 * Shows how it ended over the stage, or with `null` takes that away.
 * @param {{ won: boolean, headline: string, reason: string } | null} outcome
 */
export function showOutcome(outcome) {
  const banner = byId("outcome");
  banner.hidden = !outcome;
  if (!outcome) return;
  const headline = html("h2", {}, icon(outcome.won ? "crown" : "equal"), ` ${outcome.headline}`);
  fill(banner, headline, html("p", { class: "faint" }, outcome.reason));
}
