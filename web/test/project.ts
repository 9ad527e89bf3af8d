// An empty project with the npm tarball installed in it.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "sudoku-check-"));

  /** With no other package, nothing is fetched. */
  install(...others: string[]): void {
    const tarballs = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "npm");
    const own = readdirSync(tarballs).map((it) => join(tarballs, it));
    this.write("package.json", "{}");
    this.run("npm", "install", "--no-audit", ...own, ...(others.length ? others : ["--offline"]));
  }

  write(name: string, content: string): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  run(program: string, ...args: string[]): string {
    return execFileSync(program, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }
}
