// An exam for a validator that someone else has written. The library decides what to ask and what
// the answers mean, so this only calls the validator.

import { ask, endsInTime } from "host";

export interface ExamOptions {
  /** Only finished grids are right, blanks are allowed, or no grid has a blank. */
  expect?: "solved" | "consistent" | "filled";
  /** `"numbers"` passes 5 and 0, and `"strings"` passes "5" and ".". */
  cells?: string;
  /** Whether misshapen grids and values out of range must be rejected, or are left out. */
  shapes?: boolean;
  /** How many seconds one grid may take in Node. The default is 3. */
  timeout?: number;
}

/** One likely mistake in a validator, and the simplest grid that shows it. */
export interface Mistake {
  /** A short name, such as `boxes-unchecked`. */
  name: string;
  message: string;
  /** The grid, as the validator was given it. */
  grid: unknown;
  /** Whether the validator should accept that grid. */
  expected: boolean;
  /** Why the grid is right or wrong. */
  why: string;
  text: string;
}

export interface Diagnosis {
  passed: boolean;
  mistakes: Mistake[];
  /** What it takes for granted, such as nine rows, which an exercise may promise. */
  assumptions: Mistake[];
  /** How many grids counted, and how many of them it got wrong. */
  grids: number;
  wrong: number;
  expect: string;
  cells: string;
  /** The call of `examine` that states all that was found out. */
  call: string;
  /** The report, to be printed. */
  text: string;
}

type Validator = (grid: never) => unknown;
type Step = { ask: { grids: unknown[] } } | { report: Omit<Diagnosis, "passed"> };

interface Reply {
  ending: "truthy" | "falsy" | "nothing" | "refused" | "wrong-type" | "raised" | "hung";
  text: string;
  changed_the_grid?: boolean;
}

const LONGEST_ANSWER = 200;

/**
 * Tries a validator on grids that tell the usual mistakes apart, and names those that it has.
 * It finds out whatever the options leave unsaid. In a browser, `await loadAllFormats()` first.
 */
export function examine(fn: Validator, { timeout = 3, ...given }: ExamOptions = {}): Diagnosis {
  if (typeof fn !== "function") {
    throw new TypeError("pass the function itself, as in examine(isValid), without calling it");
  }
  const options = { ...given, language: "javascript", name: fn.name || "fn" };
  const rounds: Reply[][] = [];
  for (;;) {
    const step = ask({ request: { exam: JSON.stringify({ options, rounds }) } }) as Step;
    if ("report" in step) return { passed: step.report.mistakes.length === 0, ...step.report };
    rounds.push(replies(fn, step.ask.grids, timeout));
  }
}

/** What the validator does with each grid, up to one on which it never returns. */
function replies(fn: Validator, grids: unknown[], seconds: number): Reply[] {
  const done: Reply[] = [];
  const { log } = console;
  let printed = "";
  // Learners print as they go, which would bury the diagnosis.
  console.log = (...values: unknown[]): void => {
    printed = values.map(shown).join(" ");
  };
  try {
    for (const grid of grids) {
      const before = JSON.stringify(grid);
      const outcome: { value?: unknown; failure?: Reply } = {};
      printed = "";
      const work = (): void => {
        try {
          outcome.value = fn(grid as never);
        } catch (error) {
          outcome.failure = failure(error);
        }
      };
      if (!endsInTime(work, seconds)) {
        const text = `It was still running after ${seconds} s, so a loop may never end.`;
        return [...done, { ending: "hung", text }];
      }
      const { ending, text } = outcome.failure ?? answer(outcome.value, printed);
      const changed = JSON.stringify(grid) !== before;
      done.push({ ending, text: text.toWellFormed(), changed_the_grid: changed });
    }
    return done;
  } finally {
    console.log = log;
  }
}

function answer(value: unknown, printed: string): Reply {
  if (value === undefined || value === null) return { ending: "nothing", text: printed };
  if (value instanceof Promise) throw new TypeError("the validator must not be async");
  // Of `{ valid: false, reason: "…" }`, the answer is the truth value.
  const parts: unknown[] = typeof value === "object" ? Object.values(value) : [];
  const truths = parts.filter((part) => typeof part === "boolean");
  const said = truths.length === 1 ? truths[0] : value;
  return { ending: said ? "truthy" : "falsy", text: shown(said) };
}

function shown(value: unknown): string {
  const text = typeof value === "string" ? value : (JSON.stringify(value) as string | undefined);
  return (text ?? "undefined").slice(0, LONGEST_ANSWER);
}

function failure(error: unknown): Reply {
  if (!(error instanceof Error)) return { ending: "refused", text: `It threw ${shown(error)}.` };
  const place = /^\s*(at .*:\d+:\d+\)?|.*@.*:\d+:\d+)$/m.exec(error.stack ?? "")?.[1];
  const where = place ? `\n    ${place}` : "";
  const text = `It threw ${error.name} (${error.message.slice(0, LONGEST_ANSWER)}).${where}`;
  if (error.message.includes("is not a function")) return { ending: "wrong-type", text };
  const isAccident = [TypeError, RangeError, ReferenceError].some((it) => error instanceof it);
  return { ending: isAccident ? "raised" : "refused", text };
}
