// Messages, and the threads that have no card: they stay in sight until someone resolves them.

import type { Discussion } from "protocol";
import { OVERALL } from "../cards.ts";
import { repliesTo } from "../threads.ts";
import { joined, shorten, when } from "../words.ts";
import { replyKey } from "../writing.ts";
import { Replies, ReplyButton, ResolveButton } from "./form.tsx";
import type { Props } from "./parts.tsx";

const QUOTED = 120;

export function Discussions({ desk }: Props) {
  const threads = desk.parts.discussions!.filter(({ note }) => note !== OVERALL);
  const open = threads.filter(({ resolved }) => !resolved);
  const messages = repliesTo(desk, OVERALL).length > 0 || desk.form(replyKey(OVERALL));
  return (
    <>
      {messages && (
        <section class="threads" aria-label="Messages">
          <h2 class="label">Messages</h2>
          <Answers desk={desk} id={OVERALL} />
        </section>
      )}
      {open.length > 0 && (
        <section class="threads" aria-label="Open comments">
          <h2 class="label">Open comments</h2>
          <List desk={desk} threads={open} />
        </section>
      )}
    </>
  );
}

export function Resolved({ desk }: Props) {
  const threads = desk.parts.discussions!.filter(({ resolved }) => resolved);
  if (!threads.length) return null;
  return (
    <details class="repeats resolved">
      <summary>Resolved comments ({threads.length})</summary>
      <List desk={desk} threads={threads} />
    </details>
  );
}

function List({ desk, threads }: Props & { threads: readonly Discussion[] }) {
  return (
    <ol>
      {threads.map(({ note, author, date, quote, comment }) => (
        <li key={note} class="thread">
          <small>
            {joined(author.toLowerCase() === desk.session.me ? "You" : author, when(date))}
          </small>
          {quote.trim() && <q dir="auto">{shorten(quote, QUOTED)}</q>}
          <p class="comment" dir="auto">{comment}</p>
          <Answers desk={desk} id={note} asked />
        </li>
      ))}
    </ol>
  );
}

function Answers({ desk, id, asked }: Props & { id: string; asked?: boolean }) {
  return (
    <>
      <Replies desk={desk} id={id} />
      <div class="actions">
        <ReplyButton desk={desk} id={id} />
        <ResolveButton desk={desk} id={id} asked={asked} />
      </div>
    </>
  );
}
