// The engine in Node. Its module is inside a script, so that it goes wherever a server's bundler
// takes the code. Only the full module, which little text needs, is read from the disk.

import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Engine, NeedsLargerModule } from "./engine.js";
import medium from "./medium-text.cjs";

let engine: Engine | undefined;

export { endsInTime } from "./time-limit.js";

export function ask(request: object): unknown {
  try {
    return (engine ??= new Engine(new WebAssembly.Module(Buffer.from(medium, "base64")))).ask(
      request,
    );
  } catch (error) {
    if (!(error instanceof NeedsLargerModule)) throw error;
    // Not `new URL`, which bundlers take as an order to copy the file.
    const path = join(dirname(fileURLToPath(import.meta.url)), "full.wasm");
    return (engine = new Engine(new WebAssembly.Module(readFileSync(path)))).ask(request);
  }
}

export const load: (url?: string | URL) => Promise<void> = () => Promise.resolve();
