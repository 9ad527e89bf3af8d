// The engine in Node, which reads its module from the disk on first use.

import { readFileSync } from "node:fs";
import { Engine } from "./engine.js";

let engine: Engine | undefined;

export { endsInTime } from "./time-limit.js";

export function fullModule(): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(new URL("full.wasm", import.meta.url)));
}

export function ask(request: object): unknown {
  return (engine ??= new Engine(fullModule())).ask(request);
}

export const load: (url?: string | URL) => Promise<void> = () => Promise.resolve();
