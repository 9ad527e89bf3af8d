// A file of grids: its progress, its totals, and a way through its failures.

import { Background } from "./background";
import { byId } from "./elements";
import type { Progress, Sample, Sheet } from "./protocol";
import { count } from "./words";

/** A file of one record, up to this size, may be put in the box whole. */
const LARGEST_SHOWN_WHOLE = 1 << 20;

interface Check {
  file: File;
  /** Pasted text stays in the box until the user steps to a failure. */
  isPasted: boolean;
  failures: Sample[];
  notes: Set<string>;
  first?: Sample | undefined;
  latest?: Progress;
  /** The index of the failure that is shown, or -1. */
  at: number;
}

export class FilePanel {
  private readonly panel = byId("file", HTMLElement);
  private readonly expect = byId("expect", HTMLSelectElement);
  private readonly bar = byId("progress", HTMLProgressElement);
  private readonly previous = byId("previous", HTMLButtonElement);
  private readonly next = byId("next", HTMLButtonElement);
  private readonly background: Background<Progress>;
  private check: Check | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly showSheet: (sheet: Sheet) => void,
  ) {
    this.background = new Background(module);
    this.expect.onchange = (): void => {
      if (this.check) this.open(this.check.file, this.check.isPasted);
    };
    this.previous.onclick = (): void => void this.step(-1);
    this.next.onclick = (): void => void this.step(1);
    byId("cancel-file", HTMLElement).onclick = (): void => {
      this.background.cancel();
      this.end("Cancelled. The rest of the file was not checked.");
      this.expect.focus();
    };
    byId("close-file", HTMLElement).onclick = (): void => {
      this.close();
      byId("text", HTMLElement).focus();
    };
  }

  get holdsPastedText(): boolean {
    return this.check?.isPasted === true;
  }

  open(file: File, isPasted: boolean): void {
    const check: Check = { file, isPasted, failures: [], notes: new Set(), at: -1 };
    this.check = check;
    this.panel.hidden = byId("running", HTMLElement).hidden = false;
    this.panel.dataset.state = "running";
    this.bar.removeAttribute("value");
    write("file-name", isPasted ? "The pasted grids" : file.name);
    write("file-state", "Checking…");
    this.draw(check);
    const reply = (progress: Progress, bytesRead: number): void => {
      this.bar.value = bytesRead / (file.size || 1);
      this.receive(check, progress);
    };
    const crashed = (): void => {
      this.end("The checker stopped with an error. The rest of the file was not checked.");
    };
    const request = { file: { name: file.name, expect: this.expect.value } };
    this.background.run(request, { reply, crashed }, file);
  }

  close(): void {
    this.background.cancel();
    this.check = undefined;
    this.panel.hidden = true;
  }

  private receive(check: Check, progress: Progress): void {
    const { complete, error, records, failures, samples, notes } = progress;
    check.latest = progress;
    check.first ??= samples[0];
    check.failures.push(...samples.filter((sample) => !sample.passed));
    for (const note of notes) check.notes.add(note);
    this.draw(check);
    if (!complete) return;
    const outcome = failures === 0 ? "all pass" : `${failures.toLocaleString("en")} did not pass`;
    this.end(error ?? `Done: ${count(records, "record")}, ${outcome}.`);
    if (check.isPasted || check.at >= 0) return;
    if (check.failures.length > 0) void this.step(1);
    else if (check.first) void this.put(check, check.first);
  }

  private end(why: string): void {
    byId("running", HTMLElement).hidden = true;
    this.panel.dataset.state = "ended";
    write("file-state", why);
  }

  private async step(by: number): Promise<void> {
    const { check } = this;
    const failure = check?.failures[check.at + by];
    if (!check || !failure) return;
    check.at += by;
    this.draw(check);
    await this.put(check, failure);
  }

  private async put(check: Check, { sheet }: Sample): Promise<void> {
    const { file, latest } = check;
    const isWhole = latest?.complete && latest.records === 1 && file.size <= LARGEST_SHOWN_WHOLE;
    const shown = sheet ?? { text: isWhole ? await file.text().catch(() => "") : "" };
    if (check === this.check) this.showSheet(shown);
  }

  private draw({ failures, notes, latest, at }: Check): void {
    write("totals", [latest?.totals.trimEnd() ?? "", ...notes].join("\n").trim());
    const all = latest?.failures ?? 0;
    const limit =
      all > failures.length ? ` (the first ${count(failures.length, "failure")} can be shown)` : "";
    const place = `Failure ${(at + 1).toLocaleString("en")} of ${all.toLocaleString("en")}`;
    byId("failures", HTMLElement).hidden = failures.length === 0;
    write("failure-place", (at < 0 ? count(all, "failure") : place) + limit);
    write("failure", failures[at]?.findings.trimEnd() ?? "");
    // Not `disabled`, which would drop the keyboard's place at either end.
    this.previous.ariaDisabled = String(at <= 0);
    this.next.ariaDisabled = String(at + 1 >= failures.length);
  }
}

function write(id: string, text: string): void {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}
