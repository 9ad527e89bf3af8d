// The page as a user meets it: by labels, roles and words.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { type Site, openSite } from "./browser";

let site: Site;
before(async () => (site = await openSite()));
after(() => site.close());

/** A test on a fresh page. It also fails on any error, or any request to another host. */
export function scenario(
  name: string,
  body: (user: User) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await site.browser.newContext({ permissions, ...options });
    const troubles: string[] = [];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => troubles.push(error.error().message));
    context.on("console", (line) => line.type() === "error" && troubles.push(line.text()));
    context.on("request", (it) => it.url().startsWith(site.url) || troubles.push(it.url()));
    try {
      const user = new User(await context.newPage());
      await user.visit(site.url);
      await body(user);
      assert.deepEqual(troubles, []);
    } finally {
      await context.close();
    }
  });
}

export class User {
  readonly box: Locator;
  readonly status: Locator;
  readonly file: Locator;

  constructor(readonly page: Page) {
    this.box = page.getByLabel("Paste a grid");
    this.status = page.getByRole("status");
    this.file = page.locator("#file");
  }

  async visit(url: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.button("A typo").waitFor();
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  cell(row: number, column: number): Locator {
    return this.page.locator(`input[aria-label="Row ${row}, column ${column}"]`);
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.box.press("ControlOrMeta+a");
    await this.box.press("ControlOrMeta+v");
  }

  async drop(name: string, content: string | number[]): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, content }) => {
        const transfer = new DataTransfer();
        const part = typeof content === "string" ? content : new Uint8Array(content);
        transfer.items.add(new File([part], name));
        return transfer;
      },
      { name, content },
    );
    await this.page.dispatchEvent("h1", "drop", { dataTransfer });
  }

  /** Waits for a verdict with this status that says all of these things. */
  async sees(status: string, ...phrases: (string | RegExp)[]): Promise<void> {
    const verdict = this.status.and(this.page.locator(`[data-status="${status}"]`));
    await this.reads(verdict, ...phrases);
  }

  async reads(place: Locator, ...phrases: (string | RegExp)[]): Promise<void> {
    try {
      await phrases.reduce((it, hasText) => it.filter({ hasText }), place).waitFor();
    } catch {
      const shown = await this.page.locator("main").innerText();
      assert.fail(`${place.toString()} never said ${phrases.join(" and ")}:\n${shown}`);
    }
  }

  /** The cells that are marked as wrong, as `r1c3`. */
  async wrongCells(): Promise<string[]> {
    return this.page
      .locator('#cells [aria-invalid="true"]')
      .evaluateAll((cells) =>
        cells.map((cell) => (cell.ariaLabel ?? "").replace(/Row (\d+), column /, "r$1c")),
      );
  }
}
