// The Timeline screen: for each round, who decided what, and what that changed.

import type { Glimpse, Line, Listed, Usage } from "protocol";
import { capital, classes, count, duration, joined, STOP_REASONS, tally, when } from "../words.ts";
import { Banners } from "./banners.tsx";
import { Chart } from "./chart.tsx";
import { Frame } from "./frame.tsx";
import { Button, type Props, Scores, Section, Thread } from "./parts.tsx";
import { Points, ToolCalls } from "./points.tsx";

export function Timeline({ desk }: Props) {
  const { rounds, family } = desk.parts.timeline!;
  const { brief, round } = desk.session;
  const hidden = rounds[0].number - 1;
  const spent = !hidden && spending(rounds.flatMap(({ usage }) => usage));
  const roots = family.filter(({ parent }) => !family.some(({ id }) => id === parent));
  const rail = (
    <>
      {brief && (
        <Section title="Brief">
          <p class="brief" dir="auto">{brief}</p>
        </Section>
      )}
      <div class="charts">
        <Chart title="Score" rounds={rounds} measure="score" />
        <Chart title="Notes" rounds={rounds} measure="notes" />
        <Chart title="Words" rounds={rounds} measure="words" />
      </div>
      {spent && (
        <div>
          <Section title="Spent">
            <p class="hint">{spent}</p>
          </Section>
        </div>
      )}
    </>
  );
  return (
    <Frame desk={desk} subtitle={count(round, "round")} rail={rail}>
      <Banners desk={desk} />
      {hidden > 0 && (
        <p>
          <Button onClick={() => desk.go("timeline", { ...desk.answer.params, all: "1" })}>
            Show {count(hidden, "earlier round")}
          </Button>
        </p>
      )}
      <ol class="rounds">
        {rounds.map((line, n) => (
          <Round
            key={line.number}
            desk={desk}
            line={line}
            last={rounds[n - 1]}
            next={rounds[n + 1]}
          />
        ))}
      </ol>
      {family.length > 1 && (
        <nav class="tree" aria-label="Branches">
          <h2 class="label">Branches</h2>
          <Tree desk={desk} entries={roots} />
        </nav>
      )}
    </Frame>
  );
}

function spending(usage: readonly Usage[]): string {
  if (!usage.length) return "";
  const sum = (field: "input_tokens" | "output_tokens" | "cost") =>
    usage.reduce((total, used) => total + (used[field] ?? 0), 0);
  const tokens = `${sum("input_tokens").toLocaleString()} tokens in, ${
    sum("output_tokens").toLocaleString()
  } out`;
  const cost = sum("cost");
  const partly = usage.some((used) => used.cost === null) ? "at least" : "about";
  return joined(tokens, cost > 0 && `${partly} US$${cost.toFixed(cost < 0.1 ? 4 : 2)}`);
}

const ASKED: Record<string, [string, string?]> = {
  wordings: ["request for wording", "requests for wording"],
  answer: ["question"],
  plan: ["plan"],
  fit: ["search for cuts", "searches for cuts"],
};

/** What was asked at a round's pause. */
function asking(asked: Line["asked"]): string {
  return Object.entries(asked).map(([what, times]) => count(times, ...ASKED[what])).join(", ");
}

function Tree({ desk, entries }: Props & { entries: readonly Listed[] }) {
  const branch = ({ id, title, status, round, parent_round: from }: Listed) => {
    const here = id === desk.session.id;
    const children = desk.parts.timeline!.family.filter(({ parent }) => parent === id);
    return (
      <li key={id}>
        {here
          ? <b dir="auto" aria-current="true">{title}</b>
          : (
            <Button class="link" dir="auto" onClick={() => desk.go("timeline", { session: id })}>
              {title}
            </Button>
          )}
        <span class="hint">
          {joined(
            from && `branched at round ${from}`,
            `${status} at round ${round}`,
            here && "shown here",
          )}
        </span>
        {children.length > 0 && <Tree desk={desk} entries={children} />}
      </li>
    );
  };
  return <ul>{entries.map(branch)}</ul>;
}

