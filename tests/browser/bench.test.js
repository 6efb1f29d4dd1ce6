import assert from "node:assert/strict";
import { test } from "node:test";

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
  for (const [chart, measure] of Object.entries(measures)) {
    assert.equal(await page.locator(`#${chart} .plot .curve`).count(), 4);
    for (const size of [1000, 100, 10]) {
      const rows = result.filter(({ gladiators }) => gladiators === size);
      const legend = await texts(page, `#${chart} .legend b`);
      rows.forEach((row, curve) => assertReads(legend[curve], measure(row)));
      await page.locator(`#${chart} .plot`).press("ArrowLeft");
    }
  }
  await assertFitsEveryone(page);
});

test("a single row still makes a chart", async (context) => {
  const { page } = await open(context, "bench -n 50 --engine packed --threads 1 --repeats 1");
  assert.deepEqual(await texts(page, "#time .at"), ["At 50 gladiators"]);
  assert.ok(await page.locator("#time .plot .marker").isVisible());
});
