// The page as a user meets it: by labels, roles and words.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ElementHandle, KeyInput, Page } from "puppeteer-core";
import type { BrowserName } from "./browser";

export const SCREENS = {
  phone: { width: 390, height: 720, hasTouch: true },
  desktop: { width: 1280, height: 800, hasTouch: false },
};
export const STATUS = '[role="status"]';

type Phrase = string | RegExp;

export class User {
  constructor(
    readonly page: Page,
    readonly browser: BrowserName,
    readonly screen: keyof typeof SCREENS,
    readonly home: string,
  ) {}

  async visit(url: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.page.waitForSelector("#cells input");
  }

  /** Taps on a phone, and clicks elsewhere. */
  async press(target: string | ElementHandle): Promise<void> {
    const element = typeof target === "string" ? await this.control(target) : target;
    await element.evaluate((it) => {
      it.scrollIntoView({ block: "nearest" });
    });
    try {
      await (this.screen === "phone" ? element.tap() : element.click());
    } catch (error) {
      // A search that ends between finding and pressing redraws the control.
      const isGone = !(await element.evaluate((it) => it.checkVisibility()));
      if (typeof target !== "string" || !isGone) throw error;
      await this.press(target);
    }
  }

  /** The visible control with this label, once there is one that no running search will redraw or move. */
  async control(label: string): Promise<ElementHandle<HTMLInputElement>> {
    const find = (label: string): Element | null | undefined => {
      const all = [...document.querySelectorAll("button, label, summary, [aria-label]")];
      const found = all.find(
        (it) => it.checkVisibility() && (it.ariaLabel ?? it.textContent).trim() === label,
      );
      const isSearching = document.getElementById("cancel-search")?.hidden === false;
      if (isSearching && found?.matches("#answers :not(#cancel-search)")) return null;
      return found instanceof HTMLLabelElement ? found.control : found;
    };
    const found = await this.page
      .waitForFunction(find, { polling: 20 }, label)
      .catch(() => this.fail(`no ${label}`));
    return found as ElementHandle<HTMLInputElement>;
  }

  async hasButton(label: string): Promise<boolean> {
    const labels = await this.page.$$eval("button", (all) =>
      all.filter((it) => it.checkVisibility()).map((it) => it.textContent),
    );
    return labels.includes(label);
  }

  async choose(label: string, value: string): Promise<void> {
    await (await this.control(label)).select(value);
  }

  async valueOf(label: string): Promise<string> {
    return (await this.control(label)).evaluate((it) => it.value);
  }

  async select(row: number, column: number): Promise<void> {
    await this.press(`Row ${row}, column ${column}`);
  }

  /** Enters a digit on the pad of a phone, and by the keyboard elsewhere. */
  async enter(row: number, column: number, digit: string): Promise<void> {
    await this.select(row, column);
    await (this.screen === "phone" ? this.press(digit) : this.page.keyboard.type(digit));
  }

  async shortcut(key: KeyInput): Promise<void> {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Pastes over all of a box's text, by way of the browser's clipboard. */
  async paste(text: string, label = "Paste a grid"): Promise<void> {
    await (await this.control(label)).focus();
    await this.page.evaluate((text) => {
      const copy = (event: ClipboardEvent): void => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", copy, { once: true });
    }, text);
    for (const key of ["a", "c", "v"] as const) await this.shortcut(key);
  }

  /** Chromium is given a real file, as a file manager would. Firefox's driver has no way to. */
  async drop(name: string, content: string | Buffer): Promise<void> {
    if (this.browser === "firefox") return this.send("drop", { [name]: content });
    const session = await this.page.createCDPSession();
    const data = { items: [], files: [saved(name, content)], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    }
  }

  /** Sends an event that carries some files, by their names. */
  async send(type: "drop" | "paste", files: Record<string, string | Buffer>): Promise<void> {
    const dispatch = (type: string, files: [name: string, base64: string][]): void => {
      const transfer = new DataTransfer();
      for (const [name, base64] of files)
        transfer.items.add(
          new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name),
        );
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(
        Object.assign(event, { dataTransfer: transfer, clipboardData: transfer }),
      );
    };
    const encoded = Object.entries(files).map(([name, content]): [string, string] => [
      name,
      Buffer.from(content).toString("base64"),
    ]);
    await this.page.evaluate(dispatch, type, encoded);
  }

