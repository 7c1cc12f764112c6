// The words that notes, claims and evidence point at.

import { Decoration, type EditorView } from "@codemirror/view";
import type { Card, Pointer, Range } from "protocol";
import { classes, hue } from "../words.ts";
import { decorating, type Drawn, Words } from "./drawing.ts";
import { layers, within } from "./layers.ts";
import { showing } from "./showing.ts";

function mark({ start, end }: Range, look: string, id: string): Drawn {
  const attributes = { class: look, "data-note": id };
  if (start < end) return Decoration.mark({ tagName: "mark", attributes }).range(start, end);
  return Decoration.widget({ widget: new Words("mark", "‸", attributes), side: 1 }).range(start);
}

/** A fix that the server has yet to put in is drawn as it will be. */
function promised({ id, start, end, note }: Card & Range): Drawn[] {
  const attributes = { class: "fixed", "data-note": id };
  const widget = new Words("ins", note.replacement!, attributes);
  return [
    start < end && Decoration.mark({ tagName: "del", attributes }).range(start, end),
    note.replacement && Decoration.widget({ widget, side: -1 }).range(end),
  ].filter((drawn) => typeof drawn === "object" && drawn !== null);
}

function draw({ state }: EditorView, from: number, to: number): Drawn[] {
  const { cards, active, claims, verdicts } = state.field(showing);
  const laid = state.field(layers);
  const point = (pointer: Pointer) => {
    const { id, card, index } = pointer;
    if (card !== null) return card === active ? mark(pointer, "evidence", card) : [];
    return claims
      ? mark(pointer, classes("claim", verdicts[index], id === active && "on"), id)
      : [];
  };
  const isIn = new Set(within(laid.cards, from, to).filter(isAccepted).map(({ id }) => id));
  const note = (card: Card & Range) => {
    const { id, state, start, end, note: { category, severity, replacement } } = card;
    const fix = isAccepted(card) && replacement !== null;
    if (fix && !isIn.has(id)) return promised(card);
    if (claims || (start === end && state !== "open")) return [];
    const look = classes(hue(category), state, severity, fix && "fixed", id === active && "on");
    return mark(card, look, id);
  };
  return [
    ...within(cards, from, to).flatMap(note),
    ...within(laid.pointers, from, to).flatMap(point),
  ];
}

function isAccepted({ state }: Card): boolean {
  return state === "accepted";
}

export const marks = decorating(draw);
