// The overall critique and scores, which stand above the notes.

import { judgeAll, setVerdict } from "./actions.js";
import { button, h } from "./dom.js";
import { textForm } from "./forms.js";
import { allNotes, OVERALL } from "./notes.js";
import { replyButton, replyForm, thread } from "./replies.js";
import { editOverall, editOverride } from "./typing.js";
import { capital } from "./words.js";

export function overall(desk) {
  const { critique } = desk.parts;
  const override = desk.review.override.text;
  const whose = desk.author("override") ? "Critique" : "Your critique";
  const replies = desk.replies.filter(({ note }) => note === OVERALL);
  const form = desk.form("override") ?? desk.form(OVERALL);
  return h(
    "section.overall",
    { "aria-label": "Overall critique" },
    h(
      "div.top",
      h("h2.label", override ? whose : "Overall critique"),
      !form && h("div.actions", replyButton(desk, OVERALL), desk.open && actions(desk)),
    ),
    form ? editor(desk, form) : summary(desk),
    !override && scores(critique),
    critique.notices.map((notice) => h("p.warning", notice)),
    limits(desk),
    repeats(desk),
    thread(replies, desk.session.me),
    replyForm(desk, OVERALL),
  );
}

function editor(desk, form) {
  return form.key === OVERALL
    ? textForm(desk, form, "What should the revision do across the whole draft?", "Save and accept")
    : textForm(
        desk,
        form,
        "Your own critique, in place of the critics'. Your notes and edits stay.",
        "Use my critique",
      );
}

function summary(desk) {
  const { verdicts, override } = desk.review;
  const { verdict, wording } = verdicts[OVERALL] ?? {};
  const text = override.text ?? wording?.comment ?? desk.parts.critique.summary;
  const none =
    desk.session.status === "working" ? "Not here yet." : "There is none for this round.";
  const other = desk.author(override.text ? "override" : OVERALL);
  const by = other ? ` (${other})` : "";
  const approved = override.text || verdict === "accepted";
  const effect = desk.session.revises
    ? "The model may rewrite any unprotected paragraph to carry this out."
    : "This needs a model to carry it out, and none is connected.";
  return [
    text ? h("p.summary", { dir: "auto" }, text) : h("p.hint", none),
    approved &&
      h(
        "p.hint",
        h("b.approved", `✓ ${override.text ? "Overrides the critics" : "Accepted"}${by}. `),
        effect,
      ),
  ];
}

function actions(desk) {
  const { verdicts, override } = desk.review;
  if (override.text) {
    const remove = () => {
      desk.change({ patch: { override: { text: null } } });
      desk.paint();
    };
    return [button("Edit", () => editOverride(desk)), button("Remove override", remove)];
  }
  const given = Boolean(desk.parts.critique.summary);
  const approveAll = () =>
    judgeAll(desk, allNotes(desk), "accepted", given && desk.session.revises);
  return [
    verdicts[OVERALL]
      ? button("Take back", () => setVerdict(desk, OVERALL, null))
      : given &&
        button("Accept critique", () => setVerdict(desk, OVERALL, { verdict: "accepted" })),
    button(given || verdicts[OVERALL] ? "Edit critique" : "Write critique", () =>
      editOverall(desk),
    ),
    button("Override", () => editOverride(desk)),
    button("Approve all", approveAll, {
      class: "strong",
      title: "Accept this critique and every undecided note",
    }),
  ];
}

export function scores({ scores: marks, panel, passed, passMark }) {
  const entries = Object.entries(marks);
  if (!entries.length) return null;
  const score = ([name, mark]) =>
    h(
      "li",
      capital(name),
      h("span.bar", h("i", { style: `width:${mark * 10}%` })),
      h("b", `${mark}/10`),
    );
  const verdict =
    passMark != null && `${passed ? "✓ Reaches" : "Below"} the pass mark of ${passMark}`;
  const own = ({ name, scores: given }) =>
    h(
      "li",
      h("b", name),
      ": ",
      Object.entries(given)
        .map(([criterion, mark]) => `${criterion} ${mark}`)
        .join(" · "),
    );
  return [
    h(
      "ul.scores",
      { "aria-label": "Scores" },
      entries.map(score),
      verdict && h("li.hint", verdict),
    ),
    panel.length > 1 &&
      h("ul.panel.hint", { "aria-label": "Each critic's scores" }, panel.map(own)),
  ];
}

function limits(desk) {
  const told = {
    small: [
      "This model is too small to score or check facts, and is often wrong. ",
      "Connect a larger one",
    ],
    none: [
      "With no model, only the spelling and grammar rules read the draft. ",
      "Connect a model",
    ],
  }[desk.session.critic];
  return (
    told &&
    h(
      "p.hint",
      told[0],
      desk.session.admin && button(told[1], () => desk.go("settings"), { class: "link" }),
    )
  );
}

function repeats(desk) {
  const folded = desk.parts.critique.repeats.filter((note) => !desk.review.verdicts[note.id]);
  const held = (note) => note.folded === "protected";
  return [
    fold(
      desk,
      "Previously rejected",
      folded.filter((note) => !held(note)),
    ),
    fold(desk, "On protected words", folded.filter(held)),
  ];
}

function fold(desk, title, notes) {
  if (!notes.length) return null;
  const line = (note) => {
    const accept = () => setVerdict(desk, note.id, { verdict: "accepted" });
    const placeable = desk.open && (note.start !== null || !note.quote);
    const again = placeable && button("Accept after all", accept, { class: "link" });
    return h("li", { dir: "auto" }, note.quote && h("q", note.quote), ` ${note.comment} `, again);
  };
  return h(
    "details.repeats",
    { key: title },
    h("summary", `${title} (${notes.length})`),
    h("ul", notes.map(line)),
  );
}
