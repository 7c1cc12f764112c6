// The margin: a card a note, each level with its words.

import { activate, judge, learn, setVerdict, step, withdraw } from "./actions.js";
import { button, h, memo } from "./dom.js";
import { noteForm } from "./forms.js";
import { isPlaced } from "./notes.js";
import { replyButton, replyForm, thread } from "./replies.js";
import { editNote, replyKey, type } from "./typing.js";
import { capital, hue, joined } from "./words.js";

const GAP = 8;
const SHORT_QUOTE = 30;
/** Pixels: how far the active card may sit below its words, and the room for "Earlier notes". */
const SLACK = 140;
const EARLIER = 34;
const STATES = {
  accepted: "✓ Accepted",
  rejected: "✕ Rejected",
  overridden: "Overridden",
  protected: "Protected",
};

export function card(desk, note, place) {
  const form = desk.form(note.id);
  const on = note.id === desk.view.active;
  const reply = desk.form(replyKey(note.id));
  const rights = [desk.open, desk.replying];
  const inputs = [note, on && [place, rights, Boolean(form && desk.view.selection)], form, reply];
  return memo(note.id, inputs, () => {
    const props = {
      class: `${hue(note.category)} ${note.state}${on ? " on" : ""}${form ? " editing" : ""}`,
      "data-card": note.id,
      "aria-current": on && "true",
      // A click on Accept reaches the card too, by then no longer the active one.
      onclick: (event) => {
        if (!on && !event.target.closest("button")) activate(desk, note);
      },
    };
    const body = form
      ? editing(desk, form)
      : [h("p.comment", { dir: "auto" }, gist(note, on)), on ? details(desk, note) : others(note)];
    return h("li.card", props, head(desk, note, on && place), body);
  });
}

function gist(note, on) {
  if (note.comment && (on || note.category !== "edit")) return note.comment;
  return note.replacement?.trim() ? `“${note.replacement.trim()}”` : `Cut “${note.quote.trim()}”`;
}

/** What other people have done with a note, in a line. */
function others({ judge: by, state, replies }, withReplies = true) {
  const { length } = replies;
  const text = joined(
    by && `${state === "rejected" ? "Rejected" : "Accepted"} by ${by}`,
    withReplies && length && `${length} ${length === 1 ? "reply" : "replies"}`,
  );
  return text && h("p.hint", text);
}

function head(desk, note, place) {
  const state = note.orphan
    ? "⚠ Its words were edited"
    : note.aside
      ? "Set aside"
      : STATES[note.state];
  const scope = note.unplaced ? "Unplaced" : !isPlaced(note) && "Whole draft";
  const by = [
    note.author,
    note.also?.length > 0 && `+${note.also.length}`,
    scope,
    note.severity === "major" && "Major",
    note.reworded && "Reworded",
  ];
  return h(
    "div.head",
    button(capital(note.category), () => activate(desk, note), { class: "category" }),
    h("span.by", by.filter(Boolean).join(" · ")),
    h("span.state", state || place || (note.warnings.length > 0 && "⚠ Check")),
    place &&
      h(
        "span.steppers",
        stepper(desk, "‹", "Previous note", -1),
        stepper(desk, "›", "Next note", 1),
      ),
  );
}

function stepper(desk, sign, label, by) {
  return button(sign, () => step(desk, by), { "aria-label": label });
}

function editing(desk, form) {
  const { start, end } = desk.view.selection ?? {};
  const place = () => type(desk, form, { start, end, quote: desk.slice(start, end) });
  const keepSelection = (event) => event.preventDefault();
  const offered = form.start === null && start !== undefined;
  return [
    noteForm(desk, form),
    offered &&
      button("Use the selected words", place, { class: "link", onmousedown: keepSelection }),
  ];
}

function details(desk, note) {
  const was = note.quote.length <= SHORT_QUOTE &&
    note.quote.trim() && [h("del", note.quote), " → "];
  const wording = note.replacement === "" ? h("i", "Cut these words") : [was, note.replacement];
  const whose = note.judge || (note.kind === "own" && note.author !== "You") ? "Their" : "Your";
  const label = note.kind === "own" || note.reworded ? `${whose} wording` : "Suggested wording";
  return [
    (note.unplaced || note.orphan) && h("blockquote", { dir: "auto" }, note.quote),
    note.unplaced && h("p.hint", "These words could not be found in exactly one place."),
    note.orphan &&
      h("p.hint", "Your edit took these words away, so this note will not be applied."),
    note.aside &&
      h(
        "p.hint",
        "Another fix for these words is accepted. This one returns next round if it still applies.",
      ),
    note.replacement !== null &&
      h("div.fix", h("small", label), h("div", { dir: "auto" }, wording)),
    note.also?.length > 0 && h("p.hint", `Also raised by ${note.also.join(", ")}`),
    note.evidence?.map(evidence),
    note.warnings.map((warning) => h("p.warning", `⚠ ${warning}`)),
    desk.open && note.state === "open" && alternatives(desk, note),
    others(note, false),
    desk.replying && h("div.actions", desk.open && actions(desk, note), replyButton(desk, note.id)),
    thread(note.replies, desk.session.me),
    replyForm(desk, note.id),
  ];
}

