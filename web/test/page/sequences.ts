// Whatever a user has done, the screen is that of a fresh page at the same address.

import assert from "node:assert/strict";
import * as grids from "../grids";
import { scenario } from "../scenario";
import { STATUS, User } from "../user";

const STEPS = Number(process.env.STEPS ?? (process.env.QUICK ? 18 : 60));
const SEED = Number(process.env.SEED ?? 1);
const TEXTS = [
  ...[grids.PUZZLE, grids.USUAL, grids.AMBIGUOUS, grids.UNSOLVABLE, grids.REPEAT, grids.DIAGONAL],
  `${grids.PUZZLE}\n${grids.REPEAT}\n${grids.AMBIGUOUS}`,
  `Sudoku X\n${grids.DIAGONAL}`,
  grids.killerDraft("3: r1c1 r1c2", "7: r1c3 r1c4"),
  grids.killerDraft("6: r1c1 r2c1", "5: r4c1 r4c2"),
  "142536\n253614\n361425\n415263\n526341\n634152",
  "1..4.4..2..3..2.",
  "no grid",
];

type Pick = <Item>(items: Item[]) => Item;

function picker(seed: number): Pick {
  let state = seed;
  return <Item>(items: Item[]): Item => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)] as Item;
  };
}

/** Does one thing at random, and says what it was. */
async function act(user: User, pick: Pick): Promise<string> {
  const { page } = user;
  const pressOneOf = (selector: string) => async (): Promise<string> => {
    const all = await page.$$(selector);
    const areUsable = await Promise.all(
      all.map((it) => it.evaluate((it) => it.checkVisibility() && !it.closest("[inert]"))),
    );
    const usable = all.filter((_, at) => areUsable[at]);
    if (usable.length === 0) return "nothing";
    const element = pick(usable);
    const label = await element.evaluate((it) => it.ariaLabel ?? it.textContent);
    await user.press(element);
    return `press ${label}`;
  };
  const paste = async (): Promise<string> => {
    const text = pick(TEXTS);
    await user.paste(text);
    return `paste ${JSON.stringify(text)}`;
  };
  const enter = async (): Promise<string> =>
    `${await pressOneOf("#cells [role=row]:nth-child(-n+2) input")()}, ${await pressOneOf("#pad button")()}`;
  const typeInBox = async (): Promise<string> => {
    const key = pick(["Backspace", "1", "."] as const);
    await (await user.control("Paste a grid")).focus();
    await user.shortcut("End");
    await page.keyboard.press(key);
    return `type ${key} in the box`;
  };
  const claim = async (): Promise<string> => {
    const value = pick(["solved", "consistent"]);
    if (await page.$eval("#expect", (it) => it.checkVisibility()))
      await page.select("#expect", value);
    return `ask for ${value}`;
  };
  const [fix, undo] = [pressOneOf("#choices button, #finish, #recheck"), pressOneOf("#undo")];
  const others = [
    "#modes button",
    "#variants label:nth-child(-n+2)",
    "#redo, #clear",
    "#previous, #next",
  ];
  return pick([
    paste,
    paste,
    enter,
    enter,
    enter,
    typeInBox,
    claim,
    fix,
    fix,
    undo,
    ...others.map(pressOneOf),
  ])();
}

/** All that the page says, apart from the selection, the history and passing remarks. */
async function screenOf(user: User): Promise<unknown> {
  await user.page.bringToFront();
  await user.settles();
  return user.page.evaluate((status) => {
    const all = (selector: string): HTMLInputElement[] =>
      [...document.querySelectorAll<HTMLInputElement>(selector)].filter((it) =>
        it.checkVisibility(),
      );
    return {
      marks: all(status).map(({ dataset }) => [dataset.status, dataset.tone]),
      words: all("#verdict, #file, #modes [aria-pressed=true], #about > .row").map(
        (it) => it.innerText,
      ),
      values: all("#text, #record, select").map((it) => it.value),
      ticks: all(":checked").map((it) => it.value),
      cells: all("#cells input")
        .map((it) => `${it.value} ${it.className} ${String(it.ariaInvalid)}`)
        .join(),
    };
  }, STATUS);
}

scenario("after any actions, the screen is that of a fresh page at its address", async (user) => {
  const page = await user.page.browser().newPage();
  page.setDefaultTimeout(user.page.getDefaultTimeout());
  await page.setViewport(user.page.viewport());
  const other = new User(page, user.browser, user.screen, user.home);
  const pick = picker(
    SEED * 4 + Number(user.screen === "phone") + 2 * Number(user.browser === "firefox"),
  );
  const done: string[] = [];
  try {
    await user.page.bringToFront();
    while (done.length < STEPS) {
      done.push(await act(user, pick));
      if (done.length % 3 > 0) {
        await user.settles();
        continue;
      }
      const [seen, address] = [await screenOf(user), await user.address()];
      await page.bringToFront();
      await other.visit(address);
      assert.deepEqual(seen, await screenOf(other));
      await user.page.bringToFront();
    }
  } catch (error) {
    throw new Error(`after:\n${done.join("\n")}\n${String(error)}`, { cause: error });
  } finally {
    await page.close();
  }
});
