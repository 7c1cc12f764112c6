// On a card: its wordings, what can be asked of it, and how that work is going.

import type { Asking, Card, Step, Wording } from "protocol";
import { activate, judge } from "../actions.ts";
import { isUndecided } from "../cards.ts";
import * as asks from "../proposals.ts";
import { classes, count, joined, shorten } from "../words.ts";
import { questionKey, writeQuestion } from "../writing.ts";
import { QuestionForm } from "./form.tsx";
import { Button, type Props, Warnings } from "./parts.tsx";

interface CardProps extends Props {
  card: Card;
}

const DOING: Record<Asking["what"], string> = {
  wordings: "Finding the words",
  answer: "The critic is answering",
  plan: "Drawing up the plan",
  fit: "Looking for cuts",
};
const SCOPES: Record<NonNullable<Card["scope"]>, string> = {
  words: "only these words",
  sentences: "their sentences",
  paragraphs: "their paragraphs",
  section: "their section",
  whole: "the whole draft",
};
/** Characters of the draft's own words that a card repeats. The page shows them all. */
const [QUOTED, SHORT] = [110, 20];

export function saving(saves: number): string {
  return saves ? `${saves > 0 ? "−" : "+"}${count(Math.abs(saves), "word")}` : "";
}

function edit({ kind, before, after }: Step, key: number) {
  const lead = { replace: "", insert: "Add", cut: "Cut", move: "Move" }[kind];
  const words = kind === "cut" || kind === "move" ? <q>{shorten(before, QUOTED)}</q> : after.trim();
  return (
    <span key={key} class="edit" dir="auto">
      {lead && <i>{`${lead} `}</i>}
      {kind === "replace" && before.trim() && before.length <= SHORT && (
        <>
          <del>{before.trim()}</del>
          {" → "}
        </>
      )}
      {kind === "replace" && before.length > SHORT && /^\s*\p{Ll}/u.test(after) && "… "}
      {words}
    </span>
  );
}

export function Edits({ steps }: Wording) {
  return <>{steps.map(edit)}</>;
}

/** The note's own replacement comes first, if no proposal stands for it. */
function choicesOf({ proposals, note: { replacement, quote, warnings } }: Card): Wording[] {
  const usable = proposals.filter(asks.isUsable);
  if (replacement === null || usable.some(({ state }) => state === "taken")) return usable;
  const steps: Step[] = [{
    kind: replacement ? "replace" : "cut",
    before: quote,
    after: replacement,
  }];
  return [{ id: asks.OWN, steps, warnings, saves: 0, state: "open" }, ...usable];
}

export function Wordings({ desk, card }: CardProps) {
  const choices = choicesOf(card);
  const shown = asks.wordingOf(card, desk.view.picked)?.id ?? asks.OWN;
  if (!choices.length) return null;
  const several = choices.length > 1;
  const option = (wording: Wording) => {
    const { id, state, saves, warnings } = wording;
    const label = state === "taken" ? "✓ In the text" : !several && "Proposed";
    return (
      <label key={id} class={classes("fix wording", several && id === shown && "picked")}>
        {several && (
          <input
            type="radio"
            name="wording"
            checked={id === shown}
            onChange={() => asks.pick(desk, card, id)}
          />
        )}
        <div>
          <small>{joined(label, saving(saves))}</small>
          <Edits {...wording} />
          <Warnings of={warnings.filter((warning) => !card.note.warnings.includes(warning))} />
        </div>
      </label>
    );
  };
  return (
    <div class="wordings" role={several ? "radiogroup" : "group"} aria-label="Wordings">
      {choices.map(option)}
    </div>
  );
}

/** Each piece of work that is running on a note, or has something to say. */
export function Work({ desk, note }: Props & { note: string }) {
  const line = ({ id, what, state, notice, progress: { done, total, text } }: Asking) => {
    if (state === "failed") return <p key={id} class="warning" role="alert">{notice}</p>;
    if (state !== "working") return notice && <p key={id} class="hint">{notice}</p>;
    const said = (what === "wordings" || what === "answer") && text.slice(-280);
    return (
      <div key={id} class="work">
        <p class="hint">
          <span role="status">{DOING[what]}…</span>
          {desk.open && (
            <Button
              class="link"
              onClick={() => desk.command("cancel_ask", { text: id })}
            >
              Cancel
            </Button>
          )}
        </p>
        {total > 1
          ? <progress key="known" aria-label="Progress" max={total} value={done} />
          : <progress key="unknown" aria-label="Progress" />}
        {said && <p class="stream" dir="auto">{said}</p>}
      </div>
    );
  };
  return <>{asks.workOn(desk, note).map(line)}</>;
}

