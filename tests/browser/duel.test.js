import assert from "node:assert/strict";
import { test } from "node:test";

import { ultradome } from "./chromium.js";
import { asPercent, assertFitsEveryone, inputFile, open, playToTheEnd, texts } from "./harness.js";

const HEADLINES = { orc: "The Orc wins!", knight: "The Knight wins!", draw: "The duel is a draw!" };
const RESULTS = ["orc", "draw", "knight"];

/** @param {string} name */
const pair = (name) => `tournament/duels/${name}-orc.txt tournament/duels/${name}-knight.txt`;

/**
 * @param {import("playwright-core").Page} page
 * @param {Record<string, any>} result
 */
async function assertEndsAs(page, { result, orc, knight }) {
  const score = ({ hp, hits }) => [`${hp} HP`, `${hits} Hit${hits === 1 ? "" : "s"}`];
  assert.deepEqual(await texts(page, ".score > *"), [...score(orc), ...score(knight)]);
  const places = `Orc at (${orc.x},${orc.y}), Knight at (${knight.x},${knight.y})`;
  assert.equal(await page.locator("#arena").getAttribute("aria-label"), places);
  assert.deepEqual(await texts(page, "#outcome h2"), [HEADLINES[result]]);
  const certain = RESULTS.map((one) => (one === result ? "100.0%" : "0.0%"));
  assert.deepEqual(await texts(page, "#odds b"), certain);
}

for (const name of ["potions", "slugfest", "hit-and-run", "standoff"]) {
  test(`${name}: it plays to the JSON result`, async (context) => {
    const { page, result } = await open(context, `duel ${pair(name)} --seed 7`);
    await playToTheEnd(page);
    await assertEndsAs(page, result);
  });
}

test("each step shows its turn's line, die, potions and square", async (context) => {
  const line = `duel ${pair("potions")} --seed 7 --first orc`;
  const { page } = await open(context, line);
  const odds = JSON.parse(ultradome(`${line} --odds --format json`.split(" ")));
  assert.deepEqual(
    await texts(page, "#odds b"),
    RESULTS.map((one) => asPercent(odds[one])),
  );

  const events = ultradome(`${line} --format jsonl`.split(" ")).trim().split("\n");
  const turns = events.slice(1, -1).map((event) => JSON.parse(event));
  const death = turns.findIndex(({ orc, knight }) => orc.hp <= 0 || knight.hp <= 0);
  for (const turn of death < 0 ? turns : turns.slice(0, death + 1)) {
    await page.keyboard.press("ArrowRight");
    const side = turn.fighter;
    const { x, y, potions = [] } = turn[side];
    if (turn.line) {
      const current = await texts(page, `#${side} [aria-current]`);
      assert.deepEqual(current, [`${turn.line}${turn.command}`]);
    }
    assert.deepEqual(await texts(page, "#die"), [String(turn.die ?? "")]);
    const active = await texts(page, `#${side} .flask.active`);
    const doses = potions.map(({ potion, rounds_left }) => `${potion}${rounds_left}`);
    assert.deepEqual(
      active.map((text) => text.split(" ")[0]),
      doses.sort(),
    );

    await page.evaluate(() => document.getAnimations().forEach((motion) => motion.finish()));
    const ground = await page.locator(".ground").boundingBox();
    const feet = await page.locator(`.fighter.${side} .shadow`).boundingBox();
    const column = ((feet.x + feet.width / 2 - ground.x) / ground.width) * 10;
    const row = 10 - ((feet.y + feet.height / 2 - ground.y) / ground.height) * 10;
    assert.deepEqual([column, row].map(Math.floor), [x, y]);
  }
});

test("two empty scripts are a draw at once", async (context) => {
  const empty = inputFile("empty.txt", "");
  const { page, result } = await open(context, "duel --seed 7", empty, empty);
  await assertEndsAs(page, result);
});

test("a very long duel says what it leaves out", async (context) => {
  const script = inputFile("long.txt", "move(north)\nmove(south)\n".repeat(5000));
  const { page, result } = await open(context, "duel --seed 7", script, script);
  // Finding it by its label takes seconds among 8,000 buttons.
  await page.locator("#scrub").fill("4001");
  assert.match(await page.locator("#gap").innerText(), /12,000 turns before this are left out/);
  assert.deepEqual(await texts(page, "#orc .note"), ["6,000 lines left out"]);
  assert.match(await page.locator("#odds-note").innerText(), /certain from turn 0 on/);
  await page.keyboard.press("End");
  await assertEndsAs(page, result);
});

test("other rules shape the arena, and the verdict comes at the death", async (context) => {
  const scripts = [inputFile("ada-orc.txt", "attack\n".repeat(3000)), inputFile("bo.txt", "wait")];
  const rules = "--set arena.width=3 --set arena.height=7 --set hit_roll=4 --set knight.hp=50";
  const { page, result } = await open(context, `duel --seed 7 ${rules}`, ...scripts);
  assert.deepEqual(await texts(page, ".entrant"), ["ada-orc.txt", "bo.txt"]);
  assert.equal(await page.locator(".coordinate").count(), 3 + 7);
  assert.deepEqual(await texts(page, "#odds b"), ["100.0%", "0.0%", "0.0%"]);
  await page.keyboard.press("End");
  await assertEndsAs(page, result);
  assert.match(await page.locator("#position").innerText(), /^Turn (\d\d) of \1$/);
  assert.equal(await page.locator("#orc .unplayed").count(), 100);
});

test("a script is one stop for Tab, and its lines go to their turns", async (context) => {
  const { page } = await open(context, "duel --seed 7 --first orc");
  await page.getByLabel("Speed").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.match(await page.locator("#position").innerText(), /^Turn 5 /);
  assert.match(page.url(), /#turn=5$/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#knight :focus").count(), 1);
});

test("on a phone, Play and both hit points are on the first screen", async (context) => {
  const { page } = await open(context, `duel ${pair("hit-and-run")} --seed 7`);
  await page.setViewportSize({ width: 390, height: 664 });
  assert.deepEqual(await texts(page, "#scores b"), ["5 HP", "10 HP"]);
  for (const part of ["#play", "#scores .orc b", "#scores .knight b"]) {
    const { x, y, width, height } = await page.locator(part).boundingBox();
    assert.ok(y + height <= 664 && x + width <= 390, part);
  }
});

test("it fits every screen and reader", async (context) => {
  const { page } = await open(context, "duel --seed 7");
  await page.getByLabel("Position").fill("13");
  await assertFitsEveryone(page);
});
