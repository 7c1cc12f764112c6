// Bold and italic by key, for a person who does not write Markdown.

import type { EditorState, TransactionSpec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { layers, within } from "./layers.ts";
import { editing, isProse } from "./paragraphs.ts";
import { showing } from "./showing.ts";

const SIGNS = { strong: "**", em: "*" };

/** Takes the emphasis off the words at the cursor, or puts it on the selection or the word. */
export function toggle(state: EditorState, kind: keyof typeof SIGNS): TransactionSpec | null {
  const markdown = ["Markdown", "Word"].includes(state.field(showing).format.title);
  if (!markdown || !isProse(state)) return null;
  const { main } = state.selection;
  const sign = SIGNS[kind];
  const old = within(state.field(layers).styles, main.from, main.to).find((s) => s.kind === kind);
  if (old) {
    const signs = [old.start - sign.length, old.end];
    const intact = signs.every((at) => /^[*_]+$/.test(state.sliceDoc(at, at + sign.length)));
    return intact ? { changes: signs.map((from) => ({ from, to: from + sign.length })) } : null;
  }
  const { from, to } = (main.empty && state.wordAt(main.head)) || main;
  const lines = [...state.sliceDoc(from, to).matchAll(/\S(?:.*\S)?/g)];
  const edges = lines.flatMap(({ index, 0: words }) => [index, index + words.length]);
  return { changes: edges.map((at) => ({ from: from + at, insert: sign })) };
}

export const emphasis = keymap.of([
  { key: "Mod-b", run: editing((state) => toggle(state, "strong")), preventDefault: true },
  { key: "Mod-i", run: editing((state) => toggle(state, "em")), preventDefault: true },
]);