export function Scope({ desk, card }: CardProps) {
  const worded = card.proposals.some(({ state }) => state === "taken");
  if (!card.scope || worded || !asks.canWord(desk, card)) return null;
  const choose = (scope: string) => {
    desk.history.act({ kind: "scope", note: card.id, scope: scope as keyof typeof SCOPES });
    desk.paint();
  };
  return (
    <label class="scope">
      <span>May change</span>
      <select value={card.scope} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {Object.entries(SCOPES).map(([scope, name]) => (
          <option key={scope} value={scope}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function Link({ name, act }: { name: string; act: () => void }) {
  return <Button class="link" onClick={act}>{name}</Button>;
}

export function Asks({ desk, card }: CardProps) {
  const { id, kind, start, unplaced, state, note, proposals } = card;
  if (!desk.open || (kind !== "critic" && kind !== "own")) return null;
  const free = !asks.isWorking(desk, id, "wordings");
  const heard = asks.canQuestion(desk) && !asks.isWorking(desk, id, "answer");
  const onlyMoves = proposals[0]?.steps.every(({ kind }) => kind === "move");
  const stale = proposals.length > 0 && !proposals.some(asks.isUsable) && state !== "edited";
  const whole = start === null && !unplaced && desk.session.revises && !note.serves &&
    (state === "open" || state === "accepted");
  return (
    <>
      {stale && <p class="hint">These words have been edited since its wording was made.</p>}
      {whole && <Plan desk={desk} note={id} />}
      <div class="asks">
        {free && asks.canShow(desk, card) && (
          <Link
            name={stale ? "Show me again" : "Show me"}
            act={() => asks.showMe(desk, card)}
          />
        )}
        {free && asks.canWord(desk, card) && !onlyMoves && (
          <Link
            name="Other wordings"
            act={() => asks.otherWordings(desk, card)}
          />
        )}
        {whole && <PlanLink desk={desk} note={id} />}
        {heard && kind === "critic" && <Link name="Why?" act={() => asks.askWhy(desk, card)} />}
        {heard && <Link name="Ask…" act={() => writeQuestion(desk, id)} />}
      </div>
    </>
  );
}

export function Question({ desk, note }: Props & { note: string }) {
  const form = desk.form(questionKey(note));
  return form ? <QuestionForm desk={desk} form={form} /> : null;
}

function PlanLink({ desk, note }: Props & { note: string }) {
  if (asks.isWorking(desk, note, "plan")) return null;
  const name = desk.review.planned.includes(note) ? "Plan again" : "Show the plan";
  return <Link name={name} act={() => asks.askFor(desk, "plan", note)} />;
}

/** How far the steps that stand for a note have been decided. */
function Plan({ desk, note }: Props & { note: string }) {
  const steps = desk.review.planned.includes(note) ? asks.serving(desk, note) : [];
  if (!steps.length) return null;
  const accepted = steps.filter(({ state }) => state === "accepted").length;
  const open = steps.filter(isUndecided);
  return (
    <div class="plan">
      <p>
        <b>The plan has {count(steps.length, "step")}</b>, {accepted || "none"}{" "}
        accepted. Only those you accept are carried out.
      </p>
      <div class="asks">
        {open.length > 0 && (
          <Link
            name="Go through the steps"
            act={() => activate(desk, open[0].id)}
          />
        )}
        {desk.open && open.length > 1 && (
          <Link
            name={`Accept all ${open.length}`}
            act={() => judge(desk, open, "accepted")}
          />
        )}
      </div>
    </div>
  );
}

/** Under the overall critique or the override, which `note` names. */
export function WholeAsks({ desk, note }: Props & { note: string }) {
  const heard = asks.canQuestion(desk) && note !== asks.OVERRIDE && desk.parts.overview!.summary &&
    !asks.isWorking(desk, note, "answer");
  return (
    <>
      <Plan desk={desk} note={note} />
      <div class="asks">
        {desk.open && asks.wholeCritique(desk) && <PlanLink desk={desk} note={note} />}
        {heard && <Link name="Ask…" act={() => writeQuestion(desk, note)} />}
      </div>
      <Question desk={desk} note={note} />
      <Work desk={desk} note={note} />
    </>
  );
}
