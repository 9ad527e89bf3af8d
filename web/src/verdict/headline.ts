// The headline: always the worst thing known about what is shown.

import type { Stage } from "../background";
import type { Collection } from "../files/collection";
import type { Fault, Told } from "../protocol";
import type { Shown } from "../shown";
import { count, grouped } from "../words";

/** How a statement is marked. "Plain" is for what is neither proved right nor at fault. */
export type Tone = "good" | "bad" | "unsure" | "plain";

export interface Statement {
  tone: Tone;
  text: string;
}

const good = (text: string): Statement => ({ tone: "good", text });
const bad = (text: string): Statement => ({ tone: "bad", text });
const unsure = (text: string): Statement => ({ tone: "unsure", text });
const plain = (text: string): Statement => ({ tone: "plain", text });

export const UNKNOWN: Record<Stage, Statement> = {
  running: plain("Checking…"),
  finished: unsure("Undecided: the search ran out of time"),
  cancelled: unsure("Undecided: the search was stopped"),
  crashed: unsure("Not checked: the checker stopped with an error"),
  offline: unsure("Not checked: this needs a download, which failed"),
};

/** What each kind of fault comes to, from the worst down. A kind is a code, a side, or both. */
const FAULTS: [isKind: (fault: Fault) => boolean, say: (fault: Fault) => Statement][] = [
  [inPuzzle("repeat", "broken-rule", "out-of-range"), () => bad("This grid breaks a rule")],
  [inPuzzle("no-solution"), () => bad("This puzzle has no solution")],
  [
    ({ code, cells }) => code === "wrong-digit" && cells.length > 0,
    ({ cells }) =>
      bad(cells.length === 1 ? "1 digit is wrong" : `${cells.length} digits are wrong`),
  ],
  [({ code }) => code === "no-answer", () => bad("The answer is missing")],
  [
    (it) => isFailure(it) && it.code !== "blank" && it.side !== "puzzle",
    (it) => bad(`The ${it.side} is wrong`),
  ],
  [inPuzzle("many-solutions"), () => bad("This puzzle has several solutions")],
  [({ code }) => code === "blank", ({ side }) => bad(`The ${side} is not finished`)],
  [isFailure, () => bad("Something is wrong")],
  [
    ({ code }) => code === "unsure-reading",
    ({ cells }) => unsure(`Please check ${count(cells.length, "cell")}`),
  ],
  [({ code }) => code === "unknown-rule", () => unsure("Undecided: a rule may be missing")],
];

function inPuzzle(...codes: string[]): (fault: Fault) => boolean {
  return ({ code, side }) => side === "puzzle" && codes.includes(code);
}

function isFailure({ code }: Fault): boolean {
  return !["unsure-reading", "unknown-rule", "not-read", "out-of-time"].includes(code);
}

/** A puzzle that is being typed in has many solutions until the end, which is no cause for alarm. */
export function isHalfCopied({ view, mode }: Shown): boolean {
  const { faults = [] } = view ?? {};
  const isOpen = ({ fault }: Told): boolean => fault.code === "many-solutions";
  return mode === "copy" && faults.length > 0 && faults.every(isOpen);
}

export function ofSheet(shown: Shown): Statement {
  const { view, stage, doc, sheet } = shown;
  if (!view || view.several) return UNKNOWN[view ? "running" : stage];
  const { board, ladder, faults, status } = view;
  if (!board && doc.isTyping) return plain("Not a whole grid yet");
  if (!board && status === "undecided") return unsure("Undecided: this grid was not understood");
  if (!board) return bad("This cannot be read as a grid");
  if (isHalfCopied(shown)) {
    return plain(`${count(ladder?.givens ?? 0, "given")} so far, with several solutions`);
  }
  if (shown.isUnmarked && !faults.some(({ fault }) => isFailure(fault)))
    return unsure("Which digits are yours?");
  for (const [isKind, say] of FAULTS) {
    const told = faults.find(({ fault }) => isKind(fault));
    if (told) return say(told.fault);
  }
  if (faults.length > 0 || status !== "pass" || !ladder) return UNKNOWN[stage];
  if (sheet?.isPrintedSolution) {
    const isChanged = doc.edits?.has(shown.sample?.key ?? "") === true;
    return good(
      isChanged
        ? "One solution, once your changes are printed"
        : "One solution, and it is the printed one",
    );
  }
  if (ladder.blanks === 0) return good("Solved: every digit is right");
  if (board.answered) return good(`Right so far, with ${ladder.blanks} to go`);
  return good("A proper puzzle, with one solution");
}

export function ofFiles({ overview, stage, errors, skipped, queries }: Collection): Statement {
  const { records = 0, failed = 0, undecided = 0, unproved = 0 } = overview ?? {};
  const all = count(records, "grid") + (stage === "running" ? " so far" : "");
  if (failed > 0) return bad(`${grouped(failed)} of ${all} ${failed === 1 ? "fails" : "fail"}`);
  if (errors.length > 0)
    return bad(records > 0 ? "Part of this was not read" : "This cannot be read");
  if (stage === "running") return plain(records > 0 ? `Checking: ${all}` : "Checking…");
  if (stage === "cancelled") return unsure(`Stopped after ${all}; the rest was not checked`);
  if (stage !== "finished") return UNKNOWN[stage];
  if (undecided > 0) return unsure(`${grouped(undecided)} of ${all} undecided`);
  if (queries.length > 0) return unsure("Undecided: a rule may be missing");
  if (unproved > 0) return plain(`No rule is broken in ${all}; solutions were not looked for`);
  const passed = records === 1 ? "The grid passes" : `All ${all} pass`;
  const isPartlyRead = skipped.length > 0 || Boolean(overview?.passedOver);
  return isPartlyRead ? unsure(`${passed}, but some of this holds no grid`) : good(passed);
}
