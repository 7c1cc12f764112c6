// Enter starts a paragraph or a list's next item, as in a word processor. Shift+Enter breaks a line.

import type { EditorState, StateCommand, TransactionSpec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { layers, within } from "./layers.ts";

import { showing } from "./showing.ts";

const ITEM = /^(\s*)(?:([-*+])|(\d+)([.)]))(\s+)/;

/** Whether a blank line is what parts paragraphs at the cursor. */
export function isProse(state: EditorState): boolean {
  const { format, markup } = state.field(showing);
  const { head } = state.selection.main;
  const [block] = within(state.field(layers).blocks, head, head);
  const verbatim = block && ["code", "markup", "source", "table"].includes(block.kind);
  return !markup && format.signs !== "code" && !verbatim;
}

export function enter(state: EditorState): TransactionSpec {
  const line = state.doc.lineAt(state.selection.main.from);
  if (!isProse(state)) return state.replaceSelection(`\n${/^[ \t]*/.exec(line.text)![0]}`);
  const item = ITEM.exec(line.text);
  if (!item || state.selection.main.from < line.from + item[0].trimEnd().length) {
    return state.replaceSelection(line.text.trim() ? "\n\n" : "\n");
  }
  const [marker, indent, bullet, number, stop, space] = item;
  if (marker.trim() === line.text.trim()) {
    return {
      changes: { from: line.from, to: line.to, insert: "\n" },
      selection: { anchor: line.from + 1 },
    };
  }
  return state.replaceSelection(`\n${indent}${bullet ?? `${Number(number) + 1}${stop}`}${space}`);
}

/** Backspace at a paragraph's start joins it to the one before, in one press. */
export function join(state: EditorState): TransactionSpec | null {
  const { empty, head } = state.selection.main;
  const joins = empty && head > 2 && isProse(state) && state.sliceDoc(head - 2, head) === "\n\n";
  return joins ? { changes: { from: head - 2, to: head } } : null;
}

/** A command that makes the given edit, unless there is none. */
export function editing(
  make: (state: EditorState) => TransactionSpec | null,
  userEvent = "input",
): StateCommand {
  return ({ state, dispatch }) => {
    const spec = state.readOnly ? null : make(state);
    if (spec) dispatch(state.update(spec, { userEvent, scrollIntoView: true }));
    return spec !== null;
  };
}

export const paragraphs = keymap.of([
  {
    key: "Enter",
    run: editing(enter),
    shift: editing((state) => state.replaceSelection("\n")),
  },
  { key: "Backspace", run: editing(join, "delete") },
]);
