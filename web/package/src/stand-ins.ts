// The files that `npx sudoku-check` is given in place of those that Node's WASI cannot read.

import {
  fstatSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const OUTPUTS = [1, 2].map((it) => fstatSync(it, { bigint: true })).filter((it) => it.isFile());

const copies = new Map<string, string>();
let folder: string | undefined;

/**
 * The plain file or folder that stands for a path:
 * - for a link, what it leads to;
 * - for a pipe that the user has named, such as `<(…)`, a copy of all that comes through it;
 * - for the file that the output goes to, an empty one, so that the output is never read as input.
 */
export function standIn(path: string, isNamed: boolean): string {
  try {
    const file = statSync(path, { bigint: true });
    if (OUTPUTS.some(({ dev, ino }) => dev === file.dev && ino === file.ino))
      return copyOf(path, () => "");
    if (isNamed && file.isFIFO()) return copyOf(path, () => readFileSync(path));
    return realpathSync(path);
  } catch {
    // The command will meet the same error, and report it.
    return path;
  }
}

function copyOf(path: string, read: () => Buffer | string): string {
  let copy = copies.get(path);
  if (copy) return copy;
  copy = join(
    (folder ??= realpathSync(mkdtempSync(join(tmpdir(), "sudoku-check-")))),
    String(copies.size),
  );
  writeFileSync(copy, read());
  copies.set(path, copy);
  return copy;
}

export function removeCopies(): void {
  if (folder) rmSync(folder, { recursive: true });
}
