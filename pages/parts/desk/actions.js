// What a person can do to the review. The server checks each of these again.

import { allNotes, isPlaced, OVERALL, overlap, replaces, shownNotes } from "./notes.js";
import { newId } from "./outbox.js";
import { count } from "./words.js";

export function activate(desk, note) {
  if (note && isPlaced(note)) {
    const page = desk.parts.manuscript.pages.slice(0, -1).findLastIndex((at) => at <= note.start);
    if (!desk.form("hand")) desk.view.page = page;
  }
  desk.set({ active: note?.id, reveal: Boolean(note) });
}

export function step(desk, by) {
  const notes = shownNotes(desk);
  const at = notes.findIndex((note) => note.id === desk.view.active);
  activate(desk, notes[Math.max(0, Math.min(notes.length - 1, at + by))]);
}

function nextOpen(desk, note) {
  const notes = shownNotes(desk);
  const at = notes.findIndex((other) => other.id === note.id);
  return [...notes.slice(at + 1), ...notes.slice(0, at)].find(isUndecided) ?? note;
}

function isUndecided({ state, aside }) {
  return state === "open" && !aside;
}

function obstacle(note, notes) {
  if (note.unplaced) return "This note has no place in the draft yet. Give it one with Place.";
  if (note.orphan) return "You edited the words that this note is about.";
  if (note.replacement === null) return null;
  const others = notes.filter(
    (other) => other.id !== note.id && isPlaced(other) && overlap(note, other),
  );
  if (others.some(replaces)) {
    return "Another accepted replacement covers the same words. Undo that one first.";
  }
  return others.some((other) => other.kind === "stet") ? "Those words are protected." : null;
}

function withVerdict(desk, id, verdict) {
  return { ...desk.review.verdicts[id], verdict };
}

export function judge(desk, note, verdict) {
  if (note?.kind !== "critic" || note.state === verdict) return;
  const error = verdict === "accepted" && obstacle(note, allNotes(desk));
  if (error) return desk.set({ error });
  desk.change({ patch: { verdicts: { [note.id]: withVerdict(desk, note.id, verdict) } } });
  activate(desk, nextOpen(desk, note));
}

/** Undecided notes only. One with a warning must be accepted singly, with the warning in view. */
export function judgeAll(desk, wanted, verdict, withOverall) {
  const notes = allNotes(desk);
  const ids = new Set(wanted.map((note) => note.id));
  const open = notes.filter((note) => isUndecided(note) && ids.has(note.id));
  const verdicts = {};
  for (const note of open) {
    if (verdict === "accepted" && (note.warnings.length || obstacle(note, notes))) continue;
    note.state = verdict;
    verdicts[note.id] = { verdict };
  }
  const left = open.length - Object.keys(verdicts).length;
  if (withOverall) verdicts[OVERALL] = withVerdict(desk, OVERALL, verdict);
  if (Object.keys(verdicts).length) desk.change({ patch: { verdicts } });
  const why = "a warning, no place in the draft, or words that another change covers";
  desk.set({ error: left ? `${count(left, "note")} left for you to decide, for ${why}.` : null });
}

/** The word is spelt right: here, and in every later critique. */
export function learn(desk, note) {
  const word = note.quote.toLowerCase();
  const same = (other) => other.category === "spelling" && other.quote.toLowerCase() === word;
  desk.command("add_word", { text: word });
  judgeAll(desk, allNotes(desk).filter(same), "rejected");
  activate(desk, nextOpen(desk, note));
}

export function setVerdict(desk, id, verdict) {
  desk.change({ patch: { verdicts: { [id]: verdict } } });
  desk.paint();
}

/** Takes back a verdict, or removes a person's own note or protection. */
export function withdraw(desk, note) {
  const { id, start, end } = note;
  const part = { critic: "verdicts", own: "added", stet: "protect" }[note.kind];
  desk.change({
    patch: note.held ? { unprotect: { [id]: { start, end } } } : { [part]: { [id]: null } },
  });
  desk.paint();
}

export function protect(desk, { start, end }) {
  const id = newId();
  desk.change({ patch: { protect: { [id]: { start, end } } } });
  getSelection().removeAllRanges();
  desk.set({ active: id, selection: null });
}

export function undo(desk) {
  if (!desk.undo.length) return;
  const { active, ...operation } = desk.undo.pop();
  desk.send({ pause: desk.session.pause, ...operation });
  activate(
    desk,
    allNotes(desk).find((note) => note.id === active),
  );
}
