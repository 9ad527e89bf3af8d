// A worker that does one job at a time, of which only the latest matters.

import { type Library, type ModuleName, type Trouble, troubleOf } from "./library";
import type { Envelope } from "./protocol";

export interface Job {
  /** Sent only if it is not the one that the worker has. */
  module: WebAssembly.Module | undefined;
  envelope: Envelope;
  files: Blob[];
}

export type News =
  { json: string; bytesRead: number } | { needs: ModuleName } | "finished" | "crashed";

/** How far a job is. */
export type Stage = "running" | "finished" | "cancelled" | Trouble;

export interface Listener<Reply> {
  reply(reply: Reply, bytesRead: number): void;
  /** The job begins again with a larger module, so earlier replies no longer count. */
  restart?(): void;
  end(stage: Stage): void;
}

export class Background<Reply> {
  private worker: Worker | undefined;
  private module: WebAssembly.Module | undefined;
  private listener: Listener<Reply> | undefined;

  constructor(private readonly library: Library) {}

  run(envelope: Envelope, listener: Listener<Reply>, files: Blob[] = []): void {
    this.drop();
    this.listener = listener;
    const { module } = this.library;
    const worker = (this.worker ??= new Worker("worker.js"));
    const end = (stage: Stage): void => {
      if (this.listener !== listener) return;
      this.listener = undefined;
      listener.end(stage);
    };
    const again = (): void => {
      if (this.listener !== listener) return;
      listener.restart?.();
      this.run(envelope, listener, files);
    };
    worker.onmessage = ({ data }: MessageEvent<News>): void => {
      if (this.listener !== listener) return;
      if (typeof data === "string") end(data);
      else if ("json" in data) listener.reply(JSON.parse(data.json) as Reply, data.bytesRead);
      else {
        this.library.load(data.needs).then(again, (error: unknown) => {
          end(troubleOf(error));
        });
      }
    };
    worker.onerror = (): void => {
      if (this.worker === worker) this.stop("crashed");
    };
    const job = { module: module === this.module ? undefined : module, envelope, files };
    worker.postMessage(job satisfies Job);
    this.module = module;
  }

  /** Ends the job, if there is one, and tells its listener why. */
  stop(why: Stage = "cancelled"): void {
    const { listener } = this;
    this.drop();
    listener?.end(why);
  }

  /** Nothing more is heard of any job. A busy worker can only be stopped by replacing it. */
  drop(): void {
    if (this.listener) this.close();
  }

  /** Frees the worker's memory. */
  close(): void {
    this.worker?.terminate();
    this.listener = this.worker = this.module = undefined;
  }
}
