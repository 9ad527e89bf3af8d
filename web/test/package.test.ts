// The npm tarball, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { buildSync } from "esbuild";
import { open, serve } from "./browser";
import { AMBIGUOUS, PUZZLE, REPEAT, SOLUTION, puzzleFile } from "./grids";

const folder = mkdtempSync(join(tmpdir(), "sudoku-check-"));
const write = (name: string, content: string): void => {
  writeFileSync(join(folder, name), content);
};
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8" });

function command(
  args: string[],
  input = "",
): { status: number | null; stdout: string; stderr: string } {
  return spawnSync("node_modules/.bin/sudoku-check", args, {
    cwd: folder,
    encoding: "utf8",
    input,
  });
}

/** The value of an expression in a script that imports the package. */
function valueOf(expression: string): unknown {
  write(
    "a.mjs",
    `import { isSolved, isValid, check, examine } from "sudoku-check"; console.log(JSON.stringify(${expression}));`,
  );
  return JSON.parse(run("node", "a.mjs"));
}

before(() => {
  const tarballs = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "npm");
  write("package.json", "{}");
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    ...readdirSync(tarballs).map((it) => join(tarballs, it)),
  );
});
after(() => {
  rmSync(folder, { recursive: true });
});

test("a learner's validator is examined, even one that throws or never ends", () => {
  const validators = [
    `(grid) => (isSolved(grid) ? "Finished!" : "Try again!")`,
    `(grid) => ({ valid: isValid(grid.map((row) => row.map((it) => it.trim()))), faults: [] })`,
    `(grid) => grid.every((row) => row.reduce((a, b) => a + b) === 45) && false`,
    `(grid) => grid[9][0] > 0`,
    `(grid) => { while (grid[0].every((it) => it === 5)); return isSolved(grid); }`,
  ];
  const found = `(it) => (it.passed ? it.cells : it.mistakes.map(({ name }) => name).join())`;
  assert.deepEqual(
    valueOf(`[${validators.join()}].map((it) => examine(it, { timeout: 2 })).map(${found})`),
    ["numbers", "strings", "rejects-everything", "raises-exception", "never-ends"],
  );
});

test("a script checks a grid in each usual form, with no set-up call", () => {
  const rows = `"${SOLUTION}".match(/.{9}/g)`;
  const forms = `["${SOLUTION}", ${rows}, ${rows}.map((it) => [...it]), ${rows}.map((it) => [...it].map(Number)), Uint8Array.from("${SOLUTION}")]`;
  assert.deepEqual(valueOf(`${forms}.map((it) => isSolved(it))`), Array(5).fill(true));
  assert.deepEqual(
    valueOf(`["${PUZZLE}", "${REPEAT}"].flatMap((it) => [isSolved(it), isValid(it)])`),
    [false, true, false, false],
  );
  write("b.cjs", `console.log(require("sudoku-check").isSolved("${SOLUTION}"))`);
  assert.equal(run("node", "b.cjs"), "true\n");
});

test("what is not a digit is never a blank, and what is not a grid is never valid", () => {
  const withFirst = `((it) => isValid([it, ...Array(80).fill(0)]))`;
  assert.deepEqual(
    valueOf(`[9, "9", 9n, ".", "", null, undefined].map(${withFirst})`),
    Array(7).fill(true),
  );
  assert.deepEqual(
    valueOf(`[10, 256, -1, 1.5, NaN, Infinity, true, {}, [1], "x1"].map(${withFirst})`),
    Array(10).fill(false),
  );
  assert.deepEqual(
    valueOf(`[[], [[]], "", null, undefined, 7, {}, Array(1e9)].map((it) => isValid(it))`),
    Array(8).fill(false),
  );
  assert.equal(valueOf(`check("${PUZZLE}", { answer: undefined }).status`), "fail");
});

test("check returns the object that the command prints", () => {
  for (const text of [AMBIGUOUS, REPEAT, puzzleFile("size = 4", 'thermometer = "r1c1-r1c4"')]) {
    const printed = JSON.parse(
      command(["--expect=unique", "--count", "--format=jsonl"], text).stdout,
    ) as object;
    assert.deepEqual(valueOf(`check(${JSON.stringify(text)}, { expect: "unique", count: true })`), {
      ...printed,
      file: "<text>",
    });
  }
});

