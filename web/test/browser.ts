// web/dist on a loopback server, in headless Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** Under a folder, and with no type for the module, as the plainest host would serve it. */
const FOLDER = "/sudoku/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export interface Site {
  url: string;
  browser: Browser;
  close(): Promise<void>;
}

export async function openSite(): Promise<Site> {
  const files = readdirSync("dist");
  const server = createServer(({ url = "" }, response) => {
    const file = url === FOLDER ? "index.html" : files.find((name) => url === FOLDER + name);
    const type = TYPES[extname(file ?? "")] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type });
    response.end(file && readFileSync(`dist/${file}`));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}

function onPath(program: string): string {
  return execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
}
