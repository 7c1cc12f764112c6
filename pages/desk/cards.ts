// The margin's cards: how they will stand once the server answers, and which stand together.
// The review's rules are the server's. What is foreseen here is only drawn, and its answer replaces it.

import type { Card, Note, Range, Unsent, Wording } from "protocol";
import type { View } from "./desk.ts";
import type { Form } from "./forms.ts";
import type { Pending } from "./unsent.ts";

export const OVERALL = "overall";
export const FIT = "fit";

/** What one card in the margin shows: a note, or all the notes of a group. */
export type Stack = Card[];

export function isPlaced<Item extends Pick<Card, "start" | "end">>(
  item: Item,
): item is Item & Range {
  return item.start !== null;
}

/** Raised again after it was rejected, or on protected words, and not taken up. */
export function isFolded({ note, state }: Card): boolean {
  return note.folded !== null && state !== "accepted";
}

/** One of Cut to fit's offers. There are some to spare, so it awaits no verdict. */
export function isCut({ note }: Card): boolean {
  return note.serves === FIT;
}

export function isUndecided({ kind, state }: Card): boolean {
  return (kind === "critic" || kind === "tracked") && state === "open";
}

/** Going through the margin stops at it: for a verdict, or so that a colleague's query is read. */
export function awaits(card: Card): boolean {
  return isUndecided(card) || (card.kind === "query" && card.state === "open");
}

/** Whether Revise has something to do for it. A colleague's change is in the text already. */
function isApproved({ kind, state, note }: Card): boolean {
  if (kind === "tracked") return state === "rejected";
  return state === "accepted" && !(kind === "own" && note.query);
}

export function foreseeCards(
  given: readonly Card[],
  pending: readonly Pending[],
  fresh: readonly Form[],
): Card[] {
  const cards = new Map(given.map((card) => [card.id, card]));
  for (const { operation, states = {} } of pending) {
    if (operation.kind === "remove") cards.delete(operation.target);
    if (operation.kind === "protect") {
      const card = own(operation.id, operation.span, { category: "stet" });
      cards.set(card.id, { ...card, kind: "stet", state: "protected" });
    }
    if (operation.kind === "write" && operation.note !== OVERALL) {
      const { note: id, span, comment = "", replacement = null, query = false } = operation;
      const card = cards.get(id) ?? own(id, span);
      const note = { ...card.note, comment, replacement, query };
      cards.set(id, { ...card, ...span, note, state: "accepted", unplaced: false });
    }
    if (operation.kind === "ask" && operation.span && !cards.has(operation.id)) {
      const card = own(operation.id, operation.span, { serves: "selection" });
      cards.set(card.id, { ...card, state: "open" });
    }
    if (operation.kind === "scope" && cards.has(operation.note)) {
      cards.set(operation.note, { ...cards.get(operation.note)!, scope: operation.scope });
    }
    if (operation.kind === "judge" && operation.proposal && cards.has(operation.notes[0])) {
      cards.set(operation.notes[0], taking(cards.get(operation.notes[0])!, operation.proposal));
    }
    for (const [id, state] of Object.entries(states)) {
      const card = cards.get(id);
      if (card) cards.set(id, { ...card, state, by: null });
    }
  }
  for (const { key, start = null, end = null } of fresh) {
    cards.set(key, { ...own(key), start, end, state: "open" });
  }
  return [...cards.values()].sort((a, b) => (a.start ?? -1) - (b.start ?? -1));
}

function taking(card: Card, proposal: string): Card {
  const proposals = card.proposals.map((each): Wording =>
    each.state === "stale" ? each : { ...each, state: each.id === proposal ? "taken" : "open" }
  );
  return { ...card, proposals, note: { ...card.note, replacement: null } };
}

function own(id: string, span?: Range | null, fields: Partial<Note> = {}): Card {
  const lists = { alternatives: [], warnings: [], evidence: [], also: [] };
  const blank = { id, quote: "", comment: "", replacement: null, group: null, folded: null };
  const note = {
    ...lists,
    ...blank,
    category: "note",
    severity: "minor",
    author: "You",
    ...fields,
  };
  const card = { id, start: null, end: null, ...span, kind: "own", state: "accepted", note };
  return { ...card, by: null, obstacle: null, rivals: [], proposals: [] } as unknown as Card;
}

/** What the review says of the whole draft, and how many things Revise would carry out. */
export function foreseeReview(
  given: Unsent,
  cards: readonly Card[],
  pending: readonly Pending[],
): Unsent {
  if (!pending.length) return given;
  const review = { ...given };
  for (const { operation } of pending) {
    if (operation.kind === "override") {
      Object.assign(review, { override: operation.text, overrideBy: null });
    } else if (operation.kind === "write" && operation.note === OVERALL) {
      Object.assign(review, { overall: "accepted", wording: operation.comment, overallBy: null });
    } else if (operation.kind === "judge" && operation.notes.includes(OVERALL)) {
      Object.assign(review, { overall: operation.verdict ?? "open", overallBy: null });
    }
  }
  const accepted = (all: readonly Card[], { overall, override }: Unsent) =>
    all.filter(isApproved).length +
    Number(overall === "accepted" || Boolean(override));
  const more = accepted(foreseeCards(cards, pending, []), review) - accepted(cards, given);
  return { ...review, approved: Math.max(0, given.approved + more) };
}

/** Those that the margin shows. A cut is in its own list, and among the notes only once taken. */
export function filtered(cards: readonly Card[], { filters, panel }: View): Card[] {
  if (panel === FIT) return cards.filter(isCut);
  const wanted = Object.entries(filters).filter(([, value]) => value);
  const passes = ({ note }: Card) =>
    wanted.every(([field, value]) => note[field as keyof typeof filters] === value);
  return cards.filter((card) => isListed(card) && passes(card));
}

export function isListed(card: Card): boolean {
  return !isFolded(card) && (!isCut(card) || card.state === "accepted");
}

/** A group stands where its first note does, and a fix is followed by its rivals. */
export function stacks(cards: readonly Card[]): Stack[] {
  const keyOf = (card: Card) => card.note.group ? `group ${card.note.group}` : card.id;
  const grouped = Map.groupBy(cards, keyOf);
  const ordered = new Set<Stack>();
  for (const stack of grouped.values()) {
    ordered.add(stack);
    for (const id of stack.length === 1 ? stack[0].rivals : []) {
      if (grouped.has(id)) ordered.add(grouped.get(id)!);
    }
  }
  return [...ordered];
}

/** The note that a card shows: the active one, or else the first that awaits a verdict. */
export function face(stack: Stack, active: View["active"]): Card {
  return stack.find(({ id }) => id === active) ?? stack.find(isUndecided) ?? stack[0];
}

/** The next note to decide after `id`, going round at the end. */
export function nextUndecided(all: readonly Stack[], id: string): Card | undefined {
  const at = all.findIndex((stack) => stack.some((card) => card.id === id));
  const onward = [...all.slice(Math.max(at, 0)), ...all.slice(0, Math.max(at, 0))].flat();
  const rivals = onward.find((card) => card.id === id && card.state === "accepted")?.rivals ?? [];
  const left = (card: Card) => card.id === id ? isUndecided(card) : awaits(card);
  return onward.find((card) => left(card) && !rivals.includes(card.id));
}
