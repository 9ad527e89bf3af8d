// Runs the library. This is the other side of `binding.rs`.

import type { Request } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  serve(length: number): number;
}

/** Fills some of a buffer from a file, and returns how much: 0 at its end, -1 on an error. */
export type Read = (into: Uint8Array) => number;

interface Call {
  request: Uint8Array;
  reply: (json: string) => void;
  read: Read;
}

export class Engine {
  private exports: Exports | undefined;
  private call!: Call;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Throws if the library crashes, as when it runs out of memory. The next call starts afresh. */
  serve(request: Request, reply: Call["reply"], read: Read = () => 0): void {
    const json = JSON.stringify(request, wellFormed);
    this.call = { request: new TextEncoder().encode(json), reply, read };
    const exports = this.exports ?? this.instantiate();
    this.exports = undefined;
    if (!exports.serve(this.call.request.length)) throw new Error("the request was not understood");
    this.exports = exports;
  }

  /** For a request that has exactly one reply. */
  ask(request: Request): unknown {
    let reply = "";
    this.serve(request, (json) => (reply = json));
    return JSON.parse(reply);
  }

  private instantiate(): Exports {
    const bytes = (start: number, length: number): Uint8Array =>
      new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0);
    const host = {
      now: (): number => performance.now(),
      request: (into: number): void => {
        bytes(into, this.call.request.length).set(this.call.request);
      },
      read: (into: number, most: number): number => this.call.read(bytes(into, most)),
      reply: (json: number, length: number): void => {
        this.call.reply(new TextDecoder().decode(bytes(json, length)));
      },
    };
    const exports = new WebAssembly.Instance(this.module, { host }).exports as unknown as Exports;
    return exports;
  }
}

/** A Rust string cannot hold half of a surrogate pair. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
