// "Am I right so far?"

import assert from "node:assert/strict";
import { AMBIGUOUS, PUZZLE, SOLUTION, USUAL, withCell } from "../grids";
import { scenario } from "../scenario";
import type { User } from "../user";

async function playWithOneMistake(user: User): Promise<void> {
  await user.paste(USUAL);
  await user.sees("pass good", "A proper puzzle");
  await user.enter(1, 4, "6");
  await user.enter(1, 6, "8");
  await user.enter(5, 5, "5");
  await user.enter(9, 1, "3");
  await user.sees("pass good", "Right so far, with 47 to go");
  await user.enter(1, 3, "2");
  await user.settles();
  await user.press("Check my progress");
  await user.sees("fail bad", "1 digit is wrong", "row 1, column 3");
}

scenario(
  "digits added to a proper puzzle are progress, and only wrong ones are marked",
  async (user) => {
    await playWithOneMistake(user);
    assert.deepEqual(await user.cells(), ["r1c3"]);
    assert.doesNotMatch(await user.textOf("#verdict"), /\b4\b|no solution/);
    assert.equal(await user.count(".pencilled text"), 0);
    assert.equal(await user.valueOf("Paste a grid"), USUAL);

    await user.enter(9, 2, "3");
    await user.sees("fail bad", "2 digits are wrong", "3 is twice in row 9");
    assert.deepEqual(await user.cells(), ["r1c3", "r9c2"]);
    await user.enter(1, 1, "9");
    await user.reads("#remark", "part of the puzzle");
    await user.press("Apply fix");
    await user.sees("pass good", "47 to go");
    await user.press("Show solution");
    assert.equal(await user.count(".pencilled text"), 47);
  },
);

scenario("no button or key loses progress", async (user) => {
  await playWithOneMistake(user);
  const played = await user.digits();
  for (const label of ["Check my progress", "Edit the puzzle", "Check my progress"])
    await user.press(label);
  await (await user.control("Paste a grid")).focus();
  await user.shortcut("End");
  await user.page.keyboard.type(" ");
  await user.page.keyboard.press("Backspace");
  await user.page.keyboard.press("Backspace");
  await user.sees("malformed plain", "80 cells");
  await user.page.keyboard.type("9");
  await user.sees("fail bad", "1 digit is wrong");
  assert.equal(await user.digits(), played);

  await user.press("Edit the puzzle");
  await user.enter(9, 2, "4");
  await user.sees("fail bad", "1 digit is wrong");
  assert.equal(await user.digits(), withCell(played, 9, 2, "4"));
  await user.press("Clear");
  await user.press("Undo");
  await user.sees("fail bad", "1 digit is wrong");
  await user.visit(await user.address());
  await user.sees("fail bad", "1 digit is wrong");
  assert.equal(await user.digits(), withCell(played, 9, 2, "4"));
});

scenario("every paste, fix and file can be undone and redone", async (user) => {
  const typo = withCell(SOLUTION, 6, 8, "3");
  await user.paste(PUZZLE);
  await user.paste(typo);
  await user.press("Apply fix");
  await user.sees("pass good", "Solved");
  await user.drop("two.txt", `${PUZZLE}\n${PUZZLE}`);
  await user.sees("pass good", "All 2 grids pass");
  await user.press("Undo");
  await user.sees("pass good", "Solved");
  await user.press("Undo");
  await user.sees("fail bad", "3 is twice in row 6");
  await (await user.control("Paste a grid")).focus();
  await user.shortcut("z");
  await user.sees("pass good", "A proper puzzle");
  assert.equal(await user.valueOf("Paste a grid"), PUZZLE);
  await user.press("Redo");
  await user.sees("fail bad");
  assert.equal(await user.valueOf("Paste a grid"), typo);
});

scenario(
  "a puzzle with several solutions is never green, and gives no digit away",
  async (user) => {
    await user.paste(`${AMBIGUOUS},${SOLUTION}`);
    await user.sees("pass bad", "several solutions");
    await user.visit(
      `${user.home}#${AMBIGUOUS}&answer=${withCell(withCell(AMBIGUOUS, 1, 2, "3"), 9, 1, "9")}`,
    );
    await user.sees("fail bad", "3 is twice in row 1", "row 9, column 1");
    assert.deepEqual(await user.cells(), ["r1c2", "r9c1"]);
    assert.doesNotMatch(await user.textOf("#verdict"), /Adding/);
  },
);

scenario("candidates are pencil marks, and the setters' tools are out of the way", async (user) => {
  await user.paste(USUAL);
  await user.sees("pass good");
  assert.deepEqual(
    [await user.hasButton("Export"), await user.hasButton("Count solutions")],
    [false, false],
  );
  await user.press("Show candidates");
  await user.reads("#reply", "break no rule");
  assert.equal(
    await user.count('[aria-label="Row 1, column 3"][aria-description*="can be 1 or 2 or 4"]'),
    1,
  );
});

scenario("one tap turns a given into the player's digit, or back", async (user) => {
  await user.paste(withCell(withCell(USUAL, 1, 3, "2"), 1, 4, "6"));
  await user.sees("pass bad", "no solution");
  await user.press("Mark my digits");
  await user.select(1, 3);
  await user.select(1, 4);
  await user.sees("fail bad", "1 digit is wrong", "row 1, column 3");
  assert.equal(await user.valueOf("Paste a grid"), USUAL);
  await user.select(1, 4);
  assert.equal(await user.valueOf("Paste a grid"), withCell(USUAL, 1, 4, "6"));
  assert.match(await user.digits(), /^53267/);
});

scenario("the selected cell's units and digit are highlighted", async (user) => {
  await user.paste(USUAL);
  await user.select(1, 1);
  const cellsOf = (kind: string): Promise<number> =>
    user.page.$eval(kind, (it) => (it.getAttribute("d") ?? "").split("M").length - 1);
  assert.deepEqual([await cellsOf(".peer-tint"), await cellsOf(".same-tint")], [21, 3]);
});
