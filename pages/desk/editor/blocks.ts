// Headings, lists, quotations, code and tables look like themselves.

import type { EditorState, Line } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Block, Style } from "protocol";
import { classes } from "../words.ts";
import { decorating, type Drawn, inView, Words } from "./drawing.ts";
import { layers, within } from "./layers.ts";
import { showing } from "./showing.ts";

function isBlank(state: EditorState, number: number): boolean {
  return number < 1 || number > state.doc.lines || !state.doc.line(number).text.trim();
}

/** A blank line beside a paragraph is only the space between paragraphs. */
function isGap(state: EditorState, { number }: Line): boolean {
  return number < state.doc.lines && isBlank(state, number) &&
    !(isBlank(state, number - 1) && isBlank(state, number + 1));
}

function look(state: EditorState, line: Line, block: Block | undefined): Record<string, string> {
  const verbatim = block && ["code", "source"].includes(block.kind);
  if (!verbatim && isGap(state, line)) return { class: "gap" };
  if (!block || (!verbatim && !line.length)) return { dir: "auto" };
  const { kind, level } = block;
  return {
    dir: "auto",
    class: classes(kind, kind === "heading" && `level${level}`),
    ...(kind === "heading" && { role: "heading", "aria-level": String(Math.min(6, level + 1)) }),
    ...(kind === "item" && { style: `--depth:${Math.max(1, level)}` }),
  };
}

function lines({ state }: EditorView, from: number, to: number): Drawn[] {
  const { markup } = state.field(showing);
  const near = within(state.field(layers).blocks, from, to);
  const drawn: Drawn[] = [];
  for (let at = from; at <= to;) {
    const line = state.doc.lineAt(at);
    const block = near.findLast(({ start, end }) => start <= line.to && end >= line.from);
    const attributes = markup ? { class: "source", dir: "auto" } : look(state, line, block);
    drawn.push(Decoration.line({ attributes }).range(line.from));
    at = line.to + 1;
  }
  return drawn;
}

function rows({ state }: EditorView, from: number, to: number): Style[][] {
  if (state.field(showing).markup) return [];
  const all = within(state.field(layers).styles, from, to).filter(({ kind }) => kind === "cell");
  return [...Map.groupBy(all, ({ start }) => state.doc.lineAt(start).number).values()];
}

/** A row's cells share its width. */
function cells(view: EditorView, from: number, to: number): Drawn[] {
  return rows(view, from, to).flatMap((row) => {
    const attributes = { class: "cell", style: `width:${99 / row.length}%` };
    return row.map(({ start, end }) =>
      start < end
        ? Decoration.mark({ attributes, inclusive: true }).range(start, end)
        : Decoration.widget({ widget: new Words("span", "", attributes), side: 1 }).range(start)
    );
  });
}

/** The bars and padding around them are hidden, and the cursor steps over them. */
function rules(view: EditorView, from: number, to: number): Drawn[] {
  return rows(view, from, to).flatMap((row) => {
    const line = view.state.doc.lineAt(row[0].start);
    const starts = [line.from, ...row.map(({ end }) => end)];
    return [...row.map(({ start }) => start), line.to].flatMap((end, n) =>
      starts[n] < end && /^[\s|]+$/.test(view.state.sliceDoc(starts[n], end))
        ? Decoration.replace({}).range(starts[n], end)
        : []
    );
  });
}

export const blocks = [
  decorating(lines),
  decorating(rules),
  EditorView.atomicRanges.of(inView(rules)),
  EditorView.outerDecorations.of(inView(cells)),
  EditorView.perLineTextDirection.of(true),
];
