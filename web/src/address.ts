// The document in the address, after `#`, which browsers never send to a server.

import { type Addressed, MODES } from "./document";
import type { Options, Sheet } from "./protocol";
import { SIZES, VARIANTS } from "./rules";

/** Longer text is checked as a file, since it would freeze the box and no such link can be sent. */
export const LONGEST_TEXT = 50_000;

/** The options about many grids that the address holds as they are, by their names there. */
const TEXT_OPTIONS = {
  expect: "expect",
  "input-format": "inputFormat",
  "puzzle-column": "puzzleColumn",
  "answer-column": "answerColumn",
  tokens: "tokens",
} as const;
const NAMES = [
  ...["givens", "answer", "unsure", "markings", "size", "box", "rules", "encoded-only", "partial"],
  ...["mode", "copied", "typing", "chosen", "edits", "unmarked", ...Object.keys(TEXT_OPTIONS)],
];
const LAST_PART = new RegExp(`&(${NAMES.join("|")})=([^&]*)$`);
/** Chat apps take these for the punctuation after a link, or for their own markup. */
const UNSAFE = /[!'()*_~]|[.-]$/g;

type Parts = Map<string, string>;

export function fromHash(hash: string): Addressed {
  const parts: Parts = new Map();
  let text = hash.replace(/^#/, "");
  for (let part; (part = LAST_PART.exec(text)); text = text.slice(0, part.index)) {
    parts.set(part[1] ?? "", decode(part[2] ?? ""));
  }
  const edit = (item: string): [string, Sheet] => {
    const [key = "", sheet = ""] = item.split(":").map(decode);
    return [key, fromHash(sheet).sheet];
  };
  return {
    sheet: sheetIn(decode(text), parts),
    options: optionsIn(parts),
    mode: MODES.find((mode) => mode === parts.get("mode")),
    isCopied: parts.has("copied"),
    isTyping: parts.has("typing"),
    chosen: parts.get("chosen"),
    edits: new Map(list(parts, "edits").map(edit)),
  };
}

function list(parts: Parts, name: string): string[] {
  return parts.get(name)?.split(",").filter(Boolean) ?? [];
}

function sheetIn(text: string, parts: Parts): Sheet {
  const cells = (name: string): number[] =>
    list(parts, name).flatMap((cell) => (/^\d{1,4}$/.test(cell) ? [Number(cell)] : []));
  const unknownRules = list(parts, "rules").filter((name) => !VARIANTS.has(name));
  return {
    text: text.replace(/\r\n?/g, "\n"),
    givens: parts.get("givens") ?? null,
    answer: parts.get("answer") ?? null,
    unsure: cells("unsure"),
    unmarked: cells("unmarked"),
    markings: [...list(parts, "markings"), ...unknownRules],
  };
}

function optionsIn(parts: Parts): Options {
  const [rows = 0, columns = 0] = parts.get("box")?.split("x").map(Number) ?? [];
  const isBox = [rows, columns].every((side) => side > 1 && Number.isInteger(side));
  const box = isBox && SIZES.includes(rows * columns) ? `${rows}x${columns}` : undefined;
  const options: Options = {
    size: box ? undefined : SIZES.find((size) => size === Number(parts.get("size"))),
    box,
    variant: list(parts, "rules").filter((name) => VARIANTS.has(name)),
    encodedOnly: parts.has("encoded-only"),
    partial: parts.has("partial"),
  };
  for (const [name, option] of Object.entries(TEXT_OPTIONS)) options[option] = parts.get(name);
  return options;
}

/** What a pasted link to this page holds, wherever the page was served from. */
export function fromLink(text: string): Addressed | undefined {
  const [, page, hash = ""] = /^\s*<?(https?:\/\/[^\s#]*)(#[^\s>]*)>?\s*$/.exec(text) ?? [];
  if (page === undefined) return undefined;
  const isOurs =
    page === location.href.split("#")[0] ||
    LAST_PART.test(hash) ||
    /^#([\d\s.,|+[\]-]{16,}$|sudoku-format)/.test(decode(hash));
  return isOurs ? fromHash(hash) : undefined;
}

function toHash({ sheet, options, mode, isCopied, isTyping, chosen, edits }: Addressed): string {
  const edit = ([key, sheet]: [string, Sheet]): string =>
    [key, toHash({ sheet, options: {} })].map(encodeURIComponent).join(":");
  const parts = Object.entries({
    // A puzzle with progress opens in that mode anyway.
    mode: mode === "progress" && sheet.answer ? undefined : mode,
    copied: isCopied && "1",
    typing: isTyping && "1",
    givens: sheet.givens,
    answer: sheet.answer,
    size: options.size,
    box: options.box,
    rules: options.variant?.join(),
    unsure: sheet.unsure?.join(),
    unmarked: sheet.unmarked?.join(),
    markings: sheet.markings?.join(),
    "encoded-only": options.encodedOnly && "1",
    partial: options.partial && "1",
    ...Object.fromEntries(Object.entries(TEXT_OPTIONS).map(([name, it]) => [name, options[it]])),
    chosen,
    edits: [...(edits ?? [])].map(edit).join(),
  }).map(([name, value]) => (value ? `&${name}=${encodeURIComponent(value)}` : ""));
  return encodeURIComponent(sheet.text.toWellFormed()) + parts.join("");
}

/** The link that opens a document, unless it is too long to have one. */
export function linkTo(doc: Addressed): string | undefined {
  if (doc.sheet.text.length > LONGEST_TEXT) return undefined;
  const link = new URL(location.href);
  link.hash = toHash(doc).replace(
    UNSAFE,
    (it) => `%${it.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return link.href;
}

/** Browsers refuse frequent changes, some without a word, so the address is looked at again. */
const RETRY_MS = 1000;
let retry: ReturnType<typeof setTimeout> | undefined;

export function putInAddress(doc: Addressed): void {
  const link = linkTo(doc) ?? location.href.split("#")[0];
  clearTimeout(retry);
  try {
    if (link !== location.href) history.replaceState(null, "", link);
  } catch {
    // It is tried again below.
  }
  if (link !== location.href) retry = setTimeout(putInAddress, RETRY_MS, doc);
}

/** An address written by hand may hold a `%` that escapes nothing. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
