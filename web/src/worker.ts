// The thread on which searches run and files are read.

import type { Job, Message } from "./background";
import { Engine } from "./engine";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

let engine: Engine | undefined;

onmessage = ({ data: { module, request, file } }: MessageEvent<Job>): void => {
  let bytesRead = 0;
  const read = (into: Uint8Array): number => {
    const part = (file ?? new Blob()).slice(bytesRead, bytesRead + into.length);
    try {
      if (part.size > 0) into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
    } catch {
      return -1;
    }
    bytesRead += part.size;
    return part.size;
  };
  const reply = (json: string): void => {
    postMessage({ json, bytesRead } satisfies Message);
  };
  engine ??= new Engine(module);
  engine.serve(request, reply, read);
};
