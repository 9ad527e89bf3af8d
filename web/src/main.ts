// Loads the library, and connects the page's controls to its actions.

import { fromHash, linkTo } from "./address";
import { Entering } from "./board/entering";
import { EMPTY } from "./document";
import { button, byId, onClick, write } from "./elements";
import { EXAMPLES } from "./examples";
import { connectInputs } from "./inputs";
import { Library } from "./library";
import { keepForOffline } from "./offline";
import { connectPhoto } from "./photo";
import type { View } from "./protocol";
import { remark } from "./remark";
import { Screen } from "./screen";
import { Session } from "./session";
import type { Shown } from "./shown";
import { Sources } from "./sources";

async function start(): Promise<void> {
  const library = await Library.open();
  const glance = { request: { view: { text: "" } }, options: { timeout: 1e-6 } };
  const { board } = library.ask(glance) as View;
  if (!board) throw new Error("an empty sheet has no board");
  const session = new Session(library);
  const [sources, entering] = [new Sources(session), new Entering(session)];
  new Screen(session, sources, entering, board);
  // Something may have been pasted while the library was loading.
  const { value: text } = byId("text", HTMLTextAreaElement);
  sources.load(fromHash(location.hash), false);
  if (text && !location.hash) sources.retype({ text, isKey: false, isEdit: false });
  onClick("finish", entering.finishCopying.bind(entering));
  onClick("confirm-givens", entering.confirmGivens.bind(entering));
  connectControls(session, sources);
  connectInputs(sources);
  connectPhoto();
  keepForOffline().catch(() => undefined);
}

function connectControls(session: Session, sources: Sources): void {
  const { shown } = session;
  const step = (direction: "undo" | "redo"): void => {
    session.inTurn(session.step.bind(session, direction));
  };
  onClick("undo", step.bind(null, "undo"));
  onClick("redo", step.bind(null, "redo"));
  onClick("cancel-search", shown.judge.cancel.bind(shown.judge));
  onClick("go-on", shown.goOn.bind(shown));
  for (const id of ["clear", "close-file"]) onClick(id, sources.load.bind(sources, EMPTY, true));
  onClick("share", () => void copyLink(shown));
  for (const [name, text] of Object.entries(EXAMPLES)) {
    const load = sources.load.bind(sources, { ...EMPTY, sheet: { text: text.trim() } }, true);
    byId("examples", HTMLElement).append(button(name, load, { class: "chip" }));
  }
  window.onhashchange = (): void => {
    sources.load(fromHash(location.hash));
  };
  document.onkeydown = (event): void => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? "redo" : "undo");
  };
}

/** The link is to the grid on the board, and leaves the mode to whoever opens it. */
async function copyLink({ sheet = EMPTY.sheet, options, isCopied }: Shown): Promise<void> {
  const link = linkTo({ sheet, options, isCopied });
  try {
    if (link) await navigator.clipboard.writeText(link);
    remark(link ? "Link copied." : "This text is too long for a link.");
  } catch {
    remark("The browser would not copy. The link is in the address bar.");
  }
}

start().catch((error: unknown) => {
  const help = "It needs a browser from 2024 or later, and to be served over HTTP.";
  write("status", `The checker did not load (${String(error)}). ${help}`);
});
