// Plays the page in headless Chromium. SERVER is its URL; SCREENSHOTS names a folder to fill.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const { SERVER, SCREENSHOTS, CHROMIUM = "chromium" } = process.env;
const executablePath = execFileSync("which", [CHROMIUM], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

async function open(options) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(SERVER);
  const settle = async () => {
    await page.locator('body[aria-busy="false"]').waitFor();
    assert.deepEqual(faults, []);
  };
  const press = async (name) => {
    await page.getByRole("button", { name, exact: true })[options.hasTouch ? "tap" : "click"]();
    await settle();
  };
  const board = () =>
    page.$$eval(".cell", (cells) =>
      cells.map((cell) => (cell.children.length ? "." : cell.textContent)).join(""),
    );
  const solution = async () => {
    const response = await page.request.post(`${SERVER}/ninefold.v1.PuzzleService/AnalyzePuzzle`, {
      data: { givens: await board() },
    });
    return (await response.json()).solution;
  };
  const shoot = (name) => SCREENSHOTS && page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
  await settle();
  return { page, settle, press, board, solution, shoot, cell: (index) => page.locator(".cell").nth(index) };
}

const wrongFor = (digit) => String((Number(digit) % 9) + 1);

test("a keyboard wins a game, through a mistake, a lost reply and a reload", async () => {
  const { page, settle, board, solution, cell } = await open({ viewport: { width: 1000, height: 720 } });
  const [givens, answer] = [await board(), await solution()];
  const first = givens.indexOf(".");
  await page.route("**/MakeMoves", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await cell(first).click();
  await page.keyboard.press(wrongFor(answer[first]));
  await settle();
  assert.equal(await page.textContent("#lives"), "♥♥♡");
  const style = await cell(first).evaluate((one) => [
    getComputedStyle(one).color,
    getComputedStyle(one).textDecorationLine,
  ]);
  assert.deepEqual(style, ["rgb(204, 36, 49)", "line-through"]);

  await page.keyboard.press("u");
  await page.keyboard.press("Shift+Digit3");
  await page.keyboard.press("Shift+Digit7");
  await settle();
  await page.reload();
  await settle();
  assert.deepEqual(
    [await board(), await cell(first).textContent(), await page.textContent("#lives")],
    [givens, "37", "♥♥♡"],
  );

  await cell(0).click();
  for (let index = 0; index < 81; index++) {
    await page.keyboard.press(answer[index]);
    await page.keyboard.press("ArrowRight");
    if (index % 9 === 8) await page.keyboard.press("ArrowDown");
  }
  await settle();
  assert.match(await page.textContent("#message"), /^Solved in/);
});

test("a finger strikes possibilities, loses the daily, and goes on", async () => {
  const phone = {
    viewport: { width: 375, height: 740 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
  };
  const { page, press, board, solution, cell, shoot } = await open(phone);
  await page.selectOption("#mode", "Possibilities");
  await press("Daily");
  const [spot, answer] = [(await board()).indexOf("."), await solution()];
  await cell(spot).tap();
  await press("Strike");
  for (const digit of "123456789".replace(answer[spot], "")) await press(digit);
  assert.equal((await board())[spot], answer[spot]);

  await press("Strike");
  await press("Fill notes");
  for (let life = 0; life < 3; life++) {
    await press("Erase");
    await press(wrongFor(answer[spot]));
  }
  await shoot("phone");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await press("Daily");
  assert.equal(await page.textContent("#message"), "No lives left.");
  await press("Go on with one more life");
  assert.equal(await page.textContent("#lives"), "♥♡♡");
});

test("hints grow from a house to a chain that is drawn on the board", async () => {
  const { page, press, settle, shoot } = await open({ viewport: { width: 1000, height: 720 } });
  await page.selectOption("#level", "Master");
  await press("New");
  await press("Fill notes");
  await press("Hint");
  assert.deepEqual([await page.locator(".house").count(), await page.locator(".placed").count()], [9, 0]);
  while ((await page.locator("#links path").count()) === 0) {
    if ((await page.locator(".placed").count()) === 0) {
      await page.keyboard.press("h");
    } else {
      const digit = await page.textContent(".placed");
      await page.click(".cell:has(.placed)");
      await page.keyboard.press(digit);
    }
    await settle();
  }
  assert.ok((await page.locator(".eliminated, .placed").count()) > 0);
  assert.equal(await page.textContent("#lives"), "♥♥♥");
  await shoot("desktop");
});

for (const [name, size, shaded] of [
  ["Killer", 9, 0],
  ["Jigsaw", 9, 0],
  ["X", 9, 17],
  ["Windoku", 9, 36],
  ["4×4", 4, 0],
  ["6×6", 6, 0],
  ["16×16", 16, 0],
]) {
  test(`${name} is drawn as the server describes it, and won`, async () => {
    const { page, press, settle, board, shoot, cell } = await open({
      viewport: { width: 1000, height: 760 },
    });
    await page.selectOption("#level", "Hard");
    await page.selectOption("#variant", name);
    const created = page.waitForResponse((reply) => reply.url().endsWith("CreateGame") && reply.ok());
    await press("New");
    const { id, cages = [] } = (await (await created).json()).game.puzzle;
    const response = await page.request.post(`${SERVER}/ninefold.v1.PuzzleService/GetPuzzle`, {
      data: { puzzleId: id, includeSolution: true },
    });
    const { givens, solution } = (await response.json()).puzzle;

    await page.reload();
    await settle();
    const count = (selector) => page.locator(selector).count();
    assert.deepEqual(
      [await board(), await count("#digits button"), await count(".shaded")],
      [givens, size, shaded],
    );
    assert.deepEqual(
      await page.locator("#layout text").allTextContents(),
      cages.map(({ sum }) => String(sum)),
    );
    await press("Fill notes");
    await press("Hint");
    assert.equal(await count(".house"), size);
    await press("Hint");
    await press("Hint");
    await shoot(name);

    await cell(0).click();
    for (let index = 0; index < size * size; index++) {
      if (givens[index] === ".") await page.keyboard.press(solution[index].toLowerCase());
      await page.keyboard.press("ArrowRight");
      if (index % size === size - 1) await page.keyboard.press("ArrowDown");
    }
    await settle();
    assert.match(await page.textContent("#message"), /^Solved in/);
  });
}
