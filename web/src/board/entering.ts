// What keys and taps on the board do to the document.

import type { Doc, Mode } from "../document";
import type { Board, Change, Sheet } from "../protocol";
import { remark } from "../remark";
import type { Session } from "../session";
import { across, along, startOfRow } from "./moves";
import { type Step, Typing } from "./typing";

export const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const LOCKED = "That digit is part of the puzzle. To change it, choose “Edit the puzzle”.";
const PUZZLE_FIRST = "First copy the puzzle’s printed digits. Your own come after them.";
const NOW_PLAYING = "The puzzle already has one solution, so this digit counts as yours.";
const TAP_TO_MARK = "Tap a digit to make it yours, or to make it part of the puzzle again.";

export class Entering {
  private typing = new Typing();
  /** Whether the selection moves on from the digit that was last entered. */
  private movesOn = false;
  /** Whether it has done so, and nothing has moved it since. */
  private hasMovedOn = false;
  /** The cell that was last entered in, and the document that this left. */
  private last: { cell: number; doc: Doc } | undefined;

  constructor(private readonly session: Session) {}

  /** A key, by its name in a keyboard event. */
  press(key: string): void {
    this.onBoard(async (board) => {
      const arrow = ARROWS[key];
      if (arrow) this.moveTo(across(board, this.session.selected, arrow));
      else if (this.session.shown.mode === "mark" && [" ", "Enter"].includes(key)) this.mark(board);
      else if (key === "Enter") this.startNextRow(board);
      else if (key === "Backspace") await this.stepBack(board);
      else if (key === "Delete") await this.take([0], board);
      else await this.take(this.typing.press(key, board.symbols), board);
    });
  }

  /** A digit from the pad, or 0 for a blank. */
  put(digit: number): void {
    this.onBoard(async (board) => {
      this.typing.interrupt();
      await this.take([digit, "next"], board);
    });
  }

  select(cell: number): void {
    this.onBoard(this.moveTo.bind(this, cell));
  }

  tap(cell: number): void {
    this.onBoard((board) => {
      this.moveTo(cell);
      if (this.session.shown.mode === "mark") this.mark(board);
    });
  }

  /** The selected cell was read rightly. */
  confirm(): void {
    this.onBoard(async (board) => {
      const shown = board.cells[this.session.selected] ?? "";
      await this.enter(board.symbols.indexOf(shown) + 1, board);
    });
  }

  /** None of the givens that were in doubt is a player's digit. */
  confirmGivens(): void {
    this.onBoard(() => {
      this.change([], {}, { unmarked: [] });
    });
  }

  fix(change: Change): void {
    this.onBoard(() => {
      const { shown } = this.session;
      this.change([change], { mode: shown.mode === "copy" ? undefined : shown.doc.mode });
    });
  }

  setMode(mode: Mode): void {
    this.onBoard((board) => {
      const { session } = this;
      if (mode === "puzzle" && session.shown.mode === "copy") return;
      if (mode !== "puzzle" && !hasPuzzle(board)) {
        remark(PUZZLE_FIRST);
        return;
      }
      session.replace({ ...session.doc, mode, isTyping: false });
      if (mode === "mark") remark(TAP_TO_MARK);
    });
  }

  /** The whole puzzle has been copied, so it is judged as one, and can be played. */
  finishCopying(): void {
    this.onBoard(this.finish.bind(this));
  }

  private finish(): void {
    const { session } = this;
    if (session.doc.mode === "copy") session.replace({ ...session.doc, mode: undefined });
  }

  private onBoard(action: (board: Board) => Promise<void> | void): void {
    const { session } = this;
    session.inTurn(async () => {
      // Something else has changed the document, such as Undo or a paste.
      if (this.last?.doc.sheet !== session.doc.sheet || this.last.doc.edits !== session.doc.edits) {
        if (this.last) this.typing = new Typing();
        [this.hasMovedOn, this.last] = [false, undefined];
      }
      if (session.shown.board) await action(session.shown.board);
    });
  }

  private moveTo(cell: number): void {
    this.typing.interrupt();
    this.hasMovedOn = false;
    this.session.select(cell);
  }

  /** After a row's last digit, the selection is at the start of the next row already. */
  private startNextRow(board: Board): void {
    const { selected } = this.session;
    const row = Math.floor(selected / board.columns);
    const isThere = this.hasMovedOn && selected === startOfRow(board, row);
    this.moveTo(isThere ? selected : (startOfRow(board, row + 1) ?? selected));
  }

