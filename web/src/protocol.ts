// The library's requests and replies, as `src/unstable/page/` defines and explains them.
// A cell is an index, row by row, and a digit counts from 1.

export interface Sheet {
  text: string;
  givens?: string | null;
  answer?: string | null;
}

export interface Change {
  answer: boolean;
  edits: [cell: number, digit: number][];
}

export interface Clue {
  rule: string;
  label: string;
  shape: "area" | "line" | "mark" | "outside";
  cells: number[];
  circled: number[];
  text: string;
}

export interface Board {
  rows: number;
  columns: number;
  symbols: string[];
  cells: (string | null)[];
  given: boolean[];
  answered: boolean;
  regions: number[][];
  shaded: number[][];
  diagonals: number[][];
  clues: Clue[];
}

export interface Fix extends Change {
  words: string;
}

export interface Fault {
  code: string;
  message: string;
  hint: string | null;
  cells: number[];
  unit: number[];
  clues: number[];
  choices: [number, number][];
  fix: Fix | null;
}

export interface Ladder {
  consistent: boolean;
  blanks: number;
  solvable: boolean | null;
  solutions: 0 | 1 | 2 | null;
}

export interface View {
  status: "pass" | "fail" | "malformed" | "undecided";
  complete: boolean;
  several: boolean;
  diagnostic: string | null;
  board: Board | null;
  ladder: Ladder | null;
  faults: Fault[];
  solution: number[] | null;
  title: string | null;
  rules: string[];
  unread: string[];
  notes: string[];
}

export interface Sample {
  passed: boolean;
  findings: string;
  sheet: Sheet | null;
}

export interface Progress {
  complete: boolean;
  records: number;
  failures: number;
  totals: string;
  samples: Sample[];
  notes: string[];
  error: string | null;
}

export type Request =
  | { glance: Sheet }
  | { search: Sheet }
  | { change: { sheet: Sheet; change: Change } }
  | { file: { name: string; expect: string } };
