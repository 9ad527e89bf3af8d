// The board's cells: an input for each, with one tab stop and arrow keys between them.

import { assign, html } from "../elements";
import type { Board } from "../protocol";
import { cellName } from "../words";
import { ARROWS, type Entering } from "./entering";
import { type Marks, isPencilled, wrongCells } from "./picture";

const NAMED_KEYS = [...Object.keys(ARROWS), "Backspace", "Delete", "Enter"];

export class Cells {
  private board: Board | undefined;
  private inputs: (HTMLInputElement | undefined)[] = [];
  /** Set while the focus follows the selection, and not the other way round. */
  private isFollowing = false;

  constructor(
    private readonly grid: HTMLElement,
    private readonly entering: Entering,
  ) {}

  /** `selected` is the cell that takes the keyboard. */
  show(board: Board, marks: Marks, selected: number, locksGivens: boolean): void {
    const hasFocus = this.grid.contains(document.activeElement);
    const isNew = !this.board || shape(board) !== shape(this.board);
    this.board = board;
    if (isNew) this.build(board);
    const wrong = new Set(wrongCells(marks.faults));
    this.inputs.forEach((input, cell) => {
      if (!input) return;
      const [shown, isGiven] = [board.cells[cell] ?? "", board.given[cell] === true];
      if (input.value !== shown) input.value = shown;
      input.toggleAttribute("readonly", locksGivens && isGiven && !marks.unsure.includes(cell));
      input.classList.toggle("entry", !isGiven);
      input.classList.toggle("long", shown.length > 2);
      input.classList.toggle("covered", isPencilled(board, marks, cell));
      assign(input, {
        tabindex: cell === selected ? 0 : -1,
        "aria-invalid": String(wrong.has(cell)),
        "aria-description": describe(board, marks, cell),
      });
    });
    this.isFollowing = true;
    if (hasFocus) this.inputs[selected]?.focus({ preventScroll: true });
    this.isFollowing = false;
  }

  private build({ rows, columns, cells }: Board): void {
    this.inputs = cells.map((shown, cell) =>
      shown === null ? undefined : this.input(cell, columns),
    );
    const row = (_: unknown, index: number): HTMLElement => {
      const inputs = this.inputs.slice(index * columns, (index + 1) * columns);
      const gridCells = inputs.map((input) => html("div", { role: "gridcell" }, input ?? ""));
      return html("div", { role: "row" }, ...gridCells);
    };
    this.grid.replaceChildren(...Array.from({ length: rows }, row));
  }

  private input(cell: number, columns: number): HTMLInputElement {
    const { entering } = this;
    // The pad stands in for a phone's keyboard, which would hide the board.
    const input = html("input", {
      "aria-label": cellName(cell, columns),
      inputmode: "none",
      autocomplete: "off",
      spellcheck: "false",
    });
    input.onclick = entering.tap.bind(entering, cell);
    input.onfocus = (): void => {
      if (!this.isFollowing) entering.select(cell);
    };
    input.oninput = (event): void => {
      const keys = (event instanceof InputEvent && event.data) || "";
      input.value = this.board?.cells[cell] ?? "";
      for (const key of keys || ["Delete"]) entering.press(key);
    };
    input.onkeydown = (event): void => {
      const { key, altKey, ctrlKey, metaKey } = event;
      if (altKey || ctrlKey || metaKey || (key.length > 1 && !NAMED_KEYS.includes(key))) return;
      event.preventDefault();
      entering.press(key);
    };
    return input;
  }
}

function shape({ columns, cells }: Board): string {
  return `${columns}:${cells.map((shown) => (shown === null ? "#" : ".")).join("")}`;
}

/** What the picture shows about a cell, for those who cannot see it. */
function describe(board: Board, marks: Marks, cell: number): string {
  const region = board.regions.findIndex((cells) => cells.includes(cell));
  const clues = board.clues.filter((clue) => [...clue.cells, ...clue.circled].includes(cell));
  const digits = isPencilled(board, marks, cell) ? (marks.pencilled[cell] ?? []) : [];
  return [
    ...(board.given[cell] ? ["given"] : []),
    ...marks.faults.filter(({ fault }) => fault.cells.includes(cell)).map((it) => it.words.text),
    ...(digits.length > 0
      ? [`can be ${digits.map((it) => board.symbols[it - 1]).join(" or ")}`]
      : []),
    ...clues.map((clue) => `${clue.label} ${clue.text}`.trim()),
    ...(region < 0 ? [] : [`region ${region + 1}`]),
  ].join("; ");
}
