// `isValid` and `isSolved`, which need only the tiny module. This is the other side of
// `web/tiny/lib.rs`: it copies the cells in, and the library judges them.

import tiny from "../dist/tiny.wasm";
import { compile } from "./base64.js";
import type { Grid } from "./types.js";

interface Exports {
  memory: WebAssembly.Memory;
  cells(): number;
  passes(size: number, mustBeFull: boolean): number;
}

const SMALLEST = 4;
const LARGEST = 25;
const OUT_OF_RANGE = 255;
/** The largest grid whose digits are all single figures. A larger one may be written in letters. */
const FIGURES = 9;
/** Shorter text holds no grid in any notation. */
const SHORTEST_TEXT = SMALLEST * SMALLEST;
const PLAIN_ROW = /^[\d.]*$|^[\d.]( +[\d.])*$/;

let library: Exports | undefined;
let cells: Uint8Array;

/** Whether a grid is finished and right. Anything that is not a grid is false. */
export function isSolved(grid: Grid): boolean {
  return passes(grid, true);
}

/**
 * Whether no digit is twice in a row, column or box. Blanks are allowed.
 *
 * This does not say that the grid can be finished: `check(grid, { expect: "solvable" })` does.
 */
export function isValid(grid: Grid): boolean {
  return passes(grid, false);
}

function passes(grid: unknown, mustBeFull: boolean): boolean {
  library ??= start();
  return library.passes(write(typeof grid === "string" ? listOf(grid) : grid), mustBeFull) !== 0;
}

function start(): Exports {
  const exports = new WebAssembly.Instance(compile(tiny)).exports as unknown as Exports;
  cells = new Uint8Array(exports.memory.buffer, exports.cells(), LARGEST * LARGEST);
  return exports;
}

/** Copies a grid into the module and returns its size, or 0 if it is not a square. */
function write(grid: unknown): number {
  if (!isList(grid)) return 0;
  const { length, 0: first } = grid;
  if (!isList(first) && !isRowOfText(first)) {
    const size = Math.sqrt(length);
    if (size > LARGEST || !Number.isInteger(size)) return 0;
    copy(grid, 0, size);
    return size;
  }
  if (length > LARGEST) return 0;
  for (let at = 0; at < length; at++) {
    const given = grid[at];
    const row = typeof given === "string" ? cellsOf(given) : given;
    if (!isList(row) || row.length !== length) return 0;
    copy(row, at * length, length);
  }
  return length;
}

function copy(values: ArrayLike<unknown>, start: number, size: number): void {
  const into = cells;
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    into[start + at] =
      typeof value === "number" && (value & 255) === value ? value : valueOf(value, size);
  }
}

function valueOf(cell: unknown, size: number): number {
  if (cell === null || cell === undefined || cell === ".") return 0;
  if (typeof cell === "bigint") return valueOf(String(cell), size);
  if (typeof cell !== "string") return OUT_OF_RANGE;
  const figure = cell.charCodeAt(0) - "0".charCodeAt(0);
  if (cell.length === 1 && figure >= 0 && figure <= FIGURES) return figure;
  if (/^ *\d{0,2} *$/.test(cell)) return Number(cell);
  return size > FIGURES && /^[a-z]$/i.test(cell) ? refuse() : OUT_OF_RANGE;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && typeof (value as Partial<[]> | null)?.length === "number";
}

function isRowOfText(item: unknown): boolean {
  return typeof item === "string" && item.length >= SMALLEST;
}

/** The cells of a text of one line, or the rows of one of several. */
function listOf(text: string): string[] {
  const lines = text.trim().split(/\r?\n/);
  if (text.length < SHORTEST_TEXT) return [];
  const list = lines.length === 1 ? cellsOf(lines[0] ?? "") : lines;
  // It may be a puzzle with its answer, or rows with gaps or figures in pairs.
  const isSquare = lines.every((line) => cellsOf(line).length === lines.length);
  return isSquare || (lines.length === 1 && list.length <= (FIGURES + 1) ** 2) ? list : refuse();
}

function cellsOf(row: string): string[] {
  const trimmed = row.trim();
  return PLAIN_ROW.test(trimmed) ? trimmed.replaceAll(" ", "").split("") : refuse();
}

/** False would be a wrong answer, since the text may be a sound grid. */
function refuse(): never {
  throw new TypeError(
    'isValid and isSolved read only numbers and dots. For other text, use check(grid).status === "pass".',
  );
}
