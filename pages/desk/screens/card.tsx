// A card in the margin: one note, or a group of them.

import type { Card } from "protocol";
import { activate, judge, learn, remove, step, takeBack } from "../actions.ts";
import { face, isCut, isPlaced, isUndecided, type Stack } from "../cards.ts";
import type { Desk } from "../desk.ts";
import { isUsable, serving, wordingOf, workOn } from "../proposals.ts";
import { repliesTo } from "../threads.ts";
import { capital, classes, count, hue, joined, shorten } from "../words.ts";
import { editNote } from "../writing.ts";
import { Asks, Question, Scope, Wordings, Work } from "./asking.tsx";
import { NoteForm, Replies, ReplyButton, ResolveButton } from "./form.tsx";
import { copy } from "./menus.tsx";
import { Button, type Children, Passage, type Props, Warnings } from "./parts.tsx";

const SHORT_QUOTE = 30;
const STATES: Record<Card["state"], [label: string, why?: string]> = {
  open: [""],
  accepted: ["✓ Accepted"],
  rejected: ["✕ Rejected"],
  overridden: ["Overridden"],
  protected: ["Protected"],
  aside: [
    "Set aside",
    "Another fix for these words is accepted. This one returns next round if it still applies.",
  ],
  edited: [
    "Its words were edited",
    "An edit took these words away, so this note will not be applied.",
  ],
  withdrawn: ["Withdrawn", "These words are protected, so this note will not be applied."],
};
const STET = "Let it stand. Only your own edit can change these words.";
const LATE = "This was typed as the round was decided, and its place in the text is gone.";

interface CardProps extends Props {
  card: Card;
}

interface ShellProps extends Props, Children {
  id: string;
  /** Where its words begin. */
  at: number | null;
  look: string;
  name: string;
  by: string;
  state: string;
  major?: boolean;
}

/** What every card has: a heading, a place beside its words, and a way to take it in hand. */
export function Shell({ desk, id, at, look, name, by, state, major, children }: ShellProps) {
  const on = id === desk.view.active;
  return (
    <li
      class={classes("card", look, major && "major", on && "on")}
      data-at={at ?? undefined}
      tabIndex={on ? 0 : -1}
      aria-current={on || undefined}
      // The keys must act on the card that has the focus.
      onFocusIn={() => id !== desk.view.active && desk.set({ active: id })}
    >
      <div class="head">
        <Button class="category" onClick={() => activate(desk, id)}>{name}</Button>
        {major && <b class="badge">Major</b>}
        <span class="by">{name.split(" ×")[0] !== by && by}</span>
        <span class="state">{state}</span>
        {on && (
          <span class="steppers">
            <Button aria-label="Previous note" onClick={() => step(desk, -1)}>‹</Button>
            <Button aria-label="Next note" onClick={() => step(desk, 1)}>›</Button>
            <Button aria-label="Close this note" onClick={() => desk.set({ active: null })}>
              ✕
            </Button>
          </span>
        )}
      </div>
      {children}
    </li>
  );
}

export function NoteCard(
  { desk, stack, place, rival }: Props & { stack: Stack; place: string; rival: boolean },
) {
  const card = face(stack, desk.view.active);
  const { id, kind, state, note, unplaced } = card;
  const on = id === desk.view.active;
  const form = desk.form(id);
  const by = joined(
    kind === "critic" ? note.author : card.by ?? "You",
    note.also.length > 0 && `+${note.also.length}`,
    unplaced
      ? "Unplaced"
      : !isPlaced(card) && kind !== "late" && state !== "edited" && "Whole draft",
    card.reworded && "Reworded",
  );
  const name = nameOf(desk, card);
  const moot = state === "edited" && isPlaced(card) && desk.slice(card) === note.quote;
  const label = moot ? "No longer applies" : STATES[state][0];
  const standing = kind === "own" && state === "accepted" ? "" : label;
  return (
    <Shell
      desk={desk}
      id={id}
      at={card.start}
      look={classes(hue(note.category), state, form && "editing", rival && "rival")}
      name={stack.length > 1 ? `${name} ×${stack.length}` : name}
      by={by}
      state={standing || (on ? place : note.warnings.length ? "⚠ Check" : "")}
      major={note.severity === "major"}
    >
      {form ? <NoteForm desk={desk} form={form} /> : (
        <>
          {rival && <p class="hint">Or, for the same words:</p>}
          <p class="comment" dir="auto">
            {kind === "stet" ? STET : kind === "late" ? LATE : note.comment}
          </p>
          {on
            ? <Details desk={desk} card={card} stack={stack} />
            : <Gist desk={desk} card={card} />}
        </>
      )}
    </Shell>
  );
}

