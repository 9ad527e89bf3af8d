import assert from "node:assert/strict";
import { PUZZLE, SOLUTION, puzzleFile, withCell } from "./grids";
import { scenario } from "./user";

scenario("a pasted puzzle fills the board and climbs the ladder", async (user) => {
  assert.equal(await user.status.getAttribute("data-status"), null);
  await user.paste(PUZZLE);
  const ladder = ["No repeats: yes", "Finished: no, 51 blanks", "Solvable: yes"];
  await user.sees("pass", ...ladder, "One solution: yes");
  assert.equal(await user.cell(1, 5).inputValue(), "6");
  await user.paste(SOLUTION);
  await user.sees("pass", "Solved", "Finished: yes");
});

scenario("a repeat is marked with its unit, and its fix can be undone", async (user) => {
  await user.button("A typo").click();
  await user.sees("fail", "3 is twice in row 6", "No repeats: no");
  assert.deepEqual(await user.wrongCells(), ["r5c8", "r6c3", "r6c8"]);
  assert.notEqual(await user.page.locator(".unit-edge").getAttribute("d"), "");
  const before = await user.box.inputValue();
  await user.button("Apply fix").click();
  await user.sees("pass", "Solved");
  assert.equal(await user.box.inputValue(), before.replace("7, 3, 6]", "7, 5, 6]"));
  await user.button("Undo").click();
  await user.sees("fail", "3 is twice in row 6");
  assert.equal(await user.box.inputValue(), before);
});

scenario("two solutions are drawn where they differ, and a fix leaves one", async (user) => {
  await user.button("Two solutions").click();
  await user.sees("pass", "Solvable: yes", "One solution: no, several");
  assert.equal(await user.page.locator("#picture .choice").count(), 4);
  await user.button("Apply fix").click();
  await user.sees("pass", "One solution: yes");
});

scenario("givens that clash are marked, and a fix restores a solution", async (user) => {
  await user.button("No solution").click();
  await user.button("Apply fix").waitFor();
  await user.sees("pass", "has no solution", "No repeats: yes", "Solvable: no");
  assert.ok((await user.wrongCells()).includes("r1c1"));
  await user.button("Apply fix").click();
  await user.sees("pass", "Solvable: yes");
});

scenario("bad input gets a located message, and stays in the box", async (user) => {
  const short = PUZZLE.slice(0, 80);
  await user.paste(short);
  await user.sees("malformed", "<text>:1:1: malformed", "80 cells");
  assert.equal(await user.box.inputValue(), short);
  await user.box.press("3");
  await user.sees("pass", "One solution: yes");
  await user.paste("no digits here");
  await user.sees("malformed", "no grid");
});

scenario("markup in a title, a key or a file's name stays text", async (user) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  await user.paste(puzzleFile(`title = "${markup}"`, '"<img src=y>" = 1'));
  await user.sees("undecided", "<img src=y>");
  assert.equal(await user.page.locator("#title").textContent(), markup);
  await user.drop(markup, withCell(SOLUTION, 1, 1, "7"));
  await user.reads(user.file, `${markup}:1:1: repeat`);
  assert.equal(await user.page.locator("main img, #title b, #file b").count(), 0);
});

scenario("a rule that was not read is never a pass", async (user) => {
  await user.paste(puzzleFile(`givens = "${PUZZLE}"`, "wormholes = 3"));
  await user.sees("undecided", "not every rule was read", "wormholes", "One solution: yes");
  await user.reads(user.status, "By the rules that were read");
  assert.equal(await user.button("Show solution").getAttribute("aria-disabled"), "true");
});

scenario("a shared link opens the same puzzle and the same progress", async (user) => {
  await user.button("Killer link").click();
  await user.cell(1, 1).press("1");
  await user.button("Check my progress").click();
  await user.cell(6, 6).press("5");
  await user.button("Copy link").click();
  await user.reads(user.page.locator("#remark"), "Link copied");
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, await user.page.evaluate(() => location.href));
  await user.visit(link);
  await user.reads(user.status, "killer-cage", "34 blanks");
  assert.equal(await user.cell(1, 1).isEditable(), false);
  assert.equal(await user.cell(6, 6).inputValue(), "5");
});

scenario("an address written by hand is read, or refused in words", async (user) => {
  const [page = ""] = user.page.url().split("#");
  await user.visit(`${page}#${PUZZLE}`);
  await user.sees("pass", "One solution: yes");
  await user.page.goto(`${page}#${PUZZLE}&answer=123`);
  await user.sees("malformed", "do not fit");
  await user.page.goto(`${page}#100%`);
  await user.sees("malformed", /no grid|malformed/);
  assert.equal(await user.box.inputValue(), "100%");
});
