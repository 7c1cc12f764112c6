// A proposal in the page, before it is accepted: what would go is struck out, and what would come
// stands beside it. None of it is in the text.

import type { Text } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import type { Card, Preview } from "protocol";
import { isCut } from "../cards.ts";
import { OWN, wordingOf } from "../proposals.ts";
import { shorten } from "../words.ts";
import { decorating, type Drawn, Words } from "./drawing.ts";
import { layers, within } from "./layers.ts";
import { showing } from "./showing.ts";

/** Characters of moved words that are shown where they would go. */
const ARRIVING = 90;

function proposed(preview: Omit<Preview, "id" | "proposal">, doc: Text): Drawn[] {
  const { start, end, kind, text, card } = preview;
  const moved = kind === "move" || kind === "arrive";
  const attributes = { class: moved ? "proposed moved" : "proposed", "data-note": card };
  const words = kind === "arrive" ? `↳ ${shorten(text, ARRIVING)}` : kind === "move" ? "" : text;
  const { from, to } = doc.lineAt(start);
  const apart = kind === "arrive"
    ? start === from || start === to
    : start === end && /^\n\n|\n\n$/.test(text);
  const widget = apart
    ? new Words("ins", words.trim(), { ...attributes, class: `${attributes.class} apart` })
    : new Words("ins", words, attributes);
  return [
    ...(start < end ? [Decoration.mark({ tagName: "del", attributes }).range(start, end)] : []),
    ...(words ? [Decoration.widget({ widget, side: -1 }).range(end)] : []),
  ];
}

function shaded({ start, end, card }: Preview, look: string): Drawn[] {
  const attributes = { class: look, ...(look === "spare" && { "data-note": card }) };
  return start < end ? [Decoration.mark({ attributes }).range(start, end)] : [];
}

function draw({ state }: EditorView, from: number, to: number): Drawn[] {
  const { cards, active, picked, claims } = state.field(showing);
  const near = within(state.field(layers).previews, from, to);
  if (claims) return [];
  const byId = new Map<string, Card>(near.length ? cards.map((card) => [card.id, card]) : []);
  const drawn = near.flatMap((preview) => {
    const card = byId.get(preview.card);
    if (!card || (card.state !== "open" && card.state !== "accepted")) return [];
    const [wording, on] = [wordingOf(card, picked), card.id === active];
    if (preview.kind === "reach") {
      return on && !wording && card.scope !== "whole" ? shaded(preview, "reach") : [];
    }
    if (wording?.id !== preview.proposal) return [];
    // One that is taken still has its preview until the server has put it in.
    if (on || wording.state === "taken") return proposed(preview, state.doc);
    return isCut(card) ? shaded(preview, "spare") : [];
  });
  const own = within(cards, from, to).filter(({ id, state }) =>
    id === active && picked[id] === OWN && state === "open"
  );
  return drawn.concat(
    own.flatMap(({ id, start, end, note }) =>
      proposed({ start, end, card: id, kind: "replace", text: note.replacement ?? "" }, state.doc)
    ),
  );
}

export const previews = decorating(draw);
