import { fill, html, icon, item } from "../shared/dom.js";
import { counted, grouped } from "../shared/format.js";
import { healthTone, toned } from "../shared/tones.js";
import { cast } from "./data.js";
import { skinChips, weaponChip } from "./gear.js";

/** @import { Condition } from "./data.js" */

/**
 * A gladiator's name, health and gear.
 * @param {number} who
 * @param {Condition} condition
 */
export function portrait(who, { health, weapon, skins, kills }) {
  const { name, fall } = item(cast, who);
  const end = fall && `round ${grouped(fall[0])}, by ${item(cast, fall[1]).name}`;
  const gear =
    weapon === null
      ? [html("span", { class: "chip fate" }, icon("skull"), end)]
      : [weaponChip(weapon), ...skinChips(skins)];
  const bar = `${toned(healthTone(health / 100))}; --health: ${health}%`;
  return html(
    "span",
    { class: weapon === null ? "portrait dead" : "portrait" },
    html("bdi", { class: "who", title: name }, name),
    html("span", { class: "kills" }, kills > 0 && counted(kills, "kill")),
    html("span", { class: "bar", style: bar }),
    html("b", { class: "points", title: "health" }, String(health)),
    html("span", { class: "chips" }, gear),
  );
}

/** A button for each gladiator of the playback: the living, then the dead from the latest. */
export class Cards {
  #host;
  #order = "";
  #buttons = cast.map(() => html("button", { type: "button" }));
  #shown = cast.map(() => "");

  /**
   * @param {HTMLElement} host
   * @param {(who: number) => void} onChoose
   */
  constructor(host, onChoose) {
    this.#buttons.forEach((button, who) => button.addEventListener("click", () => onChoose(who)));
    this.#host = host;
  }

  /**
   * @param {Condition[]} everyone
   * @param {number | null} followed
   */
  show(everyone, followed) {
    everyone.forEach((condition, who) => {
      const shown = JSON.stringify([condition, who === followed]);
      if (shown === this.#shown[who]) return;
      this.#shown[who] = shown;
      const button = fill(item(this.#buttons, who), portrait(who, condition));
      button.setAttribute("aria-pressed", String(who === followed));
    });
    this.#rank(everyone);
  }

  /** @param {Condition[]} everyone */
  #rank(everyone) {
    const lasted = cast.map(({ fall }, who) =>
      fall && item(everyone, who).weapon === null ? fall[0] : Number.MAX_VALUE,
    );
    const order = [...cast.keys()].sort((a, b) => item(lasted, b) - item(lasted, a));
    if (String(order) === this.#order) return;
    this.#order = String(order);
    const focused = this.#buttons.find((button) => button === document.activeElement);
    fill(
      this.#host,
      order.map((who) => html("li", {}, item(this.#buttons, who))),
    );
    focused?.focus({ preventScroll: true });
  }
}
