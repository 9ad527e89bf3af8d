// The board's cells: an input for each, with one tab stop and arrow keys between them.

import { assign, html } from "../elements";
import type { Board, Fault } from "../protocol";
import { wrongCells } from "./picture";

const CLEARING = ["", " ", ".", "0"];
const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Cells {
  private board: Board | undefined;
  private inputs: (HTMLInputElement | undefined)[] = [];
  /** What was last typed in this cell, which the next key may extend: 1, then 12. */
  private typed = "";

  /** `enter` is given a cell and its new digit, or 0. */
  constructor(
    private readonly grid: HTMLElement,
    private readonly enter: (cell: number, digit: number) => void,
  ) {}

  show(board: Board, faults: Fault[], solution: number[] | null): void {
    if (!this.board || shape(board) !== shape(this.board)) this.build(board);
    this.board = board;
    const wrong = new Set(wrongCells(faults));
    const isNumeric = board.symbols.every((symbol) => /^\d+$/.test(symbol));
    this.inputs.forEach((input, cell) => {
      if (!input) return;
      const [shown, isGiven] = [board.cells[cell] ?? "", board.given[cell] === true];
      if (input.value !== shown) input.value = shown;
      input.toggleAttribute("readonly", board.answered && isGiven);
      input.classList.toggle("entry", board.answered && !isGiven);
      input.classList.toggle("long", shown.length > 2);
      assign(input, {
        placeholder: board.symbols[(solution?.[cell] ?? 0) - 1] ?? "",
        inputmode: isNumeric ? "numeric" : "text",
        "aria-invalid": String(wrong.has(cell)),
        "aria-description": describe(board, faults, cell),
      });
    });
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
    this.makeTabStop(this.inputs.find(Boolean));
  }

  private input(cell: number, columns: number): HTMLInputElement {
    const input = html("input", {
      "aria-label": `Row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`,
      autocomplete: "off",
      spellcheck: "false",
    });
    input.onfocus = (): void => {
      this.typed = "";
      this.makeTabStop(input);
    };
    input.oninput = (event): void => {
      this.type(input, cell, (event instanceof InputEvent && event.data) || "");
    };
    input.onkeydown = (event): void => {
      const step = STEPS[event.key];
      // The caret is hidden, so either key clears the cell wherever the caret is.
      const clears = event.key === "Backspace" || event.key === "Delete";
      if (event.altKey || event.metaKey || !(step ?? clears)) return;
      event.preventDefault();
      if (step) this.move(cell, step);
      else if (!input.readOnly) this.type(input, cell, "");
    };
    return input;
  }

  private type(input: HTMLInputElement, cell: number, key: string): void {
    const { symbols = [], cells = [] } = this.board ?? {};
    const names = [key && this.typed + key, key, key.toUpperCase(), key.toLowerCase()];
    const name = names.find((name) => symbols.includes(name));
    if (name === undefined && !CLEARING.includes(key)) {
      input.value = cells[cell] ?? "";
      return;
    }
    input.value = this.typed = name ?? "";
    this.enter(cell, symbols.indexOf(this.typed) + 1);
  }

  /** Jumps over holes, and stays put at the edge. */
  private move(from: number, [down, right]: [number, number]): void {
    const { rows = 0, columns = 0 } = this.board ?? {};
    let [row, column] = [Math.floor(from / columns) + down, (from % columns) + right];
    for (
      ;
      row >= 0 && row < rows && column >= 0 && column < columns;
      row += down, column += right
    ) {
      const input = this.inputs[row * columns + column];
      input?.focus();
      if (input) return;
    }
  }

  private makeTabStop(stop: HTMLInputElement | undefined): void {
    for (const input of this.inputs) if (input) input.tabIndex = input === stop ? 0 : -1;
  }
}

function shape({ columns, cells }: Board): string {
  return `${columns}:${cells.map((shown) => (shown === null ? "#" : ".")).join("")}`;
}

/** What the picture shows about a cell, for those who cannot see it. */
function describe(board: Board, faults: Fault[], cell: number): string {
  const region = board.regions.findIndex((cells) => cells.includes(cell));
  const clues = board.clues.filter((clue) => [...clue.cells, ...clue.circled].includes(cell));
  return [
    ...faults.filter((fault) => fault.cells.includes(cell)).map((fault) => fault.message),
    ...clues.map((clue) => `${clue.label} ${clue.text}`.trim()),
    ...(region < 0 ? [] : [`region ${region + 1}`]),
  ].join("; ");
}
