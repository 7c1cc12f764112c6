// Export, and what can be done to the session as a whole.

import { button, h } from "./dom.js";
import { approvedCount, overlap } from "./notes.js";
import { clearShelves } from "./shelf.js";
import { TEAM_DIALOGS, teamItems } from "./team.js";
import { count } from "./words.js";

const WORD = [
  ["Word, with tracked changes", ".docx", { tracked: true }],
  ["Word, clean", ".docx"],
];
const TEXT = [
  ["Markdown (.md)", ".md"],
  ["Plain text (.txt)", ".txt"],
];
const SESSION = [
  ["Report of every round (.html)", ".html", { report: true }],
  ["The whole session (.json)", ".json", { report: true }],
];

/** A draft that is neither Markdown nor plain text is offered first as what it is. */
function formats({ title, suffix }) {
  if (TEXT.some(([, usual]) => usual === suffix)) return [...WORD, ...TEXT, ...SESSION];
  return [[`${title} (${suffix})`, suffix], ...WORD, ...SESSION];
}

function menu(key, label, props, items) {
  const onclick = (event) => {
    if (event.target.closest("button")) event.currentTarget.open = false;
  };
  const onkeydown = ({ key, currentTarget }) => {
    if (key !== "Escape") return;
    currentTarget.open = false;
    currentTarget.firstChild.focus();
  };
  const onfocusout = ({ currentTarget, relatedTarget }) => {
    if (relatedTarget && !currentTarget.contains(relatedTarget)) currentTarget.open = false;
  };
  return h(
    "details.menu",
    { key, name: "menu", onclick, onkeydown, onfocusout },
    h("summary", props, label),
    h("div.items", items),
  );
}

export function exportMenu(desk) {
  const waiting = desk.session.open ? approvedCount(desk) : 0;
  const copy = () =>
    navigator.clipboard.writeText(desk.parts.draft.text).then(
      () => desk.set({ error: `Draft ${desk.session.round} is on the clipboard.` }),
      () => desk.set({ error: "The browser would not allow copying. Download the draft instead." }),
    );
  const format = ([label, text, options]) =>
    button(label, () => desk.command("download", { text, ...options }, download));
  return menu("export", "Export", { class: desk.session.status === "finished" && "primary" }, [
    waiting > 0 &&
      h(
        "p.hint",
        `This leaves out ${count(waiting, "approved note")}. Revise or finish first to apply them.`,
      ),
    button("Copy the text", copy),
    formats(desk.session.format).map(format),
  ]);
}

