// The text as a list of paragraphs, and moving one of them.

import { ChangeSet, type EditorState, type Text, type TransactionSpec } from "@codemirror/state";
import type { Range } from "protocol";
import { carry } from "./layers.ts";

const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** Read from the text itself, so that they are right before the server has seen an edit. */
export function paragraphsOf(doc: Text): Range[] {
  const found: Range[] = [];
  let [at, parted, fence] = [0, true, ""];
  for (const line of doc.iterLines()) {
    const blank = !line.trim();
    if (!blank && parted) found.push({ start: at, end: at + line.length });
    else if (!blank) found.at(-1)!.end = at + line.length;
    const sign = FENCE.exec(line)?.[1] ?? "";
    if (fence) fence = sign.startsWith(fence) ? "" : fence;
    else if (parted || sign[0] === "`") fence = sign; // tildes under a line may make it a heading
    parted = blank && !fence;
    at += line.length + 1;
  }
  return found;
}

/**
 * Moves paragraph `from` so that it becomes paragraph `to`. The words go first, exactly as they were
 * cut, which the server records as a move. The blank lines follow, in the same undo step.
 */
export function moving(state: EditorState, from: number, to: number): TransactionSpec[] {
  const all = paragraphsOf(state.doc);
  if (from === to || !all[from] || !all[to]) return [];
  const { start, end } = all[from];
  const up = to < from;
  const at = up ? all[to].start : all[to].end;
  const words = [{ from: start, to: end }, { from: at, insert: state.sliceDoc(start, end) }];
  const size = end - start;
  const spaces = up
    ? [{ from: at + size, insert: "\n\n" }, { from: all[from - 1].end + size, to: end }]
    : [{ from: start, to: all[from + 1].start - size }, { from: at - size, insert: "\n\n" }];
  const by = up ? at - start : at - end;
  return [
    { changes: words, effects: carry.of({ start, end, by }), userEvent: "move.drop" },
    { changes: spaces, effects: carry.of(null), userEvent: "input.type.compose" },
  ];
}

/** Undoing a move makes one change of its words and its blank lines. This parts them again. */
export function wordsThenSpacing(changes: ChangeSet, doc: Text): ChangeSet[] {
  const edits: { from: number; to: number; insert: string }[] = [];
  changes.iterChanges((from, to, _start, _end, text) => {
    edits.push({ from, to, insert: `${text}` });
  });
  const cut = edits.find(({ insert }) => !insert);
  const put = edits.find(({ from, to }) => from === to);
  if (edits.length !== 2 || !cut || !put) return [changes];
  const [gone, words] = [doc.sliceString(cut.from, cut.to), put.insert.trim()];
  if (!words || gone === put.insert || gone.trim() !== words) return [changes];
  const from = cut.from + gone.indexOf(words);
  const going = [{ from, to: from + words.length }, { from: put.from, insert: words }];
  const first = ChangeSet.of(going, doc.length, "\n");
  const [at, lead] = [first.mapPos(put.from, -1), put.insert.indexOf(words)];
  const left = first.mapPos(cut.from, 1);
  const spacing = [
    { from: left, to: left + gone.length - words.length },
    { from: at, insert: put.insert.slice(0, lead) },
    { from: at + words.length, insert: put.insert.slice(lead + words.length) },
  ];
  return [first, ChangeSet.of(spacing, first.newLength, "\n")];
}
