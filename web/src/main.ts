// Loads the library, and connects the page's controls to the app.

import { fromAddress } from "./address";
import { App } from "./app";
import { byId, html } from "./elements";
import { EXAMPLES } from "./examples";

async function start(): Promise<void> {
  // Not `compileStreaming`, which needs the host to know the file's type.
  const response = await fetch("sudoku-check.wasm");
  const app = new App(await WebAssembly.compile(await response.arrayBuffer()));
  connectControls(app);
  connectFiles(app);
}

function connectControls(app: App): void {
  const on = (id: string, action: () => void): void => {
    byId(id, HTMLElement).onclick = action;
  };
  on("undo", app.undo.bind(app));
  on("lock", app.toggleLock.bind(app));
  on("solution", app.toggleSolution.bind(app));
  on("cancel-search", app.cancelSearch.bind(app));
  on("clear", app.load.bind(app, { text: "" }));
  on("share", () => void app.copyLink());
  byId("text", HTMLElement).oninput = app.followBox.bind(app);
  window.onhashchange = (): void => {
    app.load(fromAddress());
  };

  for (const [name, text] of Object.entries(EXAMPLES)) {
    const button = html("button", {}, name);
    button.onclick = app.load.bind(app, { text: text.trim() });
    byId("examples", HTMLElement).append(button);
  }

  const board = byId("board", HTMLElement);
  board.onkeydown = (event): void => {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    app.undo();
  };
  board.onpaste = (event): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isOneDigit = text.trim().length <= 2;
    if (isOneDigit) return;
    event.preventDefault();
    app.load({ text });
  };
}

function connectFiles(app: App): void {
  const chooser = byId("chooser", HTMLInputElement);
  byId("open", HTMLElement).onclick = chooser.click.bind(chooser);
  chooser.onchange = (): void => {
    const file = chooser.files?.[0];
    if (file) app.openFile(file);
    chooser.value = "";
  };
  document.ondragover = (event): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event): void => {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (others.length === 0) app.openFile(file);
    else byId("remark", HTMLElement).textContent = "Nothing was checked: drop one file at a time.";
  };
}

start().catch((error: unknown) => {
  const help = "It needs a browser from 2023 or later, and to be served over HTTP.";
  byId("status", HTMLElement).textContent = `The checker did not load (${String(error)}). ${help}`;
});
