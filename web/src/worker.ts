// The thread on which searches run and files are read.

import { Engine, NeedsLargerModule } from "sudoku-check/unstable";
import type { Job, News } from "./background";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

let engine: Engine | undefined;

onmessage = ({ data: { module, envelope, files } }: MessageEvent<Job>): void => {
  const positions = files.map(() => 0);
  const read = (file: number, from: number, into: Uint8Array): number => {
    const part = (files[file] ?? new Blob()).slice(from, from + into.length);
    try {
      if (part.size > 0) into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
    } catch {
      return -1;
    }
    positions[file] = from + part.size;
    return part.size;
  };
  const reply = (json: string): void => {
    postMessage({ json, bytesRead: positions.reduce((a, b) => a + b, 0) } satisfies News);
  };
  if (module) engine = new Engine(module);
  try {
    engine?.serve(envelope, reply, read);
    postMessage("finished" satisfies News);
  } catch (error) {
    const news = error instanceof NeedsLargerModule ? { needs: error.module } : "crashed";
    postMessage(news satisfies News);
  }
};
