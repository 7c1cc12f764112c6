// One measure by round, as a small line chart. Each measure has its own scale, so its own chart.

import type { Line } from "protocol";

const [WIDTH, HEIGHT, SIDE, TOP, BOTTOM] = [200, 72, 20, 20, 22];
const MOST_LABELS = 5;

interface ChartProps {
  title: string;
  rounds: readonly Line[];
  measure: "score" | "notes" | "words";
}

function shown(value: number): string {
  return value.toLocaleString([], { maximumFractionDigits: 1 });
}

/** Nothing, until there are two rounds to join. */
export function Chart({ title, rounds, measure }: ChartProps) {
  const known = rounds.filter((round) => round[measure] !== null);
  if (known.length < 2) return null;
  const values = known.map((round) => round[measure]!);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = known.map(({ number }, index) => ({
    number,
    value: values[index],
    x: SIDE + ((WIDTH - 2 * SIDE) * (number - rounds[0].number)) / (rounds.length - 1),
    y: TOP + (HEIGHT - TOP - BOTTOM) * (high > low ? (high - values[index]) / (high - low) : 0.5),
  }));
  const every = Math.ceil(rounds.length / MOST_LABELS);
  const spoken = points.map(({ number, value }) => `round ${number}: ${shown(value)}`).join(", ");
  return (
    <figure class="chart">
      <figcaption class="label">{title}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${title}. ${spoken}`}>
        <polyline points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />
        {points.map(({ number, value, x, y }) => (
          <g key={number}>
            <circle cx={x} cy={y} r={3} />
            {(points.at(-1)!.number - number) % every === 0 && (
              <>
                <text class="value" x={x} y={y - 8}>{shown(value)}</text>
                <text x={x} y={HEIGHT - 3}>R{number}</text>
              </>
            )}
          </g>
        ))}
      </svg>
    </figure>
  );
}
