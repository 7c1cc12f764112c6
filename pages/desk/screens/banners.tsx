// What is running, what failed, and what a person must not miss.

import type { ComponentChildren } from "preact";
import { isUndecided } from "../cards.ts";
import { type Form, isTouched, typedText } from "../forms.ts";
import { count, STOP_REASONS } from "../words.ts";
import { Button, type Children, type Props } from "./parts.tsx";

const DOING: Record<string, string> = {
  draft: "Preparing the first draft",
  critique: "Critiquing",
  revise: "Revising",
};
const SKIP: Record<string, string> = {
  critique: "Review the notes so far",
  revise: "Go on without the rest",
};

export function Banner(
  { look, actions, children }: { look?: "good" | "bad"; actions?: ComponentChildren } & Children,
) {
  return (
    <div class={`banner ${look ?? ""}`} role={look === "bad" ? "alert" : undefined}>
      <div class="text">{children}</div>
      <div class="actions">{actions}</div>
    </div>
  );
}

export function Banners({ desk }: Props) {
  const { session: { status }, answer: { trouble, screen }, forms } = desk;
  const stranded = forms.all.filter((form) =>
    isTouched(form) && (form.kind === "hand" || desk.form(form.key) !== form) && !desk.submitting
  );
  return (
    <div class="banners">
      {trouble && (
        <Banner look="bad">
          <p>{trouble}</p>
          <p class="hint">Your latest changes are kept in this browser, and will be saved.</p>
        </Banner>
      )}
      <Overtaken desk={desk} />
      <Arrived desk={desk} />
      <Turn desk={desk} />
      {stranded.map((form) => (
        <Stranded
          key={`${form.round}:${form.key}`}
          desk={desk}
          form={form}
        />
      ))}
      {status === "working" && <Working desk={desk} />}
      {status === "failed" && <Failed desk={desk} />}
      {status === "finished" && screen === "review" && <Finished desk={desk} />}
    </div>
  );
}

function Order({ desk, name, children }: Props & Children & { name: string }) {
  return <Button onClick={() => desk.command(name)}>{children}</Button>;
}

function Working({ desk }: Props) {
  const { step, progress: { label, done, total, text }, unattended, run } = desk.session;
  const actions = desk.may("work") && (
    <>
      {unattended && <Order desk={desk} name="take_over">Take over</Order>}
      {step === "critique" && <Order desk={desk} name="skip">Stop and review now</Order>}
      <Order desk={desk} name="cancel">Cancel</Order>
    </>
  );
  return (
    <Banner actions={actions}>
      {unattended && (
        <p class="label">Unattended{run && ` · revision ${run[0]} of at most ${run[1]}`}</p>
      )}
      <p role="status">
        <b>{label || DOING[step ?? ""] || "Working"}</b>
        {total > 1 && total < 1e6 && ` (${done} of ${total})`}
      </p>
      {total > 1
        ? <progress key="known" aria-label="Progress" max={total} value={done} />
        : <progress key="unknown" aria-label="Progress" />}
      {step !== "draft" && text && <p class="stream" dir="auto">{text.slice(-280)}</p>}
    </Banner>
  );
}

function Failed({ desk }: Props) {
  const { error, unattended, admin } = desk.session;
  const step = desk.session.step ?? "";
  const decides = desk.may("decide");
  const actions = desk.may("work") && (
    <>
      <Button class="strong" onClick={() => desk.command("retry")}>Retry</Button>
      {decides && step === "draft" && (
        <Button onClick={() => desk.ask("brief")}>Reword the brief</Button>
      )}
      {decides && step === "revise" && !unattended && (
        <Order desk={desk} name="reword">Back to my review</Order>
      )}
      {SKIP[step] && !(unattended && step === "revise") && (
        <Order desk={desk} name="skip">{SKIP[step]}</Order>
      )}
      {unattended && <Order desk={desk} name="take_over">Take over</Order>}
      {admin && <Button onClick={() => desk.go("settings")}>Settings</Button>}
    </>
  );
  return (
    <Banner look="bad" actions={actions}>
      <p>
        <b>{DOING[step] ?? "The work"} stopped.</b> {error}
      </p>
      <p class="hint">
        {step === "revise"
          ? "Your decision is kept, and the draft is as it was."
          : "Nothing is lost."}
      </p>
    </Banner>
  );
}

