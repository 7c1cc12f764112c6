// The outline: each paragraph's opening and words, to jump by and to reorder.

import type { EditorState } from "@codemirror/state";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Comparison, Opening, Range } from "protocol";
import { drag } from "../dragging.ts";
import { layers } from "../editor/layers.ts";
import { paragraphsOf } from "../editor/moving.ts";
import { readingOf } from "../editor/reading.ts";
import { capital, classes, count, shorten } from "../words.ts";
import { Panel } from "./panel.tsx";
import { Button, type Props } from "./parts.tsx";

const OPENING = 70;
/** In Changes, a longer run of untouched paragraphs is folded. */
const MOST_UNTOUCHED = 8;

type Entry = Range & Omit<Opening, "fate">;

function entriesOf(state: EditorState): Entry[] {
  const { blocks } = state.field(layers);
  let next = 0;
  return paragraphsOf(state.doc).map(({ start, end }) => {
    const first = next;
    while (blocks[next]?.start <= end) next++;
    const own = blocks.slice(first, next);
    const runs = readingOf(state, { start, end: Math.min(end, start + 8 * OPENING) });
    return {
      start,
      end,
      opening: shorten(
        runs.map(({ text, kinds }) => kinds.includes("marker") ? `${text} ` : text).join(""),
        OPENING,
      ),
      words: own.reduce((sum, { words }) => sum + words, 0),
      heading: own[0]?.kind === "heading",
    };
  });
}

export function Outline({ desk }: Props) {
  const editor = desk.editor!;
  const { state } = editor.view;
  const entries = useMemo(() => entriesOf(state), [state.doc, editor.layers]);
  const [held, setHeld] = useState({ at: 0, said: "", focus: false });
  const list = useRef<HTMLOListElement>(null);
  const at = Math.min(held.at, entries.length - 1);
  const movable = desk.writable && desk.session.format.signs !== "code";
  useLayoutEffect(() => {
    if (held.focus) list.current!.querySelector<HTMLElement>(".on .opening")?.focus();
  }, [held]);
  const go = (to: number, said = "") => {
    const paragraph = paragraphsOf(editor.view.state.doc)[to];
    if (!paragraph) return;
    setHeld({ at: to, said, focus: true });
    editor.scrollTo(paragraph.start);
  };
  const move = (from: number, to: number) => {
    if (!movable || !entries[to]) return;
    // A colleague may have typed during the drag, and the rows would then be others.
    if (editor.view.state.doc !== state.doc) return desk.say("The text changed. Move it again.");
    editor.move(from, to);
    go(to, `Moved to place ${to + 1} of ${entries.length}`);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    if (event.altKey) move(at, at + by);
    else go(at + by);
  };
  const row = (entry: Entry, n: number) => (
    <li
      key={n}
      class={classes(entry.heading && "heading", n === at && "on")}
      onPointerDown={(event) => {
        const gripped = event.pointerType === "mouse" || (event.target as Element).closest(".grip");
        if (movable && gripped && !event.button) drag(event, (to) => move(n, to));
      }}
    >
      {movable && <span class="grip" aria-hidden="true" />}
      <Button class="opening" dir="auto" tabIndex={n === at ? 0 : -1} onClick={() => go(n)}>
        {entry.opening || "(markup)"}
      </Button>
      {movable && n === at && (
        <span class="nudges">
          <Button aria-label="Move up" disabled={!n} onClick={() => move(n, n - 1)}>↑</Button>
          <Button aria-label="Move down" disabled={!entries[n + 1]} onClick={() => move(n, n + 1)}>
            ↓
          </Button>
        </span>
      )}
      <Words words={entry.words} />
    </li>
  );
  const rows = useMemo(() => entries.map(row), [entries, at, movable]);
  const lead = movable && (
    <p class="hint" role="status">
      {held.said || "Drag a paragraph, or press Alt+↑ and Alt+↓. Its notes go with it."}
    </p>
  );
  return (
    <Panel desk={desk} title="Outline" lead={lead}>
      <ol ref={list} class="outline" aria-label="Paragraphs" onKeyDown={onKeyDown}>{rows}</ol>
    </Panel>
  );
}

function Words({ words }: { words: number }) {
  return <span class="count" title={count(words, "word")}>{words.toLocaleString()}</span>;
}

/** In Changes, once paragraphs have been moved, cut or added. */
export function BeforeAndAfter({ outlines, words }: Comparison) {
  if (!outlines) return null;
  return (
    <details class="outlines" open>
      <summary class="label">The outline, before and after</summary>
      <div>
        {["Before", "After"].map((name, side) => (
          <section key={name} aria-label={`Outline ${name.toLowerCase()}`}>
            <h2>
              {name} <span class="hint">{count(words[side], "word")}</span>
            </h2>
            <ol class="outline">{folded(outlines[side]).map(fated)}</ol>
          </section>
        ))}
      </div>
    </details>
  );
}

/** The middle of a long untouched run becomes its length. */
function folded(outline: readonly Opening[]): (Opening | number)[] {
  const runs: Opening[][] = [];
  for (const entry of outline) {
    if (entry.fate === "same" && runs.at(-1)?.[0].fate === "same") runs.at(-1)!.push(entry);
    else runs.push([entry]);
  }
  return runs.flatMap((run) =>
    run.length > MOST_UNTOUCHED ? [run[0], run.length - 2, run.at(-1)!] : run
  );
}

function fated(entry: Opening | number, key: number) {
  if (typeof entry === "number") {
    return <li key={key} class="hint">{count(entry, "unchanged paragraph")}</li>;
  }
  const { opening, words, heading, fate } = entry;
  return (
    <li key={key} class={classes(heading && "heading")} data-fate={fate}>
      <span class="opening" dir="auto">{opening}</span>
      {fate !== "same" && <b>{capital(fate)}</b>}
      <Words words={words} />
    </li>
  );
}
