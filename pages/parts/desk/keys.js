// The Review screen's keys.

import { judge, step, undo } from "./actions.js";
import { allNotes } from "./notes.js";
import { editNote, newNote } from "./typing.js";

const active = (desk) => allNotes(desk).find((note) => note.id === desk.view.active);

const MOVES = { j: (desk) => step(desk, 1), k: (desk) => step(desk, -1) };
const CHANGES = {
  a: (desk) => judge(desk, active(desk), "accepted"),
  r: (desk) => judge(desk, active(desk), "rejected"),
  e: (desk) => editNote(desk, active(desk)),
  n: newNote,
  u: undo,
};

export function onKey(desk, event) {
  const typing = event.composedPath()[0].matches?.("input, textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (!(key in MOVES || key in CHANGES)) return;
  event.stopImmediatePropagation(); // Streamlit would take "r" for "rerun"
  if (desk.data.screen !== "review" || !desk.ready || desk.view.dialog) return;
  event.preventDefault();
  if (key in MOVES) MOVES[key](desk);
  else if (desk.open) CHANGES[key](desk);
}
