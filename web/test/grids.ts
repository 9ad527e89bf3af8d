// Grids and puzzle files for the tests.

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
