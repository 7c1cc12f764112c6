import { ChangeSet, type Text } from "@codemirror/state";
import assert from "node:assert/strict";
import type { Logged } from "protocol";
import {
  adopt,
  ahead,
  changesOf,
  mapRange,
  receive,
  type Synced,
  textOf,
  updateOf,
  withdraw,
} from "./sync.ts";

function start(text: string): Synced {
  return { version: 0, confirmed: textOf(text), unsent: [] };
}

function shown(synced: Synced): Text {
  return ahead(synced).apply(synced.confirmed);
}

function type(synced: Synced, id: string, start: number, end: number, text: string): Synced {
  const changes = changesOf([{ start, end, text }], shown(synced).length);
  return { ...synced, unsent: [...synced.unsent, { id, round: 1, changes }] };
}

function seeded(seed: number): (below: number) => number {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

Deno.test("two tabs that type at once end with one text, and each screen follows its state", () => {
  for (let seed = 1; seed <= 50; seed++) {
    const random = seeded(seed);
    const log: Logged[] = [];
    const tabs = [0, 1].map(() => start("one\r\ntwo 😀 three"));
    const exchange = (n: number) => {
      if (tabs[n].version === log.length) log.push(...tabs[n].unsent.map(updateOf));
      const [next, changes] = receive(tabs[n], log.slice(tabs[n].version));
      assert.equal(`${changes.apply(shown(tabs[n]))}`, `${shown(next)}`);
      tabs[n] = next;
    };
    for (let step = 0; step < 60; step++) {
      const n = random(2);
      const { length } = shown(tabs[n]);
      const at = random(length + 1);
      if (!random(4)) exchange(n);
      else {tabs[n] = type(
          tabs[n],
          `u${step}`,
          at,
          Math.min(length, at + random(3)),
          "ab\n".slice(random(4)),
        );}
    }
    [0, 0, 1, 1, 0].forEach(exchange);
    assert.deepEqual(tabs.map(({ unsent }) => unsent.length), [0, 0]);
    assert.equal(`${tabs[0].confirmed}`, `${tabs[1].confirmed}`);
  }
});

Deno.test("an update that comes back placed otherwise is shown as the log has it", () => {
  const typed = type(type(start("ab"), "x", 0, 0, "X"), "y", 3, 3, "Y");
  const [next, changes] = receive(typed, [{ id: "x", edits: [{ start: 1, end: 1, text: "X" }] }]);
  assert.equal(`${changes.apply(shown(typed))}`, "aXbY");
  assert.equal(`${shown(next)}`, "aXbY");
});

Deno.test("shelved typing is laid on today's text, without what had already arrived", () => {
  const shelved = type(type(start("cat"), "a", 0, 0, "The "), "b", 7, 7, " sat");
  const updates = shelved.unsent.map(updateOf);
  const log = [updates[0], { id: "other", edits: [{ start: 4, end: 4, text: "big " }] }];
  const [now] = receive(start("cat"), log);
  const [once] = adopt(now, start("cat"), log, { version: 0, updates });
  const [twice] = adopt(once, start("cat"), log, { version: 0, updates });
  assert.equal(`${shown(once)}`, "The big cat sat");
  assert.deepEqual(twice.unsent.map(({ id }) => id), ["b"]);
});

Deno.test("a refused update leaves, and later typing stays", () => {
  const typed = type(type(start("ab"), "x", 0, 0, "XX"), "y", 4, 4, "Y");
  const [next, changes] = withdraw(typed, 1);
  assert.deepEqual([`${shown(next)}`, `${changes.apply(shown(typed))}`], ["abY", "abY"]);
});

Deno.test("a range leaves out what is typed at its edges, and shrinks to a point", () => {
  const edges = ChangeSet.of([{ from: 2, insert: "x" }, { from: 4, insert: "y" }], 6);
  assert.deepEqual(mapRange({ start: 2, end: 4 }, edges), { start: 3, end: 5 });
  const gone = ChangeSet.of({ from: 1, to: 5, insert: "new" }, 6);
  assert.deepEqual(mapRange({ start: 2, end: 4 }, gone), { start: 1, end: 1 });
});