function download({ name, file }) {
  const bytes = Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function asking(desk) {
  return ([label, name]) => button(label, () => desk.ask(name));
}

export function shareMenu(desk) {
  return menu("share", "Share", {}, teamItems(desk).map(asking(desk)));
}

export function sessionMenu(desk) {
  const items = [
    ...(desk.session.signedIn ? [] : teamItems(desk)),
    desk.may("work") && ["Rename…", "rename"],
    desk.session.pause && desk.may("decide") && ["Continue unattended…", "delegate"],
    desk.open && desk.parts.manuscript?.chapters.length > 0 && ["Choose chapters…", "chapters"],
    desk.may("own") && ["Delete…", "delete"],
  ].filter(Boolean);
  return (
    items.length > 0 && menu("session", "⋯", { "aria-label": "More" }, items.map(asking(desk)))
  );
}

function input(label, props) {
  const mounted = (element) => Object.assign(element, { value: props.initial ?? "" });
  return h("label", h("span", label), h("input", { ...props, initial: null, mounted }));
}

/**
 * Each gives a title, a body, the name of its button, and what that does with the fields. One that
 * also takes `done` and `clear` stays open, with what was typed, until it calls one of them.
 */
const DIALOGS = {
  ...TEAM_DIALOGS,
  rename: (desk) => [
    "Rename this session",
    input("Title", {
      name: "text",
      dir: "auto",
      required: true,
      maxlength: 200,
      initial: desk.session.title,
    }),
    "Rename",
    (fields) => desk.command("rename", fields),
  ],
  delete: (desk) => [
    "Delete this session?",
    h(
      "p",
      "Its drafts, critiques and decisions are erased for good. Its branches are sessions of their own, and stay.",
    ),
    "Delete",
    () => {
      clearShelves(desk.scope);
      desk.command("delete");
    },
  ],
  delegate: (desk, { pause }) => [
    "Continue unattended",
    [
      h(
        "p",
        "Stet approves its own critiques, skips any change with a warning, and marks the drafts unreviewed. You can take over at any round.",
      ),
      input("Most revisions", {
        name: "rounds",
        type: "number",
        min: 1,
        max: 100,
        required: true,
        initial: 3,
      }),
      input("Token budget for the whole session (optional)", {
        name: "tokens",
        type: "number",
        min: 1,
      }),
    ],
    "Start",
    ({ rounds, tokens }) =>
      desk.command("delegate", {
        pause,
        delegation: { rounds: Number(rounds), tokens: Number(tokens) || null },
      }),
  ],
  brief: (desk) => [
    "Reword the brief",
    h(
      "label",
      h("span", "Brief"),
      h("textarea", {
        name: "text",
        dir: "auto",
        rows: 5,
        required: true,
        mounted: (box) => Object.assign(box, { value: desk.session.brief }),
      }),
    ),
    "Write the draft",
    (fields) => desk.command("reword", fields),
  ],
  final: (desk, { round, pause, seen }) => [
    `Make draft ${round} the final one?`,
    h(
      "p",
      pause
        ? "The session finishes with exactly that text, and notes you have not sent are not applied. Every round stays in the timeline."
        : "This session is not waiting for a review, so it stays as it is. Stet makes a branch of it, which finishes with exactly that text.",
    ),
    pause ? "Make it final" : "Make it final on a branch",
    () => {
      if (pause && seen === desk.session.round) desk.sent = seen;
      desk.command("final", { round, pause });
    },
  ],
  chapters: (desk) => {
    const { chapters } = desk.parts.manuscript;
    const focus =
      desk.review.focus.spans ?? desk.parts.critique.focus.map(([start, end]) => ({ start, end }));
    const choice = (chapter, index) => {
      const checked = focus.some((span) => overlap(span, chapter));
      return h(
        "label.choice",
        h("input", { type: "checkbox", name: index, checked }),
        chapter.title,
      );
    };
    const choose = (ticked) => {
      const spans = Object.keys(ticked).map((index) => ({
        start: chapters[index].start,
        end: chapters[index].end,
      }));
      desk.change({ patch: { focus: { spans } } });
    };
    const hint = h(
      "p",
      "The critique after your next Revise reads only these. With none ticked it reads everything.",
    );
    return [
      "Chapters to critique",
      [hint, h("div.choices", chapters.map(choice))],
      "Choose",
      choose,
    ];
  },
  again: (_, { send }) => [
    "Nothing is approved yet",
    h(
      "p",
      "The draft will stay as it is and be critiqued again. To change it, first accept a note or add your own.",
    ),
    "Critique again",
    send,
  ],
};

export function dialog(desk) {
  const asked = desk.view.dialog;
  if (!asked) return null;
  const [title, body, label, act, leave = act ? "Cancel" : "Close"] = DIALOGS[asked.name](
    desk,
    asked,
  );
  const close = () => desk.set({ dialog: null });
  const onsubmit = (event) => {
    event.preventDefault();
    const box = event.target.closest("dialog");
    const done = () => box.close();
    act(Object.fromEntries(new FormData(event.target)), done, () => box.firstChild.reset());
    if (act.length < 2) done();
  };
  const cancel = (event) => event.target.closest("dialog").close();
  const confirm = h("button", { class: asked.name === "delete" ? "danger" : "primary" }, label);
  const form = h(
    "form",
    { onsubmit },
    h("h2", title),
    body,
    desk.view.error && h("p.warning", { role: "alert" }, desk.view.error),
    h("div.actions", button(leave, cancel), act && confirm),
  );
  return h(
    "dialog",
    {
      key: "dialog",
      "aria-label": title,
      mounted: (element) => element.showModal(),
      onclose: close,
    },
    form,
  );
}
