// From a sheet to views of it: a glance at once, then whatever the worker's search adds.

import { Background } from "./background";
import { Engine } from "./engine";
import type { Change, Sheet, View } from "./protocol";
import type { Search } from "./words";

/** Most searches end well within a frame. Waiting this long for one avoids a flicker. */
const PATIENCE_MS = 12;

const NOTHING_KNOWN: View = {
  status: "undecided",
  complete: true,
  several: false,
  diagnostic: null,
  board: null,
  ladder: null,
  faults: [],
  solution: null,
  title: null,
  rules: [],
  unread: [],
  notes: [],
};

export class Judge {
  view = NOTHING_KNOWN;
  search: Search = "finished";
  private readonly engine: Engine;
  private readonly background: Background<View>;
  private timer: number | undefined;

  /** `draw` is called whenever there is something new to show. */
  constructor(
    module: WebAssembly.Module,
    private readonly draw: () => void,
  ) {
    this.engine = new Engine(module);
    this.background = new Background(module);
    this.background.warm();
  }

  glance(sheet: Sheet): View {
    return this.engine.ask({ glance: sheet }) as View;
  }

  change(sheet: Sheet, change: Change): Sheet {
    return this.engine.ask({ change: { sheet, change } }) as Sheet;
  }

  start(sheet: Sheet): void {
    this.background.cancel();
    try {
      this.view = this.glance(sheet);
    } catch {
      this.view = NOTHING_KNOWN;
      this.end("crashed");
      return;
    }
    this.receive(this.view);
    if (this.view.complete) return;
    const listener = { reply: this.receive.bind(this), crashed: this.end.bind(this, "crashed") };
    this.background.run({ search: sheet }, listener);
  }

  cancel(): void {
    this.background.cancel();
    this.end("cancelled");
  }

  private receive(view: View): void {
    this.view = view;
    this.search = "running";
    if (view.complete) this.end("finished");
    else this.timer ??= window.setTimeout(this.drawNow.bind(this), PATIENCE_MS);
  }

  private end(search: Search): void {
    this.search = search;
    this.drawNow();
  }

  private drawNow(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.draw();
  }
}
