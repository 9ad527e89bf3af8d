// A worker that does one job at a time, of which only the latest matters.

import type { Request } from "./protocol";

export interface Job {
  module: WebAssembly.Module;
  request: Request;
  file: Blob | undefined;
}

export interface Message {
  json: string;
  bytesRead: number;
}

export interface Listener<Reply> {
  reply(reply: Reply, bytesRead: number): void;
  crashed(): void;
}

/** A busy worker can only be stopped by replacing it, so it first has this long to finish. */
const GRACE_MS = 200;

export class Background<Reply extends { complete: boolean }> {
  private worker: Worker | undefined;
  private busy = false;
  private listener: Listener<Reply> | undefined;
  private waiting: (() => void) | undefined;
  private timer: number | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Starts the worker ahead of its first job. */
  warm(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Message>): void => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = (): void => {
      if (worker !== this.worker) return;
      const { listener } = this;
      this.replaceWorker();
      listener?.crashed();
    };
    return (this.worker = worker);
  }

  run(request: Request, listener: Listener<Reply>, file?: Blob): void {
    this.cancel();
    this.waiting = (): void => {
      this.busy = true;
      this.listener = listener;
      this.warm().postMessage({ module: this.module, request, file } satisfies Job);
    };
    if (!this.busy) this.startNext();
  }

  /** Nothing more is heard of any job. */
  cancel(): void {
    this.listener = this.waiting = undefined;
    if (!this.busy) return;
    this.timer ??= window.setTimeout(() => {
      this.replaceWorker();
    }, GRACE_MS);
  }

  private receive({ json, bytesRead }: Message): void {
    const reply = JSON.parse(json) as Reply;
    const { listener } = this;
    if (reply.complete) this.startNext();
    listener?.reply(reply, bytesRead);
  }

  private replaceWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.startNext();
  }

  private startNext(): void {
    const { waiting } = this;
    clearTimeout(this.timer);
    this.timer = this.listener = this.waiting = undefined;
    this.busy = false;
    waiting?.();
  }
}
