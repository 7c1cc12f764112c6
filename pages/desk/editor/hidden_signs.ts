// In a Word file a person cannot see the signs around bold words or a link, so an edit must never
// take one sign and leave the other.

import { EditorState, findClusterBreak, Transaction } from "@codemirror/state";
import type { Range, Style } from "protocol";
import { layers, within } from "./layers.ts";
import { showing } from "./showing.ts";
import { isPair, withSigns } from "./styles.ts";

/** What to delete in place of `cut`: both signs of a pair that loses all its words, else neither. */
export function sparing(cut: Range, styles: readonly Style[], replaced: boolean): Range[] {
  let { start, end } = cut;
  const spared: Range[] = [];
  for (const inner of styles.filter(isPair).sort((a, b) => a.end - a.start - (b.end - b.start))) {
    const outer = withSigns(inner, styles);
    if (start <= outer.start && outer.end <= end) continue;
    if (!replaced && start <= inner.start && inner.end <= end) {
      [start, end] = [Math.min(start, outer.start), Math.max(end, outer.end)];
    } else {spared.push({ start: outer.start, end: inner.start }, {
        start: inner.end,
        end: outer.end,
      });}
  }
  const parts: Range[] = [];
  for (const sign of spared.sort((a, b) => a.start - b.start)) {
    if (sign.end <= start || sign.start >= end) continue;
    parts.push({ start, end: sign.start });
    start = sign.end;
  }
  return [...parts, { start, end }].filter((part) => part.start < part.end);
}

export const hiddenSigns = EditorState.transactionFilter.of((transaction) => {
  const { startState: state } = transaction;
  const userEvent = transaction.annotation(Transaction.userEvent) ?? "";
  const edits: [Range, string][] = [];
  transaction.changes.iterChanges((start, end, _a, _b, text) =>
    edits.push([{ start, end }, `${text}`])
  );
  const guarded = /^(delete|input\.type$|input\.paste)/.test(userEvent) && edits.length === 1;
  if (!guarded || state.field(showing).format.signs !== "never") return transaction;
  const [[cut, insert]] = edits;
  if (cut.start === cut.end) return transaction;
  const [first, last] = [state.doc.lineAt(cut.start), state.doc.lineAt(cut.end)];
  const styles = within(state.field(layers).styles, first.from, last.to);
  let parts = sparing(cut, styles, Boolean(insert));
  // Backspace or Delete met only signs, so it goes on to the letter beyond them.
  const forward = userEvent === "delete.forward";
  const wider = { ...cut };
  while (!parts.length && !insert && (forward ? wider.end < last.to : wider.start > first.from)) {
    if (forward) wider.end = last.from + findClusterBreak(last.text, wider.end - last.from);
    else wider.start = first.from + findClusterBreak(first.text, wider.start - first.from, false);
    parts = sparing(wider, styles, false);
  }
  if (parts.length === 1 && parts[0].start === cut.start && parts[0].end === cut.end) {
    return transaction;
  }
  const at = parts[0]?.start ?? cut.start;
  const changes = [
    { from: at, insert },
    ...parts.map(({ start, end }) => ({ from: start, to: end })),
  ];
  return { changes, selection: { anchor: at + insert.length }, userEvent, scrollIntoView: true };
});
