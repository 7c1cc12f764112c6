// What the desk around the editor wants drawn in it.

import { StateEffect, StateField } from "@codemirror/state";
import type { Card, Format } from "protocol";
import type { View } from "../desk.ts";
import { mapRange } from "../sync.ts";
import { mapItems } from "./layers.ts";

export interface Showing extends Pick<View, "active" | "claims" | "markup" | "cuts" | "picked"> {
  format: Format;
  /** Those that the filters let through, as they will stand once the server has answered. */
  cards: readonly Card[];
  /** The state of each checked claim. */
  verdicts: readonly string[];
}

export const show = StateEffect.define<Showing>();

export const showing = StateField.define<Showing>({
  create: () => ({
    format: { title: "", suffix: "", signs: "at_cursor" } as Format,
    cards: [],
    picked: {},
    verdicts: [],
  }),
  update(shown, { changes, effects }) {
    const given = effects.findLast((effect) => effect.is(show));
    if (given) return given.value;
    return changes.empty ? shown : { ...shown, cards: mapItems(shown.cards, changes, mapRange) };
  },
});
