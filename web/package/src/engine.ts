// Runs the library. This is the other side of `web/engine/exports.rs`.
// The web page imports it as `sudoku-check/unstable`, which may change in any release.

interface Exports {
  memory: WebAssembly.Memory;
  serve(length: number): number;
  _initialize?(): void;
}

/** Fills some of a buffer from a file, and returns how much: 0 at its end, -1 on an error. */
export type Read = (file: number, offset: number, into: Uint8Array) => number;

interface Call {
  request: Uint8Array;
  reply: (text: string) => void;
  read: Read;
}

/** The error numbers of WASI, which is how WebAssembly asks things of a system. */
const [SUCCESS, NO_SUCH_FILE] = [0, 8];

/** How a request can end, in the order of `Ending` in `web/engine/exports.rs`. */
const ENDINGS = ["answered", "refused", "medium", "full"] as const;

/** The request is for something that only a larger module reads. */
export class NeedsLargerModule extends Error {
  constructor(readonly module: "medium" | "full") {
    super(`this needs the ${module} module`);
  }
}

export class Engine {
  private exports: Exports | undefined;
  private memory!: WebAssembly.Memory;
  private call!: Call;

  constructor(readonly module: WebAssembly.Module) {}

  /** A browser's main thread may start a large module only in this way. */
  async prepare(): Promise<void> {
    if (this.exports) return;
    this.start(await WebAssembly.instantiate(this.module, this.imports()));
  }

  /** Throws if the request is wrong, or needs a larger module. After a crash it starts afresh. */
  serve(request: object, reply: Call["reply"], read: Read = () => 0): void {
    const json = JSON.stringify(request, wellFormed);
    const exports =
      this.exports ?? this.start(new WebAssembly.Instance(this.module, this.imports()));
    let last = "";
    const note = (text: string): void => {
      reply((last = text));
    };
    this.call = { request: new TextEncoder().encode(json), reply: note, read };
    this.exports = undefined;
    const ending = ENDINGS[exports.serve(this.call.request.length)];
    this.exports = exports;
    if (ending === "refused") throw new TypeError(last);
    if (ending === "medium" || ending === "full") throw new NeedsLargerModule(ending);
  }

  /** The last reply to a request. */
  ask(request: object): unknown {
    let reply = "";
    this.serve(request, (json) => (reply = json));
    return JSON.parse(reply);
  }

  private start(instance: WebAssembly.Instance): Exports {
    const exports = instance.exports as unknown as Exports;
    this.memory = exports.memory;
    exports._initialize?.();
    return (this.exports = exports);
  }

  private bytes(start: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, start >>> 0, length >>> 0);
  }

  private imports(): WebAssembly.Imports {
    const host = {
      now: (): number => performance.now(),
      request: (into: number): void => {
        this.bytes(into, this.call.request.length).set(this.call.request);
      },
      read_file: (file: number, offset: number, into: number, most: number): number =>
        this.call.read(file, offset, this.bytes(into, most)),
      reply: (text: number, length: number): void => {
        this.call.reply(new TextDecoder().decode(this.bytes(text, length)));
      },
    };
    return { host, wasi_snapshot_preview1: this.bareSystem() };
  }

  /** A system with a clock and random numbers, but no files. */
  private bareSystem(): WebAssembly.ModuleImports {
    const view = (): DataView => new DataView(this.memory.buffer);
    const refused = WebAssembly.Module.imports(this.module).map(
      ({ name }) => [name, () => NO_SUCH_FILE] as const,
    );
    return {
      ...Object.fromEntries(refused),
      clock_time_get: (_clock: number, _precision: bigint, into: number): number => {
        view().setBigUint64(into >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
        return SUCCESS;
      },
      random_get: (into: number, length: number): number => {
        crypto.getRandomValues(this.bytes(into, length));
        return SUCCESS;
      },
      environ_sizes_get: (count: number, size: number): number => {
        for (const into of [count, size]) view().setUint32(into >>> 0, 0, true);
        return SUCCESS;
      },
    };
  }
}

/** A Rust string cannot hold half of a surrogate pair. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
