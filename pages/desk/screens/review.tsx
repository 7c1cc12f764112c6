// The Review screen.

import { useLayoutEffect, useRef } from "preact/hooks";
import { protect, shownStacks, showPanel } from "../actions.ts";
import { awaits, face, isCut, isFolded, isUndecided } from "../cards.ts";
import type { Desk } from "../desk.ts";
import { MOD } from "../keys.ts";
import { readingOf } from "../editor/reading.ts";
import { canQuestion, wordSelection } from "../proposals.ts";
import { classes, count, joined, shorten } from "../words.ts";
import { newNote, newQuestion } from "../writing.ts";
import { Asides, Banners } from "./banners.tsx";
import { NoteCard } from "./card.tsx";
import { excess, Fit, length } from "./fit.tsx";
import { Decide, Frame, Steps } from "./frame.tsx";
import { Cards, MarginHead, Prompt } from "./margin.tsx";
import { Outline } from "./outline.tsx";
import { Button, Icon, type Props, Section } from "./parts.tsx";
import { Sources } from "./sources.tsx";
import { Discussions, Resolved } from "./threads.tsx";

const MOST_TICKS = 14;
const PANELS = { outline: Outline, fit: Fit, sources: Sources };

/**
 * Takes the first undecided card in hand when there is none, and gives it the keys if nothing else
 * has them. A phone waits to be asked, since its card would cover the page.
 */
export function chooseActive(desk: Desk): void {
  const { view, narrow } = desk;
  const all = shownStacks(desk);
  const claims = desk.editor!.layers.pointers.filter(({ card }) => card === null);
  const choices = view.claims ? claims : all.flat();
  if (view.active && choices.some(({ id }) => id === view.active)) {
    if (view.reveal && document.activeElement === document.body) view.focus ??= "card";
    return;
  }
  const editing = choices.find(({ id }) => desk.form(id));
  const first = view.claims ? claims[0] : all.map((stack) => face(stack, null)).find(awaits);
  const waits = (narrow && !view.claims) || view.panel || view.active === null;
  view.active = editing?.id ?? (waits ? null : first?.id);
  if (view.active && document.activeElement === document.body && !editing) view.focus ??= "card";
}

export function Review({ desk }: Props) {
  const { status, step, round, progress } = desk.session;
  const finished = status === "finished";
  const subtitle = (
    <>
      {finished ? "Final draft" : `Draft ${round}`}
      {step !== "draft" && " · "}
      {step !== "draft" && <span class={classes(excess(desk) > 0 && "over")}>{length(desk)}</span>}
    </>
  );
  const rail = (
    <>
      <Steps desk={desk} />
      {!finished && step !== "draft" && <Context desk={desk} />}
      <Contents desk={desk} />
    </>
  );
  if (step === "draft") {
    const text = progress.text ||
      (status === "working" && "The draft will appear here as it is written.");
    return (
      <Frame desk={desk} subtitle={subtitle} rail={rail}>
        <Banners desk={desk} />
        {text && (
          <div class="page alone">
            <article class="streaming" dir="auto">{text}</article>
          </div>
        )}
      </Frame>
    );
  }
  const actions = (
    <>
      {!finished && <Meter desk={desk} />}
      <Toolbar desk={desk} />
      <Decide desk={desk} action="finish" />
      <Decide desk={desk} action="revise" primary />
    </>
  );
  return (
    <Frame desk={desk} subtitle={subtitle} actions={actions} rail={rail}>
      <div class={finished ? "alone" : "columns"}>
        {finished ? <Afterwards desk={desk} /> : <MarginHead desk={desk} />}
        <Page desk={desk} />
        {!finished && <Margin desk={desk} />}
      </div>
    </Frame>
  );
}

function Margin({ desk }: Props) {
  const Panel = desk.view.panel && PANELS[desk.view.panel];
  return (
    <div class="margin">
      {Panel ? <Panel desk={desk} /> : (
        <>
          <Cards desk={desk} />
          <Prompt desk={desk} />
        </>
      )}
    </div>
  );
}

/** Above the final draft: what to do with it, and any typing that came too late for it. */
function Afterwards({ desk }: Props) {
  const late = desk.cards.filter(({ kind }) => kind === "late");
  return (
    <div class="afterwards">
      <Banners desk={desk} />
      <Discussions desk={desk} />
      <Resolved desk={desk} />
      <Asides desk={desk} />
      {late.length > 0 && (
        <ol aria-label="Typed too late">
          {late.map((card) => (
            <NoteCard key={card.id} desk={desk} stack={[card]} place="" rival={false} />
          ))}
        </ol>
      )}
    </div>
  );
}