  async upload(
    chooser: "open" | "photo" | "camera",
    name: string,
    content: string | Buffer,
  ): Promise<void> {
    await (await this.page.$(`input#${chooser}-input`))?.uploadFile(saved(name, content));
  }

  /** The text of the file that a button downloads. */
  async download(label: string): Promise<string> {
    await this.settles();
    const caught = await this.page.evaluateHandle(() => ({
      text: new Promise<string>((resolve) => {
        URL.createObjectURL = (blob): string => (resolve((blob as Blob).text()), "");
        HTMLAnchorElement.prototype.click = (): undefined => undefined;
      }),
    }));
    await this.press(label);
    return caught.evaluate((it) => it.text);
  }

  /** Waits for a verdict with this status and tone that says all of these things. */
  async sees(statusAndTone: string, ...phrases: Phrase[]): Promise<void> {
    const [status = "", tone = ""] = statusAndTone.split(" ");
    await this.reads(`${STATUS}[data-status="${status}"][data-tone="${tone}"]`, ...phrases);
  }

  async reads(place: string, ...phrases: Phrase[]): Promise<void> {
    const patterns = phrases.map((it) =>
      typeof it === "string" ? it.replace(/[^\w\s]/g, "\\$&") : it.source,
    );
    const says = (place: string, patterns: string[]): boolean => {
      const text = document.querySelector<HTMLElement>(place)?.innerText;
      return text !== undefined && patterns.every((it) => new RegExp(it).test(text));
    };
    await this.page
      .waitForFunction(says, { polling: 20 }, place, patterns)
      .catch(() => this.fail(`${place} never said ${phrases.join(" and ")}`));
  }

  async textOf(place: string): Promise<string> {
    return this.page.$eval(place, (it) => (it as HTMLElement).innerText);
  }

  /** The cells that match a selector, as `r1c3`. */
  async cells(which = '[aria-invalid="true"]'): Promise<string[]> {
    const labels = await this.page.$$eval(`#cells ${which}`, (all) =>
      all.map((it) => it.ariaLabel ?? ""),
    );
    return labels.map((label) => label.replace(/Row (\d+), column /, "r$1c"));
  }

  /** What the board shows, row by row. */
  async digits(between = ""): Promise<string> {
    return (await this.page.$$eval("#cells input", (all) => all.map((it) => it.value || "."))).join(
      between,
    );
  }

  /** The cell that a digit would go to. */
  async selected(): Promise<string | undefined> {
    return (await this.cells('[tabindex="0"]'))[0];
  }

  /** Waits until nothing is being fetched, read or searched. */
  async settles(): Promise<void> {
    const isSettled = (): boolean =>
      !document.querySelector<HTMLElement>("#verdict")?.innerText.includes("Checking") &&
      ["loading", "cancel-search", "running"].every(
        (id) => !document.getElementById(id)?.checkVisibility(),
      );
    await this.page.waitForFunction(isSettled, { polling: 20 }).catch(() => this.fail("no end"));
  }

  /** Which of some parts of the page are not wholly on the screen. */
  async outOfView(...parts: string[]): Promise<string[]> {
    return this.page.evaluate((parts) => {
      scrollTo(0, 0);
      const isHidden = (part: string): boolean => {
        const { bottom = NaN, height = 0 } =
          document.querySelector(part)?.getBoundingClientRect() ?? {};
        return !(height > 0 && bottom <= innerHeight);
      };
      const isWide = document.documentElement.scrollWidth > innerWidth;
      return [...parts.filter(isHidden), ...(isWide ? ["sideways"] : [])];
    }, parts);
  }

  async count(selector: string): Promise<number> {
    return this.page.$$eval(selector, (all) => all.length);
  }

  async address(): Promise<string> {
    return this.page.evaluate(() => location.href);
  }

  private async fail(why: string): Promise<never> {
    const marks = await this.page.$eval(STATUS, (it) =>
      JSON.stringify((it as HTMLElement).dataset),
    );
    assert.fail(`${why}:\n${marks} ${await this.textOf("#answers")}`);
  }
}

function saved(name: string, content: string | Buffer): string {
  const path = join(mkdtempSync(join(tmpdir(), "sudoku-check-")), name);
  writeFileSync(path, content);
  return path;
}
