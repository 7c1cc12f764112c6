// The working text as one tab holds it: the server's log, with the tab's unsent typing on top.
// Updates are known by id, not by tab, because a reloaded tab takes over those left on the shelf.

import { ChangeSet, Text } from "@codemirror/state";
import type { Logged, Range, Replacement, Update } from "protocol";

export interface Typed extends Omit<Update, "edits"> {
  changes: ChangeSet;
}

export interface Synced {
  version: number;
  /** The text at that version. */
  confirmed: Text;
  unsent: readonly Typed[];
}

/** A new state, and what takes the text on screen to it. */
export type Step = [Synced, ChangeSet];

/** Only "\n" ends a line, so that a "\r" stays a character and the text stays verbatim. */
export function textOf(text: string): Text {
  return Text.of(text.split("\n"));
}

export function changesOf(edits: readonly Replacement[], length: number): ChangeSet {
  const specs = edits.map(({ start, end, text }) => ({ from: start, to: end, insert: text }));
  return ChangeSet.of(specs, length, "\n");
}

export function updateOf({ changes, ...rest }: Typed): Update {
  const edits: Replacement[] = [];
  changes.iterChanges((start, end, _from, _to, text) => {
    edits.push({ start, end, text: text.toString() });
  });
  return { ...rest, edits };
}

/** All the unsent typing, as one change from the confirmed text. */
export function ahead({ confirmed, unsent }: Synced): ChangeSet {
  return unsent.reduce(
    (all, { changes }) => all.compose(changes),
    ChangeSet.empty(confirmed.length),
  );
}

/** Takes in entries of the log that follow `synced.version`. */
export function receive(synced: Synced, log: readonly Logged[]): Step {
  let shown = ChangeSet.empty(synced.unsent.at(-1)?.changes.newLength ?? synced.confirmed.length);
  for (const entry of log) {
    const [next, changes] = take(synced, entry);
    synced = next;
    if (changes) shown = shown.compose(changes);
  }
  return [synced, shown];
}

function take({ version, confirmed, unsent }: Synced, entry: Logged): [Synced, ChangeSet | null] {
  const logged = changesOf(entry.edits, confirmed.length);
  const next = { version: version + 1, confirmed: logged.apply(confirmed) };
  const own = unsent[0]?.id === entry.id ? unsent[0] : null;
  if (own && JSON.stringify(updateOf(own).edits) === JSON.stringify(editsOf(logged))) {
    return [{ ...next, unsent: unsent.slice(1) }, null];
  }
  // Another tab may have sent this tab's update from the shelf, placed otherwise. The log rules.
  const [rebased, shown] = own
    ? rebase(unsent.slice(1), own.changes.invert(confirmed).compose(logged))
    : rebase(unsent, logged);
  return [{ ...next, unsent: rebased }, shown];
}

function editsOf(changes: ChangeSet): Replacement[] {
  return updateOf({ id: "", round: 0, changes }).edits;
}

/** Returns `unsent` as it follows `other`, and `other` as it follows `unsent`. */
function rebase(unsent: readonly Typed[], other: ChangeSet): [Typed[], ChangeSet] {
  const rebased = unsent.map((typed) => {
    const changes = typed.changes.map(other);
    other = other.map(typed.changes, true);
    return { ...typed, changes };
  });
  return [rebased, other];
}

/** Takes the first `count` unsent updates out of the text, and keeps those typed after them. */
export function withdraw(synced: Synced, count: number): Step {
  const back = ahead({ ...synced, unsent: synced.unsent.slice(0, count) }).invert(synced.confirmed);
  const [unsent, shown] = rebase(synced.unsent.slice(count), back);
  return [{ ...synced, unsent }, shown];
}

/**
 * Lays updates that were shelved at `version` on top of `synced`.
 * `past` is the text at some version no later than that, and `log` leads from it to `synced`.
 * The change that is returned leads from the text on screen when they were shelved.
 */
export function adopt(
  synced: Synced,
  past: Synced,
  log: readonly Logged[],
  shelved: { version: number; updates: readonly Update[] },
): Step {
  const known = shelved.version - past.version;
  const [then] = receive(past, log.slice(0, known));
  let length = then.confirmed.length;
  const unsent = shelved.updates.map(({ edits, ...rest }) => {
    const changes = changesOf(edits, length);
    length = changes.newLength;
    return { ...rest, changes };
  });
  const since = [...log.slice(known), ...synced.unsent.map(updateOf)];
  const [laid, changes] = receive({ ...then, unsent }, since);
  return [{ ...synced, unsent: [...synced.unsent, ...laid.unsent] }, changes];
}

/** Words typed at either edge stay outside. A range whose words are all gone becomes a point. */
export function mapRange({ start, end }: Range, changes: ChangeSet): Range {
  const from = changes.mapPos(start, start < end ? 1 : -1);
  const to = changes.mapPos(end, -1);
  return { start: Math.min(from, to), end: to };
}
