// What is running, what failed, and what a person must not miss.

import { button, h } from "./dom.js";
import { turn } from "./team.js";
import { isTouched } from "./typing.js";
import { count, STOP_REASONS } from "./words.js";

const DOING = { draft: "Preparing the first draft", critique: "Critiquing", revise: "Revising" };
const SKIP = { critique: "Review the notes so far", revise: "Go on without the rest" };

export function banners(desk) {
  const { status, notices } = desk.session;
  const { trouble } = desk.data;
  const whose = turn(desk);
  const kept = h("p.hint", "Your latest changes are kept in this browser, and will be saved.");
  return [
    trouble && banner("trouble", "bad", [h("p", trouble), kept]),
    overtaken(desk),
    whose && banner("turn", "plain", h("p", whose[0]), whose[1]),
    stranded(desk),
    { working, failed, finished }[status]?.(desk),
    lessons(desk),
    desk.data.screen === "review" &&
      notices.length > 0 &&
      banner(
        "notices",
        "plain",
        notices.map((text) => h("p", text)),
      ),
  ];
}

function banner(key, look, content, ...buttons) {
  const role = look === "bad" ? "alert" : null;
  return h(
    "div.banner",
    { key, class: look, role },
    h("div.text", content),
    h("div.actions", buttons),
  );
}

function working(desk) {
  const { step, progress, unattended } = desk.session;
  const { label, done, total, text } = progress;
  const counted = total > 1 && total < 1e6 && ` (${done} of ${total})`;
  const content = [
    h("p", { role: "status" }, h("b", label || DOING[step] || "Working"), counted),
    h("progress", {
      "aria-label": "Progress",
      max: total > 1 && total,
      key: total > 1 ? "known" : "unknown",
      ...(total > 1 && { value: done }),
    }),
    step !== "draft" && text && h("p.stream", { dir: "auto" }, text.slice(-280)),
  ];
  return banner(
    "working",
    "plain",
    content,
    desk.may("work") && [
      unattended &&
        button("Take over", () => desk.command("take_over"), { key: "take", class: "primary" }),
      step === "critique" &&
        button("Stop and review now", () => desk.command("skip"), { key: "skip" }),
      button("Cancel", () => desk.command("cancel"), { key: "cancel" }),
    ],
  );
}

function failed(desk) {
  const { step, error } = desk.session;
  const kept =
    step === "revise" ? "Your decision is kept, and the draft is as it was." : "Nothing is lost.";
  return banner(
    "failed",
    "bad",
    [h("p", h("b", `${DOING[step] ?? "The work"} stopped. `), error), h("p.hint", kept)],
    desk.may("work") && [
      button("Retry", () => desk.command("retry"), { class: "primary" }),
      desk.may("decide") && reword(desk),
      SKIP[step] &&
        !(desk.session.unattended && step === "revise") &&
        button(SKIP[step], () => desk.command("skip")),
      desk.session.unattended && button("Take over", () => desk.command("take_over")),
      desk.session.admin && button("Settings", () => desk.go("settings")),
    ],
  );
}

function reword(desk) {
  const { step, unattended } = desk.session;
  if (step === "draft") return button("Reword the brief", () => desk.ask("brief"));
  return (
    step === "revise" && !unattended && button("Back to my review", () => desk.command("reword"))
  );
}

function finished(desk) {
  if (desk.data.screen !== "review") return null;
  const { round } = desk.session;
  const reason = STOP_REASONS[desk.parts.outline.findLast((r) => r.decision)?.decision.stop_reason];
  const text = reason
    ? `It ran unattended and stopped because ${reason}. Nobody has reviewed its changes.`
    : "Copy or download it with Export.";
  const { best } = desk.parts.critique;
  const better = reason && best && best !== round;
  return banner(
    "finished",
    "good",
    [
      h(
        "p",
        h("b", "✓ Finished. "),
        text,
        better &&
          ` Draft ${best} scored highest. Making it final starts a branch, and this session stays as it is.`,
      ),
      reason && leftOpen(desk),
    ],
    better &&
      desk.may("decide") &&
      button(`Make draft ${best} final`, () => desk.command("final", { round: best, pause: "" }), {
        class: "primary",
      }),
    round > 1 && button("See all changes", () => desk.go("changes", { from: "1" })),
    desk.may("work") && button("Reopen as a branch", () => desk.command("fork", { round })),
  );
}

/** What an unattended run left for a person, the major notes first. */
function leftOpen(desk) {
  const major = (note) => Number(note.severity === "major");
  const notes = desk.parts.critique.notes.toSorted((a, b) => major(b) - major(a));
  const line = ({ severity, quote, comment }) =>
    h(
      "li",
      { dir: "auto" },
      severity === "major" && h("b", "Major: "),
      quote && [h("q", quote), " "],
      comment,
    );
  return (
    notes.length > 0 && [
      h("p", `${count(notes.length, "note")} still open. Reopen as a branch to decide.`),
      h("ul.left", { tabindex: 0, "aria-label": "Open notes" }, notes.map(line)),
    ]
  );
}

function lessons(desk) {
  const proposed = desk.session.lessons;
  if (desk.data.screen !== "review" || !proposed.length) return null;
  const line = (text) => {
    const answer = (approved) => () => desk.command("lesson", { text, approved });
    const buttons = h("div.actions", button("Keep", answer(true)), button("No", answer(false)));
    return h("li.lesson", { key: text }, h("span", { dir: "auto" }, text), buttons);
  };
  const title = h(
    "p",
    h("b", "Lessons from your decisions. "),
    "Later critiques under this rubric follow those you keep.",
  );
  return banner("lessons", "plain", [title, h("ul", proposed.map(line))]);
}

function overtaken(desk) {
  const round = desk.view.overtaken;
  if (!round) return null;
  const by = desk.parts.outline.find(({ number }) => number === round)?.decision?.by;
  const who =
    by && by.toLowerCase() !== desk.session.me ? `by ${by}` : "in another tab or by someone else";
  const text = `Round ${round} was decided ${who}, and the session has moved on.`;
  return banner(
    "overtaken",
    "bad",
    h("p", text),
    button("Continue", () => desk.set({ overtaken: null, error: null })),
  );
}

/** Typing that its round left behind stays until the person lets it go. */
function stranded(desk) {
  const { round, open } = desk.session;
  const left = [...desk.forms.values()].filter(
    (form) =>
      (form.round !== round || !open || !desk.may(form.kind === "reply" ? "work" : "decide")) &&
      isTouched(form),
  );
  return left.map((form) => {
    const text = [form.comment, form.replacement, form.text].filter(Boolean).join("\n");
    const box = h("textarea", { readonly: true, dir: "auto", rows: 2, value: text });
    const discard = () => {
      desk.dropForm(form);
      desk.paint();
    };
    const label = h(
      "label",
      h("span", `You typed this in round ${form.round}, and it was not sent`),
      box,
    );
    return banner(`typed${form.round}${form.key}`, "plain", label, button("Discard", discard));
  });
}

export function toast(desk) {
  const error = !desk.view.dialog && desk.view.error;
  const dismiss = button("Dismiss", () => desk.set({ error: null }), { class: "link" });
  return h("div.toast", { role: "alert" }, error && h("div", h("p", error), dismiss));
}
