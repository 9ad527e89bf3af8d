// The controls for the grid's size, boxes and rules.

import { byId, html, update } from "./elements";
import type { Board, Options } from "./protocol";
import type { Sources } from "./sources";
import { sides } from "./words";

export const SIZES = [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25];

/** Each rule that can be chosen, with its label and what it means. */
export const VARIANTS = new Map<string, [label: string, meaning: string]>([
  ["diagonal", ["Diagonal", "No digit repeats on either long diagonal."]],
  ["windoku", ["Windoku", "No digit repeats in any of the shaded windows."]],
  ["anti-knight", ["Anti-knight", "Cells a knight's move apart differ."]],
  ["anti-king", ["Anti-king", "Cells that touch at a corner differ."]],
  ["non-consecutive", ["Non-consecutive", "Cells that share a side differ by more than 1."]],
  ["disjoint", ["Disjoint groups", "No digit repeats in the same place of two boxes."]],
  ["latin", ["No boxes", "Only rows and columns count."]],
]);

export class RulesPanel {
  private readonly size = byId("size", HTMLSelectElement);
  private readonly box = byId("box", HTMLSelectElement);
  private readonly switches: HTMLInputElement[] = [];

  constructor(sources: Sources) {
    for (const [value, [label, title]] of VARIANTS) {
      const input = html("input", { type: "checkbox", value });
      input.onchange = (): void => {
        const variant = this.switches.filter((it) => it.checked).map((it) => it.value);
        sources.choose(() => ({ variant }));
      };
      this.switches.push(input);
      byId("variants", HTMLElement).append(html("label", { class: "chip", title }, input, label));
    }
    this.size.onchange = (): void => {
      sources.startBlank(Number(this.size.value));
    };
    this.box.onchange = (): void => {
      const box = this.box.value;
      sources.choose(() => ({ box, size: undefined }));
    };
  }

  show(options: Options, board: Board | undefined): void {
    const size = board?.symbols.length ?? options.size ?? 9;
    const sizes = [...new Set([...SIZES, size])].sort((a, b) => a - b);
    update(
      this.size,
      sizes.map((it) => html("option", { value: it }, sides(`${it}x${it}`))),
    );
    this.size.value = String(size);
    const boxes = board?.box ? [...new Set([...board.boxChoices, board.box])] : [];
    const choices = boxes.map((it) => html("option", { value: it }, sides(it)));
    update(this.box, boxes.length > 0 ? choices : [html("option", { value: "" }, "None")]);
    this.box.value = board?.box ?? "";
    this.box.disabled = boxes.length === 0;
    for (const input of this.switches)
      input.checked = options.variant?.includes(input.value) ?? false;
  }
}
