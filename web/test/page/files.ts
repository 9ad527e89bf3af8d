// Files, and pastes of many grids.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import {
  AMBIGUOUS,
  PUZZLE,
  REPEAT,
  SLOW,
  SOLUTION,
  UNSOLVABLE,
  USUAL,
  example,
  withCell,
} from "../grids";
import { scenario } from "../scenario";

scenario("a file's puzzles must have one solution, as a pasted one must", async (user) => {
  await user.drop("bank.txt", [PUZZLE, UNSOLVABLE, PUZZLE, AMBIGUOUS].join("\n"));
  await user.sees(
    "pass bad",
    "2 of 4 grids fail",
    "Line 2: This puzzle has no solution",
    "Classic rules",
  );
  await user.press("Next");
  await user.sees("pass bad", "Line 4: This puzzle has several solutions");
  assert.match(
    await user.download("Download the failures"),
    /^file,.*\nbank.txt,2,.*no-solution.*\nbank.txt,4,.*\n$/,
  );
  await user.choose("Each grid must", "consistent");
  await user.sees("pass plain", "solutions were not looked for");
});

scenario("a row with no answer, or a wrong one, is not green", async (user) => {
  const rows = [
    "puzzle,answer",
    `${PUZZLE},${SOLUTION}`,
    `${PUZZLE},`,
    `${PUZZLE},${withCell(SOLUTION, 1, 2, "9")}`,
  ];
  await user.upload("open", "answers.csv", rows.join("\r\n"));
  await user.reads("#status h3.bad", "Line 3");
  await user.reads("#verdict", "2 of 3 grids fail", /answer is (empty|missing)/);
  await user.press("Next");
  await user.sees("fail bad", "Line 4: 1 digit is wrong");
  await user.reads("#file", "Right answers: 1 of 3");
});

scenario("where a table is in doubt, the page offers the choice", async (user) => {
  await user.drop("two.csv", `easy,hard\n${`${USUAL},${AMBIGUOUS}\n`.repeat(3)}`);
  await user.sees("malformed bad", "different puzzles");
  assert.doesNotMatch(await user.textOf("main"), /--/);
  await user.press("The puzzles are in “hard”");
  await user.sees("pass bad", "3 of 3 grids fail", "Line 2");
});

scenario("mending one grid keeps the rest", async (user) => {
  const lines = ["# mine", SOLUTION, REPEAT, SOLUTION.slice(0, 80), PUZZLE, ""];
  const mended = ["# mine", SOLUTION, SOLUTION, SOLUTION, PUZZLE, ""];
  const mendBoth = async (): Promise<void> => {
    await user.press("Apply fix");
    await user.reads("#verdict", "2 of 4 grids fail", "Line 3: Solved");
    await user.press("Next");
    await user.sees("malformed bad", "80 cells");
    await user.paste(SOLUTION, "The text of the one on the board");
    await user.reads("#verdict", "Line 4: Solved");
  };
  await user.paste(lines.join("\n"));
  await user.sees("malformed bad", "2 of 4 grids fail");
  await mendBoth();
  assert.equal(await user.valueOf("Paste a grid"), mended.join("\n"));
  await user.press("Check again");
  await user.sees("pass good", "All 4 grids pass");

  await user.drop("windows.txt", lines.join("\r\n"));
  const mayLeave = (): Promise<boolean> =>
    user.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await mendBoth();
  assert.equal(await mayLeave(), false);
  assert.equal(await user.download("Download with my changes"), mended.join("\r\n"));
  assert.equal(await mayLeave(), true);
  await user.press("Check again");
  await user.sees("pass good", "All 4 grids pass");
  await user.choose("Each grid must", "solvable");
  assert.equal(await user.download("Download with my changes"), mended.join("\r\n"));
});

scenario("a paste of 20,000 lines is checked away from the box", async (user) => {
  const lines = Array<string>(20_000).fill(PUZZLE);
  lines[19_998] = REPEAT;
  await user.paste(lines.join("\n"));
  await user.sees("fail bad", "1 of 20,000 grids fails", "Line 19,999");
  assert.equal(await user.valueOf("Paste a grid"), "");
});

scenario("Cancel keeps what was checked, and is not called a pass", async (user) => {
  const slow = `.Shape~16x16.AntiKnight.AntiKing.AntiConsecutive.Diagonal~1.Diagonal~-1.DisjointSets`;
  await user.drop("slow.txt", [REPEAT, ...Array<string>(60).fill(PUZZLE), slow, slow].join("\n"));
  await user.reads("#verdict", "so far fails");
  await user.press("Cancel");
  await user.sees("fail bad", /1 of \d+ grids fails/, "the rest was not checked", "7 is twice");
  await user.drop("slow.toml", SLOW);
  await user.press("Stop searching");
  await user.sees("pass unsure", "the search was stopped");
  await user.press("Search longer");
  await user.sees("pass plain", "Checking");
});

scenario("packed files and other encodings are read as the command reads them", async (user) => {
  const text = `${SOLUTION}\n${REPEAT}\n`;
  await user.drop("grids.txt.gz", gzipSync(text));
  await user.sees("fail bad", "1 of 2 grids fails", "7 is twice");
  await user.drop("wide.txt", Buffer.from(`\ufeff${text}${text}`, "utf16le"));
  await user.sees("fail bad", "2 of 4 grids fail");
});

scenario("a failure has its own file and rules, and not those of the rest", async (user) => {
  await user.send("drop", { "thermo.toml": example("thermo.toml"), "plain.txt": UNSOLVABLE });
  await user.sees("pass bad", "1 of 2 grids fails", "plain.txt · Line 1", "Classic rules");
});
