// The documents before and after this one, each with the cell that was selected in it.

import type { Doc } from "./document";

const MOST_UNDONE = 500;

export interface Moment {
  doc: Doc;
  cell: number | undefined;
}

export class History {
  readonly undo: Moment[] = [];
  readonly redo: Moment[] = [];

  /** Notes the moment before a change. */
  leave(moment: Moment): void {
    if (this.undo.push(moment) > MOST_UNDONE) this.undo.shift();
    this.redo.length = 0;
  }

  step(direction: "undo" | "redo", now: Moment): Moment | undefined {
    const moment = this[direction].pop();
    if (moment) this[direction === "undo" ? "redo" : "undo"].push(now);
    return moment;
  }
}
