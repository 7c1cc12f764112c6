// What the piece is written for and from: its brief, and its sources to read and add to.

import { useMemo, useState } from "preact/hooks";
import type { Desk } from "../desk.ts";
import { readFile } from "../files.ts";
import { count } from "../words.ts";
import type { Asking } from "./dialogs.tsx";
import { Panel } from "./panel.tsx";
import { Button, type Props, Section } from "./parts.tsx";

/** Paragraphs of a source that are drawn at a time. */
const PAGE = 100;

interface Opened {
  name: string;
  text: string;
}

export function Sources({ desk }: Props) {
  const [opened, setOpened] = useState<Opened | null>(null);
  if (opened) return <Reader desk={desk} {...opened} back={() => setOpened(null)} />;
  const { brief, sources } = desk.session;
  const read = (name: string, round: number) => () =>
    desk.command("source", { round }, ({ text }) => {
      setOpened({ name, text: text ?? "" });
      desk.view.focus = "card";
    });
  return (
    <Panel desk={desk} title="Brief and sources">
      <div class="context">
        <Section title="Brief">
          <p class={brief ? "comment" : "hint"} dir="auto">
            {brief || "Say what the piece is for. Critics and rewrites are then told."}
          </p>
          {desk.open && (
            <div class="actions">
              <Button onClick={() => desk.ask("amend")}>
                {brief ? "Amend" : "Write"} the brief
              </Button>
            </div>
          )}
        </Section>
        <Section title="Sources">
          <ul>
            {sources.map((name, index) => (
              <li key={index}>
                <Button class="link" dir="auto" onClick={read(name, index)}>{name}</Button>
              </li>
            ))}
          </ul>
          {!sources.length && <p class="hint">None yet, so no fact is checked.</p>}
          {desk.open && (
            <div class="actions">
              <Button onClick={() => desk.ask("source")}>Add a source</Button>
            </div>
          )}
        </Section>
      </div>
    </Panel>
  );
}

function Reader({ desk, name, text, back }: Props & Opened & { back: () => void }) {
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(PAGE);
  const all = useMemo(() => text.split(/\n\s*\n/).filter((part) => part.trim()), [text]);
  const found = useMemo(() => {
    const words = sought.toLowerCase().split(/\s+/);
    return all.filter((part) => words.every((word) => part.toLowerCase().includes(word)));
  }, [all, sought]);
  const lead = (
    <>
      <div class="top">
        <b dir="auto">{name}</b>
        <Button class="link" onClick={back}>All sources</Button>
      </div>
      <input
        type="search"
        aria-label="Find in this source"
        placeholder="Find in this source"
        onInput={({ currentTarget }) => setSought(currentTarget.value)}
      />
    </>
  );
  return (
    <Panel desk={desk} title="Source" lead={lead}>
      <div class="reader" tabIndex={0}>
        {found.slice(0, most).map((part, index) => <p key={index} dir="auto">{part}</p>)}
        {!found.length && <p class="hint">No paragraph has those words.</p>}
        {found.length > most && (
          <Button onClick={() => setMost(most + PAGE)}>
            Read on ({count(found.length - most, "paragraph")})
          </Button>
        )}
      </div>
    </Panel>
  );
}

const amend: Asking = (desk) => ({
  title: "The brief",
  body: (
    <label>
      <span>What the piece is for. Wordings, plans and the next critique follow it.</span>
      <textarea name="text" dir="auto" rows={5} defaultValue={desk.session.brief} />
    </label>
  ),
  confirm: "Save",
  stays: true,
  act: (fields, close) => desk.command("brief", fields, close),
});

function add(desk: Desk, chosen: File, pasted: string, close: () => void): void {
  if (Boolean(chosen.name) === Boolean(pasted.trim())) {
    return desk.say("Choose a file or paste a text, one at a time.");
  }
  const file = chosen.name
    ? chosen
    : new File([pasted], `Pasted source ${desk.session.sources.length + 1}.txt`);
  readFile(desk, file, (fields) => desk.command("add_source", fields, close));
}

const source: Asking = (desk) => ({
  title: "Add a source",
  body: (
    <>
      <p>Wordings draw on it from now on, and the next critique checks the facts against it.</p>
      <label>
        <span>A file</span>
        <input type="file" name="file" />
      </label>
      <label>
        <span>Or its text</span>
        <textarea name="text" dir="auto" rows={3} />
      </label>
      {desk.asking("add_source") && <progress aria-label="Reading the file" />}
    </>
  ),
  confirm: "Add it",
  stays: true,
  act: ({ file, text }, close) =>
    desk.asking("add_source") || add(desk, file as unknown as File, text, close),
});

export const SOURCE_DIALOGS: Record<string, Asking> = { amend, source };
