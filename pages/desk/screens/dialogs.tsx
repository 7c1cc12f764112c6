// The desk's dialogs.

import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Asked, Desk } from "../desk.ts";
import { isTouched, typedText } from "../forms.ts";
import { MOD } from "../keys.ts";
import { askFor, isWorking, unseenPlan } from "../proposals.ts";
import { clearShelves } from "../shelf.ts";
import { save } from "../writing.ts";
import { COLLEAGUE_DIALOGS } from "./colleagues.tsx";
import { Button, type Props } from "./parts.tsx";
import { SOURCE_DIALOGS } from "./sources.tsx";
import { TEAM_DIALOGS } from "./team.tsx";

export interface Question {
  title: string;
  body: ComponentChildren;
  /** The name of its main button. With none, it can only be closed. */
  confirm?: string;
  leave?: string;
  /** Whether it stays open, with what was typed, until `act` closes or clears it. */
  stays?: boolean;
  act?(fields: Record<string, string>, close: () => void, clear: () => void): void;
  /** A second way on. */
  other?: [label: string, act: () => void] | false;
}

export type Asking = (desk: Desk, asked: Asked) => Question;

export function Input(
  { label, ...props }: { label: string } & InputHTMLAttributes<HTMLInputElement>,
) {
  return (
    <label>
      <span>{label}</span>
      <input {...props} />
    </label>
  );
}

const KEYS = {
  "On a card": [
    ["Next, previous", "J", "K"],
    ["Accept", "A"],
    ["Reject", "R"],
    ["Edit the note", "E"],
    ["Show me, other wordings, why?", "S", "W", "Y"],
    ["New note", "N"],
    ["Undo", "U"],
    ["To its words in the text", "T"],
    ["Outline", "O"],
  ],
  "In the outline": [["Move a paragraph", "Alt+↑", "Alt+↓"]],
  "In the text": [
    ["To the cards", "Esc"],
    ["Note on the selection", `${MOD}+Alt+M`],
    ["Bold, italic", `${MOD}+B`, `${MOD}+I`],
    ["Line break", "Shift+Enter"],
  ],
  "In a form": [["Save", `${MOD}+Enter`], ["Close", "Esc"]],
  Anywhere: [
    ["Undo, redo", `${MOD}+Z`, `${MOD}+Shift+Z`],
    ["Find and replace", `${MOD}+F`],
    ["Revise", `${MOD}+Shift+Enter`],
  ],
};

const keys: Asking = () => ({
  title: "Keys",
  body: Object.entries(KEYS).map(([where, lines]) => (
    <div key={where}>
      <h3 class="label">{where}</h3>
      <dl class="keys">
        {lines.map(([name, ...presses]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{presses.map((press) => <kbd key={press}>{press}</kbd>)}</dd>
          </div>
        ))}
      </dl>
    </div>
  )),
});

/** Text that was left in a form is sent only if its writer says so here. */
function unfinished(action: string): Asking {
  return (desk, { proceed, seen }) => {
    const forms = desk.forms.all.filter((form) =>
      form.round === seen && form.kind !== "hand" && isTouched(form)
    );
    const discard = () => {
      forms.forEach((form) => desk.forms.drop(form));
      proceed!();
    };
    const rejected = forms.some(({ key }) => desk.card(key)?.state === "rejected");
    const saveAll = () => forms.every((form) => save(desk, form)) && proceed!();
    return {
      title: "You have not saved this",
      body: forms.map((form) => <p key={form.key} class="fix" dir="auto">{typedText(form)}</p>),
      leave: "Go back",
      confirm: `Discard it and ${action}`,
      act: discard,
      other: !rejected && desk.session.round === seen && [`Save it and ${action}`, saveAll],
    };
  };
}

const delegate: Asking = (desk, { pause }) => ({
  title: "Continue unattended",
  body: (
    <>
      <p>
        Stet approves its own critiques, skips any change with a warning, and marks the drafts
        unreviewed. You can take over at any round.
      </p>
      <Input
        label="Most revisions"
        name="rounds"
        type="number"
        min={1}
        max={100}
        required
        defaultValue="3"
      />
      <Input
        label="Token budget for the whole session (optional)"
        name="tokens"
        type="number"
        min={1}
      />
    </>
  ),
  confirm: "Start",
  act: ({ rounds, tokens }) =>
    desk.command("delegate", {
      pause,
      delegation: { rounds: Number(rounds), tokens: Number(tokens) || null },
    }),
});

