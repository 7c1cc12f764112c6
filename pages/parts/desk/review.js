// The Review screen.

import { activate, judgeAll, protect } from "./actions.js";
import { card, earlier } from "./cards.js";
import { button, h } from "./dom.js";
import { textForm } from "./forms.js";
import { decideButtons, frame, section } from "./frame.js";
import { manuscript } from "./manuscript.js";
import { allNotes, isPlaced, shownNotes } from "./notes.js";
import { overall } from "./overall.js";
import { editByHand, newNote } from "./typing.js";
import { capital, count } from "./words.js";

const KEYS = [
  ["Next, previous", "J", "K"],
  ["Accept", "A"],
  ["Reject", "R"],
  ["Edit note", "E"],
  ["New note", "N"],
  ["Undo", "U"],
];
const MOST_TICKS = 14;

export function review(desk) {
  const { session, view } = desk;
  if (session.step === "draft" && !desk.parts.draft.text) {
    const text =
      session.progress.text ||
      (session.status === "working" && "The draft will appear here as it is written.");
    return frame(desk, {
      main: text && h("div.page.alone", h("article", h("p", { dir: "auto" }, text))),
    });
  }
  view.page = Math.min(view.page, desk.parts.manuscript.pages.length - 2);
  if (session.status === "finished") {
    return frame(desk, {
      main: h("div.page.alone", pager(desk), h("article", manuscript(desk, []))),
    });
  }
  const all = allNotes(desk);
  const shown = [...shownNotes(desk), ...unsaved(desk)].sort(
    (a, b) => (a.start ?? -1) - (b.start ?? -1),
  );
  const here = shown.filter((note) => onPage(desk, note));
  if (!shown.some((note) => note.id === view.active))
    view.active = here.find((n) => n.state === "open")?.id;
  const cards = here.map((note) =>
    card(desk, note, `${shown.indexOf(note) + 1} of ${shown.length}`),
  );
  const margin = cards.length
    ? h("ol.margin", { "aria-label": "Notes" }, earlier(desk, here), cards)
    : nothing(desk, all);
  return frame(desk, {
    actions: [meter(all), decideButtons(desk)],
    rail: section(
      "Keys",
      h(
        "dl.keys",
        (desk.may("decide") ? KEYS : KEYS.slice(0, 1)).map(([name, ...keys]) =>
          h(
            "div",
            h("dt", name),
            h(
              "dd",
              keys.map((key) => h("kbd", key)),
            ),
          ),
        ),
      ),
    ),
    main: [
      overall(desk),
      h("div.columns", tools(desk), filters(desk, all), page(desk, here), margin),
    ],
  });
}

/** A note that is being written has a card and a highlight like any other. */
function unsaved(desk) {
  const fresh = [...desk.forms.values()].filter((form) => form.fresh && desk.form(form.key));
  const blank = {
    kind: "new",
    state: "open",
    category: "note",
    author: "You",
    replacement: null,
    warnings: [],
    replies: [],
  };
  return fresh.map(({ key, start, end }) => ({ ...blank, id: key, start, end }));
}

function onPage(desk, note) {
  const { pages } = desk.parts.manuscript;
  const [from, to] = pages.slice(desk.view.page);
  return !isPlaced(note) || (note.start >= from && (note.start < to || to === pages.at(-1)));
}

function meter(all) {
  const notes = all.filter((note) => note.kind === "critic");
  if (!notes.length) return null;
  const decided = notes.filter((note) => note.state !== "open").length;
  const ticks =
    notes.length <= MOST_TICKS
      ? h(
          "span.ticks",
          notes.map((note) => h("i", { class: note.state })),
        )
      : h("span.bar", h("i", { style: `width:${(100 * decided) / notes.length}%` }));
  return h("div.meter", ticks, `${decided} of ${notes.length} decided`);
}

