// Bundles the npm package, or the page: `node build/build.js package|page`.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, type Plugin, build } from "esbuild";

const MOST_FIRST_LOAD_BYTES = 600_000;
const SHARED: BuildOptions = { bundle: true, target: "es2022", logLevel: "warning" };

async function buildPackage(): Promise<void> {
  const bundle = (entry: string, out: string, options: BuildOptions = {}): Promise<unknown> => {
    const files = { entryPoints: [`package/src/${entry}.ts`], outfile: `package/dist/${out}` };
    const shared = { loader: { ".wasm": "base64" as const }, external: ["./medium-text.cjs"] };
    return build({ ...SHARED, ...shared, format: "esm", ...files, tsconfigRaw: "{}", ...options });
  };
  const medium = readFileSync("package/dist/medium.wasm", "base64");
  writeFileSync("package/dist/medium-text.cjs", `module.exports = "${medium}";\n`);
  const forNode: BuildOptions = {
    platform: "node",
    alias: { host: "./package/src/node.ts" },
    inject: ["package/src/node-globals.ts"],
  };
  const forBrowser = (source: string): BuildOptions => ({
    alias: { host: "./package/src/browser.ts", "medium-source": `./package/src/${source}.ts` },
  });
  const hosts = {
    node: forNode,
    browser: forBrowser("medium-beside"),
    development: forBrowser("medium-inside"),
  };
  for (const [host, options] of Object.entries(hosts)) {
    await bundle("index", `${host}.js`, { plugins: [keptApart(host)] });
    await bundle("library", `${host}-library.js`, options);
  }
  await bundle("quick", "quick.js");
  await bundle("index", "node.cjs", {
    ...forNode,
    format: "cjs",
    define: { "import.meta.url": "ownUrl" },
    banner: {
      js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename).href;',
    },
  });
  await bundle("command", "command.js", { platform: "node" });
  await bundle("engine", "engine.js");
  copyTypesForCommonJs();
}

/** Leaves the index's imports as they are, but for the host's name before that of `library.js`. */
function keptApart(host: string): Plugin {
  return {
    name: "kept-apart",
    setup(builder): void {
      builder.onResolve({ filter: /^\.\/\w+\.js$/ }, ({ path }) => ({
        path: path.replace("./library", `./${host}-library`),
        external: true,
      }));
    },
  };
}

/** A CommonJS file may import only types that are marked as CommonJS too. */
function copyTypesForCommonJs(): void {
  const types = readdirSync("package/dist").filter((name) => name.endsWith(".d.ts"));
  for (const name of types) {
    const text = readFileSync(`package/dist/${name}`, "utf8").replaceAll('.js"', '.cjs"');
    writeFileSync(`package/dist/${name.replace(/ts$/, "cts")}`, text);
  }
}

async function buildPage(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  cpSync("static", "dist", { recursive: true });
  const forPage: BuildOptions = { ...SHARED, minify: true, outdir: "dist" };
  await build({
    ...forPage,
    entryPoints: ["src/main.ts", "src/worker.ts", "src/page.css"],
    loader: { ".toml": "text", ".wasm": "file" },
  });
  const first = readdirSync("dist").filter((name) => !/^(medium|full)-/.test(name));
  const contents = first.map((name) => readFileSync(`dist/${name}`));
  const version = createHash("sha256").update(Buffer.concat(contents)).digest("hex").slice(0, 16);
  await build({
    ...forPage,
    entryPoints: ["src/service-worker.ts"],
    define: { FIRST_LOAD: JSON.stringify(first), VERSION: JSON.stringify(version) },
  });
  contents.push(readFileSync("dist/service-worker.js"));
  const total = contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
  console.log(`The first load is ${total} bytes gzipped, of ${MOST_FIRST_LOAD_BYTES} allowed.`);
  if (total > MOST_FIRST_LOAD_BYTES) process.exitCode = 1;
}

await (process.argv[2] === "package" ? buildPackage() : buildPage());
