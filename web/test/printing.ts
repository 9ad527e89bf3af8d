// Books and pictures of grids, made for the tests.

import type { Page } from "puppeteer-core";

const CELL = 40;

/** A PDF with one titled 9x9 on each page. */
export function book(pages: [title: string, grid: string][]): string {
  const side = 9 * CELL;
  const line = (at: number): string =>
    `${at % 3 ? 0.5 : 2} w ${at * CELL} 0 m ${at * CELL} ${side} l 0 ${at * CELL} m ${side} ${at * CELL} l S`;
  const text = (x: number, y: number, words: string): string =>
    `BT /F 22 Tf ${x} ${y} Td (${words}) Tj ET`;
  const digit = (digit: string, cell: number): string =>
    digit === "."
      ? ""
      : text((cell % 9) * CELL + 14, side - Math.floor(cell / 9) * CELL - 28, digit);
  const pageObjects = ([title, grid]: [string, string], index: number): string[] => {
    const lines = Array.from({ length: 10 }, (_, at) => line(at));
    const drawn = [
      "1 0 0 1 70 70 cm",
      text(0, side + 14, title),
      ...lines,
      ...grid.split("").map(digit),
    ].join("\n");
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 550]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * index} 0 R>>`,
      `<</Length ${drawn.length}>>\nstream\n${drawn}\nendstream`,
    ];
  };
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ...pages.flatMap(pageObjects),
  ];
  let [file, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
}

/** A PNG of some 9x9s side by side, which the browser draws. */
export async function picture(page: Page, grids: string[]): Promise<Buffer> {
  const draw = (grids: string[], cell: number): string => {
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [grids.length * 11 * cell, 11 * cell];
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("there is no canvas");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, { fillStyle: "black", font: "28px Liberation Sans", textAlign: "center" });
    grids.forEach((grid, index) => {
      pen.setTransform(1, 0, 0, 1, (index * 11 + 1) * cell, cell);
      for (let at = 0; at <= 9; at++) {
        const width = at % 3 ? 1 : 3;
        pen.fillRect(at * cell - 1, 0, width, 9 * cell);
        pen.fillRect(0, at * cell - 1, 9 * cell, width);
      }
      grid.split("").forEach((digit, at) => {
        const [x, y] = [(at % 9) + 0.5, Math.floor(at / 9) + 0.75];
        if (digit !== ".") pen.fillText(digit, x * cell, y * cell);
      });
    });
    return canvas.toDataURL().split(",")[1] ?? "";
  };
  return Buffer.from(await page.evaluate(draw, grids, CELL), "base64");
}
