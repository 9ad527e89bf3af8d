#!/usr/bin/env node
// `npx sudoku-check`: the command itself, on the files that Node's WASI lends it.

import { readFileSync } from "node:fs";
import { parse, resolve, sep } from "node:path";
import { removeCopies, standIn } from "./stand-ins.js";

type SystemCall = (...values: (number | bigint)[]) => number;

const TROUBLE = 2;
/** The number that WASI gives to the first folder that is lent, here the root. */
const ROOT = 3;
/** Two of WASI's flags: for looking up a path, and for opening one. */
const [FOLLOWS_LINKS, CREATES] = [1, 1];
/** The calls whose arguments start with a folder, flags, and a path's place and length. */
const CALLS_WITH_PATHS = ["path_open", "path_filestat_get"];
const PAGE_BYTES = 65_536;

// Node would warn on every run that its WASI is experimental.
process.removeAllListeners("warning");
const { WASI } = await import("node:wasi");

const { root } = parse(process.cwd());
const underRoot = (path: string): string => path.slice(root.length).replaceAll(sep, "/");
const wasi = new WASI({
  version: "preview1",
  args: process.argv.slice(1),
  env: { ...process.env, PWD: `/${underRoot(process.cwd())}` },
  preopens: { "/": root },
});
const named = new Set(process.argv.slice(2).map((it) => resolve(it.replace(/^--[\w-]+=/, ""))));

/** The same call, on the file that stands in for its path. */
function withStandIn(call: SystemCall): SystemCall {
  return (folder = 0, flags = 0, start = 0, length = 0, ...rest) => {
    const creates = rest.length > 1 && Number(rest[0]) & CREATES;
    if (folder !== ROOT || !(Number(flags) & FOLLOWS_LINKS) || creates)
      return call(folder, flags, start, length, ...rest);
    const path = root + Buffer.from(memory.buffer, Number(start) >>> 0, Number(length)).toString();
    const other = underRoot(standIn(path, named.has(resolve(path)))) || ".";
    const written = Buffer.from(memory.buffer, spareBytes, PAGE_BYTES).write(other);
    return call(folder, flags, spareBytes, written, ...rest);
  };
}

// The command asks nothing of the library's host.
const host = new Proxy({}, { get: () => (): number => 0 });
// Node 20 now and then crashes when WebAssembly calls its WASI directly, so each call is wrapped.
const calls = Object.entries(wasi.wasiImport as Record<string, SystemCall>).map(
  ([name, call]): [string, SystemCall] => [
    name,
    CALLS_WITH_PATHS.includes(name) ? withStandIn(call) : (...values): number => call(...values),
  ],
);
const instance = new WebAssembly.Instance(
  new WebAssembly.Module(readFileSync(new URL("full.wasm", import.meta.url))),
  { wasi_snapshot_preview1: Object.fromEntries(calls), host },
);
const memory = instance.exports.memory as WebAssembly.Memory;
/** A page of the module's memory that its allocator does not know of. */
const spareBytes = memory.grow(1) * PAGE_BYTES;
wasi.initialize(instance);
try {
  process.exitCode = (instance.exports.run_command as () => number)();
} catch (error) {
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  console.error("error: the check stopped early; an input may be damaged, or too large for memory");
  process.exitCode = TROUBLE;
} finally {
  removeCopies();
}
