// The board: a picture, with the cells laid over it, the modes above it and the pad under it.

import { button, byId, onClick, write } from "../elements";
import type { Board } from "../protocol";
import type { Session } from "../session";
import { Cells } from "./cells";
import type { Entering } from "./entering";
import { Geometry } from "./geometry";
import { type Marks, drawPicture } from "./picture";

const MODE_BUTTONS = ["puzzle", "progress", "mark"] as const;
/** Two taps within this time are one slip of the finger. */
const DOUBLE_TAP_MS = 350;
const MOST_KEYS_IN_ROW = 10;

export class BoardPanel {
  private readonly cells: Cells;
  private readonly frame = byId("board", HTMLElement);
  private readonly pad = byId("pad", HTMLElement);
  private padSymbols = "";
  /** The last tap that answered a question about an unsure cell. */
  private answered: { target: EventTarget | null; time: number } | undefined;

  /** `empty` is shown, and cannot be typed into, while there is no grid. */
  constructor(
    private readonly session: Session,
    private readonly entering: Entering,
    private readonly empty: Board,
  ) {
    this.cells = new Cells(byId("cells", HTMLElement), entering);
    for (const mode of MODE_BUTTONS) onClick(`mode-${mode}`, entering.setMode.bind(entering, mode));
    onClick("confirm", entering.confirm.bind(entering));
    for (const element of [this.pad, byId("confirm", HTMLElement)]) {
      element.addEventListener("click", this.dropSecondTap.bind(this), { capture: true });
      // The selected cell keeps the keyboard.
      element.onmousedown = (event): void => {
        event.preventDefault();
      };
    }
  }

  show(marks: Marks): void {
    const { shown, selected } = this.session;
    const { board = this.empty, mode, sheet } = shown;
    const geometry = new Geometry(board);
    this.frame.inert = this.pad.inert = !shown.board;
    const { width, margin, lead } = geometry;
    for (const [name, value] of Object.entries({ width, margin, lead })) {
      this.frame.style.setProperty(`--${name}`, String(value));
    }
    write("title", board.title ?? "");
    drawPicture(byId("picture", SVGElement), geometry, marks);
    this.cells.show(board, marks, Math.max(selected, 0), mode === "progress");
    this.pad.dataset.mode = mode;
    write("mode-progress", sheet?.isPrintedSolution ? "Edit the solution" : "Check my progress");
    const pressed = mode === "copy" ? "puzzle" : mode;
    for (const it of MODE_BUTTONS)
      byId(`mode-${it}`, HTMLElement).ariaPressed = String(it === pressed);
    if (this.padSymbols !== board.symbols.join()) this.buildPad(board.symbols);
  }

  /** The question moves on at the first tap, so a second would answer one that was never seen. */
  private dropSecondTap(event: MouseEvent): void {
    const { target, timeStamp: time, detail: taps } = event;
    const { answered, session } = this;
    const isSoon = taps === 2 || (taps > 0 && time - (answered?.time ?? 0) < DOUBLE_TAP_MS);
    if (answered?.target === target && isSoon) event.stopImmediatePropagation();
    else
      this.answered = session.shown.unsure.includes(session.selected)
        ? { target, time }
        : undefined;
  }

  private buildPad(symbols: string[]): void {
    const { entering, session } = this;
    const tool = (label: string, sign: string, action: () => void): HTMLElement =>
      button("", action, { "aria-label": label, title: label, "data-sign": sign });
    const keys = [
      ...symbols.map((symbol, index) => button(symbol, entering.put.bind(entering, index + 1))),
      tool("Blank", "Blank", entering.put.bind(entering, 0)),
      tool("Erase", "⌫", entering.press.bind(entering, "Backspace")),
      tool(
        "Undo the last step",
        "Undo",
        session.inTurn.bind(session, session.step.bind(session, "undo")),
      ),
    ];
    this.pad.replaceChildren(...keys);
    const rows = Math.ceil(keys.length / MOST_KEYS_IN_ROW);
    this.pad.style.setProperty("--keys", String(Math.ceil(keys.length / rows)));
    this.padSymbols = symbols.join();
  }
}
