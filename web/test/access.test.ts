import assert from "node:assert/strict";
import axe from "axe-core";
import { PUZZLE, SOLUTION, withCell } from "./grids";
import { type User, scenario } from "./user";

const SCREENS = [
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", viewport: { width: 320, height: 640 } },
] as const;

async function audit({ page }: User): Promise<void> {
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'] })",
  );
  const found = violations.map(({ id, nodes }) => [id, nodes.map((node) => node.failureSummary)]);
  assert.deepEqual(found, []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(overflow, 0);
}

for (const screen of SCREENS) {
  const name = `${screen.colorScheme}, ${screen.viewport.width} px wide`;
  scenario(
    `axe finds no violation and nothing overflows: ${name}`,
    async (user) => {
      await user.page.evaluate(axe.source);
      await audit(user);
      await user.button("Killer").click();
      await user.button("Check my progress").click();
      await user.button("Show solution").click();
      await user.cell(1, 1).press("9");
      await audit(user);
      await user.paste(PUZZLE.slice(1));
      await user.sees("malformed", "80 cells");
      await audit(user);
      await user.drop("grids.txt", `${SOLUTION}\n${withCell(SOLUTION, 1, 1, "7")}`);
      await user.button("Apply fix").waitFor();
      await audit(user);
    },
    screen,
  );
}