test("a wrong option throws, by its name in JavaScript", () => {
  const thrown = `((options) => { try { check("", options) } catch (error) { return String(error) } })`;
  const [claim, name] = valueOf(
    `[{ expect: "done" }, { expects: "solved" }].map(${thrown})`,
  ) as string[];
  assert.match(claim ?? "", /^TypeError: expect cannot be "done"/);
  assert.match(name ?? "", /^TypeError: unknown field `expects`/);
});

test("npx runs the command, with its exit codes", () => {
  mkdirSync(join(folder, "grids"));
  write("grids/puzzle.txt", PUZZLE);
  write("answer.txt", SOLUTION);
  write("wrong.txt", REPEAT);
  write("odd.toml", puzzleFile(`givens = "${PUZZLE}"`, "wormholes = 3"));
  assert.match(
    run("npx", "--offline", "sudoku-check", "answer.txt"),
    /^pass: the 9x9 grid is solved/,
  );
  const runs = [
    ["grids", "--answers", "answer.txt"],
    ["wrong.txt"],
    ["missing.txt"],
    ["odd.toml"],
  ].map((it) => command(it));
  assert.deepEqual(
    runs.map((it) => it.status),
    [0, 1, 2, 3],
  );
  assert.deepEqual(
    [runs[1]?.stderr, runs[2]?.stderr],
    ["", "error: missing.txt: no such file or folder\n"],
  );
});

test("the command survives Node's garbage collector", () => {
  const args = ["--stress-scavenge=30", "node_modules/.bin/sudoku-check", PUZZLE];
  for (let round = 0; round < 10; round++) assert.match(run("node", ...args), /^pass/);
});

test("the command reads a photo, a book and a database", () => {
  const rows = `db.execute("create table t(puzzle)"); db.execute("insert into t values ('${REPEAT}')"); db.commit()`;
  run("python3", "-c", `import sqlite3; db = sqlite3.connect("grids.db"); ${rows}`);
  const read = (file: string): string => command(["--format=jsonl", file]).stdout;
  assert.match(read("grids.db"), /"code":"repeat"/);
  assert.match(read(resolve("../examples/photo.jpg")), /"grid":"[\d.]{81}"/);
  assert.match(read(resolve("../examples/book.pdf")), /"page":2/);
});

test("its types take right calls and refuse wrong ones", () => {
  const calls =
    'const ok: boolean = isSolved([[1]]); check("", { expect: "unique" }).findings[0]?.cells;';
  write(
    "c.mts",
    `import { isSolved, check } from "sudoku-check"; ${calls}\n// @ts-expect-error\ncheck("", { expect: "done" });`,
  );
  assert.equal(
    run(resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "c.mts"),
    "",
  );
});

test("the examples in the manual print what they say", () => {
  for (const page of [
    "package/README.md",
    "../docs/javascript.md",
    "../docs/guides/ship-an-app.md",
  ]) {
    const blocks = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)].map(
      (it) => it[1] ?? "",
    );
    const script = blocks
      .join("")
      .replace(/^(\S.*); \/\/ ("[^"]*"|\[.*\]|\w+).*$/gm, "assert.deepEqual($1, $2);");
    assert.match(script, /assert/);
    write("d.mjs", `import assert from "node:assert/strict";\n${script}`);
    run("node", "d.mjs");
  }
});

test("a bundle checks plain grids at once, and other formats once they are loaded", async () => {
  const file = JSON.stringify(puzzleFile("size = 4"));
  const script = `import { isSolved, check, loadAllFormats } from "sudoku-check";
    const tried = () => { try { return check(${file}).status } catch (error) { return error.message } };
    const early = [isSolved("${SOLUTION}"), tried(), isSolved("${REPEAT}")];
    loadAllFormats().then(() => (document.title = [...early, tried()].join()));`;
  const outdir = join(folder, "node_modules/sudoku-check/dist");
  buildSync({
    stdin: { contents: script, resolveDir: folder },
    bundle: true,
    format: "esm",
    outfile: join(outdir, "app.js"),
  });
  writeFileSync(join(outdir, "index.html"), '<script type="module" src="app.js"></script>');
  const [site, browser] = [await serve(outdir), await open("chromium")];
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const title = await page.waitForFunction(() => document.title);
    assert.match(await title.jsonValue(), /^true,.*loadAllFormats.*,false,pass$/);
  } finally {
    await browser.close();
  }
});
