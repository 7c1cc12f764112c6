// What a person is typing in the margin. Each keystroke is shelved, so a reload loses none of it.

import type { ChangeSet, Text } from "@codemirror/state";
import type { Range } from "protocol";
import { newId, Shelf } from "./shelf.ts";
import { mapRange } from "./sync.ts";

export interface Wording {
  comment?: string;
  replacement?: string | null;
}

export interface Form extends Wording {
  /** The id of its card, if it has one. */
  key: string;
  round: number;
  /** "hand" is typing from the page that found no place in it. */
  kind: "critic" | "own" | "overall" | "override" | "reply" | "question" | "hand";
  /** What its fields held when it was opened. */
  opened: string;
  text?: string;
  /** The note that a reply or a question is to. */
  note?: string;
  /** Whether a person's own note is for a colleague, and not for the model. */
  query?: boolean;
  /** Whether it makes a new note. */
  fresh?: boolean;
  /** The words that a person has chosen for it. */
  start?: number | null;
  end?: number | null;
  quote?: string;
  /** The critic's own wording, while the form's replacement is still that. */
  given?: Wording;
}

export function fields({ comment, replacement, text, quote }: Partial<Form>): string {
  return JSON.stringify([comment, replacement, text, quote]);
}

export function isTouched(form: Form): boolean {
  const [comment, replacement, text] = JSON.parse(form.opened);
  return fields({ ...form, quote: "" }) !== fields({ comment, replacement, text, quote: "" }) ||
    (form.kind === "critic" && form.opened !== fields(form));
}

export function typedText({ comment, replacement, text }: Form): string {
  return [comment, replacement, text].filter(Boolean).join("\n");
}

/** The critic's replacement goes with the critic's comment. A person's own wording always stays. */
export function edited(form: Form, change: Partial<Form>): Form {
  const next = { ...form, ...change };
  if ("replacement" in change) return { ...next, given: undefined };
  if (!form.given || !("comment" in change)) return next;
  return {
    ...next,
    replacement: next.comment === form.given.comment ? form.given.replacement : null,
  };
}

/** The one place where `words` stand in `text`, however they are wrapped. A string is an error. */
export function locate(text: string, words: string): Range | string {
  const escaped = words.trim().split(/\s+/).map((w) => w.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const [first, second] = text.matchAll(new RegExp(escaped.join("\\s+"), "g"));
  if (!first) return "The draft does not have those words. Select them, or copy them exactly.";
  if (second) return "Those words stand in more than one place. Select them, or give more of them.";
  return { start: first.index, end: first.index + first[0].length };
}

export class Forms {
  all: readonly Form[];
  private shelf: Shelf<Form>;

  constructor(scope: string) {
    this.shelf = new Shelf(scope, "form");
    this.all = this.shelf.all().map(([, form]) => form);
  }

  get(round: number, key: string): Form | undefined {
    return this.all.find((form) => form.round === round && form.key === key);
  }

  put(form: Form): void {
    const old = this.get(form.round, form.key);
    this.all = old ? this.all.map((each) => (each === old ? form : each)) : [...this.all, form];
    this.shelf.put(`${form.round}:${form.key}`, form);
  }

  drop({ round, key }: Form): void {
    const old = this.get(round, key);
    this.all = this.all.filter((form) => form !== old);
    this.shelf.drop(`${round}:${key}`);
  }

  strand(round: number, text: string): void {
    if (text.trim()) this.put({ key: newId(), round, kind: "hand", opened: fields({}), text });
  }

  /** Keeps each form on its words. */
  follow(changes: ChangeSet, text: Text): void {
    for (const form of this.all) {
      if (form.start == null) continue;
      const span = mapRange(form as Range, changes);
      const gone = span.start === span.end;
      const place = { ...span, quote: text.sliceString(span.start, span.end) };
      this.put({ ...form, ...(gone ? { start: null, end: null } : place) });
    }
  }

  /** A shelved form whose words have moved since is left with its quote alone. */
  verify(text: Text): void {
    for (const form of this.all) {
      const { start, end, quote } = form;
      if (start == null || text.sliceString(start, end!) === quote) continue;
      this.put({ ...form, start: null, end: null });
    }
  }
}
