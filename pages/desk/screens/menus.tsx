// Export, and what can be done to the session as a whole.

import type { Command, Format, Outcome } from "protocol";
import { showPanel } from "../actions.ts";
import type { Desk } from "../desk.ts";
import { count } from "../words.ts";
import { Button, Menu, type Props } from "./parts.tsx";

type Download = [label: string, suffix: string, options?: Partial<Command>];
type Item = [label: string, dialog: string] | false;

const WORD: Download[] = [
  ["Word, with tracked changes", ".docx", { tracked: true }],
  ["Word, clean", ".docx"],
];
const TEXT: Download[] = [["Markdown (.md)", ".md"], ["Plain text (.txt)", ".txt"]];
const SESSION: Download[] = [
  ["Report of every round (.html)", ".html", { report: true }],
  ["The whole session (.json)", ".json", { report: true }],
];

/** A draft that is neither Markdown nor plain text is offered first as what it is. */
function downloads({ title, suffix }: Format): Download[] {
  if (TEXT.some(([, usual]) => usual === suffix)) return [...WORD, ...TEXT, ...SESSION];
  return [[`${title} (${suffix})`, suffix], ...WORD, ...SESSION];
}

function saveFile({ name, file }: Outcome): void {
  const bytes = Uint8Array.from(atob(file!), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says first what the file would leave out. */
function download(desk: Desk, fields: Partial<Command>): void {
  const proceed = () => desk.command("download", fields, saveFile);
  desk.command(
    "download",
    { ...fields, warn: true },
    (outcome) =>
      outcome.caveats.length
        ? desk.ask("caveats", { lines: outcome.caveats, proceed })
        : saveFile(outcome),
  );
}

export function copy(desk: Desk, text: string): void {
  Promise.resolve().then(() => navigator.clipboard.writeText(text)).then(
    () => desk.say("The text is on the clipboard."),
    () => desk.say("The browser would not allow copying. Select the text and copy it yourself."),
  );
}

export function ExportMenu({ desk }: Props) {
  const { session, editor } = desk;
  const waiting = session.open ? desk.review.approved : 0;
  return (
    <Menu label="Export" look={session.status === "finished" ? "primary" : undefined}>
      {editor && desk.answer.screen === "review" && (
        <>
          <Button onClick={() => copy(desk, editor.view.state.doc.toString())}>
            Copy the text
          </Button>
          <Button onClick={() => print()}>Print…</Button>
          <hr />
        </>
      )}
      {waiting > 0 && (
        <p class="hint">
          A download leaves out this round's {count(waiting, "change")}. Revise or finish first.
        </p>
      )}
      {downloads(session.format).map(([label, text, options]) => (
        <Button
          key={label}
          onClick={() => download(desk, { text, ...options })}
        >
          {label}
        </Button>
      ))}
      {session.format.signs !== "code" && (
        <Button onClick={() => desk.command("style_page", {}, saveFile)}>
          Style sheet for the author (.html)
        </Button>
      )}
      {desk.may("decide") && session.format.signs !== "code" && (
        <>
          <hr />
          <Button onClick={() => desk.ask("receive")}>Bring back a Word file…</Button>
        </>
      )}
    </Menu>
  );
}

function asking(desk: Desk, items: Item[]) {
  return items.filter((item) => item !== false).map(([label, name]) => (
    <Button
      key={name}
      onClick={() => desk.ask(name)}
    >
      {label}
    </Button>
  ));
}

function teamItems(desk: Desk): Item[] {
  const { signedIn, reviewer, owner, me, status } = desk.session;
  return [
    desk.may("own") && status !== "finished" && ["Send to an editor…", "send"],
    reviewer === me && owner.toLowerCase() !== me && ["Hand back…", "handBack"],
    signedIn && ["People with access…", "people"],
  ];
}

export function ShareMenu({ desk }: Props) {
  return <Menu label="Share">{asking(desk, teamItems(desk))}</Menu>;
}

function Switch({ desk, name, label }: Props & { name: "markup" | "cuts"; label: string }) {
  const on = Boolean(desk.view[name]);
  return <Button aria-pressed={on} onClick={() => desk.set({ [name]: !on })}>{label}</Button>;
}

export function SessionMenu({ desk }: Props) {
  const { signedIn, pause, format, status } = desk.session;
  const onPage = desk.answer.screen === "review";
  const items = asking(desk, [
    ...(signedIn ? [] : teamItems(desk)),
    desk.may("work") && ["Rename…", "rename"],
    pause !== null && desk.may("decide") && ["Continue unattended…", "delegate"],
    desk.open && Boolean(desk.parts.overview?.chapters.length) && ["Choose chapters…", "chapters"],
    desk.may("own") && ["Delete…", "delete"],
  ]);
  if (!items.length && !onPage) return null;
  return (
    <Menu label="⋯" name="More">
      {onPage && status !== "finished" && (
        <>
          <Button onClick={() => showPanel(desk, "sources")}>Brief and sources</Button>
          <Button onClick={() => showPanel(desk, "fit")}>Word target and cuts</Button>
          <hr />
        </>
      )}
      {onPage && format.signs === "at_cursor" && (
        <Switch desk={desk} name="markup" label="Show all markup" />
      )}
      {onPage && status !== "finished" && (
        <Switch desk={desk} name="cuts" label="Show deleted words" />
      )}
      {onPage && items.length > 0 && <hr />}
      {items}
    </Menu>
  );
}
