// The engine in a browser. The small module is part of this file, so any bundler can take it.

import { fetchMedium } from "medium-source";
import small from "../dist/small.wasm";
import { compile } from "./base64.js";
import { Engine, NeedsLargerModule } from "./engine.js";

let engine: Engine | undefined;
let medium: Engine | undefined;

export function ask(request: object): unknown {
  try {
    return (medium ?? (engine ??= new Engine(compile(small)))).ask(request);
  } catch (error) {
    if (!(error instanceof NeedsLargerModule)) throw error;
    const advice =
      error.module === "medium"
        ? "This needs `await loadAllFormats()` first."
        : "This text is in a format that is read only in Node.";
    throw new Error(advice, { cause: error });
  }
}

export async function load(url?: string | URL): Promise<void> {
  if (medium) return;
  const loaded = new Engine(await WebAssembly.compile(await fetchMedium(url)));
  await loaded.prepare();
  medium = loaded;
}

/** A browser cannot stop a function that is running. */
export const endsInTime: (work: () => void, seconds: number) => boolean = (work) => {
  work();
  return true;
};
