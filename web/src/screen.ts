// Draws the document, with all that is known of it, on every panel.

import type { Entering } from "./board/entering";
import { BoardPanel } from "./board/panel";
import { byId, reveal, write } from "./elements";
import { mendedText } from "./files/mending";
import { FilePanel } from "./files/panel";
import { showPhoto } from "./photo";
import type { Board } from "./protocol";
import { Questions } from "./questions";
import { RulesPanel } from "./rules";
import type { Session } from "./session";
import type { Sources } from "./sources";
import { accountOf, faultsShown } from "./verdict/account";
import { taken } from "./verdict/offers";
import { VerdictPanel } from "./verdict/panel";

export class Screen {
  private readonly questions: Questions;
  private readonly board: BoardPanel;
  private readonly verdict: VerdictPanel;
  private readonly files: FilePanel;
  private readonly rules: RulesPanel;
  private boxText = "";

  constructor(
    private readonly session: Session,
    sources: Sources,
    entering: Entering,
    empty: Board,
  ) {
    this.board = new BoardPanel(session, entering, empty);
    this.verdict = new VerdictPanel({
      fix: entering.fix.bind(entering),
      take: (offer): void => {
        sources.choose((options) => taken(offer, options));
      },
    });
    this.files = new FilePanel(session.shown, sources);
    this.rules = new RulesPanel(sources);
    this.questions = new Questions(session, entering, this.draw.bind(this, false));
    session.listeners.push(this.draw.bind(this));
  }

  private draw(isNew: boolean): void {
    const { shown, history, library, cell, selected } = this.session;
    const { doc, view, board, stage, unsure, isBlank } = shown;
    this.fillBox(isNew);
    const faults = faultsShown(shown);
    const highlighted = cell === undefined ? undefined : selected;
    this.board.show({ faults, unsure, selected: highlighted, ...this.questions.show() });
    const asked = unsure.find((it) => it === selected);
    showPhoto(shown.collection ? shown.sample?.picture : doc.picture, board, unsure, asked);
    this.verdict.show(accountOf(shown), isBlank ? null : (view?.ladder ?? null), stage);
    this.files.show(isNew);
    this.rules.show(doc.options, board);

    const isUnfinished = !isBlank && view?.complete === false;
    const isOffline = [stage, shown.collection?.stage].includes("offline");
    reveal("loading", library.isLoading);
    reveal("confirm-givens", shown.isUnmarked);
    reveal("finish", !isBlank && shown.mode === "copy");
    reveal("cancel-search", isUnfinished && stage === "running");
    reveal("go-on", isOffline || (isUnfinished && stage !== "running"));
    write("go-on", isOffline ? "Try again" : "Search longer");
    for (const id of ["undo", "redo"] as const)
      byId(id, HTMLElement).ariaDisabled = String(history[id].length === 0);
  }

  /** Keys that are still waiting for their turn are left alone, unless the text has changed. */
  private fillBox(isNew: boolean): void {
    const box = byId("text", HTMLTextAreaElement);
    const { shown } = this.session;
    const text = shown.doc.files ? "" : mendedText(shown.doc.sheet.text, shown);
    if ((isNew || text !== this.boxText) && box.value !== text) box.value = text;
    this.boxText = text;
  }
}
