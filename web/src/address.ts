// The sheet in the address, after `#`, which browsers never send to a server.

import type { Sheet } from "./protocol";

/** Longer text is left out: it would slow typing, and no such link survives being sent. */
const LONGEST_TEXT = 50_000;
const PARTS = /^(.*?)(?:&givens=([^&]*))?(?:&answer=([^&]*))?$/s;

export function fromAddress(): Sheet {
  const [, text = "", givens, answer] = PARTS.exec(location.hash.slice(1)) ?? [];
  return {
    text: decode(text).replace(/\r\n?/g, "\n"),
    givens: givens === undefined ? null : decode(givens),
    answer: answer === undefined ? null : decode(answer),
  };
}

/** The link that opens a sheet, unless it is too long to have one. */
export function linkTo({ text, givens, answer }: Sheet): string | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const link = new URL(location.href);
  link.hash =
    encodeURIComponent(text.toWellFormed()) + part("givens", givens) + part("answer", answer);
  return link.href;
}

export function putInAddress(sheet: Sheet): void {
  try {
    history.replaceState(null, "", linkTo(sheet) ?? linkTo({ text: "" }));
  } catch {
    // Safari refuses frequent changes. The next one will do, and "Copy link" never reads this.
  }
}

function part(name: string, digits: string | null | undefined): string {
  return digits ? `&${name}=${encodeURIComponent(digits)}` : "";
}

/** An address written by hand may hold a `%` that escapes nothing. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
