// Forms: what a person is typing. Each keystroke is shelved, so a reload loses none of it.

import { allNotes, applies, isPlaced, OVERALL } from "./notes.js";
import { newId } from "./outbox.js";

function open(desk, form) {
  if (!desk.form(form.key)) desk.putForm({ ...form, opened: JSON.stringify(typed(form)) });
  desk.set({ focus: form.key, selection: null });
}

function typed({ comment, replacement, text, quote }) {
  return [comment, replacement, text, quote];
}

export function isTouched(form) {
  return form.opened !== JSON.stringify(typed(form));
}

export function editNote(desk, note) {
  if (!note || note.kind === "stet") return;
  const { id, kind, start, end, quote, comment, replacement } = note;
  const given = { comment, replacement };
  open(desk, { key: id, kind, start, end, quote, comment, replacement, given });
}

export function newNote(desk) {
  const { start = null, end = null } = desk.view.selection ?? {};
  const key = newId();
  const quote = start === null ? "" : desk.slice(start, end);
  desk.view.active = key;
  desk.view.reveal = true;
  getSelection().removeAllRanges();
  open(desk, { key, kind: "own", fresh: true, start, end, quote, comment: "", replacement: null });
}

export function editOverall(desk) {
  const wording = desk.review.verdicts[OVERALL]?.wording;
  open(desk, {
    key: OVERALL,
    kind: OVERALL,
    text: wording?.comment ?? desk.parts.critique.summary,
  });
}

export function editOverride(desk) {
  open(desk, { key: "override", kind: "override", text: desk.review.override.text ?? "" });
}

export function replyKey(id) {
  return `reply-${id}`;
}

export function writeReply(desk, id) {
  open(desk, { key: replyKey(id), kind: "reply", note: id, text: "" });
}

/** The page's text with the hand edits made so far. */
export function editByHand(desk) {
  const [start, end] = desk.parts.manuscript.pages.slice(desk.view.page);
  const edits = allNotes(desk).filter(
    (note) => note.category === "edit" && applies(note) && note.start >= start && note.end <= end,
  );
  let text = "";
  let at = start;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    text += desk.slice(at, edit.start) + edit.replacement;
    at = edit.end;
  }
  text += desk.slice(at, end);
  open(desk, {
    key: "hand",
    kind: "hand",
    start,
    end,
    text,
    replaces: edits.map((edit) => edit.id),
  });
}

export function type(desk, form, fields) {
  const next = { ...desk.form(form.key), ...fields };
  // A new comment makes the critic's replacement stale, unless the person has changed that too.
  const stale = next.kind === "critic" && "comment" in fields && !next.keep;
  if (stale && next.replacement === next.given.replacement) next.replacement = null;
  desk.putForm(next);
  desk.paint();
}

export function cancel(desk, form) {
  desk.dropForm(form);
  desk.set({ focus: "desk" });
}

/** False if the form cannot be saved as it is; it then stays open and the person is told why. */
export function save(desk, key) {
  const form = desk.form(key);
  const operation = (OPERATIONS[form.kind] ?? noteOperation)(desk, form);
  if (typeof operation === "string") {
    desk.set({ error: operation });
    return false;
  }
  if (operation.reply) desk.send(operation, form);
  else desk.change(operation, form);
  cancel(desk, form);
  return true;
}

export function saveAll(desk) {
  const forms = [...desk.forms.values()].filter((form) => form.round === desk.session.round);
  for (const form of forms) if (!isTouched(form)) desk.dropForm(form);
  return forms.filter(isTouched).every((form) => save(desk, form.key));
}

const OPERATIONS = {
  [OVERALL]: (_, { text }) => {
    const verdict = text.trim() ? { verdict: "accepted", wording: { comment: text } } : null;
    return { patch: { verdicts: { [OVERALL]: verdict } } };
  },
  override: (_, { text }) => ({ patch: { override: { text: text.trim() ? text : null } } }),
  reply: (_, { note, text }) => (text.trim() ? { reply: { note, text } } : "Write a reply first."),
  hand: (_, { start, end, text, replaces }) => ({
    hand: { typed: { start, end, replacement: text }, replaces },
  }),
};

function noteOperation(desk, form) {
  const span = spanOf(desk, form);
  if (typeof span === "string") return span;
  const { key, comment, replacement } = form;
  if (replacement === null && !comment.trim()) return "Write a comment, or give the new wording.";
  if (replacement !== null && !isPlaced(span)) return "Say which words the new wording replaces.";
  const wording = { ...span, comment, replacement };
  if (form.kind === "critic")
    return { patch: { verdicts: { [key]: { verdict: "accepted", wording } } } };
  const quote = isPlaced(span) ? desk.slice(span.start, span.end) : null;
  return { patch: { added: { [key]: { ...desk.review.added[key], ...wording, quote } } } };
}

/** The form's span or, from typed words, the one place where they stand. A string is an error. */
export function spanOf(desk, { start, end, quote, kind, opened }) {
  if (start !== null) return { start, end };
  if (!quote.trim()) {
    const quoted = kind === "critic" && JSON.parse(opened).at(-1);
    return quoted ? "Give the words that this note is about." : { start: null, end: null };
  }
  const { text } = desk.parts.draft;
  const words = quote
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const [first, second] = text.matchAll(new RegExp(words.join("\\s+"), "g"));
  if (!first) return "The draft does not have those words. Select them, or copy them exactly.";
  if (second) return "Those words stand in more than one place. Select them, or give more of them.";
  const at = Array.from(text.slice(0, first.index)).length;
  return { start: at, end: at + Array.from(first[0]).length };
}
