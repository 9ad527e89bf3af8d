// The library's three modules: the small one at once, and a larger one when something needs it.

import full from "sudoku-check/full.wasm";
import medium from "sudoku-check/medium.wasm";
import small from "sudoku-check/small.wasm";
import { Engine, NeedsLargerModule } from "sudoku-check/unstable";
import type { Envelope } from "./protocol";

/** Why a request got no answer. */
export type Trouble = "offline" | "crashed";

/** Where each module is, from the smallest up. */
export const MODULES = { small, medium, full };
export type ModuleName = keyof typeof MODULES;

class NotFetched extends Error {}

export function troubleOf(error: unknown): Trouble {
  return error instanceof NotFetched ? "offline" : "crashed";
}

export class Library {
  /** Called when a download starts or ends. */
  onLoading: () => void = () => undefined;
  private name: ModuleName = "small";
  private readonly downloads = new Map<ModuleName, Promise<Engine>>();

  private constructor(private engine: Engine) {}

  static async open(): Promise<Library> {
    return new Library(await fetched("small"));
  }

  get module(): WebAssembly.Module {
    return this.engine.module;
  }

  get isLoading(): boolean {
    return this.downloads.size > 0;
  }

  /** Moves on to this module, unless a larger one is in use. */
  async load(name: ModuleName): Promise<void> {
    if (this.has(name)) return;
    const download = this.downloads.get(name) ?? fetched(name);
    this.downloads.set(name, download);
    this.onLoading();
    try {
      const engine = await download;
      if (!this.has(name)) [this.engine, this.name] = [engine, name];
    } finally {
      this.downloads.delete(name);
      this.onLoading();
    }
  }

  /** Answers on this thread, so the request must be a quick one. It may need a larger module. */
  ask(envelope: Envelope): unknown {
    try {
      return this.engine.ask(envelope);
    } finally {
      // After a crash, a large module can only be started again in this way.
      void this.engine.prepare();
    }
  }

  /** The same, but it fetches whichever module the request needs. */
  async askAnyModule(envelope: Envelope): Promise<unknown> {
    try {
      return this.ask(envelope);
    } catch (error) {
      if (!(error instanceof NeedsLargerModule)) throw error;
      await this.load(error.module);
      return this.askAnyModule(envelope);
    }
  }

  private has(name: ModuleName): boolean {
    const names = Object.keys(MODULES);
    return names.indexOf(name) <= names.indexOf(this.name);
  }
}

async function fetched(name: ModuleName): Promise<Engine> {
  // Not `compileStreaming`, which needs the host to know the file's type.
  const bytes = await fetch(MODULES[name])
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (!bytes) throw new NotFetched(`${MODULES[name]} could not be fetched`);
  const engine = new Engine(await WebAssembly.compile(bytes));
  await engine.prepare();
  return engine;
}
