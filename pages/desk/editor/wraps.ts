// In a hard-wrapped paragraph a line's end reads as a space, so the paragraph flows on any screen.

import { type EditorState, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { type Drawn, Words } from "./drawing.ts";
import { lay, layers } from "./layers.ts";
import { showing } from "./showing.ts";

const SPACE = Decoration.replace({ widget: new Words("span", " ") });

function wrapsOf(state: EditorState): DecorationSet {
  if (state.field(showing).markup) return Decoration.none;
  const drawn: Drawn[] = [];
  for (const { wrapped, start, end } of state.field(layers).blocks) {
    if (!wrapped) continue;
    // A blank line that was typed since the server read the paragraph is no wrap.
    for (const { index, 0: wrap } of state.sliceDoc(start, end).matchAll(/\n\s*/g)) {
      const from = start + index;
      const single = wrap.indexOf("\n") === wrap.lastIndexOf("\n") && from + wrap.length < end;
      if (single) drawn.push(SPACE.range(from, from + wrap.length));
    }
  }
  return Decoration.set(drawn, true);
}

export const wraps = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(drawn, { changes, effects, state, startState }) {
    const reread = effects.some((each) => each.is(lay) && each.value.layers.blocks.put.length);
    let stale = reread || state.field(showing).markup !== startState.field(showing).markup;
    changes.iterChanges((from, to, _start, _end, text) => {
      stale ||= text.lines > 1 || startState.sliceDoc(from, to).includes("\n");
    });
    return stale ? wrapsOf(state) : drawn.map(changes);
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of((view) => view.state.field(field)),
  ],
});
