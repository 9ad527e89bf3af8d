// Runs each scenario on a phone and on a desktop, in one browser.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import type { Browser, Page } from "puppeteer-core";
import { type BrowserName, open, serve } from "./browser";
import { SCREENS, User } from "./user";

/** Firefox reports this of a load that was under way when its page or worker was closed. */
const LOAD_CUT_SHORT = /Failed to load .* A ServiceWorker intercepted the request/;

const scenarios: [string, (user: User) => Promise<void>][] = [];

/** A test on a fresh page. It also fails on any error that the page does not catch. */
export function scenario(name: string, body: (user: User) => Promise<void>): void {
  scenarios.push([name, body]);
}

export async function runAllIn(name: BrowserName): Promise<void> {
  const site = await serve();
  for (const screen of ["phone", "desktop"] as const) {
    // Between them, the two browsers show each screen both light and dark.
    const isDark = (screen === "phone") === (name === "chromium");
    // A quick run is the dark half, which still has both browsers and both screens.
    if (process.env.QUICK && !isDark) continue;
    describe(`${name}, ${screen}, ${isDark ? "dark" : "light"}`, () => {
      let browser: Browser;
      let page: Page;
      const troubles: unknown[] = [];
      before(async () => {
        browser = await open(name, isDark);
        page = await browser.newPage();
        page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
        page.on("dialog", (dialog) => void dialog.accept().catch(() => undefined));
        page.on("pageerror", (error) => {
          if (!LOAD_CUT_SHORT.test(String(error))) troubles.push(error);
        });
        await page.setViewport(
          name === "firefox" ? { ...SCREENS[screen], hasTouch: false } : SCREENS[screen],
        );
      });
      after(() => browser.close());
      for (const [title, body] of scenarios) {
        test(title, async () => {
          const user = new User(page, name, screen, site.url);
          await user.visit(site.url);
          await body(user);
          assert.deepEqual(troubles.splice(0), []);
        });
      }
    });
  }
}