  /** Takes back the last digit, as in a text. */
  private async stepBack(board: Board): Promise<void> {
    const { selected, shown } = this.session;
    const isTypedIn = ["copy", "puzzle"].includes(shown.mode) && !shown.unsure.includes(selected);
    const isBehind = isTypedIn && (this.hasMovedOn || board.cells[selected] === "");
    this.moveTo(isBehind ? along(board, selected, -1) : selected);
    await this.enter(0, board);
  }

  private async take(steps: Step[], board: Board): Promise<void> {
    for (const step of steps) {
      if (step === "stray") remark(keysFor(board));
      else if (step === "next") this.moveOn(board);
      else await this.enter(step, this.session.shown.board ?? board);
    }
  }

  private moveOn(board: Board): void {
    if (!this.movesOn) return;
    const { session } = this;
    const next = along(board, session.selected, 1);
    this.hasMovedOn = next !== session.selected;
    if (this.hasMovedOn) session.select(next);
    else this.finish();
  }

  private async enter(digit: number, board: Board): Promise<void> {
    const { session } = this;
    const cell = (session.cell = session.selected);
    const isGiven = board.given[cell] === true;
    [this.movesOn, this.hasMovedOn] = [false, false];
    const edits: Change["edits"] = [[cell, digit]];
    if (session.shown.unsure.includes(cell)) {
      this.change([{ answer: board.answered && !isGiven, edits }], {});
      return;
    }
    const [was, mode] = [session.shown.mode, await this.modeFor(cell, digit, board)];
    if (mode === "mark") remark(TAP_TO_MARK);
    else if (mode === "progress" && isGiven) remark(LOCKED);
    else {
      const isCopied = mode === "copy" || session.doc.isCopied;
      this.movesOn = mode !== "progress";
      this.change([{ answer: mode === "progress", edits }], { mode, isCopied });
      if (was === "copy" && mode === "progress") remark(NOW_PLAYING);
    }
    this.last = { cell, doc: session.doc };
  }

  /**
   * The mode in which a digit is entered. Someone who has copied a proper puzzle, and goes back to
   * an empty cell, has started to play: taken as a given, their slip would spoil the puzzle.
   */
  private async modeFor(cell: number, digit: number, board: Board): Promise<Mode> {
    const { shown, doc } = this.session;
    const isBack = digit > 0 && !board.cells[cell] && cell < board.given.lastIndexOf(true);
    if (doc.mode === "copy" && isBack && cell !== this.last?.cell) {
      await this.session.counted();
      return shown.isProper ? "progress" : "copy";
    }
    if (!hasPuzzle(board) && !shown.collection) return "copy";
    if (doc.mode) return doc.mode;
    await this.session.counted();
    return shown.mode === "puzzle" && shown.isCopied && !shown.collection ? "copy" : shown.mode;
  }

  /** Turns the selected given into the player's digit, or back. It may still be misread. */
  private mark(board: Board): void {
    const cell = this.session.selected;
    const digit = board.symbols.indexOf(board.cells[cell] ?? "") + 1;
    if (digit === 0) return;
    const asGiven: Change = { answer: false, edits: [[cell, board.given[cell] ? 0 : digit]] };
    const asOwn: Change = { answer: true, edits: [[cell, digit]] };
    this.change([asGiven, asOwn], {}, { unsure: this.session.shown.unsure, unmarked: [] });
  }

  private change(changes: Change[], parts: Partial<Doc>, doubts: Partial<Sheet> = {}): void {
    const { library, shown } = this.session;
    const { sheet: before, options } = shown;
    if (!before) return;
    const made = (sheet: Sheet, change: Change): Sheet =>
      library.ask({ request: { change: { sheet, change } }, options }) as Sheet;
    const after = { ...changes.reduce(made, before), ...doubts };
    if (digitsOf(after) !== digitsOf(before))
      this.session.push({ ...shown.withSheet(after), ...parts, isTyping: false });
  }
}

function hasPuzzle({ given, answered, clues }: Board): boolean {
  return given.includes(true) || answered || clues.length > 0;
}

function digitsOf({ text, givens, answer, unsure = [], unmarked = [] }: Sheet): string {
  return JSON.stringify([text, givens, answer, unsure, unmarked]);
}

function keysFor({ symbols }: Board): string {
  return `Type a digit from ${symbols[0] ?? ""} to ${symbols.at(-1) ?? ""}, or . for an empty cell.`;
}
