import assert from "node:assert/strict";
import type { Card, Operation } from "protocol";
import { place } from "./arrange.ts";
import { foreseeCards, nextUndecided, stacks } from "./cards.ts";
import { edited, fields, type Form, isTouched, locate } from "./forms.ts";

function card(
  id: string,
  start: number,
  more: Partial<Card> = {},
  group: string | null = null,
): Card {
  const note = { group, folded: null };
  return {
    id,
    start,
    end: start + 1,
    kind: "critic",
    state: "open",
    rivals: [],
    note,
    ...more,
  } as Card;
}

const ids = (cards: Card[]) => cards.map(({ id }) => id).join("");

Deno.test("a group is one card, and a rival follows the fix that it rivals", () => {
  const cards = [
    card("a", 0, { rivals: ["d"] }),
    card("b", 1, {}, "g"),
    card("c", 2),
    card("d", 3),
    card("e", 4, {}, "g"),
  ];
  assert.deepEqual(stacks(cards).map(ids), ["a", "d", "be", "c"]);
});

Deno.test("moving on skips decided notes and the rivals of an accepted fix, and goes round", () => {
  const cards = [
    card("a", 0),
    card("b", 1, { state: "accepted", rivals: ["c"] }),
    card("c", 1),
    card("d", 2, { state: "rejected" }),
  ];
  assert.equal(nextUndecided(stacks(cards), "b")?.id, "a");
});

Deno.test("what is on its way to the server is foreseen, in order", () => {
  const pending = [
    { operation: { kind: "judge" } as Operation, states: { a: "accepted" as const } },
    { operation: { kind: "protect", id: "p", span: { start: 2, end: 3 } } as Operation },
    { operation: { kind: "remove", target: "b" } as Operation },
    { operation: { kind: "undo" } as Operation, states: { a: "open" as const } },
  ];
  const cards = foreseeCards([card("a", 5), card("b", 0)], pending, []);
  assert.deepEqual(cards.map(({ id, state }) => [id, state]), [["p", "protected"], ["a", "open"]]);
});

Deno.test("cards never overlap, and the active one stays by its words", () => {
  assert.deepEqual(place([200, 210, 220], [50, 50, 50], 1), {
    tops: [160, 210, 260],
    hidden: 0,
    height: 310,
  });
  const crowd = place([0, 0, 0, 0, 60], [100, 100, 100, 100, 100], 4);
  assert.deepEqual([crowd.hidden, crowd.tops[4]], [4, 60]);
});

Deno.test("a critic's replacement goes with its comment, and a person's own wording stays", () => {
  const given = { comment: "Weak.", replacement: "surged" };
  const form = { kind: "critic", ...given, given, opened: fields(given) } as Form;
  const reworded = edited(form, { comment: "Weak.!" });
  assert.equal(reworded.replacement, null);
  assert.equal(isTouched(edited(reworded, { comment: "Weak." })), false);
  assert.equal(
    edited(edited(form, { replacement: "leapt" }), { comment: "" }).replacement,
    "leapt",
  );
});

Deno.test("typed words are found across a wrap, and only if they stand in one place", () => {
  assert.deepEqual(locate("😀 a (big)\ncat", " (big) cat"), { start: 5, end: 14 });
  assert.match(locate("a a", "a") as string, /more than one place/);
  assert.match(locate("a", "b") as string, /does not have/);
});
