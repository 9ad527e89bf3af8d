// A file on the screen: its progress, its totals, and the list of its failures.

import type { Doc } from "../document";
import { assign, button, byId, html, onClick, reveal, update, write } from "../elements";
import type { Sample } from "../protocol";
import { remark } from "../remark";
import type { Shown } from "../shown";
import type { Sources } from "../sources";
import { capital, count, forPublisher, grouped, listed, sentence } from "../words";
import type { Collection } from "./collection";
import { canBeMended, mendedFile } from "./mending";

const MOST_SKIPPED = 10;

export class FilePanel {
  private readonly list = byId("failures", HTMLElement);
  private readonly expect = byId("expect", HTMLSelectElement);
  private readonly partial = byId("partial", HTMLInputElement);
  private readonly record = byId("record", HTMLTextAreaElement);
  /** The grids that the list was drawn from. */
  private listed: Sample[] = [];
  private current: Element | undefined;
  private recordText = "";
  /** The document whose changes were last downloaded. */
  private saved: Doc | undefined;

  constructor(
    private readonly shown: Shown,
    private readonly sources: Sources,
  ) {
    this.expect.onchange = this.partial.onchange = (): void => {
      const chosen = { expect: this.expect.value, partial: this.partial.checked };
      sources.choose(() => chosen);
    };
    onClick("previous", this.step.bind(this, -1));
    onClick("next", this.step.bind(this, 1));
    onClick("next-grid", () => {
      const at = this.listed.findIndex((it) => it === shown.sample);
      const next = this.listed[(at + 1) % this.listed.length];
      if (next) sources.showSample(next);
    });
    onClick("cancel-file", () => shown.collection?.cancel());
    onClick("recheck", () => {
      sources.choose(() => ({}));
    });
    onClick("save-failures", () => {
      download(new File(["\ufeff", ...(shown.collection?.rows ?? [])], "failures.csv"));
    });
    onClick("save-mended", () => void this.saveMended());
    // No address holds a file, so leaving the page would lose its changes.
    window.onbeforeunload = (event): void => {
      if (this.hasUnsavedChanges) event.preventDefault();
    };
  }

  private get hasUnsavedChanges(): boolean {
    const { files, edits } = this.shown.doc;
    const isSaved = this.saved?.files === files && this.saved?.edits === edits;
    return files !== undefined && !isSaved && (files.isMended === true || Boolean(edits?.size));
  }

  show(isNew: boolean): void {
    const { collection, doc, sheet } = this.shown;
    reveal("file", collection !== undefined);
    document.body.classList.toggle("has-file", collection !== undefined);
    reveal("next-grid", collection?.isPhoto === true && collection.listed.length > 1);
    if (!collection) return;
    const { stage, part, overview, isPhoto } = collection;
    const names = listed(collection.files.map((it) => it.name));
    write("file-name", !doc.files || doc.files.isPasted ? "The pasted grids" : names);
    this.expect.value = doc.options.expect ?? "unique";
    this.partial.checked = doc.options.partial ?? false;
    const hasWrongAnswers = (overview?.wrongAnswers ?? 0) > 0 && !collection.isBook;
    reveal("partial-choice", this.partial.checked || hasWrongAnswers);
    reveal("running", stage === "running");
    byId("progress", HTMLProgressElement).value = part;
    update(
      byId("totals", HTMLElement),
      totals(collection).map((line) => html("li", {}, line)),
    );
    reveal("browse", collection.listed.length > 0);
    reveal("save-failures", !isPhoto);
    reveal("recheck", canBeMended(this.shown));
    reveal("mended", canBeMended(this.shown) || doc.files?.isMended === true);
    this.drawList(collection);

    const text = sheet?.text.replace(/\r/g, "") ?? "";
    reveal(
      "record-box",
      sheet !== undefined && collection.listed.length > 0 && !this.shown.sample?.picture,
    );
    if ((isNew || text !== this.recordText) && this.record.value !== text) this.record.value = text;
    this.recordText = text;
  }

