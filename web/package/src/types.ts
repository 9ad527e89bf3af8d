/** A digit, or a blank: `0`, `"."`, `""`, `null` or `undefined`. */
export type Cell = number | string | null | undefined;

/** Rows of cells, rows of text, all the cells in one list, or any text that the command reads. */
export type Grid = string | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;

/** What must be true of a grid. */
export type Expect = "consistent" | "solved" | "solvable" | "unique" | "minimal";

/** A rule that needs no clues, and so can be added to any grid by name. */
export type Variant =
  | "diagonal"
  | "windoku"
  | "anti-knight"
  | "anti-king"
  | "non-consecutive"
  | "disjoint"
  | "latin"
  | "samurai";

/** Each option has the name and the meaning of one of the command's flags. */
export interface Options {
  /** The default, `consistent`, is that no rule is broken. Blanks are allowed. */
  expect?: Expect;
  /** An answer to the puzzle. Text may be a model's whole reply. */
  answer?: Grid;
  /** Lets the answer have blanks, so long as it can be completed. */
  partial?: boolean;
  /** The number of digits that the grid must have. */
  size?: number;
  /** Rows by columns of a box, such as `3x2`. */
  box?: string;
  /** One character for each digit, lowest first. */
  symbols?: string;
  variant?: Variant | Variant[];
  /** Judges a variant by the rules that were understood, whatever else it has. */
  encodedOnly?: boolean;
  /** The search time in seconds, after which the grid is undecided. 10 by default; 0 is no limit. */
  timeout?: number;
  /** If false, findings only name each fault. */
  explain?: boolean;
  count?: boolean;
  countLimit?: number;
  candidates?: boolean;
  spareClues?: boolean;
}

/** One fault. A cell is named as in `r4c7`, for row 4, column 7. */
export interface Finding {
  /** The kind of fault, such as `repeat` or `no-solution`. */
  code: string;
  in: "puzzle" | "answer";
  message?: string;
  cells?: string[];
  /** For a repeat, its row, column or box, and its digit. */
  unit?: string;
  digit?: number;
  /** For a broken rule, its name. */
  rule?: string;
  /** The clues that take part in a contradiction. */
  clues?: Clue[];
  /** Two of several solutions. */
  solutions?: [string, string];
  /** Every given whose change alone leaves exactly one solution. */
  suspects?: string[];
  /** Changes that, made together, remove the fault. A digit of `null` clears the cell. */
  fix?: { cell: string; digit: number | null }[];
  /** Present if time ran out while explaining. The verdict stands. */
  complete?: false;
}

export interface Clue {
  rule: string;
  cells: string[];
}

/** The object that the command prints with `--format jsonl`. */
export interface Report {
  /** `pass` is proved and `fail` disproved. `malformed` is not a grid. */
  status: "pass" | "fail" | "malformed" | "undecided";
  findings: Finding[];
  expect: Expect;
  file: string | null;
  line: number | null;
  record: number;
  label?: string;
  size: number | null;
  rows: number | null;
  columns: number | null;
  /** The cells row by row, with `.` for a blank. */
  grid: string | null;
  answer?: string | null;
  /** The only solution, under `unique` or `minimal`. */
  solution?: string;
  /** Whether the answer is right, and the share of the blanks that it fills rightly. */
  correct?: boolean;
  credit?: number;
  /** The rules beyond the classic ones, and what was not understood. */
  rules?: string[];
  unread?: string[];
  rules_text?: string;
  /** What the rules that were read give, where some were not. */
  as_read?: "unique" | "many-solutions" | "no-solution" | "broken-rule";
  count?: number;
  count_exact?: boolean;
  candidates?: string[] | null;
  spare_clues?: Clue[] | null;
}
