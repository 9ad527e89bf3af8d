// Grids and puzzle files for the tests.

import { readFileSync } from "node:fs";

export const PUZZLE =
  "3...614......73.9.2.19..3...5....1.8.1.....3.4.3....5...7..86.2.8.34......465...3";
export const SOLUTION =
  "379261485865473291241985367956734128718526934423819756537198642682347519194652873";

export function withCell(grid: string, row: number, column: number, digit: string): string {
  const at = (row - 1) * 9 + column - 1;
  return grid.slice(0, at) + digit + grid.slice(at + 1);
}

export function puzzleFile(...lines: string[]): string {
  return ["sudoku-format = 1", ...lines].join("\n");
}

/** No search settles this within the page's time limit. */
export const SLOW = puzzleFile(
  "size = 25",
  'rules = ["anti-knight", "anti-king", "non-consecutive", "diagonal", "disjoint"]',
);

/** Without this given, the puzzle has two solutions. */
export const AMBIGUOUS = withCell(PUZZLE, 1, 5, ".");
/** No digit repeats, but there is no solution. */
export const UNSOLVABLE = withCell(PUZZLE, 1, 1, "8");
export const REPEAT = withCell(SOLUTION, 1, 1, "7");

/** The usual example of a Sudoku, and a puzzle that needs the diagonal rule. */
export const USUAL =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const DIAGONAL =
  "..36.1.4.57.2..1..4.6.5......93....786...53..7............1...4.8.........4......";

/** A 4x4 killer with several solutions. */
export function killerDraft(...cages: string[]): string {
  return puzzleFile("size = 4", `killer-cage = ${JSON.stringify(cages)}`);
}

export function example(name: string): Buffer {
  return readFileSync(`../examples/${name}`);
}