function nameOf(desk: Desk, card: Card): string {
  const { kind, rank, note } = card;
  if (kind === "late") return "Not placed";
  if (isCut(card)) return "Cut to fit";
  return rank ? `Step ${rank} of ${serving(desk, note.serves).length}` : capital(note.category);
}

function verdictBy({ kind, by, state }: Card): string | false {
  return kind === "critic" && by !== null &&
    `${state === "rejected" ? "Rejected" : "Accepted"} by ${by}`;
}

function Gist({ desk, card }: CardProps) {
  const { length } = repliesTo(desk, card.id).filter(({ text }) => text);
  const ready = card.proposals.filter(({ state }) => state === "open").length;
  const others = joined(
    verdictBy(card),
    length && count(length, "reply", "replies"),
    card.state === "open" && !card.rank && ready && `${count(ready, "wording")} to see`,
    workOn(desk, card.id).some(({ state }) => state === "working") && "The model is at work…",
  );
  const { replacement, comment } = card.note;
  const worded = replacement !== null &&
    (card.rivals.length > 0 || !comment || card.kind === "late");
  return (
    <>
      {worded && (
        <p dir="auto">
          <q>{shorten(replacement, 120)}</q>
        </p>
      )}
      {others && <p class="hint">{others}</p>}
    </>
  );
}

function Wording({ card: { kind, note, by, reworded } }: { card: Card }) {
  const { quote, replacement } = note;
  if (replacement === null) return null;
  const label = kind !== "critic" || reworded
    ? `${by ? "Their" : "Your"} wording`
    : "Suggested wording";
  const short = quote.trim() && quote.length <= SHORT_QUOTE;
  return (
    <div class="fix">
      <small>{label}</small>
      <div dir="auto">
        {replacement === "" ? <i>Cut these words</i> : (
          <>
            {short && (
              <>
                <del>{quote}</del>
                {" → "}
              </>
            )}
            {replacement}
          </>
        )}
      </div>
    </div>
  );
}

function Details({ desk, card, stack }: CardProps & { stack: Stack }) {
  const { id, note, state, unplaced, kind } = card;
  const [, why] = STATES[state];
  const pointers = desk.editor!.layers.pointers.filter((pointer) => pointer.card === id);
  const jump = (index: number) => {
    const pointer = pointers.find((each) => each.index === index);
    return pointer && (
      <>
        {" · "}
        <Button class="link" onClick={() => desk.editor!.scrollTo(pointer.start)}>Go there</Button>
      </>
    );
  };
  return (
    <>
      {(unplaced || state === "edited") && note.quote && (
        <blockquote dir="auto">{note.quote}</blockquote>
      )}
      {unplaced && <p class="hint">These words could not be found in exactly one place.</p>}
      {why && <p class="hint">{(state === "edited" && card.obstacle) || why}</p>}
      {card.proposals.some(isUsable)
        ? <Wordings desk={desk} card={card} />
        : kind !== "stet" && <Wording card={card} />}
      {note.rule && <p class="hint" dir="auto">{note.rule}</p>}
      {note.also.length > 0 && <p class="hint">Also raised by {note.also.join(", ")}</p>}
      {note.evidence.map((found, index) => (
        <Passage key={index} found={found}>{jump(index)}</Passage>
      ))}
      <Warnings of={note.warnings} />
      {desk.open && state === "open" && <Alternatives desk={desk} card={card} />}
      {verdictBy(card) && <p class="hint">{verdictBy(card)}</p>}
      {stack.length > 1 && <Places desk={desk} card={card} stack={stack} />}
      <Scope desk={desk} card={card} />
      <div class="actions">
        {kind === "late"
          ? <LateActions desk={desk} card={card} />
          : desk.open && <Actions desk={desk} card={card} stack={stack} />}
        {kind !== "late" && <ReplyButton desk={desk} id={id} />}
        <ResolveButton desk={desk} id={id} />
      </div>
      <Replies desk={desk} id={id} />
      <Work desk={desk} note={id} />
      <Asks desk={desk} card={card} />
      <Question desk={desk} note={id} />
    </>
  );
}

