import assert from "node:assert/strict";
import { test } from "node:test";

import { assertFitsEveryone, openFile, texts } from "./harness.js";
import { makePage } from "./kinds.js";

test("a model's run has a chart of each measure, which ends at the JSON's figure", async (context) => {
  const { file, result } = makePage(context, { command: "rumour run --seed 7", inputs: 0 });
  const page = await openFile(context, file);
  assert.deepEqual(await texts(page, "#charts h2"), ["told", "late", "people"]);
  assert.deepEqual(
    await texts(page, "#charts .legend b"),
    Object.values(result.measures).map(String),
  );
  await page.locator("#charts .plot").first().press("ArrowLeft");
  assert.deepEqual(await texts(page, "#charts .at"), Array(3).fill("After round 11"));
  await assertFitsEveryone(page);
});

test("a run of no rounds, with a measure that never has a value, still makes a page", async (context) => {
  const { file } = makePage(context, { command: "rumour run --set rounds=0", inputs: 0 });
  const page = await openFile(context, file);
  assert.deepEqual(await texts(page, "#charts h2"), ["told", "people"]);
  assert.match(await page.locator("#headlines").innerText(), /never had a value/);
});
