// The margin: the overall critique, and then a card beside each note's words.

import type { Tracked } from "protocol";
import { activate, judgeShown, openNotes, remove, shownStacks } from "../actions.ts";
import { face, isListed, isUndecided } from "../cards.ts";
import type { Desk, View } from "../desk.ts";
import { verb } from "../editor/tracked.ts";
import { capital, classes, count, shorten } from "../words.ts";
import { Asides, Banners } from "./banners.tsx";
import { NoteCard } from "./card.tsx";
import { ChoiceCard } from "./choice.tsx";
import { ClaimCard, claimsInShort, standingClaims } from "./claims.tsx";
import { ColleagueCard, isColleagues } from "./colleagues.tsx";
import { cutToFit, excess } from "./fit.tsx";
import { Decide } from "./frame.tsx";
import { Folded, Overall } from "./overall.tsx";
import { Button, Menu, type Props } from "./parts.tsx";
import { Discussions, Resolved } from "./threads.tsx";

const FILTERS = { category: "category", severity: "severity", author: "critic" } as const;
/** Of a long list of edits, the latest in the text are left to the marks in the page. */
const MOST_EDITS = 100;

export function MarginHead({ desk }: Props) {
  if (desk.view.panel) {
    return (
      <div class="margin-head">
        <Banners desk={desk} />
      </div>
    );
  }
  return (
    <div class="margin-head">
      <Banners desk={desk} />
      <Discussions desk={desk} />
      <Overall desk={desk} />
      <Asides desk={desk} />
      <Folded desk={desk} why="rejected" title="Previously rejected" />
      <Folded desk={desk} why="protected" title="On protected words" />
      <Resolved desk={desk} />
      <Tools desk={desk} />
    </div>
  );
}

function Tools({ desk }: Props) {
  const claims = standingClaims(desk);
  const on = Boolean(desk.view.claims);
  const filtering = Object.values(desk.view.filters).some(Boolean);
  const open = openNotes(desk).length;
  const which = `${open === 1 ? "the" : "all"} ${
    count(open, filtering ? "filtered note" : "open note")
  }`;
  return (
    <div class="tools">
      {(claims.length > 0 || on) && (
        <Button
          class="quiet switch"
          role="switch"
          aria-checked={on}
          title={claimsInShort(claims)}
          onClick={() => desk.set({ claims: !on, active: undefined })}
        >
          Claims
        </Button>
      )}
      {desk.open && excess(desk) > 0 && (
        <Button class="quiet" onClick={() => cutToFit(desk)}>Cut to fit</Button>
      )}
      <Edits desk={desk} />
      {on ? <span class="hint">{claimsInShort(claims)}</span> : desk.cards.length > 0 && (
        <Menu
          label={filtering ? "Filtered notes" : "All notes"}
          look={classes("quiet", filtering && "chosen")}
        >
          {Object.keys(FILTERS).map((field) => (
            <Filter key={field} desk={desk} field={field as keyof typeof FILTERS} />
          ))}
          {desk.open && open > 0 && (
            <>
              <hr />
              <Button onClick={() => judgeShown(desk, "accepted")}>Accept {which}</Button>
              <Button onClick={() => judgeShown(desk, "rejected")}>Reject {which}</Button>
            </>
          )}
        </Menu>
      )}
    </div>
  );
}

function Filter({ desk, field }: Props & { field: keyof View["filters"] }) {
  const { filters } = desk.view;
  const chosen = filters[field] ?? "";
  const values = new Set([...desk.cards.map(({ note }) => note[field]), chosen]);
  return (
    <select
      aria-label={`Filter by ${FILTERS[field]}`}
      value={chosen}
      onChange={({ currentTarget }) =>
        desk.set({ filters: { ...filters, [field]: currentTarget.value }, active: undefined })}
    >
      <option value="">Any {FILTERS[field]}</option>
      {[...values].filter(Boolean).sort().map((value) => (
        <option key={value} value={value}>{capital(value)}</option>
      ))}
    </select>
  );
}

