// Cut to fit: the word target, and a ranked list of cuts to tick.

import type { Card } from "protocol";
import { showPanel, takeBack } from "../actions.ts";
import { FIT } from "../cards.ts";
import type { Desk } from "../desk.ts";
import { askFor, cutsToReach, isWorking, serving, take, wordingOf } from "../proposals.ts";
import { classes, count } from "../words.ts";
import { Edits, saving, Work } from "./asking.tsx";
import { Panel } from "./panel.tsx";
import { Button, type Props, Warnings } from "./parts.tsx";

/** "812 / 650", or the count alone where there is no target. */
export function length({ words, session: { target } }: Desk): string {
  return target
    ? `${(words ?? 0).toLocaleString()} / ${count(target, "word")}`
    : count(words ?? 0, "word");
}

export function excess({ words, session: { target } }: Desk): number {
  return target ? (words ?? 0) - target : 0;
}

/** Opens the list, and looks for cuts if there are none yet. */
export function cutToFit(desk: Desk): void {
  showPanel(desk, FIT);
  if (desk.open && excess(desk) > 0 && !serving(desk, FIT).length) askFor(desk, FIT, "");
}

export function Fit({ desk }: Props) {
  const cuts = serving(desk, FIT);
  const lead = (
    <>
      <Target desk={desk} again={cuts.length > 0} />
      <Work desk={desk} note="" />
      {desk.session.target && <Reckoning desk={desk} cuts={cuts} />}
    </>
  );
  return (
    <Panel desk={desk} title="Cut to fit" lead={lead}>
      <ol class="cuts" aria-label="Cuts, least loss first">
        {cuts.map((card) => <Cut key={card.id} desk={desk} card={card} />)}
      </ol>
      {!cuts.length && (
        <p class="empty">
          Stet lists what could go, least loss first. Nothing changes until you tick it, and
          protected words are never offered.
        </p>
      )}
    </Panel>
  );
}

/** A target that the text already meets, or none, is only stored. */
function Target({ desk, again }: Props & { again: boolean }) {
  const { target } = desk.session;
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const words = Number(new FormData(event.target as HTMLFormElement).get("words")) || null;
    const find = () => words && words < desk.words! && askFor(desk, FIT, "");
    if (words === target) find();
    else desk.command("target", { words }, find);
  };
  if (!desk.open) return null;
  return (
    <form class="target" onSubmit={onSubmit}>
      <label>
        <span>Word target</span>
        <input key={target} name="words" type="number" min={1} defaultValue={`${target ?? ""}`} />
      </label>
      <button type="submit" class={classes(!again && "strong")} disabled={isWorking(desk, "", FIT)}>
        {again ? "Look again" : "Find cuts"}
      </button>
    </form>
  );
}

function Reckoning({ desk, cuts }: Props & { cuts: Card[] }) {
  const over = excess(desk);
  const ticked = cuts.filter(({ state }) => state === "accepted");
  const rest = cutsToReach(cuts, over);
  const tickDown = () => {
    for (const [card, wording] of rest) take(desk, card, wording);
    desk.paint();
  };
  return (
    <>
      <p class="reckoning" role="status">
        <b>{length(desk)}</b>
        {over > 0
          ? <span class="warning">{over.toLocaleString()} over</span>
          : <span class="approved">✓ It fits</span>}
      </p>
      <div class="actions">
        {desk.open && rest.length > 0 && (
          // The count is the server's, and lags behind ticks that are on their way.
          <Button class="strong" disabled={desk.unsent.waiting} onClick={tickDown}>
            Tick the {rest.length > 1 ? `first ${rest.length}` : "next one"}
          </Button>
        )}
        {desk.open && ticked.length > 0 && (
          <Button onClick={() => takeBack(desk, ticked)}>Untick all</Button>
        )}
      </div>
    </>
  );
}

function Cut({ desk, card }: Props & { card: Card }) {
  const { id, state, note, obstacle, proposals } = card;
  const wording = wordingOf(card, desk.view.picked);
  const shown = wording ?? proposals[0];
  const ticked = state === "accepted";
  const barred = !ticked && (obstacle ?? (!wording && "These words have been edited since."));
  const look = () => id !== desk.view.active && desk.set({ active: id, reveal: true });
  const toggle = () => {
    if (ticked) {
      desk.history.act({ kind: "judge", notes: [id], verdict: null }, { states: { [id]: "open" } });
    } else take(desk, card, wording!);
    desk.paint();
  };
  return (
    <li
      class={classes(id === desk.view.active && "on", ticked && "ticked")}
      onClick={look}
      onFocusIn={look}
    >
      <input
        type="checkbox"
        aria-labelledby={`cut-${id}`}
        checked={ticked}
        disabled={!desk.open || Boolean(barred)}
        onChange={toggle}
      />
      <div id={`cut-${id}`}>
        <p class="reason-line">
          <span dir="auto">{note.comment}</span>
          <b>{saving(shown?.saves ?? 0)}</b>
        </p>
        {shown && <Edits {...shown} />}
        <Warnings of={[...new Set([...note.warnings, ...shown?.warnings ?? []])]} />
        {barred && <p class="hint">{barred}</p>}
      </div>
    </li>
  );
}