function Alternatives({ desk, card }: CardProps) {
  const { alternatives, replacement } = card.note;
  if (!alternatives.length) return null;
  return (
    <div class="alternatives">
      <small>{replacement === null ? "Use" : "Or"}</small>
      {alternatives.map((other, index) => (
        <Button
          key={index}
          class="chip verdict"
          title={`Accept this instead (${other.author})`}
          onClick={() => judge(desk, [card], "accepted", index)}
        >
          {other.replacement || "(cut)"}
        </Button>
      ))}
    </div>
  );
}

/** Steps through a group's places, and decides one of them alone. */
export function Places({ desk, card, stack }: CardProps & { stack: Stack }) {
  const at = stack.indexOf(card);
  const go = (by: number) => () => activate(desk, stack.at((at + by) % stack.length)!.id);
  return (
    <div class="places">
      <Button aria-label="Previous place" onClick={go(-1)}>‹</Button>
      <span>Place {at + 1} of {stack.length}</span>
      <Button aria-label="Next place" onClick={go(1)}>›</Button>
      {desk.open && !card.choice && isUndecided(card) && stack.filter(isUndecided).length > 1 && (
        <span class="hint">
          Only here:{" "}
          <Button class="link verdict" onClick={() => judge(desk, [card], "accepted")}>
            accept
          </Button>,{" "}
          <Button class="link verdict" onClick={() => judge(desk, [card], "rejected")}>
            reject
          </Button>
        </span>
      )}
    </div>
  );
}

function LateActions({ desk, card }: CardProps) {
  return (
    <>
      <Button onClick={() => copy(desk, card.note.replacement ?? "")}>Copy</Button>
      <Button onClick={() => remove(desk, card.id)}>Remove</Button>
    </>
  );
}

function Actions({ desk, card, stack }: CardProps & { stack: Stack }) {
  const { id, kind, state, unplaced, note } = card;
  if (kind === "stet") return <Button onClick={() => remove(desk, id)}>Stop protecting</Button>;
  const edit = (
    <Button aria-keyshortcuts="E" onClick={() => editNote(desk, card)}>
      {unplaced ? "Place" : "Edit"}
    </Button>
  );
  const use = wordingOf(card, desk.view.picked)?.state === "open" && state !== "rejected" && (
    <Button
      class="strong verdict"
      onClick={() => judge(desk, [card], "accepted")}
    >
      Use this wording
    </Button>
  );
  if (kind === "own") {
    return (
      <>
        {use}
        {edit}
        <Button onClick={() => remove(desk, id)}>Remove</Button>
      </>
    );
  }
  if (state === "overridden") return edit;
  if (state === "accepted" || state === "rejected") {
    const alike = stack.some(isUndecided) ? [card] : stack.filter((each) => each.state === state);
    const label = card.by
      ? "Remove their verdict"
      : alike.length > 1
      ? `Undo all ${alike.length}`
      : "Undo";
    return (
      <>
        {use}
        <Button onClick={() => takeBack(desk, alike)}>{label}</Button>
        {edit}
      </>
    );
  }
  const cards = state === "open" ? stack.filter(isUndecided) : [card];
  const all = cards.length > 1 ? ` all ${cards.length}` : "";
  return (
    <>
      {state === "open" && !unplaced && (
        <Button
          class="strong verdict"
          aria-keyshortcuts="A"
          onClick={() => judge(desk, cards, "accepted")}
        >
          Accept{all}
        </Button>
      )}
      <Button class="verdict" aria-keyshortcuts="R" onClick={() => judge(desk, cards, "rejected")}>
        Reject{all}
      </Button>
      {edit}
      {note.category === "spelling" && !/\s/.test(note.quote) && (
        <Button
          class="link verdict"
          onClick={() => learn(desk, card)}
        >
          Add to dictionary
        </Button>
      )}
    </>
  );
}
