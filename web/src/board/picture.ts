// Everything on the board but its digits, in layers from the paper up.

import { assign, svg, update } from "../elements";
import type { Clue, Fault } from "../protocol";
import { drawClue, label } from "./clues";
import { type Geometry, through, towards } from "./geometry";

/** When two solutions differ in more cells than this, their digits are only clutter. */
const MOST_CHOICES = 20;

export function drawPicture(picture: SVGElement, geometry: Geometry, faults: Fault[]): void {
  const { board, margin, width, height } = geometry;
  const path = (kind: string, d: string): SVGElement => svg("path", { class: kind, d });
  const cells = board.cells.flatMap((shown, cell) => (shown === null ? [] : [cell]));
  const broken = new Set(faults.flatMap((fault) => fault.clues));
  const clues = (...shapes: Clue["shape"][]): SVGElement[] =>
    board.clues.flatMap((clue, index) =>
      shapes.includes(clue.shape) ? [drawClue(geometry, clue, broken.has(index))] : [],
    );
  const ambiguity = faults.find((fault) => fault.choices.length > 0);
  const wrong = wrongCells(faults);
  const units = faults.map((fault) => fault.unit);
  const diagonal = (unit: number[]): string => {
    const [first, last] = [geometry.middle(unit.slice(0, 1)), geometry.middle(unit.slice(-1))];
    return through([towards(first, last, -Math.SQRT1_2), towards(last, first, -Math.SQRT1_2)]);
  };

  assign(picture, { viewBox: [-margin, -margin, width, height].join(" ") });
  update(picture, [
    path("paper", geometry.squares(cells)),
    ...board.shaded.map((region) => path("tint", geometry.squares(region))),
    path("unit-tint", geometry.squares([...new Set(units.flat())])),
    path("wrong-tint", geometry.squares(wrong)),
    path("open-tint", geometry.squares(ambiguity?.cells ?? [])),
    path("diagonal", board.diagonals.map(diagonal).join("")),
    ...clues("line"),
    path("thin", geometry.squares(cells)),
    path("thick", [cells, ...board.regions].map((it) => geometry.outline(it, 0)).join("")),
    path("unit-edge", units.map((unit) => geometry.outline(unit, 0)).join("")),
    ...clues("area", "mark", "outside"),
    ...wrong.map((cell) => flag(geometry, cell)),
    ...(ambiguity ? choices(geometry, ambiguity) : []),
  ]);
}

/** The cells whose digits are at fault. */
export function wrongCells(faults: Fault[]): number[] {
  const wrong = faults.filter(({ code }) => code !== "many-solutions" && code !== "blank");
  return [...new Set(wrong.flatMap((fault) => fault.cells))];
}

/** A folded corner, so that a wrong cell differs in shape as well as colour. */
function flag(geometry: Geometry, cell: number): SVGElement {
  return svg("path", {
    class: "flag",
    d: `M${geometry.centre(cell).join()}m.5,-.5v.32l-.32,-.32z`,
  });
}

function choices(geometry: Geometry, { cells, choices }: Fault): SVGElement[] {
  return cells.flatMap((cell, index) => {
    if (geometry.board.cells[cell]) return [];
    const names = (choices[index] ?? []).map((digit) => geometry.board.symbols[digit - 1]);
    const text = cells.length > MOST_CHOICES ? "?" : names.join("/");
    return [label(geometry.centre(cell), text.length > 3 ? 0.28 : 0.36, text, "choice")];
  });
}
