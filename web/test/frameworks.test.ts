// The npm tarball in the tools that apps are built with. They are fetched, so a quick run skips them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { titleAt } from "./browser";
import { REPEAT, SOLUTION, puzzleFile } from "./grids";
import { Project } from "./project";

const TOOLS = ["next@15.5.31", "react@19.3.1", "react-dom@19.3.1", "vite@6.4.6"];
const JEST = ["jest@29.7.0", "jest-environment-jsdom@29.7.0"];
const NAMES = "{ check, isSolved, isValid, loadAllFormats }";
const PLAIN = `[isSolved("${SOLUTION}"), isValid("${REPEAT}"), check("${REPEAT}").status].join()`;
const FILE = `check(${JSON.stringify(puzzleFile("size = 4"))}).status`;

describe("frameworks", { skip: Boolean(process.env.QUICK) }, () => {
  const project = new Project();
  before(() => {
    project.install(...TOOLS, ...JEST);
  });
  after(project.remove.bind(project));

  /** Starts a server on a free port, and uses the address that it prints. */
  async function served(
    tool: string,
    args: string[],
    use: (url: string) => Promise<void>,
  ): Promise<void> {
    const env = { ...process.env, NO_COLOR: "1" };
    const server = spawn(`node_modules/.bin/${tool}`, [...args, "--port=0"], {
      cwd: project.folder,
      env,
    });
    try {
      const url = await new Promise<string>((resolve, reject) => {
        server.stdout.on("data", (printed) => {
          const [found] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(printed)) ?? [];
          if (found) resolve(found);
        });
        server.on("exit", reject);
      });
      await use(url);
    } finally {
      server.kill();
    }
  }

  test("Jest, with jsdom and without", () => {
    project.write(
      "a.test.js",
      `const ${NAMES} = require("sudoku-check");
      test("it", () => expect(${PLAIN} + ${FILE}).toBe("true,false,failpass"));`,
    );
    for (const env of ["jsdom", "node"])
      assert.match(project.run("npx", "jest", `--env=${env}`, "--json"), /"numPassedTests":1/);
  });

  test("Vite, in development and built", async () => {
    project.write(
      "index.html",
      `<script type="module">import ${NAMES} from "sudoku-check"; const plain = ${PLAIN};
      loadAllFormats().then(() => (document.title = plain + ${FILE}));</script>`,
    );
    project.run("npx", "vite", "build");
    for (const command of ["dev", "preview"]) {
      await served("vite", [command, "--host=127.0.0.1"], async (url) => {
        assert.equal(await titleAt(url), "true,false,failpass");
      });
    }
  });

  test("Next, in a route and in a component on both sides", async () => {
    const imports = `import ${NAMES} from "sudoku-check";`;
    project.write(
      "app/layout.js",
      "export default ({ children }) => <html><body>{children}</body></html>;",
    );
    project.write(
      "app/api/route.js",
      `${imports} export const GET = () => new Response(${PLAIN} + ${FILE});`,
    );
    project.write(
      "app/page.js",
      `"use client"; import { useEffect } from "react"; ${imports}
      export default function Page() {
        useEffect(() => void loadAllFormats().then(() => (document.title = ${FILE})), []);
        return <p>{${PLAIN}}</p>;
      }`,
    );
    process.env.NEXT_TELEMETRY_DISABLED = "1";
    project.run("npx", "next", "build");
    await served("next", ["start", "--hostname=127.0.0.1"], async (url) => {
      assert.equal(await (await fetch(`${url}/api`)).text(), "true,false,failpass");
      assert.match(await (await fetch(url)).text(), /<p>true,false,fail</);
      assert.equal(await titleAt(url), "pass");
    });
  });
});