function Page({ desk }: Props) {
  const article = useRef<HTMLElement>(null);
  const { view } = desk.editor!;
  useLayoutEffect(() => article.current!.replaceChildren(view.dom), [view]);
  return (
    <div class="page">
      <article ref={article} aria-label="Draft" />
      {article.current && <Popover desk={desk} page={article.current} />}
    </div>
  );
}

function Popover({ desk, page }: Props & { page: HTMLElement }) {
  const { view, selection } = desk.editor!;
  const end = selection && desk.open && view.hasFocus && view.coordsAtPos(selection.end, -1);
  if (!end) return null;
  const box = page.getBoundingClientRect();
  const left = Math.max(8, Math.min(end.right - box.left - 160, box.width - 340));
  return (
    <div
      class="popover"
      style={{ left: `${left}px`, top: `${end.bottom - box.top + 10}px` }}
      onMouseDown={(event) => event.preventDefault()}
    >
      <Button class="quiet" onClick={() => newNote(desk)}>Add note</Button>
      <Button
        class="quiet"
        title="Stet: no model may change these words"
        onClick={() => protect(desk, desk.editor!.selection ?? selection)}
      >
        Protect
      </Button>
      {desk.session.revises && (
        <Button class="quiet" onClick={() => wordSelection(desk)}>Other wordings</Button>
      )}
      {canQuestion(desk) && <Button class="quiet" onClick={() => newQuestion(desk)}>Ask…</Button>}
    </div>
  );
}

function Meter({ desk }: Props) {
  const notes = desk.cards.filter((card) =>
    ["critic", "tracked"].includes(card.kind) && !isFolded(card) && !isCut(card)
  );
  if (!notes.length) return null;
  const decided = notes.filter((card) => !isUndecided(card)).length;
  return (
    <div class={classes("meter", decided === notes.length && "done")}>
      {notes.length <= MOST_TICKS
        ? <span class="ticks">{notes.map(({ id, state }) => <i key={id} class={state} />)}</span>
        : (
          <span class="bar">
            <i style={{ width: `${(100 * decided) / notes.length}%` }} />
          </span>
        )}
      {decided} of {notes.length} decided
    </div>
  );
}

function Toolbar({ desk }: Props) {
  const { history, editor, writable } = desk;
  const outlined = desk.view.panel === "outline";
  const tool = (
    name: Parameters<typeof Icon>[0]["name"],
    label: string,
    keys: string,
    act: () => void,
    able = true,
  ) => (
    <Button
      class={name}
      aria-label={label}
      title={`${label} (${keys})`}
      disabled={!able}
      onClick={act}
    >
      <Icon name={name} />
    </Button>
  );
  return (
    // A press here leaves the cursor and the selection in the text.
    <div
      class="toolbar"
      role="group"
      aria-label="Editing"
      onMouseDown={(event) => event.preventDefault()}
    >
      {writable &&
        tool("undo", "Undo the last step", `${MOD}+Z`, () => history.undo(), history.canUndo)}
      {writable && tool("redo", "Redo", `${MOD}+Shift+Z`, () => history.redo(), history.canRedo)}
      {tool("find", "Find and replace", `${MOD}+F`, () => editor!.find())}
      {writable && tool("note", "New note", `${MOD}+Alt+M`, () => newNote(desk), desk.open)}
      {desk.session.status !== "finished" &&
        tool("outline", "Outline", "O", () => showPanel(desk, outlined ? null : "outline"))}
      {writable && tool("keys", "Keys", "?", () => desk.ask("keys"))}
    </div>
  );
}

function Context({ desk }: Props) {
  const { brief, sources } = desk.session;
  const name = joined(brief && "The brief", sources.length && count(sources.length, "source"));
  return (
    <Section title="Brief and sources">
      <Button class="link" onClick={() => showPanel(desk, "sources")}>{name || "Add some"}</Button>
    </Section>
  );
}

/** The headings, to jump by. */
function Contents({ desk }: Props) {
  const editor = desk.editor!;
  const headings = editor.layers.blocks.filter(({ kind }) => kind === "heading");
  if (headings.length < 2) return null;
  const top = Math.min(...headings.map(({ level }) => level));
  const jump = (at: number) => () => editor.scrollTo(at);
  const list = (
    <nav class="contents" aria-label="Headings">
      {headings.map((heading) => (
        <Button
          key={heading.id}
          dir="auto"
          style={{ "--depth": heading.level - top }}
          onClick={jump(heading.start)}
        >
          {shorten(readingOf(editor.view.state, heading).map(({ text }) => text).join(""), 80) ||
            "Untitled"}
        </Button>
      ))}
    </nav>
  );
  return <Section title="Headings">{list}</Section>;
}
