// Where the draft is at odds with itself: each form with its count, and a choice among them.

import { useState } from "preact/hooks";
import { choose, judge, takeBack } from "../actions.ts";
import { face, isUndecided, type Stack } from "../cards.ts";
import { classes, joined } from "../words.ts";
import { Places, Shell } from "./card.tsx";
import { Replies, ReplyButton } from "./form.tsx";
import { Button, type Props } from "./parts.tsx";

export function ChoiceCard({ desk, stack, place }: Props & { stack: Stack; place: string }) {
  const card = face(stack, desk.view.active);
  const { topic, options, chosen } = card.choice!;
  const on = card.id === desk.view.active;
  const open = stack.some(isUndecided);
  const left = !open && chosen === null && stack.every(({ state }) => state === "rejected");
  const state = open ? (on ? place : "") : left ? "Left as it is" : "✓ Settled";
  return (
    <Shell
      desk={desk}
      id={card.id}
      at={card.start}
      look={classes("violet", open ? "open" : left ? "rejected" : "accepted")}
      name={topic}
      by={card.note.author}
      state={state}
    >
      {on ? <Choosing desk={desk} stack={stack} /> : (
        <p class="comment" dir="auto">
          {chosen === null
            ? joined(...options.map(({ label, count }) => `${label} ×${count}`))
            : `${options[chosen].label} throughout`}
        </p>
      )}
    </Shell>
  );
}

function Choosing({ desk, stack }: Props & { stack: Stack }) {
  const [keep, setKeep] = useState(false);
  const card = face(stack, desk.view.active);
  const { options, chosen } = card.choice!;
  const open = stack.filter(isUndecided);
  const pick = (index: number, kept: boolean) => {
    choose(desk, stack, index, kept);
    if (kept) desk.say(`Later drafts are held to ${options[index].label}. Settings can undo that.`);
  };
  return (
    <>
      <p class="comment" dir="auto">{card.note.comment}</p>
      <div class="alternatives" role="group" aria-label="Use throughout">
        {options.map(({ label, count, keepable }, index) => (
          <Button
            key={index}
            class="chip verdict"
            dir="auto"
            aria-pressed={index === chosen}
            disabled={!desk.open}
            onClick={() => pick(index, keep && keepable)}
          >
            {label} <span class="hint">×{count}</span>
          </Button>
        ))}
      </div>
      {desk.open && chosen === null && options.some(({ keepable }) => keepable) && (
        <label class="choice">
          <input type="checkbox" checked={keep} onChange={() => setKeep(!keep)} />
          Keep my choice in the style sheet
        </label>
      )}
      {stack.length > 1 && <Places desk={desk} card={card} stack={stack} />}
      <div class="actions">
        {desk.open && (open.length
          ? (
            <Button class="verdict" onClick={() => judge(desk, open, "rejected")}>
              Leave as is
            </Button>
          )
          : <Button onClick={() => takeBack(desk, stack)}>Undo</Button>)}
        {desk.open && chosen !== null && options[chosen].keepable && (
          <Button onClick={() => pick(chosen, true)}>Keep in the style sheet</Button>
        )}
        <ReplyButton desk={desk} id={card.id} />
      </div>
      <Replies desk={desk} id={card.id} />
    </>
  );
}
