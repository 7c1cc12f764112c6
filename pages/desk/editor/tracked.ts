// Tracked changes: new words are underlined, and the words that a fix replaced are struck out.

import type { Text } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import type { Tracked } from "protocol";
import { classes, shorten } from "../words.ts";
import { decorating, type Drawn, Words } from "./drawing.ts";
import { layers, within } from "./layers.ts";
import { showing } from "./showing.ts";

/** Characters of a deletion that are shown in the line. */
const LONGEST = 400;

export function verb({ start, end, before, move, note }: Tracked): string {
  if (move !== null) return start < end ? "Moved here" : "Moved from here";
  if (note !== null) return "Accepted";
  return start === end ? "Cut" : before ? "Changed" : "Typed";
}

/** Whether words that were cut at `at` had stood as a paragraph of their own. */
function isParagraph(cut: string, at: number, doc: Text): boolean {
  const { from, to } = doc.lineAt(at);
  const beside = (at === to && cut.startsWith("\n\n")) || (at === from && cut.endsWith("\n\n"));
  return beside && cut.trim() !== "";
}

function draw({ state }: EditorView, from: number, to: number): Drawn[] {
  const { cuts } = state.field(showing);
  return within(state.field(layers).tracked, from, to).flatMap((change) => {
    const { start, end, before, note, move, author } = change;
    const was = before.trim() && `: was “${shorten(before, 120)}”`;
    const look = classes(note === null ? "typed" : "fixed", move !== null && "moved");
    const title = `${verb(change)} by ${author}${was}`;
    const attributes = { class: look, title, ...(note !== null && { "data-note": note }) };
    const drawn: Drawn[] = [];
    if (start < end) drawn.push(Decoration.mark({ tagName: "ins", attributes }).range(start, end));
    const struck = (note !== null || cuts) && move === null;
    if (before && (struck || start === end)) {
      const apart = start === end && isParagraph(before, start, state.doc);
      const all = apart ? before.trim() : before;
      const words = all.length > LONGEST ? shorten(all, LONGEST) : all;
      const widget = struck
        ? new Words(
          "del",
          words.replace(/\s*\n\s*/g, (gap) => (/\n.*\n/s.test(gap) ? " ¶ " : " ")),
          { ...attributes, class: classes(look, apart && "apart") },
        )
        : new Words("span", "", { ...attributes, class: `${look} cut` });
      drawn.push(Decoration.widget({ widget, side: start < end ? 1 : -1 }).range(start));
    }
    return drawn;
  });
}

export const tracked = decorating(draw);
