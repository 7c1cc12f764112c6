// A stretch of the text as a reader sees it, for the outline and for print.

import type { EditorState } from "@codemirror/state";
import type { Range, Style } from "protocol";
import { layers } from "./layers.ts";
import { isPair, isSign } from "./styles.ts";

export interface Run {
  text: string;
  kinds: Style["kind"][];
}

/** The index of the first style that starts at or after `at`. */
function firstFrom(styles: readonly Style[], at: number): number {
  let [low, high] = [0, styles.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (styles[middle].start < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function stylesIn(state: EditorState, { start, end }: Range): Style[] {
  const { styles } = state.field(layers);
  return styles.slice(firstFrom(styles, start), firstFrom(styles, end + 1));
}

export function readingOf(state: EditorState, range: Range): Run[] {
  const styles = stylesIn(state, range);
  const edges = styles.flatMap(({ start, end }) => [start, end]).filter((at) => at < range.end);
  const cuts = [...new Set([range.start, ...edges, range.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const over = styles.filter(({ start, end }) => start <= from && to <= end);
    const sign = over.find(isSign);
    const text = !sign ? state.sliceDoc(from, to) : sign.start === from ? sign.reads : "";
    const kinds = over.filter((style) => isPair(style) || style === sign).map(({ kind }) => kind);
    return { text, kinds };
  }).filter(({ text }) => text);
}
