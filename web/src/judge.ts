// From a sheet to views of it: a glance at once, then whatever the worker's search adds.

import { NeedsLargerModule } from "sudoku-check/unstable";
import { Background, type Stage } from "./background";
import { type Library, troubleOf } from "./library";
import type { Envelope, Options, Sheet, View } from "./protocol";

/** Most searches end within this, so they need no worker. */
const GLANCE_SECONDS = 0.008;
/** The time for a search, and for each longer one. 0 is no limit. */
const SECONDS = [10, 60, 0];

interface Task {
  sheet: Sheet;
  options: Options;
  /** Which of the time limits applies. */
  round: number;
}

export class Judge {
  /** There is none while nothing is known of the sheet. */
  view: View | undefined;
  stage: Stage = "finished";
  private readonly background: Background<View>;
  private task: Task | undefined;

  /** `changed` is called whenever something new is known. */
  constructor(
    private readonly library: Library,
    private readonly changed: () => void,
  ) {
    this.background = new Background(library);
  }

  /** Forgets all about the sheet before. */
  start(sheet: Sheet | undefined, options: Options): void {
    this.background.drop();
    this.task = sheet && { sheet, options, round: 0 };
    this.view = undefined;
    if (this.task) this.glance(this.task);
    else this.reach("finished");
  }

  /** Searches for longer or, after a download has failed, starts again. */
  goOn(): void {
    if (!this.task) return;
    if (!this.view) {
      this.glance(this.task);
      return;
    }
    this.task.round++;
    this.search(this.task);
  }

  cancel(): void {
    this.background.stop();
  }

  private glance(task: Task): void {
    try {
      this.view = this.library.ask(request(task, GLANCE_SECONDS)) as View;
    } catch (error) {
      if (error instanceof NeedsLargerModule) void this.glanceWith(error.module, task);
      else this.reach("crashed");
      return;
    }
    if (this.view.complete) this.reach("finished");
    else this.search(task);
  }

  private async glanceWith(module: "medium" | "full", task: Task): Promise<void> {
    this.reach("running");
    const trouble = await this.library.load(module).then(() => undefined, troubleOf);
    if (task !== this.task) return;
    if (trouble) this.reach(trouble);
    else this.glance(task);
  }

  private search(task: Task): void {
    const reply = (view: View): void => {
      this.view = view;
      this.changed();
    };
    const envelope = request(task, SECONDS[task.round] ?? 0);
    this.background.run(envelope, { reply, end: this.reach.bind(this) });
    this.reach("running");
  }

  private reach(stage: Stage): void {
    this.stage = stage;
    this.changed();
  }
}

function request({ sheet, options }: Task, timeout: number): Envelope {
  return { request: { view: sheet }, options: { ...options, timeout } };
}
