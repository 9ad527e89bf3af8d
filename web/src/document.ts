// One source, with everything that the user has done to it. All that the page shows follows from
// this. A document never changes, so undoing is going back to an earlier one.

import type { Message, Options, Sheet } from "./protocol";

/**
 * What the board does with a digit or a tap:
 * - `copy` writes givens, in a puzzle that is not all there yet;
 * - `puzzle` writes givens;
 * - `progress` writes the player's own digits;
 * - `mark` turns a tapped given into the player's digit, or back.
 */
export const MODES = ["copy", "puzzle", "progress", "mark"] as const;
export type Mode = (typeof MODES)[number];

/** The parts that the address holds. */
export interface Addressed {
  /** What the box holds, and the digits that have no place in it. */
  sheet: Sheet;
  options: Options;
  /** Until the user chooses or types, the mode follows from the puzzle. */
  mode?: Mode | undefined;
  /** The puzzle was typed in or photographed, so an original exists to compare it with. */
  isCopied?: boolean | undefined;
  /** The text is being typed, so it is no fault that it is not a grid yet. */
  isTyping?: boolean | undefined;
  /** In a source of several grids, the key of the one on the board, and each one's changes. */
  chosen?: string | undefined;
  edits?: ReadonlyMap<string, Sheet> | undefined;
}

export interface Doc extends Addressed {
  /** Stands in for the text. */
  files?: Files | undefined;
  /** The picture that the sheet was read from, and what its reader said. */
  picture?: string | null | undefined;
  notes?: Message[] | undefined;
  /** A sheet whose progress comes back once the text that is being edited is its puzzle again. */
  kept?: Sheet | undefined;
}

export interface Files {
  all: File[];
  /** It is text that was too long for the box. */
  isPasted?: boolean | undefined;
  /** It differs from the file that the user has. */
  isMended?: boolean | undefined;
}

export const EMPTY: Doc = { sheet: { text: "" }, options: {} };

export function isBlank({ text, givens, answer }: Sheet): boolean {
  return text.trim() === "" && !givens && !answer;
}

export function isEmpty({ sheet, files }: Doc): boolean {
  return !files && isBlank(sheet);
}

/** Whether a sheet holds more than its text. */
export function hasExtras({
  givens,
  answer,
  unsure = [],
  unmarked = [],
  markings = [],
}: Sheet): boolean {
  return Boolean(givens ?? answer) || unsure.length + unmarked.length + markings.length > 0;
}
