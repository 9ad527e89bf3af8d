// Where the selection goes. Each move skips holes, and stays put at the edge.

import type { Board } from "../protocol";

/** Goes on, or back, in reading order. */
export function along({ cells }: Board, from: number, by: 1 | -1): number {
  let cell = from + by;
  while (cells[cell] === null) cell += by;
  return cell in cells ? cell : from;
}

export function across(board: Board, from: number, [down, right]: [number, number]): number {
  const { rows, columns, cells } = board;
  let [row, column] = [Math.floor(from / columns), from % columns];
  do {
    [row, column] = [row + down, column + right];
    if (row < 0 || row >= rows || column < 0 || column >= columns) return from;
  } while (cells[row * columns + column] === null);
  return row * columns + column;
}

export function startOfRow(board: Board, row: number): number | undefined {
  return row < board.rows ? along(board, row * board.columns - 1, 1) : undefined;
}
