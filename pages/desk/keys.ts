// The Review screen's keys. A letter acts only while a card has the focus.

import { activeStack, choose, judge, showPanel, step, submit } from "./actions.ts";
import { isUndecided } from "./cards.ts";
import type { Desk } from "./desk.ts";
import { askWhy, otherWordings, showMe } from "./proposals.ts";
import { editNote, newNote } from "./writing.ts";

type Action = (desk: Desk) => void;

export const MOD = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

function verdict(given: "accepted" | "rejected"): Action {
  return (desk) => {
    const stack = activeStack(desk) ?? [];
    if (stack[0]?.choice && given === "accepted") choose(desk, stack, 0);
    else judge(desk, stack.length > 1 ? stack.filter(isUndecided) : stack, given);
  };
}

const LOOKING: Record<string, Action> = {
  j: (desk) => step(desk, 1),
  k: (desk) => step(desk, -1),
  o: (desk) => showPanel(desk, "outline"),
  t: (desk) => desk.editor!.enter(desk.card(desk.view.active)?.end),
};
const DECIDING: Record<string, Action> = {
  a: verdict("accepted"),
  r: verdict("rejected"),
  e: (desk) => editNote(desk, desk.card(desk.view.active)),
  n: newNote,
  s: (desk) => showMe(desk, desk.card(desk.view.active)),
  w: (desk) => otherWordings(desk, desk.card(desk.view.active)),
  y: (desk) => askWhy(desk, desk.card(desk.view.active)),
  u: (desk) => desk.history.undo(),
};

/** What a key does with Ctrl or ⌘ held. */
function shortcut(desk: Desk, event: KeyboardEvent, inField: boolean): Action | undefined {
  const { key, code, shiftKey, altKey } = event;
  if (key === "Enter" && shiftKey) return () => submit(desk, "revise");
  // With AltGr, which Windows reports as Ctrl and Alt, the key types a character.
  const noting = code === "KeyM" && !event.getModifierState("AltGraph") && desk.open;
  if (altKey) return noting ? newNote : undefined;
  // On a keyboard with no Latin letters, a shortcut goes by the key's place.
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  if (letter === "f") return () => desk.editor!.find();
  if (inField) return;
  if (letter === "y" || (letter === "z" && shiftKey)) return () => desk.history.redo();
  if (letter === "z") return () => desk.history.undo();
}

function letterKey(desk: Desk, event: KeyboardEvent, target: Element): Action | undefined {
  const key = event.key.toLowerCase();
  if (key === "?") return () => desk.ask("keys");
  if (!target.closest(".card, .overall") || target.closest(".form input")) return;
  if (key in LOOKING) return LOOKING[key];
  if (!desk.open || event.repeat) return;
  // The overall critique has buttons of its own, and is not the note in hand.
  return target.closest(".overall") && "areswy".includes(key) ? undefined : DECIDING[key];
}

export function onKey(desk: Desk, event: KeyboardEvent): void {
  if (desk.answer.screen !== "review" || !desk.editor || desk.view.dialog) return;
  const target = event.composedPath()[0];
  if (event.isComposing || !(target instanceof HTMLElement)) return;
  const inField = target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  const action = event.ctrlKey || event.metaKey
    ? shortcut(desk, event, inField)
    : !(inField || target.isContentEditable || event.altKey) && letterKey(desk, event, target);
  if (!action) return;
  event.preventDefault();
  event.stopImmediatePropagation(); // Streamlit would take "r" for "rerun"
  action(desk);
}
