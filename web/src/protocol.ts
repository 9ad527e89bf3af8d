// The library's requests and replies, as `web/engine/` and `src/editor/` define and explain them.
// A cell is an index, row by row, and a digit counts from 1.

export type Status = "pass" | "fail" | "malformed" | "undecided";

export interface Sheet {
  text: string;
  givens?: string | null;
  answer?: string | null;
  unsure?: number[];
  unmarked?: number[];
  markings?: string[];
  isPrintedSolution?: boolean;
}

/** How a grid, a table or an array is read, and what is asked of it. */
export interface Options {
  size?: number | undefined;
  box?: string | undefined;
  variant?: string[] | undefined;
  encodedOnly?: boolean | undefined;
  inputFormat?: string | undefined;
  puzzleColumn?: string | undefined;
  answerColumn?: string | undefined;
  tokens?: string | undefined;
  /** No file is taken as the solutions to another. */
  isSeparate?: boolean | undefined;
  expect?: string | undefined;
  partial?: boolean | undefined;
  timeout?: number;
  count?: boolean;
  candidates?: boolean;
}

/** An option, and a value for it that might settle a doubt. */
export type Offer = [option: string, value: string];

export interface Message {
  text: string;
  offers: Offer[];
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
  units: number[][];
  regions: number[][];
  box: string | null;
  boxChoices: string[];
  title: string | null;
  rules: string[];
  rulesText: string | null;
  shaded: number[][];
  diagonals: number[][];
  clues: Clue[];
}

export interface Fault {
  code: string;
  side: "puzzle" | "answer" | "stored solution";
  cells: number[];
  involved: number[];
  unit: number[];
  clues: number[];
  solutions: [number[], number[]] | null;
  fix: (Change & { isGuess: boolean; digits: number[] }) | null;
}

/** A fault, with its words and those of its fix. */
export interface Told {
  fault: Fault;
  words: Message;
  fix: Message | null;
}

export interface Ladder {
  consistent: boolean;
  blanks: number;
  givens: number;
  solutions: 0 | 1 | 2 | null;
}

export interface View {
  status: Status;
  complete: boolean;
  several: boolean;
  problem: Message | null;
  board: Board | null;
  ladder: Ladder | null;
  faults: Told[];
  solution: number[] | null;
  settlingRules: string[];
  unread: Message[];
  notes: Message[];
}

export interface Replies {
  count: [solutions: number, isExact: boolean] | null;
  candidates: number[][] | null;
  pencilMarks: number[][] | null;
}

export interface Exports {
  texts: [format: string, text: string][];
  why: Message | null;
}

export interface Sample {
  key: string;
  file: string;
  place: string;
  label: string | null;
  status: Status;
  findings: [code: string, words: string][];
  sheet: Sheet | null;
  line: number | null;
  picture: string | null;
}

export interface Overview {
  status: Status;
  records: number;
  failed: number;
  undecided: number;
  faults: [meaning: string, records: number][];
  rightAnswers: number;
  wrongAnswers: number;
  unproved: number;
  rules: string[];
  unread: string[];
  passedOver: [count: number, first: string | null] | null;
}

export interface Progress {
  overview: Overview;
  samples: Sample[];
  isPhoto: boolean;
  pairing: Message | null;
  rows: string;
  notes: Message[];
  skipped: [file: string, why: Message][];
  errors: [file: string, why: Message][];
  queries: Message[];
}

export interface Envelope {
  request:
    | { view: Sheet }
    | { change: { sheet: Sheet; change: Change } }
    | { retype: { sheet: Sheet; text: string } }
    | { ask: Sheet }
    | { pencilMarks: Sheet }
    | { exports: Sheet }
    | { files: { names: string[]; isSeparate: boolean } };
  options: Options;
}
