// Wording that a person sees before approving it, and the work at a pause that provides it.

import type { Ask, Asking, Card, Wording } from "protocol";
import { OVERALL } from "./cards.ts";
import type { Desk, View } from "./desk.ts";
import { newId } from "./shelf.ts";

/** Picks a note's own replacement, in place of a proposal's id. */
export const OWN = "";
export const OVERRIDE = "override";
export const OTHER_WORDINGS = 3;

export function isUsable({ state }: Wording): boolean {
  return state !== "stale";
}

/** The proposal that a card has in view, which is what Accept then takes. */
export function wordingOf(card: Card, picked: View["picked"]): Wording | undefined {
  if (picked[card.id] === OWN) return;
  const usable = card.proposals.filter(isUsable);
  return usable.find(({ id }) => id === picked[card.id]) ??
    usable.find(({ state }) => state === "taken") ??
    (card.note.replacement === null ? usable[0] : undefined);
}

export function pick(desk: Desk, card: Card, proposal: string): void {
  desk.set({ picked: { ...desk.view.picked, [card.id]: proposal } });
}

/** Accepts a note with exactly that wording. */
export function take(desk: Desk, { id }: Card, proposal: Wording): void {
  const deed = { kind: "judge", verdict: "accepted", proposal: proposal.id } as const;
  desk.history.act({ ...deed, notes: [id] }, { states: { [id]: "accepted" } });
}

/** The latest work of each kind on a note, counting what this tab has yet to send. */
export function workOn(desk: Desk, note: string): Asking[] {
  const progress = { label: "", done: 0, total: 0, text: "" };
  const unsent = desk.unsent.pending.flatMap(({ operation }): Asking[] => {
    if (operation.kind !== "ask") return [];
    const { id, what, span, note = span ? id : "" } = operation;
    return [{ id, what, note, state: "working", progress, notice: "" }];
  });
  const all = [...desk.answer.asking, ...unsent].filter((work) => work.note === note);
  return [...new Map(all.map((work) => [work.what, work])).values()];
}

export function isWorking(desk: Desk, note: string, what: Ask["what"]): boolean {
  return workOn(desk, note).some((work) => work.what === what && work.state === "working");
}

/** Starts work on a note, unless the same kind is under way. */
export function askFor(desk: Desk, what: Ask["what"], note: string, more: Partial<Ask> = {}): void {
  if (!isWorking(desk, note, what)) desk.send({ ...more, kind: "ask", what, note });
  desk.set({ focus: "card" });
}

/** Whether a model can be asked to word it. */
export function canWord(desk: Desk, { kind, note, state, start, unplaced }: Card): boolean {
  const ours = kind === "critic" || (kind === "own" && !note.query);
  const standing = state === "open" || state === "accepted";
  return desk.open && desk.session.revises && ours && standing && start !== null && !unplaced;
}

export function canShow(desk: Desk, card: Card): boolean {
  if (wordingOf(card, desk.view.picked)) return false;
  if (card.note.replacement === null) return canWord(desk, card);
  return card.state === "open" && card.start !== null && desk.view.picked[card.id] !== OWN;
}

/** Puts a note's wording in the page, and asks for one if it has none. */
export function showMe(desk: Desk, card: Card | undefined): void {
  if (!card || !canShow(desk, card)) return;
  if (card.note.replacement === null) return askFor(desk, "wordings", card.id);
  desk.view.focus = "card";
  pick(desk, card, OWN);
}

export function otherWordings(desk: Desk, card: Card | undefined): void {
  if (card && canWord(desk, card)) askFor(desk, "wordings", card.id, { count: OTHER_WORDINGS });
}

export function wordSelection(desk: Desk): void {
  const [id, span] = [newId(), desk.editor!.selection];
  if (!span) return;
  desk.send({ id, kind: "ask", what: "wordings", span, count: OTHER_WORDINGS });
  desk.editor!.deselect();
  desk.set({ active: id, claims: false, panel: null, filters: {}, focus: "card", reveal: true });
}

export function canQuestion(desk: Desk): boolean {
  return desk.open && desk.session.critic !== "none";
}

export function askWhy(desk: Desk, card: Card | undefined): void {
  const given = card?.kind === "critic" && canQuestion(desk);
  if (given) askFor(desk, "answer", card.id, { text: "Why?" });
}

/** What the model would be told of the whole draft: "override", "overall", or null for nothing. */
export function wholeCritique(desk: Desk): string | null {
  const { override, wording } = desk.review;
  const overview = desk.parts.overview;
  if (!desk.session.revises) return null;
  if (override) return OVERRIDE;
  return wording || (overview?.summary && !overview.sums_up) ? OVERALL : null;
}

/** The same, if it is approved and Revise would carry it out by a plan that nobody has seen. */
export function unseenPlan(desk: Desk): string | null {
  const id = wholeCritique(desk);
  const approved = id === OVERRIDE || desk.review.overall === "accepted";
  return id && approved && !desk.review.planned.includes(id) ? id : null;
}

/** A plan's steps or, for "fit", the cuts, in their order. */
export function serving(desk: Desk, id: string): Card[] {
  return desk.cards.filter(({ note }) => note.serves === id)
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
}

/** The cuts to tick, from the top of the list, for the text to lose `excess` words. */
export function cutsToReach(cuts: readonly Card[], excess: number): [Card, Wording][] {
  const chosen: [Card, Wording][] = [];
  for (const card of cuts) {
    const wording = card.proposals.find(({ state }) => state === "open");
    const clashes = chosen.some(([{ id }]) => card.rivals.includes(id));
    if (excess <= 0 || !wording || card.state !== "open" || card.obstacle || clashes) continue;
    chosen.push([card, wording]);
    excess -= wording.saves;
  }
  return chosen;
}
