// The verdict: a headline, the ladder, the findings and their fixes.

import { byId, html, update } from "./elements";
import type { Fix, View } from "./protocol";
import { type Search, type Statement, count, headline, notes, rungs, sentence } from "./words";

const MOST_LISTED = 6;
const SIGNS = { good: "✓", bad: "✕", unsure: "?", plain: "–" };

export class Verdict {
  private readonly status = byId("status", HTMLElement);
  private readonly fixes = byId("fixes", HTMLElement);

  constructor(private readonly apply: (fix: Fix) => void) {}

  /** For when there is nothing to judge. */
  say(text: string): void {
    delete this.status.dataset.status;
    update(this.status, [html("p", { class: "quiet" }, text)]);
    this.fixes.replaceChildren();
  }

  show(view: View, search: Search): void {
    const title = headline(view, search);
    this.status.dataset.status = view.status;
    update(this.status, [
      html("h2", { class: title.tone }, title.text),
      ...ladder(view, search),
      ...findings(view),
      ...(view.diagnostic === null ? [] : [html("pre", {}, view.diagnostic)]),
      ...notes(view).map((note) => html("p", { class: "quiet" }, note)),
    ]);
    // Faults that one change mends all carry the same fix.
    const fixes = new Map(view.faults.flatMap(({ fix }) => (fix ? [[fix.words, fix]] : [])));
    this.fixes.replaceChildren(...[...fixes.values()].map((fix, index) => this.offer(fix, index)));
  }

  private offer(fix: Fix, index: number): HTMLElement {
    const id = `fix-${index}`;
    const button = html("button", { class: "primary", "aria-describedby": id }, "Apply fix");
    button.onclick = (): void => {
      this.apply(fix);
    };
    return html("div", { class: "fix" }, html("p", { id }, sentence(fix.words)), button);
  }
}

function ladder(view: View, search: Search): HTMLElement[] {
  if (!view.ladder) return [];
  const rung = ([name, { tone, text }]: [string, Statement]): HTMLElement => {
    const sign = html("span", { class: `sign ${tone}`, "aria-hidden": "true" }, SIGNS[tone]);
    return html("li", {}, sign, html("span", {}, `${name}: `, html("b", {}, text)));
  };
  const proviso = html("p", { class: "quiet" }, "By the rules that were read:");
  const list = html("ul", { class: "ladder" }, ...rungs(view, view.ladder, search).map(rung));
  return view.unread.length > 0 ? [proviso, list] : [list];
}

function findings({ faults }: View): HTMLElement[] {
  const lines = faults
    .slice(0, MOST_LISTED)
    .map(({ message, hint }) => sentence(hint === null ? message : `${message}; ${hint}`));
  if (faults.length > MOST_LISTED) {
    lines.push(`And ${count(faults.length - MOST_LISTED, "more finding")}, marked on the board.`);
  }
  const items = lines.map((line) => html("li", {}, line));
  return items.length > 0 ? [html("ul", { class: "findings" }, ...items)] : [];
}
