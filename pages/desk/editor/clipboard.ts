// Pasting gives clean text, and cutting words leaves one space.

import { type EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

import { isProse } from "./paragraphs.ts";

const BULLET = /^[ \t]*[•·▪◦§o\uf0a7\uf0b7](?:\t| {2,})\s*/;
const NUMBER = /^[ \t]*(\d+[.)])(?:\t| {2,})\s*/;

/** A word processor's plain text has a paragraph to a line, and tabs after its own bullets. */
export function fromWordProcessor(text: string): string {
  const lines = text.split(/\r\n|[\r\n\f]/).filter((line) => line.trim())
    .map((line) => line.replace(BULLET, "- ").replace(NUMBER, "$1 ").replaceAll("\v", "\n"));
  const isItem = (line = "") => /^(-|\d+[.)]) /.test(line);
  const parted = lines.map((line, i) =>
    (!i ? "" : isItem(line) && isItem(lines[i - 1]) ? "\n" : "\n\n") + line
  );
  return parted.join("").replace(/[\u00ad\u200b\ufeff]/g, "");
}

/** With the draft's line ends, and nothing that the server would store as something else. */
export function storable(text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd").toWellFormed();
}

/** After a cut: the space that is now one too many. */
export function spareSpace(state: EditorState): TransactionSpec | null {
  const { head } = state.selection.main;
  const [before, after] = [
    state.sliceDoc(Math.max(0, head - 1), head),
    state.sliceDoc(head, head + 1),
  ];
  if (after === " " && /^\s?$/.test(before)) return { changes: { from: head, to: head + 1 } };
  return before === " " && /^[.,;:!?\r\n]?$/.test(after)
    ? { changes: { from: head - 1, to: head } }
    : null;
}

/** After those words are pasted: the spaces that they need again. */
export function neededSpaces(state: EditorState, length: number): TransactionSpec {
  const { head } = state.selection.main;
  const glued = (at: number) =>
    at > 0 && /^[^\s([“‘][\p{L}\p{N}“]/u.test(state.sliceDoc(at - 1, at + 2));
  return { changes: [head - length, head].filter(glued).map((from) => ({ from, insert: " " })) };
}

/** A space is a change of its own, so that the words pasted are exactly those cut: a move. */
const spaces = ViewPlugin.define((view) => {
  let spaced: string | null = null;
  const mend = (make: () => TransactionSpec | null) =>
    queueMicrotask(() => {
      const spec = make();
      if (spec) view.dispatch(spec, { userEvent: "input.type.compose" }); // joins the last undo step
    });
  return {
    update({ transactions: [last], startState }) {
      const event = last?.annotation(Transaction.userEvent);
      if ((event !== "delete.cut" && event !== "input.paste") || !isProse(startState)) return;
      const { from, to } = startState.selection.main;
      if (event === "delete.cut") {
        const words = startState.sliceDoc(from, to);
        if (words && words === words.trim()) {
          mend(() => {
            const spec = spareSpace(view.state);
            spaced = spec && words;
            return spec;
          });
        }
      } else if (spaced === last.state.sliceDoc(from, last.newSelection.main.head)) {
        mend(() => neededSpaces(view.state, spaced!.length));
      }
    },
  };
});

export const clipboard = [
  spaces,
  EditorView.clipboardInputFilter.of(storable),
  EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      const { state } = view;
      const rich = /<(p|li|h\d)[\s>]/i.test(clipboardData?.getData("text/html") ?? "");
      if (!rich || state.readOnly || !isProse(state)) return false;
      const text = fromWordProcessor(clipboardData!.getData("text/plain"));
      const spec = state.replaceSelection(storable(text));
      view.dispatch(spec, { userEvent: "input.paste", scrollIntoView: true });
      return true;
    },
  }),
];
