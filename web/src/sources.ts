// The actions that bring a new source, edit its text, or change how it is checked.

import { LONGEST_TEXT, fromLink } from "./address";
import { type Doc, EMPTY, hasExtras, isEmpty } from "./document";
import { canBeMended, mendedFile, mendedText, textOf } from "./files/mending";
import type { Options, Sample, Sheet, View } from "./protocol";
import type { Session } from "./session";
import { PASTED } from "./shown";

/** How the text in a box came to change. */
export interface TextChange {
  text: string;
  /** It was one key, and not a paste or a drop. */
  isKey: boolean;
  /** Most of the text before it was left in place. */
  isEdit: boolean;
}

/** Options that change which record has which number. */
const REGROUPING = ["inputFormat", "puzzleColumn", "answerColumn", "isSeparate"];

export class Sources {
  /** For each set of files that has been looked at, the text of its one puzzle, if it has that. */
  private readonly texts = new WeakMap<File[], Promise<string | undefined>>();

  constructor(private readonly session: Session) {
    session.listeners.push(() => void this.unwrap());
  }

  /** Opens an address or an example, which says everything about itself. */
  load(doc: Doc, isUndoable = true): void {
    this.session.inTurn(() => {
      this.session.start(doc, isUndoable);
    });
  }

  startBlank(size: number): void {
    this.session.inTurn(() => {
      this.session.start({ ...EMPTY, options: { size, variant: this.chosenAhead.variant } });
    });
  }

  openFiles(all: File[], isPasted = false): void {
    this.session.inTurn(() => {
      this.session.start({ ...EMPTY, options: this.chosenAhead, files: { all, isPasted } });
    });
  }

  /** Follows the text in the box. */
  retype({ text, isKey, isEdit }: TextChange): void {
    const { session } = this;
    const link = isKey ? undefined : fromLink(text);
    if (link) this.load(link);
    else if (text.length > LONGEST_TEXT) this.openFiles([new File([text], PASTED)], true);
    else {
      session.inTurn(() => {
        const old = session.doc;
        if (isEdit && text.trim() && !old.files && !isEmpty(old)) {
          const kept = hasExtras(old.sheet) ? old.sheet : old.kept;
          const edited = { sheet: this.carried(kept, text), chosen: undefined, edits: undefined };
          this.edit({ ...old, ...edited, kept }, isKey);
          return;
        }
        const isTyping = isKey && text.trim() !== "";
        session.start({ sheet: { text }, options: this.chosenAhead, isTyping, isCopied: isTyping });
      });
    }
  }

  /** Follows the text of the one grid of a file that is on the board. */
  retypeRecord({ text, isKey, isEdit }: TextChange): void {
    this.session.inTurn(() => {
      const { shown, doc } = this.session;
      const kept = isEdit
        ? shown.sheet && hasExtras(shown.sheet)
          ? shown.sheet
          : doc.kept
        : undefined;
      this.edit({ ...shown.withSheet(this.carried(kept, text)), kept }, isKey);
    });
  }

  /** The user has left the box, so half a grid may now be called a fault. */
  finishTyping(): void {
    const { session } = this;
    session.inTurn(() => {
      if (session.doc.isTyping) session.replace({ ...session.doc, isTyping: false });
    });
  }

  showSample({ key }: Sample): void {
    const { session } = this;
    session.inTurn(() => {
      session.start({ ...session.doc, chosen: key, mode: undefined, kept: undefined }, false);
    });
  }

  /** Changes some options. Several grids are checked again, with whatever has been mended. */
  choose(choice: (options: Options) => Options): void {
    const { session } = this;
    session.inTurn(async () => {
      const chosen = choice(session.doc.options);
      const doc = await this.mended();
      const isRegrouped = REGROUPING.some((option) => option in chosen);
      session.push({
        ...doc,
        ...(isRegrouped && { chosen: undefined, edits: undefined }),
        options: { ...doc.options, ...chosen },
        isTyping: false,
      });
    });
  }

  /** Choices belong to their source. Only those made on an empty page are meant for the next. */
  private get chosenAhead(): Options {
    const { doc } = this.session;
    return isEmpty(doc) ? doc.options : {};
  }

  /** A run of keys is undone as one step. */
  private edit(doc: Doc, isKey: boolean): void {
    const edited = { ...doc, isTyping: isKey, mode: undefined };
    if (isKey && this.session.doc.isTyping) this.session.replace(edited);
    else this.session.push(edited);
  }

  /** The new text, with the digits that stood beside the old if it is still that puzzle. */
  private carried(sheet: Sheet | undefined, text: string): Sheet {
    if (!sheet) return { text };
    const { library, shown } = this.session;
    try {
      return library.ask({ request: { retype: { sheet, text } }, options: shown.options }) as Sheet;
    } catch {
      // The text has become another format, which the judge will fetch a module for.
      return { text };
    }
  }

  /** The document with the edits to its grids written into its source, if they fit there. */
  private async mended(): Promise<Doc> {
    const { shown, doc } = this.session;
    if (!canBeMended(shown)) return doc;
    const afresh = { ...doc, chosen: undefined, edits: undefined, mode: undefined };
    if (!doc.files) return { ...afresh, sheet: { text: mendedText(doc.sheet.text, shown) } };
    const file = await mendedFile(shown);
    return file ? { ...afresh, files: { ...doc.files, all: [file], isMended: true } } : doc;
  }

  /** A file of one puzzle needs no list, so its text or its picture becomes the source. */
  private async unwrap(): Promise<void> {
    const { session } = this;
    const { files } = session.doc;
    if (!files || files.isMended) return;
    if (!this.texts.has(files.all)) this.texts.set(files.all, this.onlyPuzzleIn(files.all));
    const text = await this.texts.get(files.all);
    const { doc, collection, options } = session.shown;
    if (doc.files !== files || doc.edits?.size) return;
    const { sheet, picture } = collection?.only ?? {};
    if (text !== undefined) session.start({ sheet: { text }, options }, false);
    else if (sheet && collection) {
      const notes = [...collection.notes.values()];
      session.start({ sheet, options, picture, notes, isCopied: collection.isPhoto }, false);
    }
  }

  private async onlyPuzzleIn([file, ...others]: File[]): Promise<string | undefined> {
    if (!file || others.length > 0 || file.size > LONGEST_TEXT) return undefined;
    const text = (await textOf(file))?.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    if (!text?.trim() || /^\s*[<%]|\0/.test(text)) return undefined;
    const { library, shown } = this.session;
    const glance = { request: { view: { text } }, options: { ...shown.options, timeout: 1e-6 } };
    const view = (await library.askAnyModule(glance).catch(() => undefined)) as View | undefined;
    return view?.board ? text : undefined;
  }
}
