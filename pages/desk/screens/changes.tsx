// The Changes screen.

import { useMemo, useState } from "preact/hooks";
import type { Comparison, Listed, Row as Aligned } from "protocol";
import { classes, count } from "../words.ts";
import { Banners } from "./banners.tsx";
import { Decide, Frame, Steps } from "./frame.tsx";
import { BeforeAndAfter } from "./outline.tsx";
import { Button, type Props, Section } from "./parts.tsx";
import { restoredIds, Why } from "./reasons.tsx";

const MODES = { side: "Side by side", inline: "Inline", clean: "Clean" };
type Mode = keyof typeof MODES;

export function Changes({ desk }: Props) {
  const comparison = desk.parts.comparison!;
  const [mode, setMode] = useState<Mode>(desk.narrow ? "inline" : "side");
  const restored = restoredIds(desk);
  const rows = useMemo(() => <Rows desk={desk} mode={mode} />, [
    comparison,
    mode,
    desk.open,
    [...restored].join(),
  ]);
  if (desk.session.round === 1 && comparison.family.length === 1) return <NoChanges desk={desk} />;
  const [from, to] = [comparison.left, comparison.right].map((name) => name.split(":")[1]);
  const actions = (
    <>
      <div class="segments" role="group" aria-label="View">
        {Object.entries(MODES).map(([name, label]) => (
          <Button
            key={name}
            aria-pressed={name === mode}
            onClick={() => setMode(name as Mode)}
          >
            {label}
          </Button>
        ))}
      </div>
      <Decide desk={desk} action="finish" />
      {restored.size > 0
        ? <Decide desk={desk} action="revise" primary />
        : desk.session.open && (
          <Button class="primary" onClick={() => desk.go("review")}>
            Review the next critique
          </Button>
        )}
    </>
  );
  const rail = (
    <>
      <Steps desk={desk} />
      <Section title="This revision">
        <Figures {...comparison} />
        {!(comparison.current && desk.session.open) && (
          <p class="hint">To restore one of these, branch from that round in the Timeline.</p>
        )}
      </Section>
    </>
  );
  return (
    <Frame
      desk={desk}
      subtitle={`Draft ${from} compared with draft ${to}`}
      actions={actions}
      rail={rail}
    >
      <Banners desk={desk} />
      <NotDone {...comparison} />
      <BeforeAndAfter {...comparison} />
      <div class={classes("sheet", mode, comparison.code && "code")}>
        <div class="row top">
          <div class="texts">
            <Picker desk={desk} side="from" />
            <Picker desk={desk} side="to" />
          </div>
          <div class="why">
            <b>Why it changed</b>
          </div>
        </div>
        {rows}
      </div>
    </Frame>
  );
}

function NoChanges({ desk }: Props) {
  return (
    <Frame desk={desk} subtitle="Draft 1" rail={<Steps desk={desk} />}>
      <Banners desk={desk} />
      <div class="blank">
        <h2>No changes yet</h2>
        <p>
          Type in the draft or approve some notes, and revise. Each change then appears here, with
          its reason.
        </p>
        <Button class="primary" onClick={() => desk.go("review")}>Go to the review</Button>
      </div>
    </Frame>
  );
}

