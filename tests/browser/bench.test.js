import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { assertFitsEveryone, open, texts } from "./harness.js";

const UNITS = { ns: 1e-9, µs: 1e-6, ms: 1e-3, s: 1, kB: 1e3, MB: 1e6, GB: 1e9 };

/**
 * @param {string} text such as "12.5 ns"
 * @param {number} expected
 */
function assertReads(text, expected) {
  const [value, unit] = text.split(" ");
  assert.ok(Math.abs((Number(value) * UNITS[unit]) / expected - 1) < 0.006, `${text}, ${expected}`);
}

test("each engine and thread count has a curve through the JSON's figures", async (context) => {
  const { page, result } = await open(context, "bench -n 10,100,1000 --threads 1,2 --repeats 2");
  assert.equal(await page.locator("#rows tbody tr").count(), 12);
  const measures = { time: (row) => row.seconds / row.turns, memory: (row) => row.peak_bytes };
  for (const [size, pressed] of [
    [1000, "time"],
    [100, "memory"],
    [10, "time"],
  ]) {
    const rows = result.filter(({ gladiators }) => gladiators === size);
    for (const [chart, measure] of Object.entries(measures)) {
      assert.equal(await page.locator(`#${chart} .plot .curve`).count(), 4);
      const legend = await texts(page, `#${chart} .legend b`);
      rows.forEach((row, curve) => assertReads(legend[curve], measure(row)));
    }
    await page.locator(`#${pressed} .plot`).press("ArrowLeft");
  }
  const { width } = await page.locator("#time .plot").boundingBox();
  await page.locator("#time .plot").hover({ position: { x: width - 20, y: 50 } });
  assert.deepEqual(await texts(page, "#memory .at"), ["At 1,000 gladiators"]);
  await assertFitsEveryone(page);
});

test("a single row still makes a chart", async (context) => {
  const { page } = await open(context, "bench -n 50 --engine packed --threads 1 --repeats 1");
  assert.deepEqual(await texts(page, "#time .at"), ["At 50 gladiators"]);
  assert.ok(await page.locator("#time .plot .marker").isVisible());
});

test("a skipped size has its reason, and a phone keeps each row's label in view", async (context) => {
  const line = "bench -n 50,3M --engine tasks --threads 1 --repeats 1 --baseline";
  const baseline = new URL("../fixtures/bench-0.1.0.json", import.meta.url);
  const { page } = await open(context, line, fileURLToPath(baseline));
  assert.match((await texts(page, "#skipped li"))[0], /3,000,000 gladiators: .*limit of 2,000,000/);
  await page.setViewportSize({ width: 390, height: 800 });
  const label = page.locator("#rows td").first();
  const before = (await label.boundingBox()).x;
  const scrolled = await page.locator("#rows").evaluate((rows) => {
    rows.scrollLeft = 400;
    return rows.scrollLeft;
  });
  assert.deepEqual([scrolled, (await label.boundingBox()).x], [400, before]);
  await assertFitsEveryone(page);
});
