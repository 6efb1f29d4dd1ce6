import assert from "node:assert/strict";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { ultradome } from "./chromium.js";
import { assertFitsEveryone, inputFile, open, texts } from "./harness.js";

/** @import { Page } from "playwright-core" */

const SAMPLE = "league tournament/league";

/** @param {number} share */
const inHundredths = (share) => `${share % 1 ? (share * 100).toFixed(2) : share * 100}%`;

/**
 * Makes a folder with these files, and returns its path.
 * @param {string} name
 * @param {[name: string, text: string][]} files
 */
function folderOf(name, files) {
  const folder = join(dirname(inputFile("marker", "")), name);
  mkdirSync(folder);
  for (const [file, text] of files) writeFileSync(join(folder, file), text);
  return folder;
}

/**
 * Saves the chosen pairing's files, and runs its command on them for the odds.
 * @param {Page} page
 * @param {string} name
 */
async function oddsByItsCommand(page, name) {
  const folder = folderOf(name, []);
  const files = [];
  for (const link of await page.locator("#pairing a").all()) {
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    files.push(download.suggestedFilename());
    await download.saveAs(join(folder, download.suggestedFilename()));
  }
  const words = (await page.locator("#pairing-command").innerText()).split(" ").slice(1, -1);
  const inFolder = words.map((word) => (files.includes(word) ? join(folder, word) : word));
  return JSON.parse(ultradome([...inFolder, "--odds", "--format", "json"]));
}

test("the table is the JSON's, and the refused file is listed", async (context) => {
  const { page, result } = await open(context, SAMPLE);
  const { standings, refused } = result;
  assert.deepEqual(
    await texts(page, "#standings .name"),
    standings.map(({ name }) => name),
  );
  assert.deepEqual(
    await texts(page, "#standings .score"),
    standings.map(({ score }) => inHundredths(score)),
  );
  assert.deepEqual(await texts(page, "#refused li b"), [refused[0].file]);
  await assertFitsEveryone(page);
});

for (const [name, flags] of Object.entries({ plain: "", ruled: " --set orc.hp=7" })) {
  test(`${name}: a click gives the odds that its command gives`, async (context) => {
    const { page } = await open(context, SAMPLE + flags);
    await page.locator('#grid td[title^="bo against dev"]').click();
    const odds = await oddsByItsCommand(page, name);
    const shown = (await texts(page, "#pairing .chance b")).map(parseFloat);
    [odds.orc, odds.draw, odds.knight].forEach((chance, index) => {
      assert.ok(Math.abs(chance * 100 - shown[index]) <= 0.01, `${chance}, ${shown}`);
    });
  });
}

test("the arrows move in the grid, and a reload keeps the pairing", async (context) => {
  const { page, result } = await open(context, SAMPLE);
  await page.locator('#grid td[data-orc="0"][data-knight="0"]').click();
  for (const key of ["ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight"]) {
    await page.keyboard.press(key);
  }
  const expected = [`${result.standings[1].name} against ${result.standings[2].name}`];
  assert.deepEqual(await texts(page, "#pairing h3"), expected);
  assert.equal(await page.locator("#grid [tabindex]").count(), 1);
  assert.match(page.url(), /#orc=.*&knight=/);
  await page.goto("about:blank").then(() => page.goBack());
  assert.deepEqual(await texts(page, "#pairing h3"), expected);
});

test("a large league is shown in blocks, and a name stays text", async (context) => {
  const names = ["<b onclick=alert(1)>", ...Array.from({ length: 119 }, (_, at) => `e${at}`)];
  const files = names.flatMap((name) => [
    [`${name}-orc.txt`, "move(east)\n".repeat(7) + "attack"],
    [`${name}-knight.txt`, ""],
  ]);
  const { page, file } = await open(context, "league", folderOf("large", files));
  assert.ok(statSync(file).size < 5e6);
  assert.equal(await page.locator("#grid td").count(), 100 * 100);
  await page.locator("#blocks select").last().selectOption("100");
  assert.equal(await page.locator("#grid td").count(), 100 * 20);
  assert.deepEqual(await texts(page, "#pairing h3 .orc"), [names[0]]);
});
