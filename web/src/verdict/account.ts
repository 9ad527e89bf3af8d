// What the verdict says, as data: for one sheet, and for a file with one of its grids.

import type { Collection } from "../files/collection";
import { placeOf } from "../files/panel";
import type { Board, Change, Message, Offer, Sample, Status, Told } from "../protocol";
import type { Shown } from "../shown";
import { cellName, count, forPublisher, listed, ruleName, sentence, sides } from "../words";
import { type Statement, isHalfCopied, ofFiles, ofSheet } from "./headline";

const MOST_LISTED = 4;
const WELCOME = "Paste a grid, take a photo, or copy the puzzle’s printed digits onto the board.";
const OFFLINE = "Connect to the internet, and try again.";
const MISSED = "A printed digit may have been missed. Compare the board with your puzzle.";
const MARK = "If some of these digits are yours, choose “Mark my digits” and tap them.";
const NO_BOXES = ["latin", "jigsaw", "chaos-construction"];

export interface Account {
  /** Absent while there is nothing to judge. */
  status?: Status;
  headline: Statement;
  /** For a file, the verdict on the grid that is on the board. */
  subhead?: Statement;
  lines: string[];
  rules: string;
  notes: string[];
  fixes: Fix[];
  offers: Offer[];
}

/** A fix in words, with a button for each way to make it. */
export interface Fix {
  words: string;
  choices: [label: string, change: Change][];
}

const NOTHING = { lines: [], rules: "", notes: [], fixes: [], offers: [] };

/** What is said of a file's record where the board cannot say it. */
const ALONE: Record<Status, Statement> = {
  pass: { tone: "good", text: "This one passes" },
  fail: { tone: "bad", text: "This one fails" },
  malformed: { tone: "bad", text: "This one fails" },
  undecided: { tone: "unsure", text: "Undecided" },
};

export function accountOf(shown: Shown): Account {
  if (shown.collection) return ofCollection(shown, shown.collection);
  if (shown.isBlank) return { ...NOTHING, headline: { tone: "plain", text: WELCOME } };
  return ofOne(shown);
}

/** The faults that are worth marking and telling. */
export function faultsShown(shown: Shown): Told[] {
  const { view, stage, isBlank } = shown;
  if (!view || isBlank || isHalfCopied(shown)) return [];
  return view.faults.filter(({ fault }) => fault.code !== "out-of-time" || stage === "finished");
}

function ofOne(shown: Shown): Account {
  const { view, stage, doc, isCopied } = shown;
  const headline = ofSheet(shown);
  if (!view) {
    return {
      ...NOTHING,
      status: "undecided",
      headline,
      lines: stage === "offline" ? [OFFLINE] : [],
    };
  }
  const { board, problem, settlingRules, unread, notes } = view;
  const faults = faultsShown(shown);
  const has = (code: string): boolean => faults.some(({ fault }) => fault.code === code);
  const settling = faults.length > 0 ? settlingRules : [];
  const messages = [...(problem ? [problem] : []), ...faults.map((told) => told.words)];
  const lines = messages.slice(0, MOST_LISTED).map(({ text }) => sentence(text));
  if (messages.length > MOST_LISTED)
    lines.push(`And ${count(messages.length - MOST_LISTED, "more fault")}.`);
  if (shown.isUnmarked) lines.push(MARK);
  if (isCopied && has("many-solutions")) lines.push(MISSED);
  lines.push(
    ...settling.map((it) => `With the ${ruleName(it)} rule, it has exactly one solution.`),
  );

  // A fix is offered only once it is settled. New givens are for a setter alone to choose.
  const mayAddGivens = shown.mode === "puzzle" && !isCopied && settling.length === 0;
  const isSafe = ({ fault }: Told): boolean =>
    stage !== "running" && (fault.code !== "many-solutions" || mayAddGivens);
  const fixes = new Map<string, Fix>();
  for (const { fault, fix } of faults.filter(isSafe)) {
    if (!fix || !fault.fix || !board) continue;
    if (fault.fix.isGuess) lines.push(sentence(fix.text.split(";")[0] ?? ""));
    else fixes.set(fix.text, fixOf(fault.fix, fix, board));
  }
  const isQueried = has("unknown-rule");
  const said = ({ text }: Message): string => text;
  return {
    status: view.status,
    headline,
    lines: [...new Set(lines)],
    rules: board ? rulesUsed(board.rules, board.box) : "",
    notes: [
      ...(unread.length > 0 && !isQueried
        ? [sentence(`not checked: ${listed(unread.map(said))}`)]
        : []),
      ...[...notes, ...(doc.notes ?? [])].map(said).map(sentence),
    ],
    fixes: [...fixes.values()],
    offers: [
      ...messages.flatMap((message) => message.offers),
      ...settling.map((rule): Offer => ["variant", rule]),
      ...(isQueried ? [["encodedOnly", ""] satisfies Offer] : []),
    ],
  };
}

