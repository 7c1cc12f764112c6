// Small pieces that several screens use.

import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import type { Evidence, Reply, Scores as Own } from "protocol";
import type { Desk } from "../desk.ts";
import { capital, joined, when } from "../words.ts";

export interface Props {
  desk: Desk;
}

export interface Children {
  children?: ComponentChildren;
}

export function Button(props: ButtonHTMLAttributes<HTMLButtonElement>) {
  return <button type="button" {...props} />;
}

export function Section({ title, children }: { title: string } & Children) {
  return (
    <div class="section">
      <h2 class="label">{title}</h2>
      {children}
    </div>
  );
}

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  redo: "m15 14 5-5-5-5m5 5H9.5a5.5 5.5 0 0 0 0 11H13",
  find: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0Zm-1.8 4.700L20 20",
  note: "M4 5h16v11H10l-4 4v-4H4Zm8 2.500v6m-3-3h6",
  outline: "M4 6h16M8 12h12M8 18h12",
  keys: "M9 9a3 3 0 1 1 4.500 2.600c-1 .600-1.500 1.200-1.500 2.400m0 3.500v.500",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface MenuProps extends Children {
  label: ComponentChildren;
  /** For a label that is only a sign. */
  name?: string;
  look?: string;
}

export function Menu({ label, name, look, children }: MenuProps) {
  return (
    <details
      class="menu"
      name="menu"
      onClick={({ target, currentTarget }) => {
        if ((target as Element).closest("button")) currentTarget.open = false;
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== "Escape") return;
        currentTarget.open = false;
        currentTarget.querySelector("summary")!.focus();
      }}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (relatedTarget && !currentTarget.contains(relatedTarget as Node)) {currentTarget.open =
            false;}
      }}
    >
      <summary class={look} aria-label={name} title={name}>{label}</summary>
      <div class="items">{children}</div>
    </details>
  );
}

export function Warnings({ of }: { of: readonly string[] }) {
  return <>{of.map((warning) => <p key={warning} class="warning">⚠ {warning}</p>)}</>;
}

export function Passage(
  { found, lead = "Found in", children }: { found: Evidence; lead?: string } & Children,
) {
  const { source, quote, url, start } = found;
  return (
    <div class="fix">
      <small>
        {start === null && `${lead} `}
        {/^https?:\/\//.test(url ?? "")
          ? <a href={url!} target="_blank" rel="noreferrer">{source}</a>
          : source}
        {children}
      </small>
      <q dir="auto">{quote}</q>
    </div>
  );
}

export function Thread({ replies, me }: { replies: readonly Reply[]; me: string }) {
  if (!replies.length) return null;
  return (
    <ol class="replies" aria-label="Replies">
      {replies.map(({ id, author, at, text, resolves }) => (
        <li key={id}>
          <small>
            {joined(author.toLowerCase() === me ? "You" : author, when(at), resolves && "Resolved")}
          </small>
          {text && <p dir="auto">{text}</p>}
        </li>
      ))}
    </ol>
  );
}

interface Marks {
  scores: Record<string, number>;
  panel: readonly Own[];
  passed?: boolean;
  passMark?: number | null;
}

export function Scores({ scores, panel, passed, passMark }: Marks) {
  if (!Object.keys(scores).length) return null;
  return (
    <>
      <ul class="scores" aria-label="Scores">
        {Object.entries(scores).map(([name, mark]) => (
          <li key={name}>
            <span>{capital(name)}</span>
            <span class="bar">
              <i style={{ width: `${mark * 10}%` }} />
            </span>
            <b>{mark}/10</b>
          </li>
        ))}
      </ul>
      {passMark != null && (
        <p class="hint">{passed ? "✓ Reaches" : "Below"} the pass mark of {passMark}</p>
      )}
      {panel.length > 1 && (
        <ul class="hint" aria-label="Each critic's scores">
          {panel.map(({ critic, name, scores }) => (
            <li key={critic}>
              <b>{name}</b>: {joined(...Object.entries(scores).map((pair) => pair.join(" ")))}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
