// The verdict on the screen: its words, the ladder, and the buttons that act on it.

import type { Stage } from "../background";
import { button, byId, html, update } from "../elements";
import type { Change, Ladder, Offer } from "../protocol";
import { count } from "../words";
import type { Account, Fix } from "./account";
import type { Statement } from "./headline";
import { SWITCHES, labelOf } from "./offers";

const SIGNS = { good: "✓", bad: "✕", unsure: "?", plain: "" };

export interface Actions {
  fix(change: Change): void;
  take(offer: Offer): void;
}

export class VerdictPanel {
  private readonly card = byId("verdict", HTMLElement);
  private readonly status = byId("status", HTMLElement);
  private readonly choices = byId("choices", HTMLElement);
  private drawn = "";

  constructor(private readonly actions: Actions) {}

  show(account: Account, ladder: Ladder | null, stage: Stage): void {
    const { status, headline, subhead, lines, rules, notes } = account;
    if (status) this.status.dataset.status = status;
    else delete this.status.dataset.status;
    this.status.dataset.tone = this.card.dataset.tone = headline.tone;
    update(this.status, [
      html("h2", { class: headline.tone }, ...signed(headline)),
      ...(subhead ? [html("h3", { class: subhead.tone }, subhead.text)] : []),
      ...lines.map((line) => html("p", {}, line)),
      ...[rules, ...notes].filter(Boolean).map((note) => html("p", { class: "quiet" }, note)),
    ]);
    update(byId("ladder", HTMLElement), ladder ? rungs(ladder, stage) : []);
    this.offer(account);
  }

  /** Buttons are replaced only if they differ, so that a press in progress is not lost. */
  private offer({ fixes, offers }: Account): void {
    const drawn = JSON.stringify([fixes, offers]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const fix = ({ words, choices }: Fix, index: number): HTMLElement => {
      const id = `fix-${index}`;
      const apply = ([label, change]: Fix["choices"][number]): HTMLElement =>
        button(label, this.actions.fix.bind(this.actions, change), {
          class: "primary",
          "aria-describedby": id,
        });
      return html("div", { class: "fix" }, html("p", { id }, words), ...choices.map(apply));
    };
    const labelled = new Map(offers.map((offer) => [labelOf(offer), offer]));
    const buttons = [...labelled].map(([label, offer]) =>
      button(label, this.actions.take.bind(this.actions, offer), {
        class: SWITCHES.includes(offer[0]) ? "" : "primary",
      }),
    );
    this.choices.replaceChildren(...fixes.map(fix), ...buttons);
  }
}

function signed({ tone, text }: Statement): (Node | string)[] {
  const sign = html("span", { class: "sign", "aria-hidden": "true", "data-sign": SIGNS[tone] });
  return tone === "plain" ? [text] : [sign, text];
}

function rungs({ consistent, blanks, solutions }: Ladder, stage: Stage): HTMLElement[] {
  const unknown = stage === "running" ? "searching…" : "not known";
  const answers: [string, string][] = [
    ["Rules kept", consistent ? "yes" : "no"],
    ["Still to fill", count(blanks, "cell")],
    ["Solutions", solutions === null ? unknown : (["none", "one", "several"] as const)[solutions]],
  ];
  return answers.map(([name, answer]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, answer)),
  );
}