function alternatives(desk, note) {
  const { id, alternatives: choices, comment, quote, start, end, replacement } = note;
  if (!choices.length) return null;
  const choose = (other) => {
    const wording = { start: other.start, end: other.end, replacement: other.replacement, comment };
    const words =
      other.start === start && other.end === end ? quote : desk.slice(other.start, other.end);
    const label = `${words === quote ? "" : `${words} → `}${other.replacement || "(cut)"}`;
    const accept = () => setVerdict(desk, id, { verdict: "accepted", wording });
    return button(label, accept, { class: "chip", title: `Accept this instead (${other.author})` });
  };
  const lead = replacement === null ? "Use" : "Or";
  return h("div.alternatives", h("small", lead), choices.map(choose));
}

function keyed(label, key, onclick, props) {
  const hint = h("kbd", { "aria-hidden": "true" }, key);
  return button([label, hint], onclick, { "aria-keyshortcuts": key, ...props });
}

function isUnknownWord({ category, quote }) {
  return category === "spelling" && !/\s/.test(quote);
}

export function evidence({ source, quote, url }) {
  const link =
    /^https?:\/\//.test(url) && h("a", { href: url, target: "_blank", rel: "noreferrer" }, source);
  return h("div.fix", h("small", "Found in ", link || source), h("q", { dir: "auto" }, quote));
}

function actions(desk, note) {
  const edit = keyed(note.unplaced ? "Place" : "Edit", "E", () => editNote(desk, note));
  if (note.kind === "stet") return button("Stop protecting", () => withdraw(desk, note));
  if (note.kind === "own") {
    return [note.category === "note" && edit, button("Remove", () => withdraw(desk, note))];
  }
  if (note.state === "overridden") return edit;
  if (note.state !== "open")
    return [button(note.judge ? "Remove their verdict" : "Undo", () => withdraw(desk, note)), edit];
  const accept = () => judge(desk, note, "accepted");
  return [
    !note.unplaced &&
      !note.orphan &&
      !note.aside &&
      keyed("Accept", "A", accept, { class: "primary" }),
    keyed("Reject", "R", () => judge(desk, note, "rejected")),
    edit,
    isUnknownWord(note) && button("Add to dictionary", () => learn(desk, note), { class: "link" }),
  ];
}

/** Pins the active card to its words and pushes the others clear. Reads all, then writes all. */
export function arrange(root) {
  const margin = root.querySelector(".margin");
  if (!margin) return;
  const cards = [...margin.querySelectorAll(".card")];
  const origin = margin.getBoundingClientRect().top;
  const anchors = new Map();
  for (const mark of root.querySelectorAll("[data-notes]")) {
    for (const id of mark.dataset.notes.split(" ")) if (!anchors.has(id)) anchors.set(id, mark);
  }
  const heights = cards.map((item) => item.offsetHeight + GAP);
  const tops = cards.map((item) => {
    const anchor = anchors.get(item.dataset.card);
    return anchor ? anchor.getBoundingClientRect().top - origin - 10 : 0;
  });
  const active = cards.findIndex((item) => item.classList.contains("on"));
  for (let i = active - 1; i >= 0; i--) tops[i] = Math.min(tops[i], tops[i + 1] - heights[i]);
  // In a crowd, earlier cards slide out of the top rather than push the active one off its words.
  const pinned =
    anchors.has(cards[active]?.dataset.card) &&
    heights.slice(0, active).reduce((a, b) => a + b, 0) > tops[active] + SLACK;
  const hidden = pinned ? tops.slice(0, active).filter((top) => top < EARLIER).length : 0;
  let floor = hidden ? EARLIER : 0;
  cards.forEach((item, i) => {
    const top = Math.max(floor, tops[i]);
    item.toggleAttribute("data-above", i < hidden);
    item.style.setProperty("--top", `${Math.round(top)}px`);
    if (i >= hidden) floor = top + heights[i];
  });
  margin.style.setProperty("--height", `${Math.round(floor)}px`);
  margin.querySelector(".earlier").dataset.count = hidden;
}

/** Stands in for the cards that `arrange` has slid out of sight. */
export function earlier(desk, notes) {
  const show = () => activate(desk, notes[0]);
  return h("li.earlier", { key: "earlier" }, button("↑ Earlier notes", show, { class: "quiet" }));
}