  private drawList(collection: Collection): void {
    const { listed, overview, isPhoto } = collection;
    const { sample, doc } = this.shown;
    if (this.listed !== listed) this.list.replaceChildren();
    this.listed = listed;
    this.list.ariaLabel = isPhoto ? "Grids in the picture" : "Grids that did not pass";
    this.list.append(
      ...listed.slice(this.list.children.length).map((it) => this.item(it, collection)),
    );
    const at = sample ? listed.indexOf(sample) : -1;
    const current = this.list.children[at]?.firstElementChild ?? undefined;
    if (current instanceof HTMLElement && current !== this.current) {
      this.current?.removeAttribute("aria-current");
      assign(current, { "aria-current": "true" });
      const top = current.offsetTop - this.list.scrollTop;
      if (top < 0 || top + current.offsetHeight > this.list.clientHeight)
        this.list.scrollTop += top;
    }
    this.current = current;
    listed.forEach((it, index) =>
      this.list.children[index]?.classList.toggle("edited", doc.edits?.has(it.key) === true),
    );
    const { records = 0, failed = 0, undecided = 0 } = overview ?? {};
    const all = isPhoto ? records : failed + undecided;
    const limit = all > listed.length ? ` (${grouped(listed.length)} are listed)` : "";
    write("failure-place", `${grouped(at + 1)} of ${grouped(all)}${limit}`);
    // Not `disabled`, which would drop the keyboard's place at either end.
    byId("previous", HTMLElement).ariaDisabled = String(at <= 0);
    byId("next", HTMLElement).ariaDisabled = String(at + 1 >= listed.length);
  }

  private item(sample: Sample, collection: Collection): HTMLElement {
    const { status, findings, picture } = sample;
    const words = findings[0]?.[1] ?? "nothing is wrong";
    const choose = button("", this.sources.showSample.bind(this.sources, sample), {
      class: status,
    });
    if (picture && collection.isPhoto)
      choose.append(html("img", { src: `data:image/jpeg;base64,${picture}`, alt: "" }));
    choose.append(
      html("b", {}, placeOf(sample, collection)),
      " ",
      html("span", {}, sentence(collection.isBook ? forPublisher(words) : words)),
    );
    return html("li", {}, choose);
  }

  private step(by: number): void {
    const { sample } = this.shown;
    const next = sample && this.listed[this.listed.indexOf(sample) + by];
    if (next) this.sources.showSample(next);
  }

  private async saveMended(): Promise<void> {
    const file = await mendedFile(this.shown);
    if (file) this.saved = this.shown.doc;
    if (file) download(file);
    else remark("Changes can be written back only into a plain text file.");
  }
}

/** Where a record's fault is. The file is named unless it is the only one. */
export function placeOf({ file, place, label }: Sample, { files }: Collection): string {
  const isOnlyFile = files.length === 1 && file === files[0]?.name;
  return [isOnlyFile ? "" : file, capital(place), label].filter(Boolean).join(" · ");
}

function totals({ overview, notes, skipped, isBook }: Collection): string[] {
  if (!overview?.records) return [];
  const { records, failed, undecided, faults, rightAnswers, wrongAnswers, unread, passedOver } =
    overview;
  const answers = rightAnswers + wrongAnswers;
  const first = passedOver?.[1] ? `, the first at ${passedOver[1]}` : "";
  return [
    `${count(records, "grid")} checked, ${grouped(records - failed - undecided)} passed.`,
    ...faults.map(([meaning, records]) => `${capital(meaning)}: ${grouped(records)}.`),
    answers > 0 ? `Right answers: ${grouped(rightAnswers)} of ${grouped(answers)}.` : "",
    passedOver ? `Lines or rows with no grid: ${grouped(passedOver[0])}${first}.` : "",
    unread.length > 0 ? `Not every rule was read: ${count(unread.length, "kind")} left out.` : "",
    ...skipped.slice(0, MOST_SKIPPED).map(([file, why]) => `Left out ${file}: ${why.text}.`),
    skipped.length > MOST_SKIPPED ? `Left out ${count(skipped.length, "file")} in all.` : "",
    ...[...notes.keys()].map(sentence),
  ]
    .filter(Boolean)
    .map((line) => (isBook ? forPublisher(line) : line));
}

function download(file: File): void {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  // The browser needs the address only until it has begun.
  setTimeout(URL.revokeObjectURL.bind(URL), 60_000, href);
}
