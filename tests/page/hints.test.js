// Reads and applies hints, on a desk and on phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, phone, wrongFor } from "./support.js";

/** Presses H until the whole step is there. */
async function showStep({ page, settle }) {
  while (!(await page.isVisible("#apply")) || (await page.isDisabled("#apply"))) {
    await page.keyboard.press("Shift+H");
    await settle();
  }
}

test("hints grow from a house to a step that is drawn, and Apply alone wins", async () => {
  const tab = await open();
  const { page, press, start, text, count, shoot } = tab;
  await start({ level: "Master" });
  await press("Fill");
  await press("Hint");
  assert.deepEqual([await count(".house"), await count("#board :is(.placed, .eliminated)")], [9, 0]);
  const drawn = new Set();
  while (!(await page.isVisible("#ending"))) {
    await showStep(tab);
    for (; await page.isEnabled("#more"); await press("More")) {
      if ((await count("#links path")) > 3 && !drawn.has("chain")) await shoot("desktop");
      if ((await count("#links path")) > 3) drawn.add("chain");
    }
    if (await count(".hatch")) drawn.add("hatching");
    assert.ok((await count(".eliminated, .placed")) > 0);
    await press("Apply");
  }
  assert.match(await text("message"), /^Solved in .* Mistakes: 0/);
  assert.ok(drawn.has("hatching"));
});

test("hints speak the browser's language or the chosen one, and digits work from its menu", async () => {
  const { page, press, settle, board, solution, spots, cell, text } = await open({ locale: "es-MX" });
  const [[spot], answer] = [await spots(), await solution()];
  await cell(spot).click();
  await press("Pista");
  assert.match(await text("message"), /^Fíjate en la /);
  await page.selectOption("#language", "日本語");
  await settle();
  assert.match(await text("message"), /に注目しましょう。$/);
  await page.focus("#language");
  await page.keyboard.press(answer[spot]);
  await settle();
  assert.equal((await board())[spot], answer[spot]);
  await page.reload();
  await settle();
  await press("ヒント");
  assert.equal(await page.getAttribute("#words", "lang"), "ja");
});

/** Whatever is shown but cut off, by the screen or by the box for words. */
const cutOff = (page) =>
  page.$$eval("header > *, #frame, #words, footer button, footer select", (all) =>
    all
      .filter((one) => {
        const { left, top, right, bottom } = one.getBoundingClientRect();
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return isOutside || one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1;
      })
      .map((one) => one.id || one.textContent),
  );

for (const [width, height, choices] of [
  [375, 667, { variant: "Killer", level: "Expert" }],
  [375, 553, { level: "Expert" }],
  [667, 375, { level: "Expert", mode: "Possibilities" }],
  [375, 553, { variant: "16×16" }],
]) {
  const name = `${width}x${height} ${choices.variant ?? "Classic"}`;
  test(`the board, a hint and the ending all fit ${name}`, async () => {
    const tab = await open(phone(width, height));
    const { page, press, start, solution, spots, cell, shoot } = tab;
    await start(choices);
    await press("Fill");
    assert.deepEqual(await cutOff(page), []);
    const notes = await page.$eval(".cell span", (one) => parseFloat(getComputedStyle(one).fontSize));
    assert.ok(choices.variant || notes >= 11, `notes of ${notes} px`);
    for (let step = 0, isShot = false; step < 60 && !isShot; step++) {
      await showStep(tab);
      isShot = (await page.isEnabled("#more")) || choices.variant === "16×16";
      if (isShot) await shoot(name);
      for (; await page.isEnabled("#more"); await press("More")) assert.deepEqual(await cutOff(page), []);
      await press(isShot ? "Close" : "Apply");
    }

    const [[spot], answer] = [await spots(), await solution()];
    if (choices.mode) await press("Strike");
    await cell(spot).tap();
    for (let life = 0; life < 3; life++) {
      await press("Erase");
      await press(wrongFor(parseInt(answer[spot], 17)));
    }
    assert.deepEqual([await page.isVisible("#revive"), await cutOff(page)], [true, []]);
  });
}

test("the links of an inner argument leave the board when it has ended", async () => {
  const { page, settle, call, count } = await open();
  const givens = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
  const playerId = await page.evaluate(() => localStorage.player);
  const { game } = await call("GameService/CreateGame", { playerId, givens });
  const ids = { playerId, gameId: game.id };
  const nextHint = async () => (await call("GameService/TakeHint", { ...ids, oneStep: true })).hint;
  let hint = await nextHint();
  for (; !hint.steps[0].links?.some(({ inner }) => inner); hint = await nextHint()) {
    await call("GameService/MakeMoves", { ...ids, moves: hint.moves });
  }
  await page.evaluate((id) => sessionStorage.setItem("game", id), game.id);
  await page.reload();
  await settle();
  await showStep({ page, settle });

  const [{ links, sentences }] = hint.steps;
  const began = sentences.findIndex(({ inner }) => inner);
  const ended = sentences.findIndex((one, index) => index > began && !one.inner && one.links);
  for (let shown = 0; shown < ended; shown++) await page.dispatchEvent("#more", "click");
  const way = links.slice(0, sentences[ended].links.at(-1) + 1);
  const mainLine = way.filter(({ inner }) => !inner);
  assert.ok(mainLine.length < way.length);
  assert.equal(await count("#links path"), mainLine.length);
});
