// Downloads that are slow or fail, and visits with no network.

import assert from "node:assert/strict";
import { type Site, serve } from "../browser";
import { DIAGONAL, PUZZLE, REPEAT, SOLUTION, example } from "../grids";
import { scenario } from "../scenario";
import type { User } from "../user";

/** Visits a new copy of the page, and waits for its service worker. */
async function visitUntilKept(user: User, largerModules: Site["largerModules"]): Promise<Site> {
  const site = Object.assign(await serve(), { largerModules });
  await user.visit(site.url);
  await user.reads("footer", "work offline");
  await user.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  return site;
}

scenario("plain grids need only the first load, which then works offline", async (user) => {
  const site = await visitUntilKept(user, "refused");
  site.close();
  await user.visit(site.url);
  await user.reads("footer", "Plain grids work offline");
  await user.press("A typo");
  await user.sees("fail bad", "3 is twice");
  await user.paste(
    `grid = ${JSON.stringify(PUZZLE.match(/.{9}/g)?.map((row) => row.split("").map((it) => Number(it) || 0)))}`,
  );
  await user.sees("pass good", "A proper puzzle");
  await user.paste(DIAGONAL);
  await user.press("Add the diagonal rule");
  await user.sees("pass good", "diagonal");
  await user.press("Non-consecutive");
  await user.sees("fail bad", "non-consecutive");
  await user.drop("grid.txt", REPEAT);
  await user.sees("fail bad", "7 is twice");
  await user.paste(JSON.stringify({ puzzle: PUZZLE, solution: SOLUTION }));
  await user.sees("pass good", "Solved");
  await user.paste(PUZZLE.replace(/.{9}/g, (row) => `${row.split("").join()}\n`));
  await user.sees("pass good", "A proper puzzle");
  await user.press("Killer");
  await user.sees("undecided unsure", "needs a download");
});

scenario(
  "no verdict outlives its text while a module is awaited, or after that fails",
  async (user) => {
    const site = await visitUntilKept(user, "held");
    const killer = example("killer.toml").toString();
    const ways = [
      () => user.paste(killer),
      () => user.drop("killer.toml", killer),
      () => user.drop("photo.jpg", example("photo.jpg")),
    ];
    for (const give of ways) {
      await user.paste(PUZZLE);
      await user.enter(1, 2, "7");
      await user.sees("pass good", "Right so far");
      await give();
      await user.sees("undecided plain", "Checking");
    }
    site.close();
    await user.sees("undecided unsure", "needs a download");
  },
);

scenario("a download that has failed can be tried again", async (user) => {
  const site = await visitUntilKept(user, "refused");
  await user.press("Keep every format for offline use");
  await user.reads("#remark", "failed");
  assert.doesNotMatch(await user.textOf("footer"), /photos|Every format works/);
  await user.press("Killer");
  await user.sees("undecided unsure", "needs a download");
  site.largerModules = "sent";
  await user.press("Try again");
  await user.sees("pass good", "killer cage");
  site.close();
});

scenario("after one visit a photo works offline, and every format on request", async (user) => {
  const site = await visitUntilKept(user, "sent");
  await user.reads("footer", "photos work offline");
  assert.equal(site.sent.filter((name) => name.startsWith("full")).length, 0);
  site.largerModules = "refused";
  await user.visit(site.url);
  await user.drop("photo.jpg", example("photo.jpg"));
  await user.control("The grid in your picture");
  site.largerModules = "sent";
  await user.press("Keep every format for offline use");
  await user.reads("footer", "Every format works offline");
  site.close();
  await user.visit(`${site.url}index.html`);
  await user.drop("book.pdf", example("book.pdf"));
  await user.reads("#file", /\d+ grids checked/);
});

scenario("a browser that saves data fetches only the first load", async (user) => {
  const { page } = user;
  const { identifier } = await page.evaluateOnNewDocument(() => {
    Object.defineProperty(navigator, "connection", { value: { saveData: true } });
  });
  const site = await visitUntilKept(user, "sent");
  await page.removeScriptToEvaluateOnNewDocument(identifier);
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  await user.press("A puzzle");
  await user.sees("pass good");
  assert.doesNotMatch(site.sent.join(), /medium|full/);
  site.close();
});
