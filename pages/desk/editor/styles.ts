// Emphasis, links and footnotes look like themselves. Their signs show only at the cursor, and in a
// Word file never.

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Range, Style } from "protocol";
import { decorating, type Drawn, inView, Words } from "./drawing.ts";
import { layers, within } from "./layers.ts";
import { showing } from "./showing.ts";

const TAGS: Partial<Record<Style["kind"], string>> = { strong: "strong", em: "em", code: "code" };

export function isSign({ kind, start, end }: Style): boolean {
  return start < end && (kind === "sign" || kind === "marker" || kind === "note");
}

/** A styled stretch with the signs that open and close it. */
export function withSigns(inner: Range, styles: readonly Style[]): Range {
  const signs = styles.filter((style) => style.kind === "sign" && isSign(style));
  return {
    start: signs.find(({ end }) => end === inner.start)?.start ?? inner.start,
    end: signs.find(({ start }) => start === inner.end)?.end ?? inner.end,
  };
}

export function isPair({ kind }: Style): boolean {
  return ["strong", "em", "link", "code"].includes(kind);
}

/** The signs that a cursor at `at` uncovers: those it touches, or whose words it is in. */
export function uncovered(styles: readonly Style[], at: number): Style[] {
  const open = styles.filter(isPair).map((inner) => withSigns(inner, styles))
    .filter(({ start, end }) => start <= at && at <= end);
  return styles.filter(isSign).filter(({ kind, start, end }) =>
    (start <= at && (kind === "marker" ? at < end : at <= end)) ||
    open.some((pair) => pair.start <= start && end <= pair.end)
  );
}

const press = StateEffect.define<boolean>();

/** Signs that appeared under a pressed pointer would move the words that it is selecting. */
const cursor = StateField.define<{ at: number | null; pressed: boolean }>({
  create: () => ({ at: null, pressed: false }),
  update(old, { effects, selection, changes, newSelection: { main } }) {
    const pressing = effects.find((effect) => effect.is(press));
    const pressed = pressing?.value ?? old.pressed;
    if (pressed || !(selection || pressing)) {
      return { pressed, at: old.at === null ? null : changes.mapPos(old.at) };
    }
    return { pressed, at: main.empty ? main.head : null };
  },
});

function hiddenSigns(view: EditorView, from: number, to: number): Style[] {
  const { markup, format } = view.state.field(showing);
  if (markup) return [];
  const { styles } = view.state.field(layers);
  const at = format.signs === "never" || !view.hasFocus ? null : view.state.field(cursor).at;
  const line = view.state.doc.lineAt(at ?? 0);
  const shown = at === null ? [] : uncovered(within(styles, line.from, line.to), at);
  return within(styles, from, to).filter((style) => isSign(style) && !shown.includes(style));
}

/** Line by line, since only the state may hide a line's end. */
function hide(state: EditorState, { kind, start, end, reads }: Style): Drawn[] {
  const { doc } = state;
  const drawn: Drawn[] = [];
  const isRule = state.sliceDoc(start, end).includes("|") &&
    !state.sliceDoc(start, end).includes("\\");
  let words = isRule ? "" : reads.trim() ? reads : reads && " ";
  for (let line = doc.lineAt(start);; line = doc.line(line.number + 1)) {
    const [from, to] = [Math.max(start, line.from), Math.min(end, line.to)];
    const widget = words
      ? new Words(kind === "note" ? "sup" : "span", words, { class: `reads ${kind}` })
      : undefined;
    if (from < to) drawn.push(Decoration.replace({ widget }).range(from, to));
    if (!widget && line.length && to - from === line.length) {
      drawn.push(Decoration.line({ class: "folded" }).range(line.from));
    }
    words = "";
    if (line.to >= end) return drawn;
  }
}

function draw(view: EditorView, from: number, to: number): Drawn[] {
  if (view.state.field(showing).markup) return [];
  const hidden = new Set(hiddenSigns(view, from, to));
  return within(view.state.field(layers).styles, from, to).flatMap((style) => {
    const { kind, start, end, target } = style;
    if (hidden.has(style)) return hide(view.state, style);
    if (start === end || kind === "cell") return [];
    const attributes = target ? { title: target } : undefined;
    const look = isSign(style) ? "sign" : kind;
    return Decoration.mark({ tagName: TAGS[kind], class: look, attributes }).range(start, end);
  });
}

/** The cursor steps over a sign that will never show. */
function atoms(view: EditorView, from: number, to: number): Drawn[] {
  if (view.state.field(showing).format.signs !== "never") return [];
  return hiddenSigns(view, from, to).map(({ start, end }) => Decoration.mark({}).range(start, end));
}

export const styles = [
  cursor,
  decorating(draw),
  EditorView.atomicRanges.of(inView(atoms)),
  EditorView.focusChangeEffect.of(() => StateEffect.define<null>().of(null)),
  EditorView.domEventObservers({
    mousedown(_, view) {
      view.dispatch({ effects: press.of(true) });
      const done = new AbortController();
      const release = () => {
        done.abort();
        view.dispatch({ effects: press.of(false) });
      };
      for (const name of ["mouseup", "dragend", "keydown"]) {
        addEventListener(name, release, { signal: done.signal });
      }
    },
  }),
];
