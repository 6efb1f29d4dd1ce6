import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./chromium.js";
import { makePage } from "./kinds.js";

test("the world plays in step with the charts, and shows what was measured", async (context) => {
  const command =
    "wolf_sheep run --seed 7 --set side=30 --set sheep=0 --set wolves=0 --set rounds=6";
  const { file } = makePage(context, { command, inputs: 0 });
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);

  const grassDrawn = () =>
    page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#world"));
      const bytes = canvas.getContext("2d")?.getImageData(0, 0, 30, 30).data ?? [];
      // Grass is the only colour here without red.
      return [...bytes].filter((byte, at) => at % 4 === 0 && byte === 0).length;
    });
  const assertAt = async (/** @type {number} */ round) => {
    assert.equal(await page.locator("#position").innerText(), `Round ${round} of 6`);
    assert.equal(await page.locator(".legend b").last().innerText(), String(await grassDrawn()));
  };

  await assertAt(0);
  const atStart = await grassDrawn();
  await page.keyboard.press("End");
  await assertAt(6);
  assert.ok((await grassDrawn()) > atStart);
  await page.locator(".plot").first().press("ArrowLeft");
  await assertAt(5);
});
