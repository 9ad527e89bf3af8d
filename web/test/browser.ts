// web/dist on a loopback server, and the headless browsers that visit it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { type Browser, launch } from "puppeteer-core";

export type BrowserName = "chromium" | "firefox";

/** Under a folder, with no type for the modules, and with index.html redirected, as hosts do. */
const FOLDER = "/sudoku/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export interface Site {
  url: string;
  /** The name of each file that has been sent. */
  sent: string[];
  /** Requests for the larger modules are answered, refused, or left waiting. */
  largerModules: "sent" | "refused" | "held";
  close(): void;
}

export async function serve(folder = "dist"): Promise<Site> {
  const [files, sent] = [readdirSync(folder), new Array<string>()];
  const server = createServer(({ url = "" }, response) => {
    const file = url === FOLDER ? "index.html" : files.find((name) => url === FOLDER + name);
    const type = TYPES[extname(file ?? "")] ?? "application/octet-stream";
    const isLarger = /^(medium|full)-/.test(file ?? "");
    if (url === `${FOLDER}index.html`) response.writeHead(308, { location: FOLDER }).end();
    else if (!file || (isLarger && site.largerModules === "refused")) response.writeHead(404).end();
    else if (!isLarger || site.largerModules === "sent") {
      sent.push(file);
      response.writeHead(200, { "content-type": type }).end(readFileSync(`${folder}/${file}`));
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    sent,
    largerModules: "sent",
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}

export function open(name: BrowserName, isDark = false): Promise<Browser> {
  if (name === "firefox") {
    return launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      extraPrefsFirefox: {
        "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
        // Optimising a whole module on every visit would take most of the tests' time.
        "javascript.options.wasm_optimizingjit": false,
      },
    });
  }
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [
      ...["--disable-gpu", "--disable-quic", "--disable-component-update", ...asRoot],
      `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`,
    ],
  });
}

/** The title that a page gives itself, once it has one. */
export async function titleAt(url: string): Promise<string> {
  const browser = await open("chromium");
  try {
    const page = await browser.newPage();
    const failure = new Promise<never>((_, reject) => page.on("pageerror", reject));
    const title = page
      .goto(url)
      .then(() => page.waitForFunction(() => document.title, { timeout: 0 }));
    return await (await Promise.race([title, failure])).jsonValue();
  } finally {
    await browser.close();
  }
}

function onPath(...programs: string[]): string {
  const search = programs.map((program) => `command -v ${program}`).join(" || ");
  return execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}
