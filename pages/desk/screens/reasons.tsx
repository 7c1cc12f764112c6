// Why a change was made, and taking it back.

import { Fragment } from "preact";
import type { Reason } from "protocol";
import type { Desk } from "../desk.ts";
import { capital, hue, joined } from "../words.ts";
import { Button, type Props, Warnings } from "./parts.tsx";

export function restoredIds(desk: Desk): Set<string> {
  const ids = new Set(desk.parts.comparison!.restored);
  for (const { operation } of desk.unsent.pending) {
    if (operation.kind === "restore") ids[operation.restored ? "add" : "delete"](operation.change);
  }
  return ids;
}

export function approval(by: readonly string[]): string {
  if (by.includes("Unattended")) return "Made unattended";
  return by.length ? `Approved by ${by.join(", ")}` : "";
}

export function Why({ desk, reason }: Props & { reason: Reason }) {
  const { id, notes, warnings, undone, round, by, alteredIn } = reason;
  const { current, right } = desk.parts.comparison!;
  const restored = current && desk.session.open && restoredIds(desk).has(id);
  const earlier = `${round}` !== right.split(":")[1] && `round ${round - 1}`;
  const toggle = () => {
    desk.send({ kind: "restore", change: id, restored: !restored });
    desk.paint();
  };
  return (
    <div class="reason">
      {notes.map(({ category, comment, author }, index) => (
        <Fragment key={index}>
          <div class={`head ${hue(category)}`}>
            <b class="category" title={author}>{capital(category)}</b>
            {index === 0 && current && desk.open && (restored || reason.restore) && (
              <Button class="link" onClick={toggle}>{restored ? "Undo" : "Restore"}</Button>
            )}
          </div>
          <p dir="auto">{comment}</p>
        </Fragment>
      ))}
      <Warnings of={warnings} />
      <p class="hint">
        {joined(
          approval(by),
          undone ? `only in the left-hand draft, from round ${round - 1}` : earlier,
        )}
      </p>
      {alteredIn && (
        <p class="hint">
          Draft {alteredIn} changed these words again, so this cannot be restored alone.
        </p>
      )}
      {restored && (
        <p class="hint">
          <b class="approved">✓ Restored.</b> The earlier words are back in the page.
        </p>
      )}
    </div>
  );
}
