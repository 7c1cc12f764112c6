// One measure by round, as a small line chart. Each measure has its own scale, so its own chart.

import { h } from "./dom.js";

const [WIDTH, HEIGHT, SIDE, TOP, BOTTOM] = [300, 96, 26, 22, 26];
const MOST_LABELS = 7;

export function chart(title, rounds, measure, none) {
  const points = rounds
    .map((round) => [round.number, measure(round)])
    .filter(([, value]) => value != null);
  if (!points.length) return h("figure.chart", h("figcaption.label", title), h("p.hint", none));
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (number) =>
    SIDE +
    (WIDTH - 2 * SIDE) *
      (rounds.length > 1 ? (number - rounds[0].number) / (rounds.length - 1) : 0.5);
  const y = (value) =>
    TOP + (HEIGHT - TOP - BOTTOM) * (high > low ? (high - value) / (high - low) : 0.5);
  const every = Math.ceil(rounds.length / MOST_LABELS);
  const shown = (value) => value.toLocaleString([], { maximumFractionDigits: 1 });
  const point = ([number, value]) => [
    h("circle", { cx: x(number), cy: y(value), r: 3.5 }),
    (points.at(-1)[0] - number) % every === 0 && [
      h("text.value", { x: x(number), y: y(value) - 9 }, shown(value)),
      h("text", { x: x(number), y: HEIGHT - 3 }, `R${number}`),
    ],
  ];
  const spoken = points.map(([number, value]) => `round ${number}: ${shown(value)}`).join(", ");
  const line = h("polyline", {
    points: points.map(([number, value]) => `${x(number)},${y(value)}`).join(" "),
  });
  const props = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `${title}. ${spoken}`,
  };
  return h("figure.chart", h("figcaption.label", title), h("svg", props, line, points.map(point)));
}