/** What was typed in this round, and by whom. A move is listed once, where it went. */
function Edits({ desk }: Props) {
  const { editor, session: { me } } = desk;
  const { tracked } = editor!.layers;
  const moves = new Set(
    tracked.flatMap(({ move, start, end }) => move === null ? [] : [start, end]),
  );
  const isSpacing = (edit: Tracked) =>
    (moves.has(edit.start) || moves.has(edit.end)) && !(edit.before + desk.slice(edit)).trim();
  const edits = tracked.filter((edit) =>
    edit.note === null && (edit.move === null || edit.start < edit.end) && !isSpacing(edit)
  );
  if (!edits.length) return null;
  return (
    <Menu label={count(edits.length, "edit")} look="quiet">
      <ul class="edits">
        {edits.slice(0, MOST_EDITS).map((edit) => (
          <li key={edit.id}>
            <Button onClick={() => editor!.enter(edit.end)}>
              <small>
                {verb(edit)} by {edit.author.toLowerCase() === me ? "you" : edit.author}
              </small>
              <span dir="auto">
                {edit.before.trim() && <del>{shorten(edit.before, 40)}</del>}{" "}
                {edit.start < edit.end && <ins>{shorten(desk.slice(edit), 60) || "␣"}</ins>}
              </span>
            </Button>
            {desk.open && (
              <Button class="link" onClick={() => remove(desk, edit.id)}>Take back</Button>
            )}
          </li>
        ))}
      </ul>
      {edits.length > MOST_EDITS && <p class="hint">The rest are marked in the text.</p>}
    </Menu>
  );
}

/** Only the cards near the window are drawn, so a book's margin is as quick as a letter's. */
function isDrawn(desk: Desk, id: string, at: number | null): boolean {
  const { from, to } = desk.editor!.view.viewport;
  if (id === desk.view.active || desk.form(id)) return true;
  return !desk.narrow && (at === null || (from <= at && at <= to));
}

function noteCards(desk: Desk) {
  const all = shownStacks(desk);
  return all.flatMap((stack, index) => {
    const { id, start, rivals } = face(stack, desk.view.active);
    if (!isDrawn(desk, id, start)) return [];
    const rival = !desk.narrow &&
      Boolean(all[index - 1]?.some((other) => rivals.includes(other.id)));
    const place = `${index + 1} of ${all.length}`;
    const theirs = isColleagues(stack[0]) && !desk.form(id);
    const Card = stack[0].choice ? ChoiceCard : theirs ? ColleagueCard : NoteCard;
    return [
      [start ?? -1, <Card key={stack[0].id} {...{ desk, stack, place, rival }} />] as const,
    ];
  }).sort(([a], [b]) => a - b).map(([, card]) => card);
}

function claimCards(desk: Desk) {
  return desk.editor!.layers.pointers
    .filter(({ id, card, start }) => card === null && isDrawn(desk, id, start))
    .map((pointer) => <ClaimCard key={pointer.id} desk={desk} pointer={pointer} />);
}

export function Cards({ desk }: Props) {
  const showFirst = () => desk.root.querySelector<HTMLElement>(".card .category")!.click();
  return (
    <ol class="cards" aria-label={desk.view.claims ? "Claims" : "Notes"}>
      <li class="earlier" data-count="0">
        <Button class="quiet" onClick={showFirst}>↑ Earlier notes</Button>
      </li>
      {desk.view.claims ? claimCards(desk) : noteCards(desk)}
      {!desk.view.claims && !shownStacks(desk).length && <li class="empty">{nothing(desk)}</li>}
    </ol>
  );
}

function nothing({ cards, session }: Desk): string {
  const { length } = cards.filter(isListed);
  if (length) return `The filters hide ${count(length, "note")}.`;
  if (session.step === "critique") {
    return "Notes appear here as they are found. You can type meanwhile.";
  }
  return "The critics have no notes. Type in the page, select words to add a note, or finish.";
}

/** On a phone: what to do next, while no card is in hand. */
export function Prompt({ desk }: Props) {
  if (!desk.narrow || desk.root.activeElement === desk.editor!.view.contentDOM) return null;
  const all = shownStacks(desk);
  if (desk.view.active || !all.length) return null;
  const open = all.filter((stack) => stack.some(isUndecided));
  const begin = () => activate(desk, face(open[0] ?? all[0], null).id);
  return (
    <div class="prompt" role="status">
      {open.length
        ? (
          <>
            <span>{count(open.length, "note")} to decide</span>
            <Button class="strong" onClick={begin}>Go through them</Button>
          </>
        )
        : (
          <>
            <Button class="link" onClick={begin}>Every note is decided</Button>
            <Decide desk={desk} action="revise" primary />
          </>
        )}
    </div>
  );
}
