// The engine in a browser. The small module is part of this file, so any bundler can take it.

import small from "../dist/small.wasm" with { type: "bytes" };
import { Engine, hasStopped } from "./engine.js";

let engine: Engine | undefined;
let medium: Engine | undefined;

export function ask(request: object): unknown {
  if (medium) return medium.ask(request);
  try {
    return (engine ??= new Engine(new WebAssembly.Module(small))).ask(request);
  } catch (error) {
    if (!hasStopped(error)) throw error;
    const advice = "This text is in a format that needs `await loadAllFormats()` first.";
    throw new Error(advice, { cause: error });
  }
}

export async function load(url?: string | URL): Promise<void> {
  if (medium) return;
  const response = await fetch(url ?? new URL("./medium.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} could not be fetched: ${response.status}`);
  const loaded = new Engine(await WebAssembly.compile(await response.arrayBuffer()));
  await loaded.prepare();
  medium = loaded;
}

/** A browser cannot stop a function that is running. */
export const endsInTime: (work: () => void, seconds: number) => boolean = (work) => {
  work();
  return true;
};
