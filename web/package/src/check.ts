// Checking one grid. `host` is `node.ts` or `browser.ts`, as the build chooses.

import { ask, load } from "host";
import type { Grid, Options, Report } from "./types.js";

/** No grid has more cells than this, so a longer list is refused without being read. */
const MOST_ITEMS = 1024;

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
