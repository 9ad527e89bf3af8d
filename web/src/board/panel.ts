// The board: a picture, with the cells laid over it.

import { byId } from "../elements";
import type { Board, View } from "../protocol";
import { Cells } from "./cells";
import { Geometry } from "./geometry";
import { drawPicture } from "./picture";

export class BoardPanel {
  private readonly frame = byId("board", HTMLElement);
  private readonly picture = byId("picture", SVGElement);
  private readonly title = byId("title", HTMLElement);
  private readonly cells: Cells;

  /** `empty` is shown, and cannot be typed into, while the text holds no grid. */
  constructor(
    private readonly empty: Board,
    enter: (cell: number, digit: number) => void,
  ) {
    this.cells = new Cells(byId("cells", HTMLElement), enter);
  }

  show(view: View, showsSolution: boolean): void {
    const board = view.board ?? this.empty;
    const geometry = new Geometry(board);
    this.frame.inert = !view.board;
    this.frame.style.setProperty("--width", String(geometry.width));
    this.frame.style.setProperty("--margin", String(geometry.margin));
    this.title.textContent = view.title;
    this.title.title = view.title ?? "";
    drawPicture(this.picture, geometry, view.faults);
    this.cells.show(board, view.faults, showsSolution ? view.solution : null);
  }
}
