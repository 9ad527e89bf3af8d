// The picture that a grid was read from, and a close view of the cell that is in doubt.

import { assign, byId, onClick, reveal, svg, update, write } from "./elements";
import type { Board } from "./protocol";
import { cellName } from "./words";

/** The library cuts the grid out with this much of a cell around it. */
const MARGIN = 0.2;

/** A tap on the picture lays it on the board, with the digits that were read in the corners. */
export function connectPhoto(): void {
  onClick("photo-toggle", () => {
    const isLaid = document.body.classList.toggle("photo-on-board");
    byId("photo-toggle", HTMLElement).ariaPressed = String(isLaid);
  });
}

/** `picture` is a JPEG in base64, and `cell` is the unsure cell that is being asked about. */
export function showPhoto(
  picture: string | null | undefined,
  board: Board | undefined,
  unsure: number[],
  cell: number | undefined,
): void {
  document.body.classList.toggle("has-photo", Boolean(picture));
  reveal("close-up", board !== undefined && cell !== undefined);
  const size = board?.columns ?? 9;
  const place = (cell: number): { x: number; y: number } => ({
    x: cell % size,
    y: Math.floor(cell / size),
  });
  const side = size + 2 * MARGIN;
  const href = `data:image/jpeg;base64,${picture ?? ""}`;
  const image = (): SVGElement[] =>
    picture ? [svg("image", { href, x: -MARGIN, y: -MARGIN, width: side, height: side })] : [];
  const frame = (it: number): SVGElement => svg("rect", { ...place(it), width: 1, height: 1 });

  const whole = byId("photo-whole", SVGElement);
  assign(whole, { viewBox: [-MARGIN, -MARGIN, side, side].join(" ") });
  update(whole, [...image(), ...unsure.map(frame)]);
  const under = byId("photo-under", SVGElement);
  assign(under, { viewBox: [0, 0, size, size].join(" ") });
  update(under, [...image(), ...unsure.map(frame)]);
  if (!board || cell === undefined) return;
  const [zoom, { x, y }] = [byId("photo-cell", SVGElement), place(cell)];
  assign(zoom, { viewBox: [x - MARGIN, y - MARGIN, 1 + 2 * MARGIN, 1 + 2 * MARGIN].join(" ") });
  update(zoom, image());
  const guess = board.cells[cell] ? `read as ${board.cells[cell]}` : "read as empty";
  write("photo-question", `${cellName(cell, size)} was ${guess}. If that is wrong, tap its digit.`);
}
