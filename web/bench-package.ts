// Times the package's `isValid` against the ten lines that an app would write for itself.

import { isValid } from "sudoku-check";
import { PUZZLE, SOLUTION } from "./test/grids";

const CALLS = 200_000;
const ROUNDS = 7;

type Rows = number[][];

/** The quickest usual way, with a bit for each digit. */
function withBits(rows: Rows): boolean {
  const seen = new Array<number>(27).fill(0);
  for (let row = 0; row < 9; row++) {
    for (let column = 0; column < 9; column++) {
      const digit = rows[row]?.[column];
      if (!digit) continue;
      const [bit, box] = [1 << digit, 18 + 3 * Math.floor(row / 3) + Math.floor(column / 3)];
      if (((seen[row] ?? 0) | (seen[9 + column] ?? 0) | (seen[box] ?? 0)) & bit) return false;
      seen[row] = (seen[row] ?? 0) | bit;
      seen[9 + column] = (seen[9 + column] ?? 0) | bit;
      seen[box] = (seen[box] ?? 0) | bit;
    }
  }
  return true;
}

/** The least processor time for a call, over several rounds, in nanoseconds. */
function time(validate: (rows: Rows) => boolean, rows: Rows): number {
  const round = (): number => {
    const start = process.cpuUsage();
    for (let call = 0; call < CALLS; call++) if (!validate(rows)) throw new Error("it is valid");
    return (process.cpuUsage(start).user * 1000) / CALLS;
  };
  return Math.min(...Array.from({ length: ROUNDS }, round));
}

for (const [name, grid] of Object.entries({ "a puzzle": PUZZLE, "a full grid": SOLUTION })) {
  const rows = (grid.match(/.{9}/g) ?? []).map((row) => row.split("").map((it) => Number(it) || 0));
  const [ours, plain] = [time(isValid, rows), time(withBits, rows)];
  console.log(
    `${name}: ${ours.toFixed(0)} ns, ${(ours / plain).toFixed(2)} times plain JavaScript's`,
  );
}
