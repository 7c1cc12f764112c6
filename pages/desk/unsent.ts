// All that a tab has done and the server has not acknowledged. It is shelved at every change, and
// the next tab to open the session takes over whatever is on the shelf.

import type { ChangeSet } from "@codemirror/state";
import type { Card, Log, Message, Operation, Outcome, Update } from "protocol";
import type { Form } from "./forms.ts";
import { newId, Shelf } from "./shelf.ts";
import * as sync from "./sync.ts";

export interface Pending {
  operation: Operation;
  /** The states to show until the server answers, by card. */
  states?: Record<string, Card["state"]>;
  /** What to reopen if it is refused. */
  form?: Form;
}

interface Shelved {
  at: number;
  version: number;
  updates: Update[];
  pending: Pending[];
}

export class Unsent {
  /** Null until the server has sent the text. */
  synced: sync.Synced | null = null;
  pending: Pending[] = [];
  /** False if the browser's storage had no room for the last change. */
  kept = true;
  private tab = newId();
  private shelf: Shelf<Shelved>;
  /** What other tabs left, until the text that it was done to is here. */
  private left: [string, Shelved][];

  /** `strand` is given words that were typed and can no longer be placed. */
  constructor(scope: string, private strand: (words: string) => void) {
    this.shelf = new Shelf(scope, "unsent");
    this.left = this.shelf.all().sort(([, a], [, b]) => a.at - b.at);
    if (!this.left.some(([, shelved]) => needsText(shelved))) {
      this.takeOver(({ pending }) => pending);
    }
  }

  get waiting(): boolean {
    return this.pending.length + this.left.length > 0 || this.typed;
  }

  /** Whether something waits that may change the text in a way that only the server can tell. */
  get unforeseen(): boolean {
    const kinds = this.pending.map(({ operation }) => operation.kind);
    return this.typed || this.left.length > 0 || kinds.includes("undo") ||
      kinds.includes("restore");
  }

  get typed(): boolean {
    return Boolean(this.synced?.unsent.length);
  }

  message(): Message {
    if (this.left.length) return { version: this.earliest, whole: true };
    return {
      version: this.synced?.version ?? null,
      updates: this.synced?.unsent.map(sync.updateOf),
      operations: this.pending.map(({ operation }) => operation),
    };
  }

  type(typed: sync.Typed): void {
    this.move([{ ...this.synced!, unsent: [...this.synced!.unsent, typed] }, typed.changes]);
  }

  add(pending: Pending): void {
    this.pending = [...this.pending, pending];
    this.shelve();
  }

  /** Removes and returns the operations that have an outcome. */
  settle(outcomes: Record<string, Outcome>): Pending[] {
    const answered = this.pending.filter(({ operation }) => operation.id in outcomes);
    if (!answered.length) return [];
    this.pending = this.pending.filter((pending) => !answered.includes(pending));
    this.shelve();
    return answered;
  }

  /** Starts from a log that has its text. Returns false if shelved typing needs an earlier text. */
  begin(log: Log, asked: boolean): boolean {
    if (this.left.length && !asked) return false;
    const past = { version: log.since, confirmed: sync.textOf(log.text!), unsent: [] };
    if (this.synced) this.giveUp(this.synced);
    this.pending = this.pending.map(unplaced);
    [this.synced] = sync.receive(past, log.updates);
    const earliest = this.earliest;
    this.takeOver((shelved) => {
      if (
        needsText(shelved) && (log.since !== earliest || shelved.version > this.synced!.version)
      ) {
        this.strand(shelved.updates.flatMap(({ edits }) => edits.map(({ text }) => text)).join(""));
        return shelved.pending.map(unplaced);
      }
      if (!needsText(shelved)) return shelved.pending;
      const before = this.synced!;
      const [synced, changes] = sync.adopt(before, past, log.updates, shelved);
      const added = synced.unsent.slice(before.unsent.length);
      this.pending = added.reduce((all, typed) => follow(all, typed.changes), this.pending);
      this.synced = synced;
      return follow(shelved.pending, changes);
    });
    return true;
  }

  /** Takes in the log. Returns the change to the text on screen. */
  advance(log: Log): ChangeSet {
    const fresh = log.updates.slice(this.synced!.version - log.since);
    const step = sync.receive(this.synced!, fresh);
    return fresh.length ? this.move(step) : step[1];
  }

  /** Takes out the updates that the server will never log. Returns the change, if there are any. */
  dropRefused(outcomes: Record<string, Outcome>): ChangeSet | null {
    const { unsent } = this.synced!;
    const refused = unsent.slice(0, unsent.findLastIndex(({ id }) => id in outcomes) + 1);
    if (!refused.length) return null;
    if (refused.some(({ id }) => outcomes[id]?.error)) {
      this.giveUp({ ...this.synced!, unsent: refused });
    }
    return this.move(sync.withdraw(this.synced!, refused.length));
  }

  private get earliest(): number {
    return Math.min(...this.left.filter(([, s]) => needsText(s)).map(([, s]) => s.version));
  }

  private giveUp(synced: sync.Synced): void {
    const { edits } = sync.updateOf({ id: "", round: 0, changes: sync.ahead(synced) });
    this.strand(edits.map(({ text }) => text).filter(Boolean).join("\n"));
  }

  private move([synced, changes]: sync.Step): ChangeSet {
    this.synced = synced;
    this.pending = follow(this.pending, changes);
    this.shelve();
    return changes;
  }

  private takeOver(lay: (shelved: Shelved) => Pending[]): void {
    for (const [, shelved] of this.left) {
      const laid = lay(shelved);
      const known = new Set(this.pending.map(({ operation }) => operation.id));
      this.pending = [...this.pending, ...laid.filter(({ operation }) => !known.has(operation.id))];
    }
    this.shelve();
    if (this.kept) this.left.forEach(([tab]) => this.shelf.drop(tab));
    this.left = [];
  }

  private shelve(): void {
    const { pending, synced } = this;
    if (!pending.length && !this.typed) {
      this.kept = true;
      return this.shelf.drop(this.tab);
    }
    const updates = synced?.unsent.map(sync.updateOf) ?? [];
    const shelved = { at: Date.now(), version: synced?.version ?? 0, updates, pending };
    this.kept = this.shelf.put(this.tab, shelved);
  }
}

function spanOf({ operation }: Pending) {
  return "span" in operation ? operation.span : null;
}

function needsText({ updates, pending }: Shelved): boolean {
  return updates.length > 0 || pending.some(spanOf);
}

function follow(all: Pending[], changes: ChangeSet): Pending[] {
  if (changes.empty || !all.some(spanOf)) return all;
  return all.map((pending) => {
    const span = spanOf(pending);
    if (!span) return pending;
    return { ...pending, operation: { ...pending.operation, span: sync.mapRange(span, changes) } };
  });
}

/** With its text gone a span means nothing. The server refuses an empty one, and says so. */
function unplaced(pending: Pending): Pending {
  if (!spanOf(pending)) return pending;
  return {
    ...pending,
    operation: { ...pending.operation, span: { start: 0, end: 0 } } as Operation,
  };
}
