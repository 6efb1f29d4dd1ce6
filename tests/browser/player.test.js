import assert from "node:assert/strict";
import { test } from "node:test";

import { open, texts } from "./harness.js";

for (const [line, noun, steps] of [
  ["run --seed 7", "Round", "rounds"],
  ["duel --seed 7", "Turn", "turns"],
]) {
  test(`${line}: buttons, keys and the slider step both ways`, async (context) => {
    const { page, result } = await open(context, line);
    const last = result[steps];
    const assertAt = async (/** @type {number} */ step) =>
      assert.deepEqual(await texts(page, "#position"), [`${noun} ${step} of ${last}`]);

    const keys = { ArrowLeft: 0, ArrowRight: 1, End: last, Home: 0 };
    for (const [key, step] of Object.entries(keys)) {
      await page.keyboard.press(key);
      await assertAt(step);
    }
    const buttons = {
      "Go to the end": last,
      "Step back": last - 1,
      "Go to the start": 0,
      "Step forward": 1,
    };
    for (const [name, step] of Object.entries(buttons)) {
      await page.getByRole("button", { name }).click();
      await assertAt(step);
    }
    await page.getByLabel("Position").fill("12");
    await assertAt(12);

    const shown = await page.locator("main").innerText();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]) {
      await page.keyboard.press(key);
    }
    assert.equal(await page.locator("main").innerText(), shown);
  });

  test(`${line}: after a click on a button Space plays, and a reload keeps the place`, async (context) => {
    const { page } = await open(context, line);
    await page.getByRole("button", { name: "Step forward" }).click();
    await page.reload();
    assert.equal(await page.getByLabel("Position").inputValue(), "1");
    await page.getByRole("button", { name: "Go to the start" }).click();
    await page.keyboard.press("Space");
    assert.equal(await page.locator("#play").getAttribute("aria-label"), "Pause");

    // Whoever tabs to a button still presses it with Space.
    await page.locator("#forward").focus();
    for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
    assert.ok(await page.locator("#outcome").isVisible());
  });

  test(`${line}: the space bar plays and pauses`, async (context) => {
    const { page } = await open(context, line);
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(600_000);
    const stepAfter = async (/** @type {number} */ milliseconds) => {
      await page.clock.runFor(milliseconds);
      return Number(await page.getByLabel("Position").inputValue());
    };
    await page.keyboard.press("Space");
    const reached = await stepAfter(4000);
    await page.keyboard.press("Space");
    assert.ok(reached >= 3);
    assert.equal(await stepAfter(4000), reached);

    await page.keyboard.press("+");
    await page.keyboard.press("Space");
    assert.ok((await stepAfter(4000)) > 2.5 * reached);
    await page.clock.resume();
  });
}
