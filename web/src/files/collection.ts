// One check of some files, or of several pasted grids, and all that it has found so far.

import { Background, type Stage } from "../background";
import type { Library } from "../library";
import type { Message, Options, Overview, Progress, Sample } from "../protocol";

export class Collection {
  stage: Stage = "running";
  overview: Overview | undefined;
  /** How much has been read, from 0 to 1. */
  part = 0;
  first: Sample | undefined;
  /** The grids that can be put on the board: the failures and, for photos, the others too. */
  listed: Sample[] = [];
  /** Every input is a photo or a screenshot. */
  isPhoto = false;
  /** Which files were taken as the solutions to the others. */
  pairing: Message | null = null;
  /** The failures as CSV, in pieces. */
  rows: string[] = [];
  notes = new Map<string, Message>();
  skipped: Progress["skipped"] = [];
  errors: Progress["errors"] = [];
  queries: Message[] = [];
  private readonly background: Background<Progress>;

  constructor(
    library: Library,
    readonly files: File[],
    private readonly options: Options,
    private readonly changed: () => void,
  ) {
    this.background = new Background(library);
  }

  start(): void {
    const end = (stage: Stage): void => {
      this.stage = stage;
      this.background.close();
      this.changed();
    };
    const listener = { reply: this.receive.bind(this), restart: this.forget.bind(this), end };
    const { isSeparate = false, expect = "unique", ...options } = this.options;
    const request = { files: { names: this.files.map((file) => file.name), isSeparate } };
    this.background.run({ request, options: { ...options, expect } }, listener, this.files);
  }

  isOf(files: File[], options: Options): boolean {
    return files === this.files && JSON.stringify(options) === JSON.stringify(this.options);
  }

  find(key: string | undefined): Sample | undefined {
    return this.first?.key === key ? this.first : this.listed.find((it) => it.key === key);
  }

  /** Whether the answers are a book's printed solutions. */
  get isBook(): boolean {
    return [this.first, ...this.listed].some((it) => it?.sheet?.isPrintedSolution);
  }

  /** What has been found stays. */
  cancel(): void {
    this.background.stop();
  }

  /** The one grid, if there is no other, and nothing to say that the grid alone would not show. */
  get only(): Sample | undefined {
    const { stage, overview, first, errors, skipped, queries } = this;
    const isPlain = errors.length + skipped.length + queries.length === 0 && !overview?.passedOver;
    const isOwn = ([code]: [string, string]): boolean => !/no-answer|number|blank/.test(code);
    const isOnly = stage === "finished" && overview?.records === 1;
    return isOnly && isPlain && !this.isBook && first?.sheet && first.findings.every(isOwn)
      ? first
      : undefined;
  }

  private receive(news: Progress, bytesRead: number): void {
    this.overview = news.overview;
    this.part = bytesRead / this.files.reduce((sum, file) => sum + file.size, 1);
    this.first ??= news.samples[0];
    [this.isPhoto, this.pairing] = [news.isPhoto, news.pairing];
    this.listed.push(...news.samples.filter((it) => it.status !== "pass" || news.isPhoto));
    this.rows.push(news.rows);
    for (const note of news.notes) this.notes.set(note.text, note);
    this.skipped.push(...news.skipped);
    this.errors.push(...news.errors);
    this.queries = this.options.encodedOnly ? [] : news.queries;
    this.changed();
  }

  private forget(): void {
    this.overview = this.first = undefined;
    [this.listed, this.rows, this.skipped, this.errors] = [[], [], [], []];
    this.notes.clear();
  }
}
