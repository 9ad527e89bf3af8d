// Pasted text, its faults, and links to it.

import assert from "node:assert/strict";
import { PUZZLE, REPEAT, SOLUTION, USUAL, puzzleFile, withCell } from "../grids";
import { scenario } from "../scenario";
import { STATUS } from "../user";

scenario("a typo in a finished grid is mended in the text's own layout", async (user) => {
  assert.equal(await user.count(`${STATUS}[data-status]`), 0);
  await user.press("A typo");
  await user.sees("fail bad", "3 is twice in row 6", "Classic rules: rows, columns and 3×3 boxes");
  assert.deepEqual(await user.cells(), ["r5c8", "r6c3", "r6c8"]);
  const before = await user.valueOf("Paste a grid");
  await user.press("Apply fix");
  await user.sees("pass good", "Solved");
  assert.equal(await user.valueOf("Paste a grid"), before.replace("7, 3, 6]", "7, 5, 6]"));
});

scenario("a typo is called likely only if no other given could be the one", async (user) => {
  await user.paste(withCell(USUAL, 2, 4, "3"));
  await user.sees("pass bad", "no solution", /Any one of .*r1c1.*r2c4.*r2c6.* could be a typo/);
  assert.deepEqual(await user.cells(), ["r1c1", "r2c4", "r2c6"]);
  assert.equal(await user.hasButton("Apply fix"), false);
  await user.paste(withCell(USUAL, 1, 2, "5"));
  await user.reads("#verdict", /Likely typo: changing row 1, column 2 \(r1c2\) to 3/);
  await user.press("Apply fix");
  await user.sees("pass good", "A proper puzzle");
});

scenario("an error replaces the verdict, in the page's own words", async (user) => {
  const texts = [
    [PUZZLE.slice(0, 80), "80 cells"],
    ["no digits here", "No grid"],
    ["https://sudokupad.app/abcdefgh", "open https://sudokupad.app/api/puzzle/abcdefgh"],
    ["https://tinyurl.com/abcdefgh", "paste the long link"],
  ] as const;
  for (const [text, cause] of texts) {
    await user.paste(SOLUTION);
    await user.sees("pass good");
    await user.paste(text);
    await user.sees("malformed bad", cause);
    assert.doesNotMatch(await user.textOf("main"), /Solved|<text>|:1:1|--|curl|feature/);
  }
  await user.paste(SOLUTION);
  await user.drop("empty.txt", "");
  await user.sees("malformed bad", "empty.txt", "empty");
  assert.doesNotMatch(await user.textOf("main"), /Solved/);
});

scenario("markup in a title, a key or a file's name stays text", async (user) => {
  const markup = "<img src=x onerror=alert(1)><b>bold";
  await user.paste(puzzleFile(`title = "${markup}"`, `givens = "${PUZZLE}"`, '"<img src=y>" = 1'));
  await user.sees("undecided unsure", "<img src=y>");
  assert.equal(await user.textOf("#title"), markup);
  await user.drop(markup, `${SOLUTION}\n${REPEAT}`);
  await user.reads("#file", markup, "7 is twice");
  assert.equal(await user.count("main img, #title b, #file-name b"), 0);
});

scenario("a link survives a chat app, and opens from the address or the box", async (user) => {
  const grid = withCell(PUZZLE, 9, 9, ".");
  await user.paste(grid);
  await user.sees("pass good");
  const bare = await user.address();
  await user.press("Check my progress");
  await user.enter(1, 2, "7");
  await user.reads("#ladder", "51 cells");
  for (const [link, digits] of [
    [bare, grid],
    [await user.address(), withCell(grid, 1, 2, "7")],
  ] as const) {
    assert.match(link, /[\dA-Z]$/);
    await user.visit(link);
    await user.reads(STATUS, "Classic rules");
    assert.equal(await user.digits(), digits);
    await user.press("Clear");
    await user.paste(link.replace(user.home, "https://example.org/elsewhere/"));
    await user.reads(STATUS, "Classic rules");
    assert.deepEqual([await user.digits(), await user.valueOf("Paste a grid")], [digits, grid]);
  }
});

scenario("addresses of the first release open as they did", async (user) => {
  await user.visit(`${user.home}#${PUZZLE}&answer=${withCell(PUZZLE, 1, 3, "5")}`);
  await user.sees("fail bad", "r1c3");
  const text = encodeURIComponent(puzzleFile("size = 4", 'thermometer = "r1c1-r1c4"'));
  await user.visit(`${user.home}#${text}&givens=....3......1...2&answer=1...3......1...2`);
  await user.reads(STATUS, "thermometer");
  assert.deepEqual(
    [await user.digits(), await user.cells("[readonly]")],
    ["1...3......1...2", ["r2c1", "r3c4", "r4c4"]],
  );
  await user.visit(`${user.home}#${PUZZLE}&answer=123`);
  await user.sees("malformed bad", "do not fit");
  await user.visit(`${user.home}#100%`);
  await user.sees("malformed bad");
  assert.equal(await user.valueOf("Paste a grid"), "100%");
});
