// What a person can do to the review. The server checks each of these.

import type { Card, Range } from "protocol";
import {
  face,
  filtered,
  isUndecided,
  nextUndecided,
  OVERALL,
  type Stack,
  stacks,
} from "./cards.ts";
import type { Desk, View } from "./desk.ts";
import { isTouched } from "./forms.ts";
import { take, unseenPlan, wordingOf } from "./proposals.ts";
import { newId } from "./shelf.ts";

type Verdict = "accepted" | "rejected";

export function shownStacks(desk: Desk): Stack[] {
  return stacks(filtered(desk.cards, desk.view));
}

export function activeStack(desk: Desk): Stack | undefined {
  return shownStacks(desk).find((stack) => stack.some(({ id }) => id === desk.view.active));
}

/** Takes a card in hand: it opens, has the keys, and is scrolled to with its words. */
export function activate(desk: Desk, id: string): void {
  desk.set({ active: id, reveal: true, focus: "card" });
}

export function showPanel(desk: Desk, panel: View["panel"]): void {
  desk.set({ panel, claims: false, active: undefined, focus: "card" });
}

export function step(desk: Desk, by: number): void {
  const { active, claims } = desk.view;
  const ids = claims
    ? desk.editor!.layers.pointers.filter(({ card }) => card === null).map(({ id }) => id)
    : shownStacks(desk).map((stack) => face(stack, active).id);
  const next = ids[Math.max(0, Math.min(ids.length - 1, ids.indexOf(active ?? "") + by))];
  if (next) activate(desk, next);
}

/** After a verdict or a rewording. On a phone the last card gives way to the prompt to revise. */
export function moveOn(desk: Desk, from: string): void {
  const next = nextUndecided(shownStacks(desk), from);
  if (!next && desk.narrow) desk.set({ active: null });
  else activate(desk, next?.id ?? from);
}

/** Gives one card's notes a verdict, and moves on. */
export function judge(desk: Desk, cards: readonly Card[], verdict: Verdict, choice?: number): void {
  const [card] = cards;
  // Only wording that is in view is taken. A note accepted without it means what it always did.
  const seen = cards.length === 1 && card.id === desk.view.active && choice === undefined &&
    wordingOf(card, desk.view.picked);
  if (verdict === "accepted" && seen && seen.state === "open") {
    take(desk, card, seen);
    return moveOn(desk, card.id);
  }
  const judged = cards.filter(({ kind, state }) =>
    (kind === "critic" || kind === "tracked") && state !== verdict
  );
  if (!judged.length) return;
  const [{ id, obstacle }] = judged;
  const alone = judged.length === 1 && choice === undefined;
  if (verdict === "accepted" && alone && obstacle) return desk.say(obstacle);
  sendVerdict(desk, judged, verdict, { choice });
  moveOn(desk, id);
}

/** The critics' undecided notes that the filters show. A colleague's change is decided singly. */
export function openNotes(desk: Desk): Card[] {
  const shown = filtered(desk.cards, desk.view);
  return shown.filter((card) => card.kind === "critic" && isUndecided(card));
}

/** Gives each of `openNotes` a verdict. */
export function judgeShown(desk: Desk, verdict: Verdict): void {
  const open = openNotes(desk);
  // One note sent alone would be accepted, warning and all.
  const wary = verdict === "accepted" && open.length === 1 && open[0].note.warnings.length > 0;
  if (wary) {
    desk.view.toast = { text: "This note has a warning, so it is left for you to decide." };
    return activate(desk, open[0].id);
  }
  if (open.length) sendVerdict(desk, open, verdict);
  desk.set({ focus: "card" });
}

function sendVerdict(desk: Desk, cards: Card[], verdict: Verdict, more = {}): void {
  const plain = ({ obstacle, note }: Card) => !obstacle && !note.warnings.length;
  const sure = verdict === "accepted" && cards.length > 1 ? cards.filter(plain) : cards;
  const states = Object.fromEntries(sure.map(({ id }) => [id, verdict]));
  desk.history.act({ kind: "judge", notes: cards.map(({ id }) => id), verdict, ...more }, {
    states,
  });
}

/** Gives the whole draft one of the forms on a group's card. */
export function choose(desk: Desk, stack: Stack, option: number, keep = false): void {
  const states = Object.fromEntries(
    stack.map(({ id }) => [id, option ? "rejected" as const : "accepted" as const]),
  );
  desk.history.act({ kind: "choose", group: stack[0].note.group!, option, keep }, { states });
  moveOn(desk, stack[0].id);
}

export function takeBack(desk: Desk, cards: readonly Card[]): void {
  const notes = cards.map(({ id }) => id);
  const states = Object.fromEntries(notes.map((id) => [id, "open" as const]));
  desk.history.act({ kind: "judge", notes, verdict: null }, { states });
  desk.set({ focus: "card" });
}

export function judgeOverall(desk: Desk, verdict: "accepted" | null): void {
  desk.history.act({ kind: "judge", notes: [OVERALL], verdict });
  desk.paint();
}

/** The word is spelt right: here, and in every later critique. */
export function learn(desk: Desk, { note }: Card): void {
  const word = note.quote.toLowerCase();
  const same = ({ note }: Card) =>
    note.category === "spelling" && note.quote.toLowerCase() === word;
  desk.command("add_word", { text: word });
  judge(desk, desk.cards.filter((card) => isUndecided(card) && same(card)), "rejected");
}

/** Removes a person's own card, or takes back a tracked change. */
export function remove(desk: Desk, target: string): void {
  desk.history.act({ kind: "remove", target });
  desk.paint();
}

export function protect(desk: Desk, span: Range): void {
  const id = desk.history.act({ kind: "protect", id: newId(), span });
  desk.editor!.deselect();
  desk.set({ active: id, claims: false, panel: null, filters: {} });
}

export function canSubmit(desk: Desk): boolean {
  return desk.open && Boolean(desk.session.pause) && !desk.view.overtaken;
}

/** Asks first about text that was left in a form, and about a review that approves nothing. */
export function submit(desk: Desk, action: "revise" | "finish"): void {
  if (!canSubmit(desk)) return;
  const { pause, round } = desk.session;
  const send = () => {
    desk.send({ kind: "submit", action, pause, round });
    desk.sentAt = Date.now();
    desk.paint();
  };
  const confirm = () => {
    const theirs = desk.cards.filter(({ kind }) => kind === "tracked");
    const idle = action === "revise" && !desk.review.approved && !desk.unsent.unforeseen &&
      theirs.every(isUndecided);
    if (action === "revise" && unseenPlan(desk)) desk.ask("plan", { proceed: send });
    else if (idle) desk.ask("again", { proceed: send });
    else if (action === "finish" && theirs.some(isUndecided)) {
      desk.ask("undecided", { proceed: send });
    } else send();
  };
  const forms = desk.forms.all.filter((form) => desk.form(form.key) === form);
  for (const form of forms) if (!isTouched(form)) desk.forms.drop(form);
  if (forms.some(isTouched)) desk.ask(`unfinished_${action}`, { proceed: confirm });
  else confirm();
}
