// What a document comes to: the check of its files, the sheet on the board, and the view of that.

import type { Stage } from "./background";
import { type Doc, EMPTY, type Mode, isBlank } from "./document";
import { Collection } from "./files/collection";
import { Judge } from "./judge";
import type { Library } from "./library";
import type { Board, Options, Sample, Sheet, View } from "./protocol";

export const PASTED = "pasted.txt";

export class Shown {
  doc: Doc = EMPTY;
  /** There is one if the source is files, or text of several grids. */
  collection: Collection | undefined;
  readonly judge: Judge;
  /** The sheet and options that the judge was given, as JSON. */
  subject = "";
  /** Text that has been found to hold several grids, as a file. */
  private pasted: { source: string; files: File[] } | undefined;
  /** Checks that need not be repeated when a step is undone. */
  private readonly earlier = new WeakMap<File[], Collection>();

  /** `changed` is called whenever there is something new to show. */
  constructor(
    private readonly library: Library,
    private readonly changed: () => void,
  ) {
    this.judge = new Judge(library, this.onJudged.bind(this));
  }

  get view(): View | undefined {
    return this.judge.view;
  }

  get stage(): Stage {
    return this.judge.stage;
  }

  get board(): Board | undefined {
    return this.view?.board ?? undefined;
  }

  /** The record that is on the board. */
  get sample(): Sample | undefined {
    const { listed = [], first } = this.collection ?? {};
    const chosen = this.collection?.find(this.doc.chosen);
    return chosen ?? listed.find((it) => it.status !== "pass") ?? first;
  }

  get sheet(): Sheet | undefined {
    const { collection, doc, sample } = this;
    if (!collection) return doc.sheet;
    return sample && (doc.edits?.get(sample.key) ?? sample.sheet ?? undefined);
  }

  /** The options for that sheet. Columns and claims are about a file, not one of its grids. */
  get options(): Options {
    const { options } = this.doc;
    const { size, box, variant, encodedOnly, partial } = options;
    const rules = { size, box, variant, encodedOnly, partial };
    return this.collection ? rules : { ...options, expect: undefined, isSeparate: undefined };
  }

  get isBlank(): boolean {
    return !this.sheet || isBlank(this.sheet);
  }

  /** Whether the user has an original, on paper or on a screen, to compare the givens with. */
  get isCopied(): boolean {
    return this.doc.isCopied === true || this.collection?.isPhoto === true;
  }

  /** The cells of a picture that may be misread. */
  get unsure(): number[] {
    return [...new Set(this.sheet?.unsure)].sort((a, b) => a - b);
  }

  /** Whether the user is to be asked which of a picture's digits are their own. */
  get isUnmarked(): boolean {
    return (
      Boolean(this.sheet?.unmarked?.length) &&
      this.unsure.length === 0 &&
      Boolean(this.view?.faults.length)
    );
  }

  /** Whether the puzzle has blanks, and exactly one solution. */
  get isProper(): boolean {
    const { ladder } = this.view ?? {};
    return ladder?.solutions === 1 && ladder.blanks > 0;
  }

  /** Digits that are added to a proper puzzle are a player's, until the user says otherwise. */
  get mode(): Mode {
    if (this.isBlank) return "copy";
    const isForPlaying = this.isProper && (!this.collection || this.isCopied);
    return this.doc.mode ?? (this.board?.answered || isForPlaying ? "progress" : "puzzle");
  }

  /** The document with another sheet on the board. */
  withSheet(sheet: Sheet): Doc {
    const { doc, sample } = this;
    if (!sample) return { ...doc, sheet, kept: undefined };
    const edits = new Map(doc.edits).set(sample.key, sheet);
    return { ...doc, kept: undefined, chosen: sample.key, edits };
  }

  /** Drops whatever does not follow from this document, and starts on what is missing. */
  follow(doc: Doc): void {
    this.doc = doc;
    const old = this.collection;
    const files = doc.files?.all ?? (this.pasted?.source === source(doc) ? this.pasted.files : []);
    if (!old?.isOf(files, doc.options)) {
      this.collection = files.length > 0 ? this.collect(files) : undefined;
      old?.cancel();
    }
    const subject = JSON.stringify([this.sheet, this.options]);
    if (subject === this.subject) {
      this.changed();
      return;
    }
    this.subject = subject;
    this.judge.start(this.sheet, this.options);
  }

  /** Goes on with whatever a failed download or a time limit has cut short. */
  goOn(): void {
    if (this.collection?.stage !== "offline") {
      this.judge.goOn();
      return;
    }
    this.collection = undefined;
    this.follow(this.doc);
  }

  private collect(files: File[]): Collection {
    const earlier = this.earlier.get(files);
    if (earlier?.stage === "finished" && earlier.isOf(files, this.doc.options)) return earlier;
    const collection = new Collection(this.library, files, this.doc.options, () => {
      if (collection === this.collection) this.follow(this.doc);
    });
    this.earlier.set(files, collection);
    collection.start();
    return collection;
  }

  private onJudged(): void {
    if (this.view?.several && !this.collection) {
      this.pasted = { source: source(this.doc), files: [new File([this.doc.sheet.text], PASTED)] };
      this.follow(this.doc);
    } else this.changed();
  }
}

function source({ sheet, options }: Doc): string {
  return JSON.stringify([sheet.text, options]);
}
