// The current document, its history and the selected cell. Every action goes through here.

import { putInAddress } from "./address";
import { type Doc, EMPTY } from "./document";
import { History } from "./history";
import type { Library } from "./library";
import { remark } from "./remark";
import { Shown } from "./shown";

/** How long a digit waits for the search that says whose it is. After that the screen decides. */
const LONGEST_WAIT_MS = 3000;

export class Session {
  readonly shown: Shown;
  readonly history = new History();
  /** The selected cell. There is none until the user turns to the board. */
  cell: number | undefined;
  /** Called with whether the document is another, and not just better known. */
  readonly listeners: ((isNew: boolean) => void)[] = [];
  /** Actions take turns, since one may have to wait. */
  private queue = Promise.resolve();
  private wake: (() => void) | undefined;
  private told: Doc | undefined;
  /** The unsure cells as last seen. When they change, the first one is selected. */
  private unsure = "";

  constructor(readonly library: Library) {
    this.shown = new Shown(library, this.tell.bind(this));
    library.onLoading = this.tell.bind(this);
  }

  get doc(): Doc {
    return this.shown.doc;
  }

  /** The cell that a digit would go to. */
  get selected(): number {
    const cells = this.shown.board?.cells ?? [];
    const isThere = this.cell !== undefined && typeof cells[this.cell] === "string";
    return isThere ? (this.cell ?? 0) : cells.findIndex((shown) => shown !== null);
  }

  inTurn(action: () => Promise<void> | void): void {
    this.queue = this.queue.then(action).catch(() => {
      remark("That could not be done, and nothing has changed.");
    });
  }

  /** Goes on to a document, as a step that can be undone. */
  push(doc: Doc): void {
    this.history.leave({ doc: this.doc, cell: this.cell });
    this.replace(doc);
  }

  /** Goes on to a document with another source, or another grid on the board. */
  start(doc: Doc, isUndoable = true): void {
    if (isUndoable) this.history.leave({ doc: this.doc, cell: this.cell });
    [this.cell, this.unsure] = [undefined, ""];
    this.replace(doc);
  }

  replace(doc: Doc): void {
    remark("");
    // No address can hold a file, so none says how a file is checked.
    putInAddress(doc.files ? EMPTY : doc);
    this.shown.follow(doc);
  }

  step(direction: "undo" | "redo"): void {
    const moment = this.history.step(direction, { doc: this.doc, cell: this.cell });
    if (!moment) return;
    this.cell = moment.cell;
    this.replace({ ...moment.doc, isTyping: false });
  }

  select(cell: number): void {
    this.cell = cell;
    this.tell();
  }

  /** Waits a little, if need be, until the puzzle's solutions are counted. */
  async counted(): Promise<void> {
    if (this.isCounted) return;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, LONGEST_WAIT_MS);
    });
  }

  private get isCounted(): boolean {
    return this.shown.stage !== "running" || this.shown.view?.ladder?.solutions !== null;
  }

  private tell(): void {
    const { board, unsure, doc } = this.shown;
    if (board && unsure.join() !== this.unsure) {
      this.unsure = unsure.join();
      this.cell = unsure[0] ?? this.cell;
    }
    if (this.isCounted) this.wake?.();
    const isNew = doc !== this.told;
    this.told = doc;
    for (const listener of this.listeners) listener(isNew);
  }
}
