import assert from "node:assert/strict";
import { test } from "node:test";

import { ultradome } from "./chromium.js";
import { asPercent, assertFitsEveryone, inputFile, MARKUP, open, texts } from "./harness.js";

// With 64 runs every share is exact in single precision too, so the page rounds as these tests do.
const STUDY = "study --seed 1 --runs 64";

/**
 * @param {import("playwright-core").Page} page
 * @param {Record<string, { share: number, low: number, high: number }>} wins
 */
async function assertBarsShow(page, wins) {
  const column = (/** @type {string} */ part) => texts(page, `#shares section:first-child ${part}`);
  const [names, values, intervals] = await Promise.all(["bdi", ".value", "small"].map(column));
  const shown = names.map((name, row) => [name, `${values[row]} ${intervals[row]}`]);
  const printed = Object.entries(wins).map(([name, { share, low, high }]) => [
    name,
    `${asPercent(share)} ${asPercent(low)} to ${asPercent(high)}`,
  ]);
  assert.deepEqual(Object.fromEntries(shown), Object.fromEntries(printed));
}

test("one point shows the JSON's shares, and a command that repeats them", async (context) => {
  const { page, result } = await open(context, "study --runs 64 -n 8");
  await assertBarsShow(page, result.points[0].wins_by_weapon);
  assert.match(await page.locator("#shares").innerText(), /does not measure a weapon's strength/);
  assert.equal(await page.locator("#overview").isVisible(), false);
  const [, ...words] = (await page.locator("#command").innerText()).split(" ");
  assert.deepEqual(JSON.parse(ultradome([...words, "--format", "json"])), result);
});

test("a name with markup stays text", async (context) => {
  const roster = inputFile("markup.csv", `name,count\n${MARKUP},3\n<!--<script>,1\n`);
  const vary = "--vary basic_shield=0,50 --vary luck.skin=0,20";
  const { page, result } = await open(context, `${STUDY} ${vary} --roster`, roster);
  await assertBarsShow(page, result.points[0].wins_by_name);
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsEveryone(page);
});

for (const vary of [
  "weapons.sword.max_damage=30,10,20",
  "weapons.sword.roll=even,percent,best-of-two",
  "gladiators=4,40,400",
]) {
  test(`${vary}: each weapon has a line with its band`, async (context) => {
    const { page, result } = await open(context, `${STUDY} --compare weapons --vary ${vary}`);
    assert.equal(await page.locator("#lines .plot .curve").count(), 4);
    assert.equal(await page.locator("#lines .plot .band").count(), 4);
    assert.equal(await page.locator("#heat").isVisible(), false);
    for (const [index, { wins_by_name }] of result.points.entries()) {
      await page.locator("#choosers select").selectOption({ index });
      await assertBarsShow(page, wins_by_name);
      const legend = await texts(page, "#lines .legend li");
      assert.ok(legend.includes(`sword ${asPercent(wins_by_name.sword.share)}`));
    }
  });
}

test("two keys make a heat map, whose cells a click or a key picks", async (context) => {
  const vary = "--vary basic_shield=0,30,60 --vary weapons.sword.max_damage=10,40";
  const { page, result } = await open(context, `${STUDY} -n 8 --compare weapons ${vary}`);
  await page.locator("#measure").selectOption("Wins: sword");
  const shares = result.points.map((point) => asPercent(point.wins_by_name.sword.share));
  assert.deepEqual(await texts(page, ".cell-value"), shares);
  await page.locator(".cell-value").nth(3).click();
  await assertBarsShow(page, result.points[3].wins_by_name);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowLeft");
  await assertBarsShow(page, result.points[4].wins_by_name);
  await assertFitsEveryone(page);
});

test("of three keys, any two span the heat map", async (context) => {
  const vary = "--vary basic_shield=0,50 --vary luck.skin=0,20 --vary gladiators=2,3,4";
  const { page, result } = await open(context, `${STUDY} ${vary}`);
  await page.locator("#measure").selectOption("Rounds");
  await page.locator("#axes select").first().selectOption("gladiators");
  await page.locator("#choosers select").nth(1).selectOption("20");
  const held = result.points.filter(({ set }) => set["luck.skin"] === 20);
  assert.deepEqual(
    await texts(page, ".cell-value"),
    held.map(({ rounds }) => rounds.mean.toFixed(1)),
  );
  assert.match(await page.locator("#lines .at").innerText(), /gladiators = 3/);
});

test("single runs that all end in a stalemate leave gaps, not nonsense", async (context) => {
  const vary = "--vary stalemate_rounds=5 --vary luck.skin=1,2";
  const { page } = await open(context, `study --seed 1 --runs 1 --set basic_shield=100 ${vary}`);
  await page.locator("#measure").selectOption("Winner's health");
  assert.deepEqual(await texts(page, "#figures dt + dd"), ["100%", "5.0", "100.0", "–"]);
});
