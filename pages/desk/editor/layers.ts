// What the server lays over the text, kept on its words through every change.

import { type ChangeSet, StateEffect, StateField } from "@codemirror/state";
import type { Block, Card, Layers, Pointer, Preview, Range, Style, Tracked } from "protocol";
import { mapRange } from "../sync.ts";

/** Each is in the order of the text. */
export interface Laid {
  cards: readonly Card[];
  tracked: readonly Tracked[];
  blocks: readonly Block[];
  styles: readonly Style[];
  pointers: readonly Pointer[];
  previews: readonly Preview[];
}

interface Item {
  id: string;
  start: number | null;
  end: number | null;
}

type Mapping = (range: Range, changes: ChangeSet) => Range;

const NOTHING: Laid = {
  cards: [],
  tracked: [],
  blocks: [],
  styles: [],
  pointers: [],
  previews: [],
};

/** Takes in words typed at its end, so that they look right before the server has seen them. */
const growing: Mapping = ({ start, end }, changes) => ({
  start: changes.mapPos(start, -1),
  end: changes.mapPos(end, 1),
});

/** A sign that is typed into is no longer known to be one, and must hide nothing. */
function mapStyle(range: Range, changes: ChangeSet): Range {
  const mapped = mapRange(range, changes);
  const { kind } = range as Style;
  if (kind !== "sign" && kind !== "marker" && kind !== "note") return growing(range, changes);
  let touched = false;
  changes.iterChangedRanges((from, to) => (touched ||= from < range.end && to > range.start));
  return touched ? { start: mapped.start, end: mapped.start } : mapped;
}

const MAPPINGS: Record<keyof Laid, Mapping> = {
  cards: mapRange,
  pointers: mapRange,
  previews: mapRange,
  styles: mapStyle,
  tracked: growing,
  blocks: growing,
};

export function mapItems<Each extends Item>(
  items: readonly Each[],
  changes: ChangeSet,
  mapping: Mapping,
): readonly Each[] {
  if (changes.empty) return items;
  let [first, last] = [Infinity, 0];
  changes.iterChangedRanges((from, to) => ([first, last] = [Math.min(first, from), to]));
  const shift = changes.newLength - changes.length;
  return items.map((item) => {
    const { start, end } = item;
    if (start === null || end === null || end < first) return item;
    if (start > last) return { ...item, start: start + shift, end: end + shift };
    return { ...item, ...mapping(item as Range, changes) };
  });
}

function eachLayer(make: (name: keyof Laid) => readonly Item[]): Laid {
  const names = Object.keys(NOTHING) as (keyof Laid)[];
  return Object.fromEntries(names.map((name) => [name, make(name)])) as unknown as Laid;
}

/** `ahead` is the typing that the server had not seen when it placed them. */
function merged(laid: Laid, layers: Layers, ahead: ChangeSet): Laid {
  return eachLayer((name) => {
    const old = (layers.since === null ? NOTHING : laid)[name];
    const { drop, put } = layers[name];
    if (!drop.length && !put.length) return old;
    const gone = new Set([...drop, ...put.map(({ id }) => id)]);
    const kept = (old as readonly Item[]).filter(({ id }) => !gone.has(id));
    return [...kept, ...mapItems<Item>(put, ahead, MAPPINGS[name])].sort(byStart);
  });
}

function byStart(a: Item, b: Item): number {
  return (a.start ?? -1) - (b.start ?? -1);
}

export const lay = StateEffect.define<{ layers: Layers; ahead: ChangeSet }>();

/** With a change that moves paragraphs: the stretch that goes, and how far. Null for the spacing. */
export const carry = StateEffect.define<Range & { by: number } | null>();

/** What lay in the stretch goes with it, and nothing grows to take in what arrives beside it. */
function carried(laid: Laid, changes: ChangeSet, going: Range & { by: number } | null): Laid {
  const mapping: Mapping = (range) =>
    going && going.start <= range.start && range.end <= going.end
      ? { start: range.start + going.by, end: range.end + going.by }
      : mapRange(range, changes);
  return eachLayer((name) => mapItems<Item>(laid[name], changes, mapping).toSorted(byStart));
}

export const layers = StateField.define<Laid>({
  create: () => NOTHING,
  update(laid, { changes, effects }) {
    const before = laid;
    const moving = effects.find((effect) => effect.is(carry));
    if (moving) return carried(laid, changes, moving.value);
    if (!changes.empty) laid = eachLayer((n) => mapItems<Item>(before[n], changes, MAPPINGS[n]));
    for (const effect of effects) {
      if (effect.is(lay)) laid = merged(laid, effect.value.layers, effect.value.ahead);
    }
    return laid;
  },
});

/** Those that lie in or touch a stretch of the text. */
export function within<Each extends Item>(items: readonly Each[], from: number, to: number) {
  return items.filter((item): item is Each & Range =>
    item.start !== null && item.start <= to && item.end! >= from
  );
}
