// The Changes screen.

import { button, h, memo } from "./dom.js";
import { decideButtons, frame, section } from "./frame.js";
import { reason } from "./reasons.js";
import { count, joined } from "./words.js";

const MODES = { side: "Side by side", inline: "Inline", clean: "Clean" };

export function changes(desk) {
  const { comparison } = desk.parts;
  if (desk.session.round === 1 && comparison.family.length === 1) {
    const empty = h(
      "div.blank",
      h("h2", "No changes yet"),
      h("p", "Approve some notes and revise. Each change then appears here, with its reason."),
      button("Go to the review", () => desk.go("review"), { class: "primary" }),
    );
    return frame(desk, { main: empty });
  }
  const mode = desk.view.mode ?? "side";
  const [from, to] = [comparison.from, comparison.to].map((name) => name.split(":")[1]);
  const next =
    desk.session.open &&
    button("Review the next critique", () => desk.go("review"), { key: "next", class: "primary" });
  const restoring = Object.keys(desk.review.added).some((id) => id.startsWith("restore"));
  return frame(desk, {
    subtitle: joined(desk.session.owner, `Draft ${from} compared with draft ${to}`),
    actions: [
      modes(desk, mode),
      restoring ? decideButtons(desk) : [decideButtons(desk)?.[0], next],
    ],
    rail: section(
      "This revision",
      figures(comparison),
      !(comparison.current && desk.session.open) &&
        h("p.hint", "To restore one of these, branch from that round in the Timeline."),
    ),
    main: [
      notDone(comparison),
      h(
        "div.sheet",
        { key: "sheet", class: `${mode}${comparison.code ? " code" : ""}` },
        heading(desk),
        rows(desk, mode),
      ),
    ],
  });
}

function modes(desk, mode) {
  const choice = ([name, label]) =>
    button(label, () => desk.set({ mode: name }), { "aria-pressed": String(name === mode) });
  return h(
    "div.segments",
    { key: "modes", role: "group", "aria-label": "View" },
    Object.entries(MODES).map(choice),
  );
}

function figures({ rows: all, words, notDone: missed, unreviewed }) {
  const reasons = all.flatMap((row) => row.reasons);
  const warned = reasons.filter((item) => item.warnings.length).length;
  const growth = words[1] - words[0];
  const line = (name, value, alarming) =>
    h("div", { class: alarming && "warning" }, h("dt", name), h("dd", String(value)));
  return h(
    "dl",
    line(unreviewed ? "Changes, unreviewed" : "Changes", reasons.length, unreviewed),
    line("Paragraphs changed", all.filter((row) => row.changed).length),
    line("With a warning", warned, warned),
    line("Not carried out", missed.length, missed.length),
    line(
      "Words",
      `${growth > 0 ? "+" : growth < 0 ? "−" : ""}${Math.abs(growth).toLocaleString()}`,
    ),
  );
}

function notDone({ notDone: missed }) {
  if (!missed.length) return null;
  const line = ({ comment, quote, why }) =>
    h("li", { dir: "auto" }, quote && [h("q", quote), " "], comment, h("span.hint", ` ${why}`));
  return h(
    "section.undone",
    { "aria-label": "Not carried out" },
    h("h2.label", "⚠ Approved, but not carried out"),
    h("ul", missed.map(line)),
  );
}

function heading(desk) {
  const { comparison } = desk.parts;
  const picker = (side, label, words) => {
    const onchange = (event) =>
      desk.go("changes", { from: comparison.from, to: comparison.to, [side]: event.target.value });
    const group = (entry) => {
      const last = entry.id === desk.session.id ? desk.session.round : entry.round;
      const name = (n) => `Draft ${n}${entry.id === desk.session.id ? "" : ` of ${entry.title}`}`;
      const options = Array.from({ length: last }, (_, n) =>
        h("option", { value: `${entry.id}:${n + 1}` }, name(n + 1)),
      );
      return comparison.family.length > 1
        ? h("optgroup", { label: entry.title }, options)
        : options;
    };
    const select = h(
      "select",
      { "aria-label": label, value: comparison[side], onchange },
      comparison.family.map(group),
    );
    return h("div", select, count(words, "word"));
  };
  const pickers = h(
    "div.texts",
    picker("from", "Earlier draft", comparison.words[0]),
    picker("to", "Later draft", comparison.words[1]),
  );
  return h("div.row.top", pickers, h("div.why", h("b", "Why it changed")));
}

function rows(desk, mode) {
  const { rows: all, current } = desk.parts.comparison;
  const restored = Object.keys(desk.review.added).filter((id) => id.startsWith("restore"));
  const quiet = (row) => !row.changed && !row.reasons.length;
  const shown = [];
  for (let at = 0, end = 0; at < all.length; at = end) {
    end = at + 1;
    const folds = mode !== "clean" && quiet(all[at]);
    while (folds && end < all.length && quiet(all[end])) end++;
    const run = all.slice(at, end);
    const open = desk.view.unfolded.has(at);
    const mine = run[0].reasons.map(({ id }) => restored.includes(id));
    const inputs = [desk.keys.comparison, mode, open, mine, current && desk.open];
    shown.push(
      memo(`row${at}`, inputs, () =>
        folds ? fold(desk, run, at, mode, open) : row(desk, run[0], mode),
      ),
    );
  }
  return [
    !all.some((item) => item.changed) &&
      h("p.empty", "These two drafts are the same, word for word."),
    shown,
  ];
}

function fold(desk, run, at, mode, open) {
  const toggle = () => {
    desk.view.unfolded[open ? "delete" : "add"](at);
    desk.paint();
  };
  const label = [
    h("span", { "aria-hidden": "true" }, open ? "▾ " : "▸ "),
    count(run.length, "unchanged paragraph"),
  ];
  return h(
    "div.fold",
    button(label, toggle, { "aria-expanded": String(open) }),
    open && run.map((item) => row(desk, item, mode)),
  );
}

function row(desk, { ops, reasons, heading, formatting }, mode) {
  const paragraph = (some) => passage(some, heading, formatting);
  const without = (kind) => ops.filter((op) => op[0] !== kind);
  const texts = {
    side: () => [paragraph(without("insert")), paragraph(without("delete"))],
    inline: () => paragraph(ops),
    clean: () => paragraph(without("delete").map(([, text]) => ["equal", text])),
  }[mode]();
  const warned = reasons.some((item) => item.warnings.length);
  return h(
    "div.row",
    h("div.texts", texts),
    h(
      "div.why",
      { class: warned && "warned" },
      reasons.map((item) => reason(desk, item)),
    ),
  );
}

function passage(ops, isHeading, formatting) {
  const heading = isHeading ?? /^#{1,6} /.test(ops[0]?.[1]);
  const moves = ops.find(([, , moved]) => moved);
  const tag = moves
    ? moves[0] === "delete"
      ? "Moved from here"
      : "Moved to here"
    : formatting && "Formatting changed";
  const label = tag && h("small.tag", tag);
  return h("p", { dir: "auto", class: heading && "heading" }, label, ops.map(piece));
}

function piece([kind, text, moved]) {
  if (kind === "equal") return text;
  const shown = text.replace(/\n\s*\n/g, "¶$&");
  return h(kind === "delete" ? "del" : "ins", { class: moved && "moved" }, shown);
}