function page(desk, notes) {
  const form = desk.form("hand");
  if (form) {
    const label = "Edit freely. Your edits are tracked, and notes follow their words.";
    return h("div.page.typing", { key: "typing" }, textForm(desk, form, label, "Done"));
  }
  const onclick = (event) => {
    const ids = event.target.closest("[data-notes]")?.dataset.notes.split(" ") ?? [];
    // Clicking again goes through the notes that share these words.
    const id = ids[(ids.indexOf(desk.view.active) + 1) % ids.length];
    if (id && !desk.view.selection) desk.set({ active: id });
  };
  const article = h(
    "article",
    { key: "article", "aria-label": "Draft", onclick },
    manuscript(desk, notes),
  );
  return h("div.page", { key: "page" }, article, popover(desk));
}

function popover(desk) {
  const { selection } = desk.view;
  if (!selection || !desk.open) return null;
  const props = {
    style: `left:${selection.left}px;top:${selection.top}px`,
    onmousedown: (event) => event.preventDefault(),
  };
  const stet = button("Stet", () => protect(desk, selection), { title: "Protect these words" });
  return h(
    "div.popover",
    props,
    button("Add note", () => newNote(desk), { class: "primary" }),
    stet,
  );
}

function tools(desk) {
  const { source } = desk.view;
  const typing = Boolean(desk.form("hand"));
  const props = { class: "quiet", disabled: typing };
  return h(
    "div.tools",
    desk.open && button("Edit text", () => editByHand(desk), props),
    desk.open && button("New note", () => newNote(desk), props),
    button("Source", () => desk.set({ source: !source }), {
      ...props,
      "aria-pressed": String(Boolean(source)),
    }),
    !typing && pager(desk),
    desk.open && h("span.bulk", bulk(desk)),
  );
}

function bulk(desk) {
  const shown = shownNotes(desk);
  const props = { class: "quiet", disabled: !shown.some((note) => note.state === "open") };
  return [
    button("Accept shown", () => judgeAll(desk, shownNotes(desk), "accepted"), props),
    button("Reject shown", () => judgeAll(desk, shownNotes(desk), "rejected"), props),
  ];
}

function pager(desk) {
  const starts = desk.parts.manuscript.pages.slice(0, -1);
  if (starts.length < 2) return null;
  const opening = (at) =>
    desk
      .slice(at, at + 200)
      .trim()
      .split("\n")[0]
      .slice(0, 24);
  const options = starts.map((at, n) =>
    h("option", { value: n }, `Part ${n + 1} of ${starts.length}: ${opening(at)}`),
  );
  const onchange = (event) => desk.set({ page: Number(event.target.value), active: null });
  return h(
    "select",
    { "aria-label": "Part of the draft", value: String(desk.view.page), onchange },
    options,
  );
}

function filters(desk, all) {
  const filter = (field, label) => {
    const chosen = desk.view.filters[field] ?? "";
    const values = [...new Set([...all.map((note) => note[field]), chosen])].filter(Boolean).sort();
    const onchange = (event) => {
      desk.view.filters[field] = event.target.value;
      activate(desk, null);
    };
    const options = values.map((value) => h("option", { key: value, value }, capital(value)));
    const props = {
      "aria-label": `Filter by ${label}`,
      class: chosen && "chosen",
      value: chosen,
      onchange,
    };
    return h("select", props, h("option", { value: "" }, `Any ${label}`), options);
  };
  return h(
    "div.filters",
    all.length > 0 && [
      filter("category", "category"),
      filter("severity", "severity"),
      filter("author", "critic"),
    ],
  );
}

function nothing(desk, all) {
  const elsewhere = `No notes here. The filters or other parts hold ${count(all.length, "note")}.`;
  const waiting = desk.session.step === "critique" && "Notes appear here as they are found.";
  const none = "The critics have no notes. Select words to add your own, or finish.";
  return h("p.empty", all.length ? elsewhere : waiting || none);
}
