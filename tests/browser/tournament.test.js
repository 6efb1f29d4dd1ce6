import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { ultradome } from "./chromium.js";
import { assertFitsEveryone, inputFile, MARKUP, open, playToTheEnd, texts } from "./harness.js";

const HARMLESS = "--set basic_shield=100";

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en-US");

/**
 * The card of the last one standing is worked out from the events, so it checks them all.
 * @param {import("playwright-core").Page} page
 * @param {{ winner: Record<string, any>, pools: Record<string, number> }} result
 */
async function assertEndsAs(page, { winner, pools }) {
  const standing = (/** @type {string} */ part) =>
    texts(page, `#cards .portrait:not(.dead) ${part}`);
  const skins = Object.entries(winner.skins).map(([name, layers]) => `${name} ×${layers}`);
  assert.deepEqual(await standing(".who"), [winner.name]);
  assert.deepEqual(await standing(".points"), [String(winner.health)]);
  assert.deepEqual(await standing(".weapon b"), [winner.weapon]);
  assert.deepEqual(await standing(".layers b"), skins);
  assert.equal(Number.parseInt((await standing(".kills"))[0] || "0"), winner.kills);
  assert.deepEqual(await texts(page, "#outcome h2"), [`${winner.name} wins`]);
  const left = [pools.medicine, pools.weapons, pools.skins].map(grouped);
  assert.deepEqual(await texts(page, "#pools .legend b"), left);
  assert.deepEqual(await texts(page, "#survivors .legend b"), ["1"]);
}

for (const line of [
  "run --seed 7",
  "run --seed 7 -n 2",
  "run --seed 7 -n 75 --engine free",
  "run --seed 7 --roster tournament/rosters/horde.csv",
  "run --seed 7 --roster tournament/rosters/elementals.csv --rules tournament/rules/elements.toml",
  "run --seed 7 -n 300 --rules tournament/rules/siege.toml",
  "run --seed 7 -n 9 --set pools.weapons=0 --set pools.skins=0 --set pools.medicine=0",
]) {
  test(`${line}: it plays to the JSON result`, async (context) => {
    const { page, result } = await open(context, line);
    await playToTheEnd(page);
    await assertEndsAs(page, result);
  });
}

test("a million gladiators make a page under 5 MB that plays to the result", async (context) => {
  const { page, result, file } = await open(context, "run --seed 7 -n 1M");
  assert.ok(statSync(file).size < 5e6);
  assert.match(await page.locator("#notice").innerText(), /the last \d{3} survivors/);
  await playToTheEnd(page);
  await assertEndsAs(page, result);
});

test("one gladiator alone has won already", async (context) => {
  const { page, result } = await open(context, "run --seed 7 -n 1");
  await assertEndsAs(page, result);
});

test("a name with markup stays text", async (context) => {
  const roster = inputFile("markup.csv", `name,health\n${MARKUP},100\n<!--<script>,1\n`);
  const { page, result } = await open(context, "run --seed 7 --roster", roster);
  await page.locator("#cards button").first().click();
  await playToTheEnd(page);
  assert.equal(result.winner.name, MARKUP);
  await assertEndsAs(page, result);
  assert.ok((await page.locator("#story").innerText()).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsEveryone(page);
});

test("those who fight in a round stand side by side", async (context) => {
  const { page } = await open(context, "run --seed 7");
  await page.getByLabel("Position").fill("3");
  const lines = ultradome(["run", "--seed", "7", "--format", "jsonl"]).trim().split("\n");
  const hits = lines.map((line) => JSON.parse(line)).filter((it) => it.round === 3 && it.strike);
  assert.ok(hits.length > 0);
  assert.equal(await page.locator(".strike").count(), hits.length);
  for (const { gladiator, target } of hits) {
    const disc = (/** @type {number} */ id) => page.locator(".token .disc").nth(id).boundingBox();
    const [one, other] = [await disc(gladiator), await disc(target)];
    assert.ok(Math.hypot(one.x - other.x, one.y - other.y) < 1.9 * one.width);
  }
});

test("a gladiator dies when the blow lands, and not before", async (context) => {
  const { page, result } = await open(context, "run --seed 7 -n 2");
  await page.getByLabel("Position").fill(String(result.rounds - 1));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(600_000);
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".token .skull").count(), 0);
  await page.clock.runFor(1400);
  assert.equal(await page.locator(".token .skull").count(), 1);
  await page.clock.resume();
});

test("a click, a key or the list follows one gladiator", async (context) => {
  const { page } = await open(context, "run --seed 7");
  await page.getByLabel("Position").fill("5");
  const assertFollows = async (/** @type {string} */ name) => {
    assert.deepEqual(await texts(page, "#followed .who"), [name]);
    assert.deepEqual(await texts(page, ".token.followed title"), [name]);
    const story = await texts(page, "#story .event");
    assert.ok(story.length >= 5 && story.every((line) => line.includes(name)));
  };
  await page.locator(".token", { hasText: "Flamma" }).click();
  await assertFollows("Flamma");
  await page.locator("#cards button", { hasText: "Crixus" }).press("Enter");
  await assertFollows("Crixus");
  await page.getByLabel("Follow a gladiator").selectOption("Verus");
  await assertFollows("Verus");
  await page.keyboard.press("Escape");
  assert.deepEqual(await texts(page, "#followed .who"), []);
});

test("the story of a crowded round can be read in full", async (context) => {
  const { page } = await open(context, "run --seed 7 -n 100");
  await page.keyboard.press("ArrowRight");
  await page.getByRole("button", { name: "Show 60 more" }).click();
  assert.equal(await page.locator("#story .event").count(), 100);
});

test("a chart moves the playback", async (context) => {
  const { page, result } = await open(context, "run --seed 7");
  await page.locator("#survivors .plot").press("ArrowRight");
  assert.deepEqual(await texts(page, "#position"), [`Round 1 of ${result.rounds}`]);
  assert.deepEqual(await texts(page, "#pools .at"), ["After round 1"]);
});

test("a long stalemate says what it skips, and how it ends", async (context) => {
  const line = `run --seed 7 -n 50 --engine packed ${HARMLESS} --set stalemate_rounds=5000`;
  const { page } = await open(context, line);
  await page.getByLabel("Position").fill("601");
  assert.match(await page.locator("#story").innerText(), /skips [\d,]+ rounds/);
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, "#outcome > *"), [
    "Stalemate",
    "After 5,000 rounds, 50 still stand",
  ]);
  assert.equal(await page.locator(".token:not(.absent)").count(), 50);
});

test("a stalemate of a crowd shows its charts alone", async (context) => {
  const { page } = await open(context, `run --seed 7 -n 2000 ${HARMLESS} --set stalemate_rounds=9`);
  assert.equal(await page.locator("#playback").isVisible(), false);
  assert.deepEqual(await texts(page, "#survivors .legend b"), ["2,000"]);
});

test("it fits every screen and reader", async (context) => {
  const { page } = await open(context, "run --seed 7");
  await assertFitsEveryone(page);
  await page.setViewportSize({ width: 375, height: 667 });
  await page.locator(".token .name").first().waitFor({ timeout: 10_000 });
  await page.getByLabel("Position").fill("20");
  await assertFitsEveryone(page);
});
