// The verdict in plain words.

import type { Ladder, View } from "./protocol";

/** How a statement is marked. "Plain" is for a no that is no fault. */
export type Tone = "good" | "bad" | "unsure" | "plain";
export type Search = "running" | "finished" | "cancelled" | "crashed";

export interface Statement {
  tone: Tone;
  text: string;
}

const UNKNOWN: Record<Search, { headline: string; rung: string }> = {
  running: { headline: "Searching…", rung: "searching…" },
  finished: { headline: "Undecided: the search ran out of time", rung: "not found out in time" },
  cancelled: { headline: "Undecided: the search was cancelled", rung: "not known" },
  crashed: { headline: "Undecided: the checker stopped with an error", rung: "not known" },
};

export function headline(view: View, search: Search): Statement {
  const { ladder, status } = view;
  const has = (code: string): boolean => view.faults.some((fault) => fault.code === code);
  const unknown: Statement = { tone: "unsure", text: UNKNOWN[search].headline };
  if (view.several) return { tone: "plain", text: "The text holds several grids" };
  if (status === "malformed") return { tone: "bad", text: "This cannot be read as a grid" };
  if (ladder?.consistent === false) return { tone: "bad", text: "This grid breaks a rule" };
  if (ladder?.solutions === 0) return { tone: "bad", text: "This puzzle has no solution" };
  if (has("wrong-digit")) return { tone: "bad", text: "These digits lead to a dead end" };
  if (status === "fail") return { tone: "bad", text: "Something is wrong" };
  if (has("unknown-rule")) return { tone: "unsure", text: "Undecided: not every rule was read" };
  if (!ladder || status === "undecided") return unknown;
  if (ladder.blanks === 0) return { tone: "good", text: "Solved: every digit is right" };
  if (view.board?.answered)
    return { tone: "good", text: `Right so far, with ${ladder.blanks} to go` };
  if (ladder.solutions === 1) return { tone: "good", text: "A proper puzzle, with one solution" };
  if (ladder.solutions === 2) return { tone: "unsure", text: "This puzzle has several solutions" };
  return unknown;
}

/** Each rung's name, and its answer. */
export function rungs(view: View, ladder: Ladder, search: Search): [string, Statement][] {
  const { consistent, blanks, solvable, solutions } = ladder;
  const yes: Statement = { tone: "good", text: "yes" };
  const no: Statement = { tone: "bad", text: "no" };
  const unknown: Statement = { tone: "unsure", text: UNKNOWN[search].rung };
  const several: Statement = { tone: "bad", text: "no, several" };
  const unfinished: Statement = { tone: "plain", text: `no, ${count(blanks, "blank")}` };
  const onlyRepeats =
    view.rules.length === 0 && !view.faults.some((fault) => fault.code === "out-of-range");
  const answered = view.board?.answered === true;
  return [
    [onlyRepeats ? "No repeats" : "Keeps the rules", consistent ? yes : no],
    ["Finished", blanks === 0 ? yes : unfinished],
    [
      answered ? "Solvable from here" : "Solvable",
      solvable === null ? unknown : solvable ? yes : no,
    ],
    [
      answered ? "One solution to the puzzle" : "One solution",
      solutions === null ? unknown : ([no, yes, several] as const)[solutions],
    ],
  ];
}

export function notes({ rules, unread, notes }: View): string[] {
  const listed = (heading: string, names: string[]): string[] =>
    names.length > 0 ? [`${heading}: ${names.join(", ")}`] : [];
  return [
    ...listed("Rules applied", rules),
    ...listed("Unread, so not checked", unread),
    ...notes.map((note) => `Note: ${note}`),
  ];
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** One of the library's messages as a sentence. A cell's name keeps its small `r`. */
export function sentence(message: string): string {
  return `${message.replace(/^(?!r\d)\p{Ll}(?=\p{L})/u, (letter) => letter.toUpperCase())}.`;
}