/** Where several digits would mend a typo, only the user knows which one was meant. */
function fixOf(change: Change & { digits: number[] }, { text }: Message, board: Board): Fix {
  const [cell] = change.edits[0] ?? [];
  if (cell === undefined || change.digits.length < 2)
    return { words: sentence(text), choices: [["Apply fix", change]] };
  return {
    words: `${cellName(cell, board.columns)} is the likely typo. Which digit should it be?`,
    choices: change.digits.map((digit) => [
      `It is ${board.symbols[digit - 1] ?? ""}`,
      { answer: change.answer, edits: [[cell, digit]] },
    ]),
  };
}

function ofCollection(shown: Shown, collection: Collection): Account {
  const { overview, errors, queries, stage, pairing } = collection;
  const own = [
    ...errors.map(([file, why]) => ({ ...why, text: `${file}: ${why.text}` })),
    ...queries,
  ];
  const lines = own
    .slice(0, MOST_LISTED)
    .map(({ text }, at) => (at < errors.length ? `${text}.` : sentence(text)));
  if (stage === "offline") lines.push(OFFLINE);
  if (stage !== "finished" && stage !== "running" && (overview?.failed ?? 0) > 0) {
    lines.push("The check was stopped, so the rest was not checked.");
  }
  const offers = own.flatMap((message) => message.offers);
  if (queries.length > 0) offers.push(["encodedOnly", ""]);
  if (pairing) offers.push(["isSeparate", ""]);
  const isSettled = stage === "finished" || (overview && overview.status !== "pass");
  const whole: Account = {
    ...NOTHING,
    status: (isSettled && queries.length === 0 && overview?.status) || "undecided",
    headline: ofFiles(collection),
    lines,
    rules: overview?.records ? rulesUsed(overview.rules, "") : "",
    notes: pairing ? [sentence(pairing.text)] : [],
    offers,
  };
  const { sample } = shown;
  return sample ? withSample(whole, sample, shown, collection) : whole;
}

function withSample(whole: Account, sample: Sample, shown: Shown, collection: Collection): Account {
  const { view, doc } = shown;
  const one = sample.sheet ? ofOne(shown) : { ...NOTHING, headline: ALONE[sample.status] };
  // The file knows things that the grid alone does not show, such as a missing answer.
  const isTold = ([code]: [string, string]): boolean =>
    Boolean(view?.problem) || Boolean(view?.faults.some((it) => it.fault.code === code));
  const untold = doc.edits?.has(sample.key) ? [] : sample.findings.filter((it) => !isTold(it));
  const isWorse = untold.length > 0 && one.headline.tone !== "bad";
  const verdict: Statement = !isWorse ? one.headline : ALONE[sample.status];
  const isChosen = doc.chosen !== undefined;
  const isPasted = !doc.files || doc.files.isPasted === true;
  const isAboutOne = sample.status !== "pass" && (isChosen || !isPasted);
  const worded = collection.isBook ? forPublisher : (words: string): string => words;
  const lines = [...untold.slice(0, MOST_LISTED).map(([, words]) => sentence(words)), ...one.lines];
  const subhead = { ...verdict, text: `${placeOf(sample, collection)}: ${worded(verdict.text)}` };
  // The totals are of the grids as they were read, so they cannot vouch for one that has changed.
  if (doc.edits?.has(sample.key) && whole.headline.tone !== "bad")
    return { ...one, headline: subhead };
  return {
    ...whole,
    ...(isAboutOne && { status: view?.status ?? sample.status }),
    subhead,
    lines: [...whole.lines, ...lines.map(worded)],
    rules: sample.status !== "pass" || isChosen ? one.rules : whole.rules,
    notes: [...whole.notes, ...one.notes],
    fixes: one.fixes.map((fix) => ({ ...fix, words: worded(fix.words) })),
    offers: [...whole.offers, ...one.offers],
  };
}

/** `box` is a box's shape, or empty where that is not known. */
function rulesUsed(rules: string[], box: string | null): string {
  const hasBoxes = box !== null && (box !== "" || !rules.some((rule) => NO_BOXES.includes(rule)));
  const lines = rules.includes("no-rows-or-columns") ? [] : ["rows", "columns"];
  const boxes = hasBoxes ? [`${sides(box)} boxes`.trim()] : [];
  const others = rules.filter((rule) => rule !== "latin" && rule !== "no-rows-or-columns");
  const all = listed([...lines, ...boxes, ...others.map(ruleName)]);
  return `${rules.length > 0 ? "Rules" : "Classic rules"}: ${all}.`;
}
