import assert from "node:assert/strict";
import { PUZZLE, SLOW, puzzleFile } from "./grids";
import { scenario } from "./user";

scenario("the box follows a board that is typed into by keyboard", async (user) => {
  const { keyboard } = user.page;
  await user.button("Samurai").press("Tab");
  for (const key of ["5", "ArrowRight", "x", "ArrowRight", "5"]) await keyboard.press(key);
  await user.sees("fail", "5 is twice in row 1");
  assert.match(await user.box.inputValue(), /^5 \. 5 \. \. \. \. \. \.\n/);
  assert.match((await user.cell(1, 3).getAttribute("aria-description")) ?? "", /twice in row 1/);
  await keyboard.press("Backspace");
  await user.sees("pass", "80 blanks");
  await keyboard.press("ControlOrMeta+z");
  await user.sees("fail", "79 blanks");
  await keyboard.press("Tab");
  assert.equal(await user.page.locator(":focus").textContent(), "Check my progress");
});

scenario("two keys make a digit above nine", async (user) => {
  await user.paste(puzzleFile("size = 12"));
  await user.cell(12, 12).pressSequentially("12");
  await user.cell(12, 1).pressSequentially("12");
  await user.sees("fail", "12 is twice in row 12");
});

scenario("progress is checked, and the solution shows only when asked for", async (user) => {
  await user.paste(PUZZLE);
  await user.button("Check my progress").click();
  await user.cell(1, 1).press("9");
  await user.cell(1, 2).press("7");
  await user.sees("pass", "Right so far, with 50 to go");
  assert.equal(await user.cell(1, 1).inputValue(), "3");
  await user.cell(1, 3).press("5");
  await user.sees("fail", "5 at r1c3 breaks no rule yet, but is wrong", "Solvable from here: no");
  assert.deepEqual(await user.wrongCells(), ["r1c3"]);
  await user.button("Apply fix").click();
  await user.sees("pass", "50 to go");
  assert.equal(await user.cell(1, 3).getAttribute("placeholder"), "");
  await user.button("Show solution").click();
  assert.equal(await user.cell(1, 3).getAttribute("placeholder"), "9");
  assert.equal(await user.box.inputValue(), PUZZLE);
});

scenario("each variant example is drawn, and has one solution", async (user) => {
  const examples = [
    ["6×6", "24 blanks", "#cells input", 36],
    ["Killer", "killer-cage", ".clue.killer-cage", 29],
    ["Killer link", "36 blanks", ".clue.killer-cage", 11],
    ["Jigsaw", "jigsaw", "#cells input", 81],
    ["Thermo", "thermometer", ".clue.thermometer", 7],
    ["Samurai", "samurai", "#cells input", 369],
  ] as const;
  for (const [name, phrase, parts, count] of examples) {
    await user.button(name).click();
    await user.sees("pass", phrase, "One solution: yes");
    assert.equal(await user.page.locator(parts).count(), count);
  }
});

scenario("the cage that is broken stands out from the others", async (user) => {
  await user.button("Killer").click();
  await user.cell(1, 1).press("9");
  await user.cell(1, 2).press("8");
  await user.sees("fail", /cage at r1c1.*17/, "Keeps the rules: no");
  assert.deepEqual(await user.page.locator(".clue.broken").allTextContents(), ["10"]);
});

scenario("typing goes on during a slow search, which can be cancelled", async (user) => {
  await user.paste(SLOW);
  await user.sees("pass", "Solvable: searching");
  await user.cell(1, 1).press("1");
  await user.sees("pass", "624 blanks", "Solvable: searching");
  await user.button("Cancel search").click();
  await user.sees("pass", "the search was cancelled", "Solvable: not known");
  await user.paste(PUZZLE);
  await user.sees("pass", "One solution: yes");
});
