// Where the margin's cards stand: each as near its words as the others allow.

import type { EditorView } from "@codemirror/view";

const GAP = 8;
/** Pixels: how far the active card may sit below its words, and the room for "Earlier notes". */
const SLACK = 140;
const EARLIER = 34;

/**
 * Pins the active card to its words and pushes the others clear. In a crowd the first `hidden`
 * cards slide out of the top, rather than push the active one off its words.
 */
export function place(wanted: readonly number[], heights: readonly number[], active: number) {
  const tops = [...wanted];
  for (let i = active - 1; i >= 0; i--) tops[i] = Math.min(tops[i], tops[i + 1] - heights[i]);
  const above = heights.slice(0, Math.max(active, 0)).reduce((sum, height) => sum + height, 0);
  const crowded = active > 0 && above > Math.max(tops[active], 0) + SLACK;
  const hidden = crowded ? tops.slice(0, active).filter((top) => top < EARLIER).length : 0;
  let floor = hidden ? EARLIER : 0;
  tops.forEach((top, i) => {
    tops[i] = Math.max(floor, top);
    if (i >= hidden) floor = tops[i] + heights[i];
  });
  return { tops, hidden, height: floor };
}

/** Measures everything, then moves everything. */
export function arrange(root: ShadowRoot, view: EditorView): void {
  const list = root.querySelector<HTMLElement>(".cards");
  if (!list) return;
  const cards = [...list.querySelectorAll<HTMLElement>(".card")];
  const origin = list.getBoundingClientRect().top;
  const wanted = cards.map(({ dataset }) => {
    if (dataset.at === undefined) return 0;
    const at = Math.min(Number(dataset.at), view.state.doc.length);
    return (view.coordsAtPos(at)?.top ?? view.documentTop + view.lineBlockAt(at).top) - origin - 10;
  });
  const heights = cards.map((card, i) =>
    card.offsetHeight + (cards[i + 1]?.classList.contains("rival") ? -1 : GAP)
  );
  const active = cards.findIndex((card) => card.matches(".on[data-at]"));
  const { tops, hidden, height } = place(wanted, heights, active);
  cards.forEach((card, i) => {
    card.toggleAttribute("data-above", i < hidden);
    card.style.setProperty("--top", `${Math.round(tops[i])}px`);
  });
  list.style.setProperty("--height", `${Math.round(height)}px`);
  list.querySelector<HTMLElement>(".earlier")!.dataset.count = String(hidden);
}
