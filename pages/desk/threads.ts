// What has been said under a note, and whether that is settled.

import type { Reply } from "protocol";
import { OVERALL } from "./cards.ts";
import type { Desk } from "./desk.ts";

/** Those that are stored, and then this tab's that are on their way. */
export function repliesTo(desk: Desk, id: string): Reply[] {
  const stored = desk.parts.replies!;
  const unsent = desk.unsent.pending.flatMap(({ operation }) =>
    operation.kind === "reply" && !stored.some((reply) => reply.id === operation.id)
      ? { text: "", ...operation, author: desk.session.me, at: "" } as Reply
      : []
  );
  const all = [...stored, ...unsent].filter(({ note }) => note === id);
  // Messages that were marked as done are left to the Timeline.
  return id === OVERALL ? all.slice(all.findLastIndex(({ resolves }) => resolves) + 1) : all;
}

export function isResolved(desk: Desk, id: string): boolean {
  return repliesTo(desk, id).at(-1)?.resolves ?? false;
}

export function resolve(desk: Desk, note: string): void {
  desk.send({ kind: "reply", note, resolves: true });
  desk.paint();
}
