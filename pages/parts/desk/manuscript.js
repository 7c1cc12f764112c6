// The draft with its highlights. Every run of source text is a leaf that carries its offset.

import { h, memo } from "./dom.js";
import { applies, isPlaced } from "./notes.js";
import { hue } from "./words.js";

export function manuscript(desk, notes) {
  const { blocks, pages } = desk.parts.manuscript;
  const [from, to] = pages.slice(desk.view.page);
  const marks = notes.filter(isPlaced).map((note) => markOf(desk, note));
  if (desk.view.source) {
    const lines = { kind: "source", start: from, end: to, body: from, styles: [] };
    return block(desk, lines, { start: from, end: to + 1 }, marks);
  }
  const shown = blocks.filter(({ start }) => start >= from && start < to);
  if (!shown.length)
    shown.push({ kind: "paragraph", start: from, end: to, body: from, styles: [] });
  return shown.map((item, index) => {
    // A block also answers for the white space after it, where an insertion may fall.
    const reach = { start: index ? item.start : from, end: shown[index + 1]?.start ?? to + 1 };
    return block(desk, item, reach, marks);
  });
}

function markOf(desk, note) {
  const { id, start, end, state } = note;
  const insert = applies(note) ? note.replacement : null;
  const on = id === desk.view.active;
  const look = `${hue(note.category)} ${note.orphan ? "orphan" : state}${on ? " on" : ""}`;
  return { id, start, end, insert, look, on };
}

function block(desk, item, reach, allMarks) {
  const marks = allMarks.filter(({ start, end }) => start < reach.end && end >= reach.start);
  return memo(`${item.kind}${item.start}`, [desk.keys.manuscript, item.end, marks], () => {
    const inserts = marks.filter(
      ({ start, end, insert }) =>
        (insert || start === end) &&
        end < reach.end + (start < end) &&
        (end > reach.start || start === end),
    );
    const run = (start, end, last) =>
      inline(desk, { start, end, last }, item.styles, marks, inserts);
    if (item.kind === "table") return table(item, run);
    const body = run(item.body, item.end, true);
    if (["code", "markup"].includes(item.kind)) return h(`pre.${item.kind}-block`, body);
    const props = { dir: "auto", class: item.wrapped && "wrapped" };
    if (item.kind === "item") props.style = `margin-inline-start:${(item.level - 1) * 1.4}em`;
    const tag =
      { heading: `h${Math.min(6, item.level + 1)}`, quote: "blockquote" }[item.kind] ?? "p";
    const marker = item.body > item.start && h("span.marker", run(item.start, item.body, false));
    return h(`${tag}.${item.kind}`, props, marker, h("span.body", body));
  });
}

function table({ rows }, run) {
  const lastCell = rows.at(-1).at(-1);
  const row = (cells, tag) =>
    h(
      "tr",
      cells.map((cell) => h(tag, { dir: "auto" }, run(...cell, cell === lastCell))),
    );
  const body = rows.slice(1).map((cells) => row(cells, "td"));
  const grid = h("table", h("thead", row(rows[0], "th")), h("tbody", body));
  return h("div.table", { tabindex: 0 }, grid);
}

/** Takes from `inserts` those that it has shown; the block's last run shows all that remain. */
function inline(desk, { start, end, last }, styles, marks, inserts) {
  const spans = [...styles.map(([from, to]) => ({ start: from, end: to })), ...marks];
  const inside = spans
    .flatMap((span) => [span.start, span.end])
    .filter((at) => at > start && at < end);
  const cuts = [...new Set([start, ...inside, end])].sort((a, b) => a - b);
  const due = (at) =>
    inserts.splice(0, inserts.findLastIndex((mark) => mark.end <= at) + 1).map(inserted);
  inserts.sort((a, b) => a.end - b.end || a.start - b.start);
  const nodes = cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const classes = styles.filter(([a, b]) => a <= from && to <= b).map((style) => style[2]);
    const text = h("span", { "data-at": from, class: classes.join(" ") }, desk.slice(from, to));
    return [
      due(from),
      marked(
        text,
        marks.filter((mark) => mark.start <= from && to <= mark.end),
      ),
    ];
  });
  return [nodes, due(last ? Number.POSITIVE_INFINITY : end)];
}

function marked(text, marks) {
  if (!marks.length) return text;
  const size = (mark) => (mark.on ? -1 : mark.end - mark.start);
  const [top] = marks.toSorted((a, b) => size(a) - size(b));
  const cut = marks.some((mark) => mark.insert !== null);
  const props = { class: top.look, "data-notes": marks.map((mark) => mark.id).join(" ") };
  return h("mark", props, cut ? h("del", text) : text);
}

function inserted({ id, insert, on }) {
  return h("ins", { "data-notes": id, class: on && "on" }, insert || "‸");
}
