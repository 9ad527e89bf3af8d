// The shapes of cages, lines, dots and outside clues. `board.css` styles them by rule.

import { svg } from "../elements";
import type { Board, Clue } from "../protocol";
import { type Geometry, type Point, arrowhead, through, towards } from "./geometry";

const CAGE_INSET = 0.09;
const RADII: Record<string, number> = { odd: 0.38, quadruple: 0.3, difference: 0.12, ratio: 0.12 };

export function drawClue(geometry: Geometry, clue: Clue, isBroken: boolean): SVGElement {
  const parts = { area, line, mark, outside }[clue.shape](geometry, clue);
  const classes = `clue ${clue.shape} ${clue.rule}${isBroken ? " broken" : ""}`;
  return svg("g", { class: classes }, ...parts);
}

/** Text is laid out large and scaled down, since browsers round and enlarge tiny fonts. */
export function label([x, y]: Point, size: number, text: string, kind = ""): SVGElement {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("text", { class: kind, transform, "font-size": 20, dy: 7 }, text);
}

export function hasTotals({ clues }: Board): boolean {
  return clues.some(({ shape, text }) => shape === "area" && text !== "");
}

function circle([cx, cy]: Point, r: number): SVGElement {
  return svg("circle", { cx, cy, r });
}

function area(geometry: Geometry, { rule, cells, text }: Clue): SVGElement[] {
  if (!text && !/cage$|^sum$/.test(rule))
    return [svg("path", { class: "tint", d: geometry.squares(cells) })];
  const edge = svg("path", { class: "edge", d: geometry.outline(cells, CAGE_INSET) });
  const [x, y] = geometry.centre(Math.min(...cells));
  return [edge, label([x - 0.45, y - 0.33], 0.235, text)];
}

function line(geometry: Geometry, { rule, cells, circled }: Clue): SVGElement[] {
  const points = cells.map((cell) => geometry.centre(cell));
  const bulbs = circled.map((cell) => geometry.centre(cell));
  if (rule !== "arrow") {
    return [svg("path", { d: through(points) }), ...bulbs.map((bulb) => circle(bulb, 0.37))];
  }
  const [from, tip] = points.slice(-2);
  const head = from && tip ? arrowhead(from, tip, 0.18) : "";
  // A bulb of several cells is a pill, so each bulb is a very wide stroke with a paler one on it.
  const bulb = `${through(bulbs)}h0`;
  return [
    svg("path", { d: through(points) + head }),
    svg("path", { class: "rim", d: bulb }),
    svg("path", { class: "hollow", d: bulb }),
  ];
}

function mark(geometry: Geometry, { rule, cells, text }: Clue): SVGElement[] {
  const at = geometry.middle(cells);
  const [x, y] = at;
  const radius = RADII[rule];
  if (radius) return [circle(at, radius), label(at, text.length > 3 ? 0.15 : 0.2, text)];
  switch (rule) {
    case "even":
      return [svg("rect", { x: x - 0.36, y: y - 0.36, width: 0.72, height: 0.72 })];
    case "minimum":
    case "maximum": {
      const [from, tip] = rule === "maximum" ? [0, 0.44] : [1, 0.34];
      const sides: Point[] = [
        [0, 1],
        [0, -1],
        [1, 0],
        [-1, 0],
      ];
      const heads = sides.map(([dx, dy]) =>
        arrowhead([x + dx * from, y + dy * from], [x + dx * tip, y + dy * tip], 0.1),
      );
      const tint = svg("path", { class: "tint", d: geometry.squares(cells) });
      return [tint, svg("path", { d: heads.join("") })];
    }
    case "greater-than": {
      const smaller = geometry.middle(cells.slice(1));
      const tip = towards(at, smaller, 0.08);
      return [circle(at, 0.14), svg("path", { d: arrowhead(at, tip, 0.16) })];
    }
    case "candidates":
      return [label([x, y + 0.35], Math.min(0.2, 1.5 / text.length), text)];
    default:
      return [label(at, 0.32, text)];
  }
}

/** A sandwich reads the same from both ends, so it gives way to another clue in its place. */
function cellsInView({ board }: Geometry, { rule, cells }: Clue): number[] {
  const isInTheWay = (other: Clue): boolean =>
    other.shape === "outside" && other.rule !== rule && other.cells.join() === cells.join();
  return rule === "sandwich" && board.clues.some(isInTheWay) ? cells.toReversed() : cells;
}

function outside(geometry: Geometry, clue: Clue): SVGElement[] {
  const { rule, text } = clue;
  const cells = cellsInView(geometry, clue);
  const first = geometry.middle(cells.slice(0, 1));
  const [x, y] = first;
  // The only clue that looks along one cell cuts a corner.
  const [nextX, nextY] =
    cells.length > 1
      ? geometry.middle(cells.slice(1, 2))
      : [x + (x < 1 ? -1 : 1), y + (y < 1 ? 1 : -1)];
  const at: Point = [2 * x - nextX, 2 * y - nextY];
  const number = label(at, 0.42, text);
  if (rule === "x-sum") return [circle(at, 0.34), number];
  if (rule === "skyscraper") {
    return [svg("rect", { x: at[0] - 0.3, y: at[1] - 0.3, width: 0.6, height: 0.6 }), number];
  }
  if (rule !== "little-killer") return [number];
  const [tail, tip] = [towards(at, first, 0.36), towards(at, first, 0.64)];
  return [svg("path", { d: through([tail, tip]) + arrowhead(tail, tip, 0.12) }), number];
}
