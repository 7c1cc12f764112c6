// One Undo for typing and for verdicts. The editor keeps the first kind and the server the second,
// so each operation remembers how deep the editor's history was when it was done.

import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { Deed, Desk } from "./desk.ts";
import type { Pending } from "./unsent.ts";

type States = NonNullable<Pending["states"]>;

interface Done {
  id: string;
  depth: number;
  before: States;
  after: States;
  active?: string | null;
}

export class History {
  private done: Done[] = [];
  private undone: Done[] = [];

  constructor(private desk: Desk) {}

  /** Sends an operation that can be undone. */
  act(deed: Deed, shown: Omit<Pending, "operation"> = {}): string {
    const { desk } = this;
    const after = shown.states ?? {};
    const touched = desk.cards.filter(({ id }) => id in after);
    const before = Object.fromEntries(touched.map(({ id, state }) => [id, state]));
    const id = desk.send(deed, shown);
    this.done.push({ id, depth: this.depth(undoDepth), before, after, active: desk.view.active });
    this.undone = [];
    desk.editor?.endUndoStep();
    return id;
  }

  get canUndo(): boolean {
    return this.done.length + this.depth(undoDepth) > 0;
  }

  get canRedo(): boolean {
    return this.undone.length + this.depth(redoDepth) > 0;
  }

  undo(): void {
    if (!this.turn(this.done, this.undone, undoDepth, redoDepth)) this.inEditor(undo);
  }

  redo(): void {
    if (!this.turn(this.undone, this.done, redoDepth, undoDepth)) this.inEditor(redo);
  }

  /** New typing ends what could be redone. */
  branch(): void {
    this.undone = [];
  }

  forget(id: string): void {
    this.done = this.done.filter((each) => each.id !== id);
    this.undone = this.undone.filter((each) => each.id !== id);
  }

  clear(): void {
    this.done = [];
    this.undone = [];
    this.desk.editor?.clearHistory();
  }

  private turn(from: Done[], to: Done[], here: typeof undoDepth, there: typeof undoDepth): boolean {
    const { desk } = this;
    const last = from.at(-1);
    if (!last || !desk.open || last.depth < this.depth(here)) return false;
    from.pop();
    const id = desk.send({ kind: "undo", operation: last.id }, { states: last.before });
    to.push({ ...last, id, depth: this.depth(there), before: last.after, after: last.before });
    const typing = desk.editor?.view.hasFocus;
    desk.set({ active: last.active, reveal: !typing, focus: typing ? null : "card" });
    return true;
  }

  private depth(measure: typeof undoDepth): number {
    return this.desk.editor ? measure(this.desk.editor.view.state) : 0;
  }

  private inEditor(command: typeof undo): void {
    if (this.desk.editor) command(this.desk.editor.view);
  }
}
