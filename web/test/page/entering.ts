// Typing a puzzle in.

import assert from "node:assert/strict";
import { PUZZLE, USUAL, withCell } from "../grids";
import { scenario } from "../scenario";
import type { User } from "../user";

/** Types the last row of a puzzle on the board, as someone who has copied the rest. */
async function copy(user: User, keys: string): Promise<void> {
  await user.visit(`${user.home}#${keys.slice(0, 72).padEnd(81, ".")}&mode=copy&copied=1`);
  await user.select(9, 1);
  await user.page.keyboard.type(keys.slice(72));
}

scenario("a puzzle is typed straight through, with no alarm on the way", async (user) => {
  await user.select(1, 1);
  for (const key of ["3", "Blank", "Blank", "Blank", "6"]) await user.press(key);
  await user.page.keyboard.type(PUZZLE.slice(5, 20));
  await user.sees("pass plain", "8 givens so far");
  assert.deepEqual([await user.cells(), await user.hasButton("Apply fix")], [[], false]);
  await user.page.keyboard.type(PUZZLE.slice(20));
  await user.sees("pass good", "A proper puzzle");
  assert.equal(await user.digits(), PUZZLE);
  assert.equal((await user.valueOf("Paste a grid")).replace(/\s/g, ""), PUZZLE);
});

scenario(
  "a repeat is told at once, and several solutions when the typing is done",
  async (user) => {
    await user.select(1, 1);
    await user.page.keyboard.type("5x.5");
    await user.sees("fail bad", "5 is twice in row 1");
    await user.page.keyboard.press("Backspace");
    await user.sees("pass plain", "1 given so far");
    await user.press("That is the whole puzzle");
    await user.sees("pass bad", "several solutions");
  },
);

scenario("digits of two figures are stored as typed, however the board was made", async (user) => {
  for (const start of [() => user.choose("Size", "16"), () => user.paste(".".repeat(256))]) {
    await start();
    await user.select(16, 16);
    await user.select(1, 1);
    await user.page.keyboard.type("12 10 16");
    await user.page.keyboard.type("17");
    await user.press("13");
    await user.sees("pass plain", "6 givens so far", "4×4 boxes");
    assert.match(await user.digits(" "), /^12 10 16 1 7 13 \. /);
    await user.visit(await user.address());
    assert.match(await user.digits(" "), /^12 10 16 1 7 13 \. /);
    await user.press("Clear");
  }
});

scenario("the arrow keys move on the board, which is one tab stop", async (user) => {
  await user.paste(PUZZLE);
  await user.select(1, 1);
  for (const key of ["ArrowUp", "ArrowRight", "ArrowDown"] as const)
    await user.page.keyboard.press(key);
  assert.deepEqual(
    [await user.cells(":focus"), await user.cells('[tabindex="0"]')],
    [["r2c2"], ["r2c2"]],
  );
});

scenario(
  "a slip is taken back, and the selection is where the next digit belongs",
  async (user) => {
    const { keyboard } = user.page;
    for (const key of ["5", "4", "Erase", "3"]) await user.press(key);
    assert.match(await user.digits(), /^53\.\./);
    await user.press("9");
    await user.press("Undo the last step");
    assert.deepEqual([(await user.digits()).slice(0, 3), await user.selected()], ["53.", "r1c3"]);
    await user.press("Redo");
    assert.equal(await user.selected(), "r1c4");

    await user.select(1, 3);
    await keyboard.type("..7....\n6..195\n.98");
    assert.equal(await user.digits(), USUAL.slice(0, 21).padEnd(81, "."));
    await user.select(1, 1);
    await keyboard.type("1");
    await keyboard.press("Backspace");
    assert.match(await user.digits(), /^\.3/);
    await user.select(5, 5);
    await user.press("Clear");
    assert.equal(await user.selected(), "r1c1");
  },
);

scenario("spaces and letters do not shift a 16x16", async (user) => {
  for (const keys of ["1 . .  12, 2 16 . 3", "1..C2g.3"]) {
    await user.choose("Size", "16");
    await user.select(1, 1);
    await user.page.keyboard.type(keys);
    await user.sees("pass plain", "5 givens so far");
    assert.match(await user.digits(" "), /^1 \. \. 12 2 16 \. 3 \. /);
    await user.press("Clear");
  }
  await user.paste("G".padEnd(256, "."));
  await user.select(1, 2);
  await user.page.keyboard.type("12a");
  await user.reads("#ladder", "252 cells");
  assert.match(await user.digits(" "), /^G 1 2 A \. /);
});

scenario("givens and a player's digits are never taken for each other", async (user) => {
  await user.press("Check my progress");
  await user.reads("#remark", "First copy");
  // The last given comes before the last cell, so nothing says that the copy is done.
  const puzzle = withCell(PUZZLE, 9, 9, ".");
  await copy(user, puzzle.replace(/\.+$/, ""));
  await user.sees("pass good", "A proper puzzle");
  await user.enter(1, 2, "9");
  await user.sees("fail bad", "1 digit is wrong");
  assert.equal((await user.valueOf("Paste a grid")).replace(/\s/g, ""), puzzle);

  await copy(user, USUAL);
  await user.sees("pass good", "A proper puzzle");
  await user.enter(1, 3, "2");
  await user.sees("fail bad", "1 digit is wrong");
});

scenario("someone who copies a puzzle is asked, and is never given new digits", async (user) => {
  await copy(user, withCell(USUAL, 4, 5, "3"));
  await user.reads("#choices", "Row 4, column 5 is the likely typo", "It is 5");
  assert.equal(await user.hasButton("Apply fix"), false);
  await user.press("It is 6");
  await user.sees("pass good", "A proper puzzle");
  assert.equal(await user.digits(), USUAL);

  await copy(user, withCell(PUZZLE, 1, 5, "."));
  await user.sees("pass bad", "several solutions", "may have been missed");
  await user.settles();
  assert.doesNotMatch(await user.textOf("#answers"), /Apply fix|Add/);
});