function Finished({ desk }: Props) {
  const { round } = desk.session;
  const stop = desk.parts.outline!.findLast(({ decision }) => decision)?.decision?.stop_reason;
  const { best } = desk.parts.overview!;
  const better = stop && best !== round && best;
  const decides = desk.may("decide");
  const actions = (
    <>
      {better && decides && (
        <Button
          class="strong"
          onClick={() => desk.command("final", { round: better, pause: "" })}
        >
          Make draft {better} final
        </Button>
      )}
      {decides && <Order desk={desk} name="reopen">{stop ? "Reopen" : "Undo finish"}</Order>}
      {round > 1 && (
        <Button onClick={() => desk.go("changes", { from: "1" })}>See all changes</Button>
      )}
      {desk.may("work") && (
        <Button onClick={() => desk.command("fork", { round })}>Go on in a branch</Button>
      )}
    </>
  );
  return (
    <Banner look="good" actions={actions}>
      <p>
        <b>✓ Finished.</b> {stop
          ? `It ran unattended and stopped because ${
            STOP_REASONS[stop]
          }. Nobody has reviewed its changes.`
          : "Copy or download it with Export."}
        {better &&
          ` Draft ${better} scored highest. Making it final starts a branch, and this session stays as it is.`}
      </p>
      {stop && <LeftOpen desk={desk} />}
    </Banner>
  );
}

/** What an unattended run left for a person, the major notes first. */
function LeftOpen({ desk }: Props) {
  const notes = desk.cards.filter(isUndecided).map(({ note }) => note).filter(({ folded }) =>
    !folded
  )
    .sort((a, b) => a.severity.localeCompare(b.severity));
  if (!notes.length) return null;
  return (
    <>
      <p>{count(notes.length, "note")} still open. Reopen the session to decide.</p>
      <ul class="left" tabIndex={0} aria-label="Open notes">
        {notes.map(({ id, severity, quote, comment }) => (
          <li key={id} dir="auto">
            {severity === "major" && <b>Major:</b>} {quote && <q>{quote}</q>} {comment}
          </li>
        ))}
      </ul>
    </>
  );
}

function Overtaken({ desk }: Props) {
  const round = desk.view.overtaken;
  if (!round) return null;
  const by = desk.parts.outline!.find(({ number }) => number === round)?.decision?.by;
  const who = by && by.toLowerCase() !== desk.session.me
    ? `by ${by}`
    : "in another tab or by someone else";
  const dismiss = () => desk.set({ overtaken: null, toast: null });
  return (
    <Banner look="bad" actions={<Button onClick={dismiss}>Continue</Button>}>
      <p>Round {round} was decided {who}, and the session has moved on.</p>
    </Banner>
  );
}

function Arrived({ desk }: Props) {
  if (desk.view.arrived !== desk.session.round) return null;
  const actions = (
    <>
      <Button onClick={() => desk.go("changes")}>See what changed</Button>
      <Button class="link" onClick={() => desk.set({ arrived: null })}>Dismiss</Button>
    </>
  );
  return (
    <Banner look="good" actions={actions}>
      <p>
        <b>Draft {desk.session.round} is in the page.</b>
      </p>
    </Banner>
  );
}

/** Whose turn it is, when there is anything to say of that. */
function Turn({ desk }: Props) {
  const { reviewer, exclusive, owner, me, status, refused } = desk.session;
  if (refused.work) {
    return (
      <Banner>
        <p>{refused.work}</p>
      </Banner>
    );
  }
  if (!reviewer || status === "finished" || (reviewer === me && owner.toLowerCase() === me)) {
    return null;
  }
  if (reviewer === me) {
    return (
      <Banner actions={<Button onClick={() => desk.ask("handBack")}>Hand back…</Button>}>
        <p>{owner} sent this to you.{exclusive && " Only you can approve its critiques."}</p>
      </Banner>
    );
  }
  return (
    <Banner actions={desk.may("own") && <Order desk={desk} name="hand_back">Take back</Order>}>
      <p>
        This is with{" "}
        {reviewer}.{exclusive && " Only they can approve a critique; you can reply to notes."}
      </p>
    </Banner>
  );
}

/** Typing that its round left behind stays until the person lets it go. */
function Stranded({ desk, form }: Props & { form: Form }) {
  const discard = () => {
    desk.forms.drop(form);
    desk.paint();
  };
  return (
    <Banner actions={<Button onClick={discard}>Discard</Button>}>
      <label>
        <span>You typed this in round {form.round}, and it was not sent</span>
        <textarea readOnly dir="auto" rows={2} value={typedText(form)} />
      </label>
    </Banner>
  );
}

/** What is worth knowing and can wait: how a file was read, and lessons to keep or not. */
export function Asides({ desk }: Props) {
  const { notices, lessons } = desk.session;
  const answer = (text: string, approved: boolean) => () =>
    desk.command("lesson", { text, approved });
  return (
    <div class="banners">
      {notices.length > 0 && <Banner>{notices.map((text) => <p key={text}>{text}</p>)}</Banner>}
      {lessons.length > 0 && (
        <Banner>
          <p>
            <b>Lessons from your decisions.</b>{" "}
            Later critiques under this rubric follow those you keep.
          </p>
          <ul>
            {lessons.map((text) => (
              <li key={text} class="lesson">
                <span dir="auto">{text}</span>
                <div class="actions">
                  <Button onClick={answer(text, true)}>Keep</Button>
                  <Button onClick={answer(text, false)}>No</Button>
                </div>
              </li>
            ))}
          </ul>
        </Banner>
      )}
    </div>
  );
}
