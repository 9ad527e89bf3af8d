// Who can use the page, and where.

import assert from "node:assert/strict";
import axe from "axe-core";
import { AMBIGUOUS, PUZZLE, REPEAT, SOLUTION, example, withCell } from "../grids";
import { scenario } from "../scenario";
import type { User } from "../user";

async function audit(user: User): Promise<void> {
  await user.settles();
  const { violations } = (await user.page.evaluate(
    "axe.run({ resultTypes: ['violations'] })",
  )) as axe.AxeResults;
  const found = violations.map(({ id, nodes }) => [
    id,
    nodes.map((node) => [node.html, node.failureSummary]),
  ]);
  assert.deepEqual(found, []);
  assert.deepEqual(await user.outOfView("#board", "#pad", "#status h2"), []);
}

scenario("axe finds no violation, and board and verdict are in view together", async (user) => {
  await user.page.evaluate(axe.source);
  await audit(user);
  await user.paste(`${user.home}#${PUZZLE}&answer=${withCell(PUZZLE, 1, 3, "5")}&unsure=0`);
  await user.sees("fail bad");
  await audit(user);
  await user.paste(PUZZLE.slice(1));
  await user.sees("malformed bad");
  await audit(user);
  await user.drop("grids.txt", `${SOLUTION}\n${REPEAT}`);
  await user.control("Apply fix");
  await audit(user);
  await user.drop("photo.jpg", example("photo.jpg"));
  await user.control("The grid in your picture");
  await audit(user);
  assert.deepEqual(await user.outOfView("#photo-whole"), []);
  await user.paste(AMBIGUOUS);
  await user.settles();
  await user.press("Export");
  await user.control("The exported puzzle");
  await audit(user);
});

scenario("a phone held sideways shows the board, the pad and the headline", async (user) => {
  const upright = user.page.viewport();
  await user.paste(PUZZLE);
  await user.sees("pass good");
  for (const [width, height] of [
    [844, 390],
    [667, 331],
  ] as const) {
    await user.page.setViewport({ ...upright, width, height });
    assert.deepEqual(await user.outOfView("#board", "#pad", "#status h2"), []);
  }
  await user.page.setViewport(upright);
});
