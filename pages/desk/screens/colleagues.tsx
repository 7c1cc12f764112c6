// Other people's work: cards for their tracked changes and queries, and Word files going to and fro.

import type { Card } from "protocol";
import { judge, moveOn, remove, takeBack } from "../actions.ts";
import type { Stack } from "../cards.ts";
import type { Desk } from "../desk.ts";
import { readFile } from "../files.ts";
import { isResolved, repliesTo, resolve } from "../threads.ts";
import { capital, classes, count, joined, when } from "../words.ts";
import { editNote } from "../writing.ts";
import { Shell } from "./card.tsx";
import type { Asking } from "./dialogs.tsx";
import { Replies, ReplyButton, ResolveButton } from "./form.tsx";
import { Button, type Props } from "./parts.tsx";

const LISTED = 10;

interface CardProps extends Props {
  card: Card;
}

export function isColleagues({ kind, note }: Card): boolean {
  return kind === "tracked" || kind === "query" || (kind === "own" && note.query);
}

export function ColleagueCard(
  { desk, stack: [card], place }: Props & { stack: Stack; place: string },
) {
  const { id, kind, state, note } = card;
  const on = id === desk.view.active;
  const changed = kind === "tracked";
  const author = kind === "own" ? card.by ?? "You" : note.author;
  const replies = repliesTo(desk, id).filter(({ text }) => text);
  return (
    <Shell
      desk={desk}
      id={id}
      at={card.start}
      look={classes("theirs", changed ? "red" : "green", kind === "own" ? "open" : state)}
      name={changed ? capital(note.category) : "Query"}
      by={author.toLowerCase() === desk.session.me ? "You" : author}
      state={standing(desk, card) || (on ? place : "")}
    >
      <p class="comment" dir="auto">{note.comment}</p>
      {on
        ? <Details desk={desk} card={card} />
        : replies.length > 0 && <p class="hint">{count(replies.length, "reply", "replies")}</p>}
    </Shell>
  );
}

function standing(desk: Desk, { id, kind, state }: Card): string {
  if (state === "rejected") return "✕ Rejected";
  if (state === "edited") return "Its words were edited";
  if (state === "accepted" && kind !== "own") {
    return kind === "query" ? "✓ To be carried out" : "✓ Accepted";
  }
  return kind !== "tracked" && isResolved(desk, id) ? "✓ Resolved" : "";
}

function Details({ desk, card }: CardProps) {
  const { id, kind, state, note, by } = card;
  const elsewhere = desk.editor!.layers.pointers.find((pointer) => pointer.card === id);
  const decided = kind !== "own" && by &&
    `${state === "rejected" ? "Rejected" : "Accepted"} by ${by}`;
  const about = joined(when(note.date ?? ""), decided);
  const Actions = kind === "tracked" ? ChangeActions : QueryActions;
  return (
    <>
      {(about || elsewhere) && (
        <p class="hint">
          {about}
          {about && elsewhere && " · "}
          {elsewhere && (
            <Button class="link" onClick={() => desk.editor!.scrollTo(elsewhere.start)}>
              {note.category === "move" ? "Where it was" : "Its other part"}
            </Button>
          )}
        </p>
      )}
      <Replies desk={desk} id={id} />
      <div class="actions">
        <Actions desk={desk} card={card} />
      </div>
    </>
  );
}

function ChangeActions({ desk, card }: CardProps) {
  const verdict = (given: "accepted" | "rejected") => () => judge(desk, [card], given);
  return (
    <>
      {desk.open && (card.state === "open"
        ? (
          <>
            <Button class="strong verdict" aria-keyshortcuts="A" onClick={verdict("accepted")}>
              Accept
            </Button>
            <Button class="verdict" aria-keyshortcuts="R" onClick={verdict("rejected")}>
              Reject
            </Button>
          </>
        )
        : <Button onClick={() => takeBack(desk, [card])}>Undo</Button>)}
      <ReplyButton desk={desk} id={card.id} />
      <ResolveButton desk={desk} id={card.id} />
    </>
  );
}

function QueryActions({ desk, card }: CardProps) {
  const { id, kind, state } = card;
  const waiting = kind === "own" || state === "open";
  const settle = () => {
    resolve(desk, id);
    moveOn(desk, id);
  };
  const carryOut = () => {
    desk.history.act({ kind: "judge", notes: [id], verdict: "accepted" }, {
      states: { [id]: "accepted" },
    });
    moveOn(desk, id);
  };
  return (
    <>
      <ReplyButton desk={desk} id={id} look="strong" />
      {waiting && desk.replying && !isResolved(desk, id) && (
        <Button class="verdict" onClick={settle}>Resolve</Button>
      )}
      {desk.open && kind === "own" && (
        <>
          <Button class="link" onClick={() => editNote(desk, card)}>Edit</Button>
          <Button class="link" onClick={() => remove(desk, id)}>Remove</Button>
        </>
      )}
      {desk.open && kind === "query" && !waiting && (
        <Button onClick={() => takeBack(desk, [card])}>Undo</Button>
      )}
      {desk.open && kind === "query" && waiting && desk.session.revises && (
        <Button
          class="link verdict"
          title="The model reads it as an instruction at the next Revise"
          onClick={carryOut}
        >
          Carry this out
        </Button>
      )}
    </>
  );
}

function Lines({ lines }: { lines: readonly string[] }) {
  return <div class="caveats">{lines.map((line, n) => <p key={n} dir="auto">{line}</p>)}</div>;
}

const undecided: Asking = (desk, { proceed }) => {
  const cards = desk.cards.filter(({ kind, state }) => kind === "tracked" && state === "open");
  const lines = cards.slice(0, LISTED).map(({ note }) => `• ${note.author}: ${note.comment}`);
  if (cards.length > LISTED) lines.push(`And ${(cards.length - LISTED).toLocaleString()} more.`);
  return {
    title: `${count(cards.length, "change")} by colleagues ${
      cards.length === 1 ? "is" : "are"
    } undecided`,
    body: (
      <>
        <p>They will stand in the final draft. A tracked Word export still marks each as theirs.</p>
        <Lines lines={lines} />
      </>
    ),
    leave: "Go back",
    confirm: "Finish anyway",
    act: proceed,
  };
};

const caveats: Asking = (_, { lines, proceed }) => ({
  title: "Before you download",
  body: <Lines lines={lines!} />,
  leave: "Go back",
  confirm: "Download",
  act: proceed,
});

function upload(desk: Desk, file: File, close: () => void): void {
  const { round } = desk.session;
  const arrived = () => {
    close();
    // Its round is decided by the file, and not by someone else.
    if (desk.view.overtaken === round) desk.view.overtaken = null;
    desk.receiving = round;
    desk.say(`${file.name} is in. What was done in it arrives as cards.`);
  };
  readFile(desk, file, (fields) => desk.command("receive", fields, arrived));
}

const receive: Asking = (desk) => ({
  title: "Bring back a Word file",
  body: (
    <>
      <p>
        Choose a file that was exported from this session and worked on since. Its changes, tracked
        or not, and its comments arrive as cards on a new round.
      </p>
      <label>
        <span>Word file</span>
        <input type="file" name="file" accept=".docx" required />
      </label>
      {desk.asking("receive") && <progress aria-label="Reading the file" />}
    </>
  ),
  confirm: "Bring it in",
  stays: true,
  act: ({ file }, close) => desk.asking("receive") || upload(desk, file as unknown as File, close),
});

export const COLLEAGUE_DIALOGS: Record<string, Asking> = { undecided, caveats, receive };
