// Moving on to another puzzle.

import assert from "node:assert/strict";
import { DIAGONAL, PUZZLE, USUAL, killerDraft } from "../grids";
import { scenario } from "../scenario";

scenario("digits that were added to one draft do not pass to the next", async (user) => {
  await user.paste(killerDraft("3: r1c1 r1c2", "7: r1c3 r1c4"));
  await user.press("Apply fix");
  await user.sees("pass good", "A proper puzzle");
  const mended = await user.digits();
  await user.paste(killerDraft("3: r1c1 r1c2", "5: r4c1 r4c2"));
  await user.sees("pass bad", "several solutions");
  assert.equal(await user.digits(), ".".repeat(16));
  await user.press("Undo");
  await user.sees("pass good", "A proper puzzle");
  assert.equal(await user.digits(), mended);
});

scenario("a rule or a claim belongs to its source, however the next one comes", async (user) => {
  const good = `${PUZZLE}\n${USUAL}`;
  for (const give of [() => user.paste(good), () => user.drop("good.txt", good)]) {
    await user.paste(`${DIAGONAL}\n${DIAGONAL}`);
    await user.settles();
    await user.press("Diagonal");
    await user.settles();
    await user.choose("Each grid must", "solved");
    await user.sees("pass bad", "2 of 2 grids fail");
    await give();
    await user.sees("pass good", "All 2 grids pass", "Classic rules");
    assert.equal(await user.count("#variants :checked"), 0);
  }
});

scenario("a rule that is ticked on an empty page is meant for what comes next", async (user) => {
  await user.press("Diagonal");
  await user.paste(DIAGONAL);
  await user.sees("pass good", "diagonal");
  await user.choose("Size", "6");
  await user.press("1");
  await user.sees("pass plain", "Classic rules");
});
