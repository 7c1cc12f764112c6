// Opening, saving and closing the margin's forms.

import type { Card, Range } from "protocol";
import { moveOn, protect } from "./actions.ts";
import { isPlaced, OVERALL } from "./cards.ts";
import type { Deed, Desk } from "./desk.ts";
import { edited, fields, type Form, isTouched, locate } from "./forms.ts";
import { wordingOf } from "./proposals.ts";
import { newId } from "./shelf.ts";

function open(desk: Desk, form: Omit<Form, "round" | "opened">): void {
  const { round } = desk.session;
  if (!desk.form(form.key)) desk.forms.put({ ...form, round, opened: fields(form) });
  desk.set({ focus: form.key });
}

export function editNote(desk: Desk, card: Card | undefined): void {
  if (card?.kind !== "critic" && card?.kind !== "own") return;
  const { comment, quote, query } = card.note;
  const { replacement = card.note.replacement, ...place } = proposedIn(desk, card) ?? {};
  const given = card.kind === "critic" && !card.reworded ? { comment, replacement } : undefined;
  const loose = isPlaced(card) ? place : { quote };
  open(desk, { key: card.id, kind: card.kind, comment, replacement, query, given, ...loose });
}

/** The wording in view on a card, if it is one replacement and so can be reworded in a form. */
function proposedIn(desk: Desk, card: Card): Partial<Form> | undefined {
  const wording = wordingOf(card, desk.view.picked);
  const [edit, other] = desk.editor!.layers.previews.filter((preview) =>
    preview.card === card.id && preview.proposal === wording?.id
  );
  if (!edit || other || edit.kind === "move") return;
  return { replacement: edit.text, start: edit.start, end: edit.end, quote: desk.slice(edit) };
}

export function newNote(desk: Desk): void {
  onSelection(desk, { kind: "own", comment: "", replacement: null });
}

export function newQuestion(desk: Desk): void {
  onSelection(desk, { kind: "question", text: "" });
}

/** Opens a form on a new card, beside the selected words. */
function onSelection(desk: Desk, blank: Pick<Form, "kind"> & Partial<Form>): void {
  const span = desk.editor!.selection;
  const key = newId();
  Object.assign(desk.view, { active: key, reveal: true, claims: false, panel: null, filters: {} });
  desk.editor!.deselect();
  const place = { ...span, quote: span ? desk.slice(span) : "" };
  open(desk, { key, fresh: true, ...blank, ...place });
}

export function editOverall(desk: Desk): void {
  const text = desk.review.wording ?? desk.parts.overview!.summary;
  open(desk, { key: OVERALL, kind: OVERALL, text });
}

export function editOverride(desk: Desk): void {
  open(desk, { key: "override", kind: "override", text: desk.review.override ?? "" });
}

export function replyKey(id: string): string {
  return `reply-${id}`;
}

export function writeReply(desk: Desk, note: string): void {
  open(desk, { key: replyKey(note), kind: "reply", note, text: "" });
}

export function questionKey(id: string): string {
  return `question-${id}`;
}

export function writeQuestion(desk: Desk, note: string): void {
  open(desk, { key: questionKey(note), kind: "question", note, text: "" });
}

export function type(desk: Desk, key: string, change: Partial<Form>): void {
  desk.forms.put(edited(desk.form(key)!, change));
  desk.paint();
}

/** Closes a form. If anything was typed in it, that can be brought back. */
export function discard(desk: Desk, form: Form): void {
  desk.forms.drop(form);
  const undo = () => {
    desk.forms.put(form);
    desk.set({ toast: null, focus: form.key, ...(form.comment != null && { active: form.key }) });
  };
  if (isTouched(form)) desk.view.toast = { text: "What you typed was discarded.", undo };
  desk.set({ focus: "card" });
}

/** Returns false if the form cannot be saved as it is. It then stays open, and says why. */
export function save(desk: Desk, form: Form): boolean {
  const deed = deedOf(desk, form);
  if (typeof deed === "string") {
    desk.say(deed);
    return false;
  }
  const kept = { ...form, start: null, end: null };
  if (deed.kind === "reply" || deed.kind === "ask") desk.send(deed, { form: kept });
  else {
    const states = form.kind === "critic" ? { [form.key]: "accepted" as const } : undefined;
    desk.history.act(deed, { form: kept, states });
  }
  desk.forms.drop(form);
  if (form.kind === "critic") moveOn(desk, form.key);
  else desk.set({ focus: "card" });
  return true;
}

function deedOf(desk: Desk, form: Form): Deed | string {
  const { kind, key, text = "", comment = "", replacement = null } = form;
  const blank = !text.trim();
  if (kind === "override") return { kind, text: blank ? null : text };
  if (kind === "reply") return blank ? "Write a reply first." : { kind, note: form.note!, text };
  if (kind === OVERALL) {
    if (blank) return { kind: "judge", notes: [OVERALL], verdict: null };
    return { kind: "write", note: OVERALL, comment: text };
  }
  const span = chosenSpan(desk, form);
  if (typeof span === "string") return span;
  if (kind === "question") {
    const about = form.fresh ? { id: key, span } : { note: form.note };
    return blank ? "Write a question first." : { kind: "ask", what: "answer", text, ...about };
  }
  const card = desk.card(key);
  if (replacement === null && !comment.trim()) return "Write a comment, or give the new wording.";
  if (!span && card?.unplaced) return "Give the words that this note is about.";
  if (replacement !== null && !span && !(card && isPlaced(card))) {
    return "Say which words the new wording replaces.";
  }
  return { kind: "write", note: key, comment, replacement, span, query: form.query };
}

/** The words that were selected or typed for a form, if any. A string is an error. */
function chosenSpan(desk: Desk, { start, end, quote }: Form): Range | null | string {
  if (start != null) return { start, end: end! };
  return quote?.trim() ? locate(desk.editor!.view.state.doc.toString(), quote) : null;
}

export function protectQuote(desk: Desk, form: Form): void {
  const span = chosenSpan(desk, form);
  if (typeof span === "string") return desk.say(span);
  if (!form.comment?.trim()) desk.forms.drop(form);
  if (span) protect(desk, span);
}
