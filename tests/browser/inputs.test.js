import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertFitsEveryone, inputFile, open, openFile } from "./harness.js";
import { emptyFolder, KINDS, makePage, PRIVATE, shell } from "./kinds.js";

for (const [name, kind] of Object.entries(KINDS)) {
  test(`${name}: its saved inputs and its command repeat it in an empty folder`, async (context) => {
    const { file, result } = makePage(context, kind);
    assert.ok(!readFileSync(file, "utf8").includes(PRIVATE));
    const [page, folder] = [await openFile(context, file), emptyFolder(context)];

    const links = await page
      .locator("#inputs")
      .getByRole("link", { name: /^Save / })
      .all();
    assert.equal(links.length, kind.inputs);
    for (const link of links) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      await download.saveAs(join(folder, download.suggestedFilename()));
    }
    const command = await page.locator("#command").innerText();
    const { repeatable = (all) => all } = kind;
    const again = JSON.parse(shell(`${command} --format json`, folder));
    assert.deepEqual(repeatable(again), repeatable(result));
  });
}

test("the links to the inputs fit every screen and reader", async (context) => {
  await assertFitsEveryone(await openFile(context, makePage(context, KINDS.tournament).file));
});

test("a page says that it needs an input which is too large to carry", async (context) => {
  const names = Array.from({ length: 12_000 }, (_, at) => `${"Long ".repeat(10)}${at}`);
  const rows = names.map((name) => `${name},${"fire ".repeat(30)}\n`).join("");
  const roster = inputFile("army.csv", `name,skins\n${rows}`);
  const { page } = await open(context, "run --seed 1 --roster", roster);
  assert.match(await page.locator("footer").innerText(), /needs army.csv, which is too large/);
  assert.equal(
    await page.locator("#command").innerText(),
    "ultradome run --seed 1 --roster army.csv",
  );
});
