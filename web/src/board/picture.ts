// Everything on the board but its digits, in layers from the paper up.

import { assign, svg, update } from "../elements";
import type { Board, Clue, Told } from "../protocol";
import { drawClue, hasTotals, label } from "./clues";
import { type Geometry, type Point, through, towards } from "./geometry";

/** What is drawn over a puzzle. */
export interface Marks {
  faults: Told[];
  /** The cells of a picture that may be misread. */
  unsure: number[];
  /** The cell whose units and digit are highlighted. */
  selected: number | undefined;
  /** For each cell, digits of its solutions. Candidates are drawn small, each in its own place. */
  pencilled: number[][];
  areCandidates: boolean;
}

/** Faults that no digit is to blame for. */
const BLAMELESS = ["many-solutions", "blank", "unsure-reading"];

export function drawPicture(picture: SVGElement, geometry: Geometry, marks: Marks): void {
  const { board, lead, width, height } = geometry;
  const faults = marks.faults.map(({ fault }) => fault);
  const path = (kind: string, d: string): SVGElement => svg("path", { class: kind, d });
  const cells = board.cells.flatMap((shown, cell) => (shown === null ? [] : [cell]));
  const broken = new Set(faults.flatMap((fault) => fault.clues));
  const clues = (...shapes: Clue["shape"][]): SVGElement[] =>
    board.clues.flatMap((clue, index) =>
      shapes.includes(clue.shape) ? [drawClue(geometry, clue, broken.has(index))] : [],
    );
  const ambiguity = faults.find((fault) => fault.solutions);
  const wrong = wrongCells(marks.faults);
  const units = faults.map((fault) => fault.unit);
  const diagonal = (unit: number[]): string => {
    const [first, last] = [geometry.middle(unit.slice(0, 1)), geometry.middle(unit.slice(-1))];
    return through([towards(first, last, -Math.SQRT1_2), towards(last, first, -Math.SQRT1_2)]);
  };

  assign(picture, { viewBox: [-lead, -lead, width, height].join(" ") });
  update(picture, [
    path("paper", geometry.squares(cells)),
    path("peer-tint", geometry.squares(peers(board, marks.selected))),
    path("same-tint", geometry.squares(sameDigit(board, marks.selected))),
    ...board.shaded.map((region) => path("tint", geometry.squares(region))),
    path(
      "unit-tint",
      geometry.squares([...new Set([...units, ...faults.map((it) => it.involved)].flat())]),
    ),
    path("wrong-tint", geometry.squares(wrong)),
    path("open-tint", geometry.squares([...(ambiguity?.cells ?? []), ...marks.unsure])),
    path("diagonal", board.diagonals.map(diagonal).join("")),
    ...clues("line"),
    path("thin", geometry.squares(cells)),
    path("thick", [cells, ...board.regions].map((it) => geometry.outline(it, 0)).join("")),
    path("unit-edge", units.map((unit) => geometry.outline(unit, 0)).join("")),
    ...clues("area", "mark", "outside"),
    ...wrong.map((cell) => flag(geometry, cell)),
    path("unsure-edge", marks.unsure.map((cell) => geometry.outline([cell], 0.08)).join("")),
    svg("g", { class: "numbers" }, ...numbers(geometry)),
    svg("g", { class: "pencilled" }, ...cells.flatMap((cell) => pencil(geometry, cell, marks))),
  ]);
}

function peers({ units }: Board, cell: number | undefined): number[] {
  return [...new Set(units.filter((unit) => cell !== undefined && unit.includes(cell)).flat())];
}

function sameDigit({ cells }: Board, cell: number | undefined): number[] {
  const digit = cells[cell ?? -1];
  return digit ? cells.flatMap((shown, other) => (shown === digit ? [other] : [])) : [];
}

/** Solutions are drawn in place of a player's digit too, unless they all agree with it. */
export function isPencilled(
  board: Board,
  { pencilled, areCandidates }: Marks,
  cell: number,
): boolean {
  const [shown, digits = []] = [board.cells[cell], pencilled[cell]];
  if (board.given[cell] || (shown && areCandidates)) return false;
  return digits.some((digit) => board.symbols[digit - 1] !== shown);
}

/** The cells whose digits are at fault. */
export function wrongCells(faults: Told[]): number[] {
  const wrong = faults.filter(({ fault }) => !BLAMELESS.includes(fault.code));
  return [...new Set(wrong.flatMap(({ fault }) => fault.cells))];
}

/** A folded corner, so that a wrong cell differs in shape as well as colour. */
function flag(geometry: Geometry, cell: number): SVGElement {
  return svg("path", {
    class: "flag",
    d: `M${geometry.centre(cell).join()}m.5,-.5v.32l-.32,-.32z`,
  });
}

function numbers({ board: { rows, columns }, lead }: Geometry): SVGElement[] {
  const [size, edge] = [Math.min(0.5, columns / 32), columns / 52 - lead];
  const along = (length: number, place: (at: number) => [number, number]): SVGElement[] =>
    Array.from({ length }, (_, index) => label(place(index + 0.5), size, String(index + 1)));
  return [...along(columns, (x) => [x, edge]), ...along(rows, (y) => [edge, y])];
}

function pencil(geometry: Geometry, cell: number, marks: Marks): SVGElement[] {
  const { board } = geometry;
  const digits = isPencilled(board, marks, cell) ? (marks.pencilled[cell] ?? []) : [];
  const [[x, y], side] = [geometry.centre(cell), Math.ceil(Math.sqrt(board.symbols.length))];
  const name = (digit: number): string => board.symbols[digit - 1] ?? "";
  const inPlace = (digit: number): SVGElement => {
    // Where there are cages, the candidates keep inside their edges and under their totals.
    const [width, height, drop] = hasTotals(board) ? [0.7, 0.54, 0.12] : [0.8, 0.8, 0];
    const offset = (place: number): number => (place + 0.5) / side - 0.5;
    const [across, down] = [(digit - 1) % side, Math.floor((digit - 1) / side)];
    const at: Point = [x + offset(across) * width, y + drop + offset(down) * height];
    return label(at, height / side, name(digit));
  };
  if (marks.areCandidates || digits.length === 0) return digits.map(inPlace);
  const text = digits.map(name).join("/");
  return [
    label([x, y], Math.min(0.5, 1.25 / text.length), text, digits.length > 1 ? "choice" : ""),
  ];
}
