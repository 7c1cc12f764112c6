// A past round's critique as it was given, beside the critique as it was approved.

import type { Note, Opened, Point, Tally, ToolCall } from "protocol";
import { capital, count, hue, joined, when } from "../words.ts";
import { Passage, Thread } from "./parts.tsx";

const FATES: Record<string, string> = {
  accepted: "✓ Accepted as given",
  reworded: "✎ Reworded",
  rejected: "✕ Rejected",
  added: "+ Added",
  overridden: "Overridden",
  undecided: "Left undecided",
  waiting: "Not decided yet",
};

export function Points(
  { opened, decision, me }: { opened: Opened; decision: Tally | null; me: string },
) {
  if (!opened.points.length && !opened.protected.length) return null;
  const line = ({ given, approved, fate, by, replies, since }: Point, index: number) => (
    <tr key={index}>
      <td>{given && <Said {...given} />}</td>
      <td>
        <b class={`fate ${fate}`}>{FATES[fate] ?? capital(fate)}</b>
        {by && <span class="hint">{` by ${by}`}</span>}
        {since && <span class="hint">{` · ${since}`}</span>}
        {fate !== "accepted" && approved && <Said {...approved} />}
        <Thread replies={replies} me={me} />
      </td>
    </tr>
  );
  return (
    <table class="points">
      <thead>
        <tr>
          <th scope="col">The critique as given</th>
          <th scope="col">As approved{decision && ` by ${decision.by}, ${when(decision.at)}`}</th>
        </tr>
      </thead>
      <tbody>
        {opened.points.map(line)}
        {opened.protected.map((words, index) => (
          <tr key={`held${index}`}>
            <td />
            <td>
              <b class="fate added">Protected</b>
              <p dir="auto">
                <q>{words}</q>
              </p>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Said({ category, author, also, comment, quote, replacement, evidence }: Note) {
  return (
    <>
      <div class={`head ${hue(category)}`}>
        <b class="category">{capital(category)}</b>
        <span class="by">{[author, ...also].join(", ")}</span>
      </div>
      <p dir="auto">{comment}</p>
      {(quote || replacement) && (
        <p class="words" dir="auto">
          {replacement === null
            ? <q>{quote}</q>
            : <>{quote && <del>{quote}</del>} {replacement && <ins>{replacement}</ins>}</>}
        </p>
      )}
      {evidence.map((found, index) => <Passage key={index} found={found} />)}
    </>
  );
}

export function ToolCalls({ calls }: { calls: readonly ToolCall[] }) {
  if (!calls.length) return null;
  const failed = calls.filter(({ result }) => result.startsWith("Error:")).length;
  return (
    <details class="calls">
      <summary>{joined(count(calls.length, "tool call"), failed && `${failed} failed`)}</summary>
      <ol>
        {calls.map(({ tool, arguments: given, result }, index) => (
          <li key={index}>
            <b>{tool}</b> <code>{given}</code>
            <p class="hint" dir="auto">{result}</p>
          </li>
        ))}
      </ol>
    </details>
  );
}
