// Why a change was made, and taking it back.

import { button, h } from "./dom.js";
import { capital, hue, joined } from "./words.js";

export function reason(desk, item) {
  const { notes, warnings, undone, round } = item;
  const restored =
    item.id in desk.review.added && desk.parts.comparison.current && desk.session.open;
  const earlier = `${round}` !== desk.parts.comparison.to.split(":")[1];
  const note = ({ category, comment, author }, index) => [
    h(
      "div.head",
      { class: hue(category) },
      h("b.category", { title: author }, capital(category)),
      index === 0 && control(desk, item, restored),
    ),
    h("p", { dir: "auto" }, comment),
  ];
  return h(
    "div.reason",
    { key: item.id + undone },
    notes.map(note),
    warnings.map((warning) => h("p.warning", `⚠ ${warning}`)),
    h(
      "p.hint",
      joined(
        approval(item),
        undone
          ? `only in the left-hand draft, from round ${round - 1}`
          : earlier && `round ${round - 1}`,
      ),
    ),
    item.alteredIn &&
      h(
        "p.hint",
        `Draft ${item.alteredIn} changed these words again, so this cannot be restored alone.`,
      ),
    restored &&
      h("p.hint", h("b.approved", "✓ Restored. "), "It takes effect when you revise or finish."),
  );
}

function approval({ by }) {
  return by.includes("Unattended")
    ? "Made unattended"
    : by.length > 0 && `Approved by ${by.join(", ")}`;
}

function control(desk, item, restored) {
  const { rows, current } = desk.parts.comparison;
  if (!current || !desk.open || !item.restore) return null;
  // The two halves of a move go back together.
  const half = (other) => other.move === item.move && other.round === item.round && !other.undone;
  const together = item.move === null ? [item] : rows.flatMap((row) => row.reasons).filter(half);
  if (!together.every((other) => other.restore)) return null;
  const addition = ({ restore: [start, end, replacement], round, position }) => ({
    start,
    end,
    replacement,
    restores: round === desk.session.round ? position : null,
    comment: "Restored the earlier wording",
  });
  const toggle = () => {
    const entries = together.map((other) => [other.id, restored ? null : addition(other)]);
    desk.change({ pause: desk.session.pause, patch: { added: Object.fromEntries(entries) } });
    desk.paint();
  };
  return button(restored ? "Undo" : "Restore", toggle, { class: "link" });
}