function Figures({ rows, words, notDone, unreviewed }: Comparison) {
  const reasons = rows.flatMap((row) => row.reasons);
  const warned = reasons.filter(({ warnings }) => warnings.length).length;
  const lines: [string, string | number, boolean?][] = [
    [unreviewed ? "Changes, unreviewed" : "Changes", reasons.length, unreviewed],
    ["Paragraphs changed", rows.filter(({ changed }) => changed).length],
    ["With a warning", warned, warned > 0],
    ["Not carried out", notDone.length, notDone.length > 0],
    [
      "Words",
      (words[1] - words[0]).toLocaleString([], { signDisplay: "exceptZero" }).replace("-", "−"),
    ],
  ];
  return (
    <dl>
      {lines.map(([name, value, alarming]) => (
        <div key={name} class={classes(alarming && "warning")}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function NotDone({ notDone }: Comparison) {
  if (!notDone.length) return null;
  return (
    <section class="undone" aria-label="Not carried out">
      <h2 class="label">⚠ Approved, but not carried out</h2>
      <ul>
        {notDone.map(({ comment, quote, why }, index) => (
          <li key={index} dir="auto">
            {quote && <q>{quote}</q>} {comment} <span class="hint">{why}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Picker({ desk, side }: Props & { side: "from" | "to" }) {
  const { left, right, family, words } = desk.parts.comparison!;
  const chosen = { from: left, to: right };
  const drafts = ({ id, title, round }: Listed) => {
    const here = id === desk.session.id;
    return Array.from(
      { length: here ? desk.session.round : round },
      (_, n) => (
        <option key={n} value={`${id}:${n + 1}`}>Draft {n + 1}{here ? "" : ` of ${title}`}</option>
      ),
    );
  };
  return (
    <div>
      <select
        aria-label={side === "from" ? "Earlier draft" : "Later draft"}
        value={chosen[side]}
        onChange={({ currentTarget }) =>
          desk.go("changes", { ...chosen, [side]: currentTarget.value })}
      >
        {family.length > 1
          ? family.map((entry) => (
            <optgroup key={entry.id} label={entry.title}>{drafts(entry)}</optgroup>
          ))
          : drafts(family[0])}
      </select>
      {count(words[side === "from" ? 0 : 1], "word")}
    </div>
  );
}

/** Each changed row alone, and each run of unchanged ones together. */
export function runsOf(rows: readonly Aligned[]): { quiet: boolean; rows: Aligned[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const row of rows) {
    const quiet = !row.changed && !row.reasons.length;
    if (quiet && runs.at(-1)?.quiet) runs.at(-1)!.rows.push(row);
    else runs.push({ quiet, rows: [row] });
  }
  return runs;
}

interface RowsProps extends Props {
  mode: Mode;
}

function Rows({ desk, mode }: RowsProps) {
  const { rows } = desk.parts.comparison!;
  return (
    <>
      {!rows.some(({ changed }) => changed) && (
        <p class="empty">These two drafts are the same, word for word.</p>
      )}
      {runsOf(rows).map((run, at) =>
        run.quiet && mode !== "clean"
          ? <Fold key={at} desk={desk} mode={mode} rows={run.rows} />
          : run.rows.map((row, n) => <Row key={`${at}:${n}`} desk={desk} mode={mode} row={row} />)
      )}
    </>
  );
}

function Fold({ desk, mode, rows }: RowsProps & { rows: Aligned[] }) {
  const [open, setOpen] = useState(false);
  return (
    <div class="fold">
      <Button aria-expanded={open} onClick={() => setOpen(!open)}>
        <span aria-hidden="true">{open ? "▾ " : "▸ "}</span>
        {count(rows.length, "unchanged paragraph")}
      </Button>
      {open && rows.map((row, n) => <Row key={n} desk={desk} mode={mode} row={row} />)}
    </div>
  );
}

function Row({ desk, mode, row }: RowsProps & { row: Aligned }) {
  const without = (kind: string) => row.ops.filter((op) => op[0] !== kind);
  const sides = {
    side: () => [without("insert"), without("delete")],
    inline: () => [row.ops],
    clean:
      () => [without("delete").map(([, text]): Aligned["ops"][number] => ["equal", text, false])],
  }[mode]();
  return (
    <div class="row">
      <div class="texts">
        {sides.map((ops, side) => <Paragraph key={side} {...row} ops={ops} />)}
      </div>
      <div class={classes("why", row.reasons.some(({ warnings }) => warnings.length) && "warned")}>
        {row.reasons.map((reason) => (
          <Why key={`${reason.id}${reason.undone}`} desk={desk} reason={reason} />
        ))}
      </div>
    </div>
  );
}

function Paragraph({ ops, heading, formatting }: Aligned) {
  const moves = ops.find(([, , moved]) => moved);
  const tag = moves
    ? (moves[0] === "delete" ? "Moved from here" : "Moved to here")
    : formatting && "Formatting changed";
  return (
    <p dir="auto" class={classes((heading || /^#{1,6} /.test(ops[0]?.[1])) && "heading")}>
      {tag && <small class="tag">{tag}</small>}
      {ops.map(([kind, text, moved], index) => {
        if (kind === "equal") return text;
        const Tag = kind === "delete" ? "del" : "ins";
        return (
          <Tag key={index} class={classes(moved && "moved")}>{text.replace(/\n\s*\n/g, "¶$&")}</Tag>
        );
      })}
    </p>
  );
}
