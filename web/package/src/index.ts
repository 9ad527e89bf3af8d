// The package's functions. `host` is `node.ts` or `browser.ts`, as the build chooses.

import { ask, load } from "host";
import type { Grid, Options, Report } from "./types.js";

export { type Diagnosis, type ExamOptions, type Mistake, examine } from "./examine.js";
export type * from "./types.js";

/** No grid has more cells than this, so a longer list is refused without being read. */
const MOST_ITEMS = 1024;

/** Whether a grid is finished and right. Anything that is not a grid is false. */
export function isSolved(grid: Grid): boolean {
  return ask({ request: { passes: plain(grid) }, options: { expect: "solved" } }) as boolean;
}

/**
 * Whether no digit is twice in a row, column or box. Blanks are allowed.
 *
 * This does not say that the grid can be finished: `check(grid, { expect: "solvable" })` does.
 */
export function isValid(grid: Grid): boolean {
  return ask({ request: { passes: plain(grid) } }) as boolean;
}

/** Checks one grid, and says exactly what is wrong. Only a wrong option throws, as a `TypeError`. */
export function check(grid: Grid, { variant = [], ...rest }: Options = {}): Report {
  const { answer, ...options } = rest;
  // An answer that is named but missing must fail, not go unchecked.
  const given = "answer" in rest ? (plain(answer) ?? { name: "nothing" }) : null;
  const request = { check: { grid: plain(grid), answer: given } };
  return ask({ request, options: { ...options, variant: [variant].flat() } }) as Report;
}

/**
 * In a browser, loads the readers for links, puzzle files and other rarer text. Node has them all.
 *
 * `url` is where `sudoku-check/medium.wasm` is served, for a bundler that does not copy it by itself.
 */
export function loadAllFormats(url?: string | URL): Promise<void> {
  return load(url);
}

/** A value as JSON, in which whatever is neither a cell nor a list is only named. */
function plain(value: unknown, depth = 0): unknown {
  if (value === undefined || value === null) return null;
  if (typeof value === "string") return value;
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") {
    const isCell = typeof value !== "boolean" && Number.isFinite(Number(value));
    return isCell ? Number(value) : { name: String(value) };
  }
  const { length } = value as Partial<ArrayLike<unknown>>;
  if (typeof value !== "object" || typeof length !== "number") return { name: "an object" };
  if (depth === 2 || length > MOST_ITEMS) return { name: `a list of ${length} items` };
  return Array.from(value as ArrayLike<unknown>, (item) => plain(item, depth + 1));
}
