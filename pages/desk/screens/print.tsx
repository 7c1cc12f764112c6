// Print. The editor draws only the lines in view, so the whole text is set afresh for the printer.

import type { EditorState } from "@codemirror/state";
import { h, render } from "preact";
import type { Block, Range } from "protocol";
import type { Desk } from "../desk.ts";
import { layers } from "../editor/layers.ts";
import { readingOf, stylesIn } from "../editor/reading.ts";
import { classes } from "../words.ts";

// It stands outside the component, where the desk's style sheets do not reach.
const STYLE = `
#printed { display: none }
@media print {
  body > :not(#printed) { display: none !important }
  html, body { height: auto !important; overflow: visible !important; background: none !important; color-scheme: light }
  #printed { display: block; color: #000; font: 11.5pt/1.5 "Source Serif", serif; white-space: pre-wrap }
  #printed > * { margin: 0 0 .8em; break-inside: auto }
  #printed > .heading { margin: 1.2em 0 .4em; line-height: 1.2; break-after: avoid }
  #printed .wrapped { white-space: normal }
  #printed .quote { margin-inline: 2em }
  #printed .item { margin: 0 0 .3em 1.5em }
  #printed .marker::after { content: " " }
  #printed .strong { font-weight: 700 }
  #printed .em { font-style: italic }
  #printed .link { text-decoration: underline }
  #printed .note { vertical-align: super; font-size: .7em }
  #printed :is(.code, .source) { font: 9.5pt/1.5 "Source Code Pro", monospace }
  #printed table { border-collapse: collapse }
  #printed td { padding: 3pt 6pt; border: .5pt solid #888 }
}
@page { margin: 2.2cm }`;

function runs(state: EditorState, range: Range) {
  return readingOf(state, range).map(({ text, kinds }, index) => (
    <span key={index} class={kinds.join(" ")}>{text}</span>
  ));
}

function Table({ state, block }: { state: EditorState; block: Block }) {
  const cells = stylesIn(state, block).filter(({ kind }) => kind === "cell");
  const rows = Map.groupBy(cells, ({ start }) => state.doc.lineAt(start).number);
  return (
    <table>
      {[...rows].map(([number, row]) => (
        <tr key={number}>
          {row.map((cell) => <td key={cell.id} dir="auto">{runs(state, cell)}</td>)}
        </tr>
      ))}
    </table>
  );
}

function printed(state: EditorState, block: Block) {
  const { id, kind, level, wrapped } = block;
  if (kind === "markup") return null;
  if (kind === "table" && stylesIn(state, block).some((style) => style.kind === "cell")) {
    return <Table key={id} state={state} block={block} />;
  }
  const tag = kind === "heading" ? `h${Math.min(6, Math.max(1, level))}` : "p";
  return h(
    tag,
    { key: id, dir: "auto", class: classes(kind, wrapped && "wrapped") },
    runs(state, block),
  );
}

/** Each block, and any words between blocks that the server has yet to read. */
function whole(state: EditorState): Block[] {
  const all: Block[] = [];
  let at = 0;
  const fill = (end: number) => {
    const unread = { id: `at${at}`, start: at, end, kind: "paragraph", level: 0, wrapped: false };
    if (at < end && state.sliceDoc(at, end).trim()) all.push(unread as Block);
  };
  for (const block of state.field(layers).blocks) {
    fill(block.start);
    all.push(block);
    at = Math.max(at, block.end);
  }
  fill(state.doc.length);
  return all;
}

/** Until `signal` aborts, the browser's Print gives the text alone, as it now reads. */
export function printWholeText(desk: Desk, signal: AbortSignal): void {
  const remove = () => document.getElementById("printed")?.remove();
  const set = () => {
    remove();
    if (!desk.editor || desk.answer.screen !== "review") return;
    const { state } = desk.editor.view;
    const sheet = document.body.appendChild(document.createElement("div"));
    sheet.id = "printed";
    render(
      <>
        <style>{STYLE}</style>
        {whole(state).map((block) => printed(state, block))}
      </>,
      sheet,
    );
  };
  addEventListener("beforeprint", set, { signal });
  addEventListener("afterprint", remove, { signal });
}
