// What a player or a setter asks of the puzzle on the board. Nothing is shown until it is asked.

import { Background, type Stage } from "./background";
import type { Entering } from "./board/entering";
import type { Marks } from "./board/picture";
import { byId, onClick, reveal, write } from "./elements";
import { ExportPanel } from "./export";
import type { Envelope, Fault, Replies } from "./protocol";
import type { Session } from "./session";
import { UNKNOWN } from "./verdict/headline";
import { count } from "./words";

export class Questions {
  private asked: "solutions" | "candidates" | undefined;
  private candidates: number[][] = [];
  /** The sheet and the mode that the replies are about. */
  private subject = "";
  private isForSetter: boolean | undefined;
  private readonly background: Background<Replies>;
  private readonly exports: ExportPanel;

  constructor(
    private readonly session: Session,
    entering: Entering,
    private readonly draw: () => void,
  ) {
    const { shown, library } = session;
    this.background = new Background(library);
    this.exports = new ExportPanel(library, shown);
    onClick("solution", this.toggle.bind(this, "solutions"));
    onClick("candidates", this.toggle.bind(this, "candidates"));
    onClick("count", () => {
      if (shown.sheet)
        this.ask({ request: { ask: shown.sheet }, options: { ...shown.options, count: true } });
    });
    onClick("cancel-question", this.background.stop.bind(this.background, "cancelled"));
    onClick("add-givens", () => {
      const { fix } = this.ambiguity ?? {};
      if (fix) entering.fix(fix);
    });
  }

  /** Draws the panel, and returns what is to be pencilled on the board. */
  show(): Pick<Marks, "pencilled" | "areCandidates"> {
    const { view, board, subject, mode, isBlank, isCopied, isProper } = this.session.shown;
    if (subject + mode !== this.subject) this.turnTo(subject + mode);
    const { solutions: pair, fix } = this.ambiguity ?? {};
    const solutions = pair ?? (view?.solution ? [view.solution] : []);
    const isFull = view?.ladder?.blanks === 0;
    reveal("about", board !== undefined && !isBlank);
    write("rules-text", board?.rulesText ?? "");
    write("solution", pair ? "Show both solutions" : "Show solution");
    reveal(
      "solution",
      Boolean(pair) || (solutions.length > 0 && (!isFull || view.status !== "pass")),
    );
    reveal("candidates", !isFull);
    reveal("add-givens", isCopied && mode !== "progress" && Boolean(fix));
    byId("solution", HTMLElement).ariaPressed = String(this.asked === "solutions");
    byId("candidates", HTMLElement).ariaPressed = String(this.asked === "candidates");

    // The setters' tools open by themselves for a draft or a variant, but never for a copy.
    const isDraft =
      Boolean(pair) || (board?.clues.length ?? 0) > 0 || !(isProper || board?.answered);
    const isForSetter = isDraft && !isCopied && !(mode === "progress" && board?.answered && !pair);
    if (isForSetter !== this.isForSetter) byId("setter", HTMLDetailsElement).open = isForSetter;
    this.isForSetter = isForSetter;

    if (this.asked === "candidates") return { pencilled: this.candidates, areCandidates: true };
    const digitsOf = (_: number, cell: number): number[] => [
      ...new Set(solutions.map((it) => it[cell] ?? 0)),
    ];
    return {
      pencilled: this.asked ? (solutions[0]?.map(digitsOf) ?? []) : [],
      areCandidates: false,
    };
  }

  private get ambiguity(): Fault | undefined {
    return this.session.shown.view?.faults.find(({ fault }) => fault.solutions)?.fault;
  }

  /** Forgets every reply, since they were about another sheet. */
  private turnTo(subject: string): void {
    this.background.drop();
    [this.subject, this.asked, this.candidates] = [subject, undefined, []];
    this.say("", false);
    this.exports.clear();
  }

  private toggle(what: "solutions" | "candidates"): void {
    this.background.drop();
    [this.asked, this.candidates] = [this.asked === what ? undefined : what, []];
    this.say("", false);
    const { sheet, options, view, mode, isCopied } = this.session.shown;
    if (this.asked === "candidates" && sheet) {
      // The digits of a proper puzzle's solutions are its solution, which a player has not asked for.
      const isDraft = view?.ladder?.solutions !== 1 && mode === "puzzle" && !isCopied;
      const ofSolutions = { request: { ask: sheet }, options: { ...options, candidates: true } };
      this.ask(isDraft ? ofSolutions : { request: { pencilMarks: sheet }, options });
    }
    this.draw();
  }

  private ask(envelope: Envelope): void {
    let words = "";
    const reply = (replies: Replies): void => {
      this.candidates = replies.candidates ?? replies.pencilMarks ?? this.candidates;
      words = inWords(replies);
    };
    const end = (stage: Stage): void => {
      if (this.asked === "candidates" && this.candidates.length === 0) this.asked = undefined;
      this.say(stage === "finished" ? words : `${UNKNOWN[stage].text}.`, false);
      this.draw();
    };
    this.say("Searching…", true);
    this.background.run(envelope, { reply, end });
  }

  private say(words: string, isSearching: boolean): void {
    write("reply", words);
    reveal("cancel-question", isSearching);
  }
}

function inWords({ count: counted, candidates, pencilMarks }: Replies): string {
  if (pencilMarks) return "Each empty cell shows the digits that would break no rule.";
  if (candidates) return "Each empty cell shows the digits that it has in some solution.";
  if (!counted) return "The search ran out of time.";
  const [solutions, isExact] = counted;
  return `${isExact ? "Exactly" : "At least"} ${count(solutions, "solution")}.`;
}
