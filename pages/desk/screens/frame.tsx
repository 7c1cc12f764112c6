// What the three screens share: the title bar, the rail and the messages.

import type { ComponentChildren } from "preact";
import type { Outline } from "protocol";
import { canSubmit, submit } from "../actions.ts";
import type { Desk } from "../desk.ts";
import { MOD } from "../keys.ts";
import { capital, classes, count, joined, tally, when } from "../words.ts";
import { Dialog } from "./dialogs.tsx";
import { ExportMenu, SessionMenu, ShareMenu } from "./menus.tsx";
import { Button, type Children, type Props, Section } from "./parts.tsx";

interface FrameProps extends Props, Children {
  subtitle: ComponentChildren;
  actions?: ComponentChildren;
  rail?: ComponentChildren;
}

export function Frame({ desk, subtitle, actions, rail, children }: FrameProps) {
  const { session } = desk;
  return (
    <>
      <header>
        <span class="name">Stet</span>
        <div class="title">
          <h1 dir="auto" title={session.title}>{session.title}</h1>
          <p>
            {capital(session.owner)} · {subtitle}
            <span class={classes("saved", desk.outbox.late && "warning")} role="status">
              {saved(desk)}
            </span>
          </p>
        </div>
        <div class="controls">
          {actions}
          {session.signedIn && <ShareMenu desk={desk} />}
          {session.step !== "draft" && <ExportMenu desk={desk} />}
          <SessionMenu desk={desk} />
        </div>
      </header>
      <div class="layout">
        <aside class="rail" aria-label="About this round">
          {rail}
          <div class="model">
            <Section title="Model">
              <p class="hint">{session.model}</p>
            </Section>
          </div>
        </aside>
        <div class="main">{children}</div>
      </div>
      <Toast desk={desk} />
      {desk.view.dialog && (
        <Dialog key={desk.view.dialog.name} desk={desk} asked={desk.view.dialog} />
      )}
    </>
  );
}

function saved({ outbox, unsent, session }: Desk): string {
  if (outbox.late && !unsent.kept) return "Offline: keep this tab open";
  if (outbox.late) return unsent.waiting ? "Offline: kept in this browser" : "Reconnecting…";
  if (unsent.waiting) return "Saving…";
  return session.open && !session.refused.work ? "Saved" : "";
}

function Toast({ desk }: Props) {
  const toast = !desk.view.dialog && desk.view.toast;
  return (
    <div class="toast" role="alert">
      {toast && (
        <div>
          <p>{toast.text}</p>
          {toast.undo && <Button class="link" onClick={toast.undo}>Bring it back</Button>}
          <Button class="link" onClick={() => desk.set({ toast: null })}>Dismiss</Button>
        </div>
      )}
    </div>
  );
}

export function Decide(
  { desk, action, primary }: Props & { action: "revise" | "finish"; primary?: boolean },
) {
  if (desk.session.status === "finished" || !desk.may("decide")) return null;
  const { approved } = desk.review;
  const waiting = desk.session.step === "critique" &&
    "The critique is still running. Stop it to decide now.";
  const [label, hint] = action === "finish"
    ? ["Finish", "Make this text the final draft"]
    : [approved ? `Revise with ${count(approved, "change")}` : "Revise", `${MOD}+Shift+Enter`];
  return (
    <Button
      class={classes(primary && "primary")}
      disabled={!canSubmit(desk)}
      title={waiting || hint}
      onClick={() => submit(desk, action)}
    >
      {label}
    </Button>
  );
}

type Step = [name: string, detail: string, state?: "done" | "now"];

function stepsOf({ session }: Desk, round: Outline, current: boolean): Step[] {
  const { number, decision, at } = round;
  const made = number === 1 ? capital(session.owner) : count(round.changes, "change");
  const draft: Step = at
    ? [`Draft ${number}`, joined(made, round.unreviewed && "unreviewed", when(at)), "done"]
    : [`Draft ${number}`, "Being written", "now"];
  const by = decision && !decision.unattended && [decision.by, ...decision.others].join(", ");
  const verdict: Step[] = decision
    ? [[decision.unattended ? "Unattended" : "Review", joined(tally(decision), by), "done"]]
    : [];
  if (!current) return [draft, ...verdict];
  if (round.final) return [draft, ...verdict, ["Finished", "This is the final draft", "now"]];
  const critique: Step = round.critiqued
    ? ["Critique", joined(count(round.notes!, "note"), when(round.critiqued)), "done"]
    : ["Critique", at && (session.error ? "Stopped" : "In progress"), at ? "now" : undefined];
  if (decision) {
    return [draft, critique, ...verdict, [`Draft ${number + 1}`, "Being revised", "now"]];
  }
  const mine = session.reviewer ? session.reviewer === session.me : !session.refused.decide;
  const name = mine ? "Your review" : "Review";
  const whose = mine ? "In progress" : `With ${session.reviewer ?? session.owner}`;
  return [draft, critique, session.pause ? [name, whose, "now"] : [name, ""]];
}

export function Steps({ desk }: Props) {
  const rounds = desk.parts.outline!;
  const steps = rounds.flatMap((round) => stepsOf(desk, round, round === rounds.at(-1)));
  return (
    <Section title={`Round ${desk.session.round}`}>
      <ol class="steps">
        {steps.map(([name, detail, state], index) => (
          <li key={index} class={state} aria-current={state === "now" ? "step" : undefined}>
            <b>{name}</b>
            <span>{detail}</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