const final: Asking = (desk, { round, pause, seen }) => ({
  title: `Make draft ${round} the final one?`,
  body: (
    <p>
      {pause
        ? "The session finishes with exactly that text, and notes you have not sent are not applied. Every round stays in the timeline."
        : "This session is not waiting for a review, so it stays as it is. Stet makes a branch of it, which finishes with exactly that text."}
    </p>
  ),
  confirm: pause ? "Make it final" : "Make it final on a branch",
  act() {
    if (pause && seen === desk.session.round) desk.sent = seen;
    desk.command("final", { round, pause });
  },
});

const chapters: Asking = (desk, { seen }) => ({
  title: "Chapters to critique",
  body: (
    <>
      <p>
        The critique after your next Revise reads only these. With none ticked it reads everything.
      </p>
      <div class="choices">
        {desk.parts.overview!.chapters.map((title, index) => (
          <label key={index} class="choice">
            <input
              type="checkbox"
              name={`${index}`}
              defaultChecked={desk.review.focus.includes(index)}
            />
            {title}
          </label>
        ))}
      </div>
    </>
  ),
  confirm: "Choose",
  act: (ticked) =>
    desk.history.act({ kind: "focus", round: seen, chapters: Object.keys(ticked).map(Number) }),
});

const plan: Asking = (desk, { proceed }) => {
  const note = unseenPlan(desk);
  return {
    title: "See the plan first?",
    body: (
      <p>
        To carry out a critique of the whole draft, the model may rewrite, move or cut any paragraph
        that is not protected. Its plan comes as a card for each step, to accept, reword or reject.
      </p>
    ),
    confirm: note && isWorking(desk, note, "plan") ? "Wait for the plan" : "Show the plan",
    act() {
      desk.set({ panel: null, claims: false, filters: {} });
      if (note) askFor(desk, "plan", note);
      desk.root.querySelector(".overall")?.scrollIntoView({ block: "center" });
    },
    other: ["Revise without seeing it", proceed!],
  };
};

const DIALOGS: Record<string, Asking> = {
  ...TEAM_DIALOGS,
  ...COLLEAGUE_DIALOGS,
  ...SOURCE_DIALOGS,
  plan,
  keys,
  delegate,
  final,
  chapters,
  unfinished_revise: unfinished("revise"),
  unfinished_finish: unfinished("finish"),
  rename: (desk) => ({
    title: "Rename this session",
    body: (
      <Input
        label="Title"
        name="text"
        dir="auto"
        required
        maxLength={200}
        defaultValue={desk.session.title}
      />
    ),
    confirm: "Rename",
    act: (fields) => desk.command("rename", fields),
  }),
  delete: (desk) => ({
    title: "Delete this session?",
    body: (
      <p>
        Its drafts, critiques and decisions are erased for good. Its branches are sessions of their
        own, and stay.
      </p>
    ),
    confirm: "Delete",
    act() {
      clearShelves(desk.scope);
      desk.command("delete");
    },
  }),
  brief: (desk) => ({
    title: "Reword the brief",
    body: (
      <label>
        <span>Brief</span>
        <textarea name="text" dir="auto" rows={5} required defaultValue={desk.session.brief} />
      </label>
    ),
    confirm: "Write the draft",
    act: (fields) => desk.command("reword", fields),
  }),
  again: (_, { proceed }) => ({
    title: "Nothing is approved yet",
    body: (
      <p>
        The draft will stay as it is and be critiqued again. To change it, first type in it, accept
        a note or add your own.
      </p>
    ),
    confirm: "Critique again",
    act: proceed,
  }),
};

export function Dialog({ desk, asked }: Props & { asked: Asked }) {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => box.current!.showModal(), []);
  const question = DIALOGS[asked.name](desk, asked);
  const { title, body, confirm, leave = confirm ? "Cancel" : "Close", stays, act, other } =
    question;
  const close = () => {
    box.current?.close();
    if (desk.view.dialog === asked) desk.set({ dialog: null });
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
    if (!stays) close();
    act?.(fields, close, () => form.reset());
    desk.paint();
  };
  return (
    <dialog ref={box} aria-label={title} onClose={close}>
      <form onSubmit={onSubmit}>
        <h2>{title}</h2>
        {body}
        {desk.view.toast && <p class="warning" role="alert">{desk.view.toast.text}</p>}
        <div class="actions">
          <Button onClick={close}>{leave}</Button>
          {other && <Button onClick={() => (close(), other[1]())}>{other[0]}</Button>}
          {confirm && (
            <button type="submit" class={asked.name === "delete" ? "danger" : "primary"}>
              {confirm}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
