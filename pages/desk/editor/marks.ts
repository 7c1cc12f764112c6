// The words that notes, claims and evidence point at.

import { Decoration, type EditorView } from "@codemirror/view";
import type { Card, Pointer, Range } from "protocol";
import { isCut } from "../cards.ts";
import { OWN, wordingOf } from "../proposals.ts";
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

/** A colleague's change is in the text. Until it is decided, what it took out is shown before it. */
function theirs(card: Card & Range, on: boolean): Drawn[] {
  const { id, state, start, end, note: { category, quote } } = card;
  const look = classes("theirs", category, state, on && "on");
  const gone = state === "open" && quote.trim() ? quote.replace(/\s+/g, " ") : "";
  const widget = new Words("del", gone, { class: look, "data-note": id });
  return [
    ...(gone ? [Decoration.widget({ widget, side: -1 }).range(start)] : []),
    ...(start < end || (!gone && (on || state === "open")) ? [mark(card, look, id)] : []),
  ];
}

function draw({ state }: EditorView, from: number, to: number): Drawn[] {
  const { cards, active, claims, verdicts, picked } = state.field(showing);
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
    if (card.kind === "tracked") return claims ? [] : theirs(card, id === active);
    const fix = isAccepted(card) && replacement !== null;
    if (fix && !isIn.has(id)) return promised(card);
    const previewed = id === active &&
      (picked[id] === OWN || wordingOf(card, picked)?.state === "open");
    if (previewed && state === "open") return [];
    if (claims || isCut(card) || (start === end && state !== "open")) return [];
    const made = fix || card.proposals.some(({ state }) => state === "taken");
    const look = classes(hue(category), state, severity, made && "fixed", id === active && "on");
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
