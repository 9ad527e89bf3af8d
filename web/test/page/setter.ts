// What setters ask.

import assert from "node:assert/strict";
import { AMBIGUOUS, PUZZLE, SLOW, SOLUTION, puzzleFile } from "../grids";
import { scenario } from "../scenario";

scenario(
  "a draft is counted, shows both solutions and its candidates, and is mended",
  async (user) => {
    await user.paste(AMBIGUOUS);
    await user.settles();
    await user.press("Count solutions");
    await user.reads("#reply", "Exactly 2 solutions");
    assert.equal(await user.count(".pencilled text"), 0);
    await user.press("Show both solutions");
    assert.equal(await user.count(".pencilled .choice"), 4);
    await user.press("Show candidates");
    await user.reads("#reply", "in some solution");
    assert.equal(await user.count(".pencilled text"), 52 + 4);
    await user.press("Apply fix");
    await user.sees("pass good", "A proper puzzle");
    assert.deepEqual([await user.count(".pencilled text"), await user.textOf("#reply")], [0, ""]);
  },
);

scenario("an export reads back, and is offered only where it drops no rule", async (user) => {
  const words = "Digits along a thermometer increase from the bulb.";
  await user.paste(
    puzzleFile(`givens = "${PUZZLE}"`, 'thermometer = "r1c1-r1c3"', `rules-text = "${words}"`),
  );
  await user.reads("#about", words);
  await user.press("Export");
  await user.choose("Format to export", "fpuzzles");
  assert.equal(await user.count('#format [value="line"]'), 0);
  await user.paste(await user.valueOf("The exported puzzle"));
  await user.sees("pass good", "thermometer");
  assert.match(await user.valueOf("Paste a grid"), /^https:/);
});

scenario("each variant example is drawn, and a broken cage stands out", async (user) => {
  const examples = [
    ["6×6", "2×3 boxes", "#cells input", 36],
    ["Killer link", "killer cage", ".clue.killer-cage", 11],
    ["Jigsaw", "rows, columns and jigsaw", "#cells input", 81],
    ["Thermo", "thermometer", ".clue.thermometer", 7],
    ["Samurai", "samurai", "#cells input", 369],
    ["Killer", "killer cage", ".clue.killer-cage", 29],
  ] as const;
  for (const [name, phrase, parts, count] of examples) {
    await user.press(name);
    await user.sees("pass good", phrase, "one solution");
    assert.equal(await user.count(parts), count);
  }
  await user.press("Edit the puzzle");
  await user.enter(1, 1, "9");
  await user.enter(1, 2, "8");
  await user.sees("fail bad", /cage at .*r1c1.*17/);
  assert.equal(await user.count(".clue.broken"), 1);
});

scenario("a count and a search for candidates can be stopped", async (user) => {
  await user.paste(SLOW);
  for (const question of ["Count solutions", "Show candidates"]) {
    await user.press(question);
    await user.press("Stop");
    await user.reads("#reply", "stopped");
    assert.equal(await user.hasButton("Stop"), false);
  }
});

scenario("a filled-in puzzle with two solutions shows both", async (user) => {
  await user.visit(`${user.home}#${AMBIGUOUS}&answer=${SOLUTION}`);
  await user.press("Show both solutions");
  assert.deepEqual([await user.count(".pencilled .choice"), await user.count(".covered")], [4, 4]);
});

scenario("rules have everyday names, and candidates leave a cage's total clear", async (user) => {
  await user.paste(
    puzzleFile("size = 9", 'killer-cage = "10: r1c1 r1c2"', 'difference = "r5c5 r5c6"'),
  );
  await user.reads("#status", "killer cage", "white dot");
  await user.press("Show candidates");
  await user.reads("#reply", "in some solution");
  // The glyphs are about 0.7 of the font's size high, around the middle that each is placed by.
  const covers = await user.page.evaluate(() => {
    const reach = (text: SVGTextElement, way: number): number => {
      const { f: middle = NaN, a: scale = NaN } =
        text.transform.baseVal.consolidate()?.matrix ?? {};
      return middle + way * scale * 20 * 0.35;
    };
    const [total, first] = [".area text", ".pencilled text"].map((it) =>
      document.querySelector<SVGTextElement>(it),
    );
    return !total || !first || !(reach(total, 1) <= reach(first, -1));
  });
  assert.equal(covers, false);
});
