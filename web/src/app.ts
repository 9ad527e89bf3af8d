// The sheet, its history, and keeping the box, the board and the verdict in step with it.

import { fromAddress, linkTo, putInAddress } from "./address";
import { BoardPanel } from "./board/panel";
import { byId } from "./elements";
import { FilePanel } from "./file";
import { Judge } from "./judge";
import type { Change, Sheet } from "./protocol";
import { Verdict } from "./verdict";

const MOST_UNDONE = 500;

export class App {
  private sheet: Sheet = { text: "" };
  private readonly history: Sheet[] = [];
  /** A run of typing in the box is undone as one step. */
  private isTyping = false;
  private showsSolution = false;

  private readonly box = byId("text", HTMLTextAreaElement);
  private readonly undoButton = byId("undo", HTMLButtonElement);
  private readonly lockButton = byId("lock", HTMLButtonElement);
  private readonly solutionButton = byId("solution", HTMLButtonElement);
  private readonly remark = byId("remark", HTMLElement);
  private readonly judge: Judge;
  private readonly board: BoardPanel;
  private readonly verdict: Verdict;
  private readonly files: FilePanel;

  constructor(module: WebAssembly.Module) {
    this.judge = new Judge(module, this.draw.bind(this));
    const empty = this.judge.glance(this.sheet).board;
    if (!empty) throw new Error("an empty sheet has no board");
    this.board = new BoardPanel(empty, (cell, digit) => {
      this.change({ answer: this.judge.view.board?.answered === true, edits: [[cell, digit]] });
    });
    this.verdict = new Verdict((fix) => {
      this.change(fix);
      this.undoButton.focus({ preventScroll: true });
    });
    this.files = new FilePanel(module, this.load.bind(this));
    // Something may have been pasted while the library was loading.
    this.show(this.box.value && !location.hash ? { text: this.box.value } : fromAddress());
  }

  /** Starts on another puzzle. */
  load(sheet: Sheet): void {
    this.showsSolution = false;
    this.commit({ ...sheet, text: sheet.text.replace(/\r\n?/g, "\n") });
    this.box.scrollTop = 0;
  }

  openFile(file: File): void {
    this.files.open(file, false);
  }

  followBox(): void {
    if (this.files.holdsPastedText) this.files.close();
    this.showsSolution = false;
    const sheet = { text: this.box.value };
    if (this.isTyping) this.show(sheet);
    else this.commit(sheet);
    this.isTyping = true;
  }

  undo(): void {
    const sheet = this.history.pop();
    if (sheet) this.show(sheet);
  }

  toggleLock(): void {
    if (this.sheet.answer) this.commit({ ...this.sheet, answer: null });
    else if (this.canLock()) this.change({ answer: true, edits: [] });
  }

  toggleSolution(): void {
    this.showsSolution = !this.showsSolution && this.hasSolution();
    this.draw();
  }

  cancelSearch(): void {
    this.judge.cancel();
    this.box.focus({ preventScroll: true });
  }

  async copyLink(): Promise<void> {
    const link = linkTo(this.sheet);
    try {
      if (link) await navigator.clipboard.writeText(link);
      this.remark.textContent = link ? "Link copied." : "This text is too long for a link.";
    } catch {
      this.remark.textContent = "The browser would not copy. The link is in the address bar.";
    }
  }

  private change(change: Change): void {
    const sheet = this.judge.change(this.sheet, change);
    if (JSON.stringify(sheet) !== JSON.stringify(this.sheet)) this.commit(sheet);
  }

  private commit(sheet: Sheet): void {
    if (this.history.push(this.sheet) > MOST_UNDONE) this.history.shift();
    this.show(sheet);
  }

  private show(sheet: Sheet): void {
    this.sheet = sheet;
    this.isTyping = false;
    if (this.box.value !== sheet.text) this.box.value = sheet.text;
    this.judge.start(sheet);
    if (this.judge.view.several) this.files.open(new File([sheet.text], "<text>"), true);
    putInAddress(sheet);
    this.remark.textContent = remarkOn(sheet);
  }

  private canLock(): boolean {
    return this.judge.view.board !== null && this.sheet.text.trim() !== "";
  }

  private hasSolution(): boolean {
    const { solution, ladder } = this.judge.view;
    return solution !== null && ladder?.blanks !== 0;
  }

  private draw(): void {
    const { view, search } = this.judge;
    this.board.show(view, this.showsSolution);
    if (this.sheet.text.trim()) this.verdict.show(view, search);
    else
      this.verdict.say(
        "Paste a grid, type on the board or try an example. The verdict shows here.",
      );
    byId("cancel-search", HTMLElement).hidden = search !== "running";
    this.undoButton.ariaDisabled = String(this.history.length === 0);
    this.lockButton.ariaDisabled = String(!this.sheet.answer && !this.canLock());
    this.lockButton.ariaPressed = String(Boolean(this.sheet.answer));
    this.solutionButton.ariaDisabled = String(!this.hasSolution());
    this.solutionButton.ariaPressed = String(this.showsSolution && this.hasSolution());
  }
}

function remarkOn({ givens, answer }: Sheet): string {
  if (answer) return "The givens are locked. Each digit that you enter is checked.";
  return givens ? "This text has no place for the digits you typed. A copied link keeps them." : "";
}
