// The npm tarball, installed in an empty folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { serve, titleAt } from "./browser";
import { AMBIGUOUS, PUZZLE, REPEAT, SOLUTION, puzzleFile } from "./grids";
import { Project } from "./project";

const project = new Project();
const { folder } = project;
const [write, run] = [project.write.bind(project), project.run.bind(project)];

function bundled(contents: string, options: BuildOptions): string {
  const stdin = { contents, resolveDir: folder };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    format: "esm",
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** The title that a script gives its page, with the package's files beside it. */
async function titleFrom(script: string): Promise<string> {
  const dist = "node_modules/sudoku-check/dist";
  write(`${dist}/app.js`, bundled(script, {}));
  write(`${dist}/index.html`, '<script type="module" src="app.js"></script>');
  return titleAt((await serve(join(folder, dist))).url);
}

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
  project.install();
});
after(project.remove.bind(project));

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

test("the quick functions agree with check, or refuse what only it reads", () => {
  // Each size gets a right grid, and then one cell changed to each kind of value.
  const disagreements = `[4, 5, 6, 8, 9, 12, 16, 25].flatMap((size) => {
    const height = [5, 4, 3, 2, 1].find((it) => it * it <= size && size % it === 0);
    const digit = (row, at) => ((row % height) * (size / height) + Math.floor(row / height) + at) % size + 1;
    const full = Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, at) => digit(row, at)));
    return [1, "1", 2, 0, "0", ".", "", null, size + 1, -1, 0.5, 257].flatMap((value) => {
      const rows = full.with(0, full[0].with(0, value));
      const text = rows.map((row) => row.map((it) => it || ".").join(""));
      const texts = size <= 9 && String(value).length < 2 ? [text, text.join(""), text.join("\\n")] : [];
      const passes = (grid, expect) => check(grid, { expect, explain: false }).status === "pass";
      return [rows, rows.flat(), rows.slice(1), ...texts].filter(
        (it) => isValid(it) !== passes(it, "consistent") || isSolved(it) !== passes(it, "solved"));
    });
  })`;
  assert.deepEqual(valueOf(disagreements), []);
  const thrown = `((grid) => { try { return isValid(grid) } catch (error) { return error.name } })`;
  const others = [puzzleFile("size = 4"), `${PUZZLE}${SOLUTION}`, Array(256).fill("").with(0, "G")];
  assert.deepEqual(valueOf(`${JSON.stringify(others)}.map(${thrown})`), Array(3).fill("TypeError"));
});

test("the quick functions alone cost a bundle under 10 kB", () => {
  for (const platform of ["browser", "node"] as const) {
    const script = bundled('export { isSolved, isValid } from "sudoku-check";', { platform });
    assert.ok(gzipSync(script).length < 10_000, platform);
  }
});

test("a server's bundle needs no file beside it", () => {
  const script = `import { check, isSolved } from "sudoku-check";
    console.log(isSolved("${SOLUTION}"), check(${JSON.stringify(puzzleFile("size = 4"))}).status);`;
  for (const [format, name] of [
    ["esm", "server.mjs"],
    ["cjs", "server.cjs"],
  ] as const) {
    write(name, bundled(script, { platform: "node", format }));
    assert.equal(run("node", name), "true pass\n");
  }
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

test("npx reads a pipe and a linked folder, and never its own output", () => {
  write("bank/all.txt", `${PUZZLE}\n`.repeat(700));
  write("shelf/one.txt", PUZZLE);
  symlinkSync("../bank", join(folder, "shelf/linked"));
  symlinkSync(".", join(folder, "bank/circle"));
  const lines = (script: string): number =>
    run("bash", "-c", `PATH=node_modules/.bin:$PATH; ${script}`).split("\n").length - 1;
  assert.equal(lines(`sudoku-check --format jsonl <(echo ${PUZZLE})`), 1);
  assert.equal(lines("sudoku-check --format jsonl shelf"), 701);
  assert.equal(lines("sudoku-check --format jsonl bank >bank/out.jsonl; cat bank/out.jsonl"), 700);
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
  const script = `import { isSolved, check } from "sudoku-check"; ${calls}\n// @ts-expect-error\ncheck("", { expect: "done" });`;
  for (const name of ["c.mts", "c.cts"]) write(name, script);
  const options = ["--strict", "--noEmit", "--module", "node16", "c.mts", "c.cts"];
  assert.equal(run(resolve("node_modules/.bin/tsc"), ...options), "");
});

/** A page's JavaScript, in which each comment that gives a value has become a call of `same`. */
function examplesIn(page: string): string {
  const blocks = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)].map((it) => it[1]);
  const script = blocks
    .join("")
    .replace(/^(\S.*); \/\/ ("[^"]*"|\[.*\]|\w+).*$/gm, "same($1, $2);");
  assert.match(script, /same\(/);
  return `const same = (...both) => { if (new Set(both.map((it) => JSON.stringify(it))).size > 1) throw new Error(both.join(" is not ")) };\n${script}`;
}

test("the examples in the manual print what they say, in Node and in a browser", async () => {
  for (const page of [
    "package/README.md",
    "../docs/javascript.md",
    "../docs/guides/ship-an-app.md",
  ]) {
    write("d.mjs", examplesIn(page));
    run("node", "d.mjs");
    assert.equal(await titleFrom(`${examplesIn(page)}; document.title = "done";`), "done");
  }
});

test("a bundle checks plain grids at once, and other formats once they are loaded", async () => {
  const file = JSON.stringify(puzzleFile("size = 4"));
  const script = `import { isSolved, check, loadAllFormats } from "sudoku-check";
    const tried = () => { try { return check(${file}).status } catch (error) { return error.message } };
    const early = [isSolved("${SOLUTION}"), tried(), check("${REPEAT}").status];
    loadAllFormats().then(() => (document.title = [...early, tried()].join()));`;
  assert.match(await titleFrom(script), /^true,.*loadAllFormats.*,fail,pass$/);
});
