// What the three screens share: the title bar, the rail and the messages.

import { banners, toast } from "./banners.js";
import { button, h } from "./dom.js";
import { dialog, exportMenu, sessionMenu, shareMenu } from "./menus.js";
import { approvedCount } from "./notes.js";
import { saveAll } from "./typing.js";
import { count, joined, tally, when } from "./words.js";

export function frame(desk, { subtitle, actions, rail, main }) {
  const { session, parts } = desk;
  const name = session.status === "finished" ? "Final draft" : `Draft ${session.round}`;
  const about = joined(session.owner, name, parts.draft.words && count(parts.draft.words, "word"));
  return [
    h(
      "header",
      h(
        "div.title",
        h("h1", { dir: "auto", title: session.title }, session.title),
        h("p", subtitle ?? about),
      ),
      h(
        "div.controls",
        saved(desk),
        actions,
        session.signedIn && shareMenu(desk),
        parts.draft.text && exportMenu(desk),
        sessionMenu(desk),
      ),
    ),
    h(
      "div.layout",
      h(
        "aside.rail",
        { "aria-label": "About this round" },
        section("Timeline", steps(desk)),
        rail,
        h("div.model", section("Model", h("p.hint", session.model))),
      ),
      h("div.main", h("div.banners", banners(desk)), main),
    ),
    toast(desk),
    dialog(desk),
  ];
}

export function section(title, ...content) {
  return h("div.section", h("h2.label", title), content);
}

function saved({ outbox, session }) {
  const waiting = outbox.pending.length > 0;
  let text = waiting ? "Saving…" : session.open && !session.refused.work && "Saved";
  if (outbox.late) text = waiting ? "Offline: kept in this browser" : "Reconnecting…";
  return h("span.saved", { role: "status" }, text);
}

export function decideButtons(desk) {
  const { session } = desk;
  if (session.status === "finished" || !desk.may("decide")) return null;
  const approved = approvedCount(desk);
  const disabled = !desk.open || !session.pause || Boolean(desk.view.overtaken);
  const title =
    session.step === "critique" && "The critique is still running. Stop it to decide now.";
  const label = approved ? `Revise with ${count(approved, "note")}` : "Revise";
  return [
    button("Finish", () => submit(desk, "finish"), { key: "finish", disabled, title }),
    button(label, () => submit(desk, "revise"), {
      key: "revise",
      class: "primary",
      disabled,
      title,
    }),
  ];
}

/** Through the outbox, so that it cannot overtake a verdict, and after whatever is half typed. */
function submit(desk, action) {
  if (!desk.open || !saveAll(desk)) return;
  const { pause, round } = desk.session;
  if (action === "revise" && !approvedCount(desk)) return desk.ask("again", { send });
  send();

  function send() {
    desk.send({ round, submit: { pause, action } });
    desk.paint();
  }
}

function steps({ session, parts }) {
  const items = parts.outline.flatMap((round, index) => {
    const { number, decision } = round;
    const current = index === parts.outline.length - 1;
    const made = number === 1 ? session.owner : count(round.changes, "change");
    const draft = [
      `Draft ${number}`,
      round.at ? joined(made, round.unreviewed && "unreviewed", when(round.at)) : "Being written",
      round.at ? "done" : "now",
    ];
    const verdict = decision && [
      decision.unattended ? "Unattended" : "Review",
      joined(tally(decision), !decision.unattended && [decision.by, ...decision.others].join(", ")),
      "done",
    ];
    if (!current) return [draft, verdict];
    if (round.final) return [draft, verdict, ["Finished", "This is the final draft", "now"]];
    const critique = round.critiqued
      ? ["Critique", joined(count(round.notes, "note"), when(round.critiqued)), "done"]
      : ["Critique", round.at && (session.error ? "Stopped" : "In progress"), round.at && "now"];
    const mine = session.reviewer ? session.reviewer === session.me : !session.refused.decide;
    const waiting = mine ? "In progress" : `With ${session.reviewer ?? session.owner}`;
    const yours = [
      mine ? "Your review" : "Review",
      session.pause && waiting,
      session.pause && "now",
    ];
    const next = [
      `Draft ${number + 1}`,
      decision ? "Being revised" : `After ${mine ? "your" : "the"} review`,
      decision && "now",
    ];
    return [draft, critique, verdict ?? yours, next];
  });
  const step = ([name, detail, state]) =>
    h(
      "li",
      { class: state, "aria-current": state === "now" && "step" },
      h("b", name),
      h("span", detail),
    );
  return h("ol.steps", items.filter(Boolean).map(step));
}
