// The puzzle on the board, in each format that can state all of it.

import { byId, html, onClick, reveal, update, write } from "./elements";
import { type Library, troubleOf } from "./library";
import type { Exports } from "./protocol";
import type { Shown } from "./shown";
import { UNKNOWN } from "./verdict/headline";
import { sentence } from "./words";

const FORMATS: Record<string, string> = {
  line: "One line of digits",
  toml: "Puzzle file",
  fpuzzles: "f-puzzles link",
  sudokupad: "SudokuPad link",
  iss: "Interactive Sudoku Solver",
};

export class ExportPanel {
  private readonly format = byId("format", HTMLSelectElement);
  private readonly output = byId("exported", HTMLTextAreaElement);
  private texts = new Map<string, string>();

  constructor(
    private readonly library: Library,
    private readonly shown: Shown,
  ) {
    onClick("export", () => void this.export());
    this.format.onchange = this.fill.bind(this);
  }

  clear(): void {
    reveal("exports", false);
  }

  private async export(): Promise<void> {
    const { sheet, options, subject } = this.shown;
    if (!sheet) return;
    const exports = await this.library.askAnyModule({ request: { exports: sheet }, options }).then(
      (reply) => reply as Exports,
      (error: unknown) => ({ texts: [], why: { text: UNKNOWN[troubleOf(error)].text } }),
    );
    if (subject !== this.shown.subject) return;
    const chosen = this.format.value;
    this.texts = new Map(exports.texts);
    const option = (value: string): HTMLElement =>
      html("option", { value }, FORMATS[value] ?? value);
    update(this.format, [...this.texts.keys()].map(option));
    if (this.texts.has(chosen)) this.format.value = chosen;
    write("reply", exports.why ? sentence(exports.why.text) : "");
    reveal("exports", this.texts.size > 0);
    this.fill();
    this.output.select();
  }

  private fill(): void {
    this.output.value = this.texts.get(this.format.value) ?? "";
  }
}