function decided({ decision, final }: Line): string {
  if (!decision) return final ? "" : "Not decided yet";
  const who = decision.unattended
    ? "Unattended"
    : [decision.by, ...decision.others].map(capital).join(" and ");
  return `${who}: ${tally(decision).toLowerCase()}`;
}

/** `next` is the round that this one's decision led to. */
function Round({ desk, line, last, next }: Props & { line: Line; last?: Line; next?: Line }) {
  const { opened, best } = desk.parts.timeline!;
  const { number, decision, score, notes, words } = line;
  const open = opened.number === number;
  const fell = score !== null && (last?.score ?? 0) > score;
  const show = () => desk.go("timeline", { ...desk.answer.params, round: String(number) });
  return (
    <li class={classes("round", open && "open")}>
      <Button class="line" aria-expanded={open} onClick={show}>
        <b>{line.final && !decision ? "Final draft" : `Round ${number}`}</b>
        <span class="who">{decided(line)}</span>
        {line.unreviewed && <span class="warning">Unreviewed</span>}
        {fell && <span class="warning">▼ down from {last!.score!.toFixed(1)}</span>}
        <span class="figures">
          {joined(
            count(words, "word"),
            notes !== null && count(notes, "note"),
            score !== null && `Score ${score.toFixed(1)}`,
            score !== null && best === number && "best",
            when(decision?.at ?? line.at),
          )}
        </span>
      </Button>
      {next && next.changes > 0 && (
        <div class="glimpses">
          <ul>{next.glimpses.map((glimpse, n) => <Glance key={n} {...glimpse} />)}</ul>
          <Button class="link" onClick={() => desk.go("changes", { to: String(next.number) })}>
            See {next.changes > 1 ? `all ${next.changes} changes` : "the change"} in draft{" "}
            {next.number}
          </Button>
        </div>
      )}
      {open && <Details desk={desk} line={line} />}
    </li>
  );
}

function Glance({ before, after, why, by, moved }: Glimpse) {
  return (
    <li>
      <p class="words" dir="auto">
        {moved
          ? (
            <>
              <small class="tag">Moved</small>
              {after || before}
            </>
          )
          : <>{before && <del>{before}</del>} {after && <ins>{after}</ins>}</>}
      </p>
      <p class="hint" dir="auto">{joined(why, by.join(", "))}</p>
    </li>
  );
}

function Details({ desk, line }: Props & { line: Line }) {
  const { opened } = desk.parts.timeline!;
  const { number, usage, decision, at, seconds } = line;
  const isFinal = desk.session.status === "finished" && number === desk.session.round;
  const models = usage.map(({ model }) => model).join(", ") || "No model";
  return (
    <div class="details">
      {decision?.stop_reason && (
        <p>The unattended run stopped here because {STOP_REASONS[decision.stop_reason]}.</p>
      )}
      <Points opened={opened} decision={decision} me={desk.session.me} />
      <Thread replies={opened.replies} me={desk.session.me} />
      <Scores {...opened} />
      {opened.notices.map((notice) => <p key={notice} class="hint">{notice}</p>)}
      <ToolCalls calls={opened.tool_calls} />
      <details class="draft" open={!opened.points.length}>
        <summary>Draft {number}</summary>
        <p dir="auto" tabIndex={0}>{opened.draft}</p>
      </details>
      <div class="top">
        <div class="actions">
          {at && desk.may("work") && (
            <Button onClick={() => desk.command("fork", { round: number })}>
              Branch from here
            </Button>
          )}
          {at && !isFinal && desk.may("decide") && (
            <Button onClick={() => desk.ask("final", { round: number })}>
              Make this draft final
            </Button>
          )}
        </div>
        <p class="hint">
          {joined(
            models,
            asking(line.asked),
            spending(usage),
            duration(seconds),
            opened.rubric && `${opened.rubric} rubric`,
          )}
        </p>
      </div>
    </div>
  );
}
