import { ChangeSet, EditorState, type TransactionSpec } from "@codemirror/state";
import assert from "node:assert/strict";
import type { Layers, Style } from "protocol";
import { textOf } from "../sync.ts";
import { fromWordProcessor, neededSpaces, spareSpace } from "./clipboard.ts";
import { toggle } from "./emphasis.ts";
import { hiddenSigns } from "./hidden_signs.ts";
import { lay, layers } from "./layers.ts";
import { moving, paragraphsOf, wordsThenSpacing } from "./moving.ts";
import { enter, join } from "./paragraphs.ts";
import { readingOf } from "./reading.ts";
import { show, showing } from "./showing.ts";
import { uncovered } from "./styles.ts";

/** A Word file with the cursor at "|". Its bold words are laid out as the server would. */
function page(marked: string): EditorState {
  const text = marked.replace("|", "");
  const styles = [...text.matchAll(/\*\*.+?\*\*/g)].flatMap(({ index: at, 0: { length } }) =>
    [["sign", at, at + 2], ["strong", at + 2, at + length - 2], [
      "sign",
      at + length - 2,
      at + length,
    ]]
      .map(([kind, start, end]) => ({ id: `${start}`, kind, start, end, reads: "" }) as Style)
  );
  const none = { drop: [], put: [] };
  const given: Layers = {
    key: "",
    since: null,
    cards: none,
    tracked: none,
    blocks: none,
    pointers: none,
    previews: none,
    styles: { drop: [], put: styles },
  };
  const extensions = [layers, showing, hiddenSigns];
  const state = EditorState.create({
    doc: textOf(text),
    selection: { anchor: Math.max(0, marked.indexOf("|")) },
    extensions,
  });
  const shown = state.field(showing);
  const format = { ...shown.format, title: "Word", signs: "never" as const };
  const effects = [
    lay.of({ layers: given, ahead: ChangeSet.empty(text.length) }),
    show.of({ ...shown, format }),
  ];
  return state.update({ effects }).state;
}

function after(marked: string, make: (state: EditorState) => TransactionSpec | null): string {
  const before = page(marked);
  const { doc, selection: { main: { head } } } = before.update(make(before) ?? {}).state;
  return `${doc.sliceString(0, head)}|${doc.sliceString(head)}`;
}

function cutting(from: number, to: number, insert = "", userEvent = "delete.backward") {
  return () => ({ changes: { from, to, insert }, userEvent });
}

Deno.test("Enter starts a paragraph, goes on with a list, and ends it", () => {
  assert.equal(after("One.|", enter), "One.\n\n|");
  assert.equal(after("  9. nine|", enter), "  9. nine\n  10. |");
  assert.equal(after("- one\n- |", enter), "- one\n\n|");
  assert.equal(after("One.\n\n|Two.", join), "One.|Two.");
});

Deno.test("in a Word file an edit takes both of a pair's signs or neither", () => {
  assert.equal(after("a **big**| cat", cutting(7, 9)), "a **bi|** cat");
  assert.equal(after("a **b**| cat", cutting(5, 7)), "a | cat");
  assert.equal(after("a |**big** cat", cutting(2, 4, "", "delete.forward")), "a **|ig** cat");
  assert.equal(after("a **big** cat|", cutting(5, 13)), "a **b|**");
  assert.equal(after("a **big**| cat", cutting(4, 9, "X", "input.type")), "a **X|** cat");
});

Deno.test("signs are uncovered only by a cursor in or beside their words", () => {
  const { styles } = page("a **big** cat").field(layers);
  assert.deepEqual([1, 2, 5, 9, 10].map((at) => uncovered(styles, at).length), [0, 2, 2, 2, 0]);
});

Deno.test("a sign that is typed into hides nothing, and words typed in bold are bold", () => {
  const { state } = page("a **big** cat").update({
    changes: [{ from: 3, insert: "x" }, { from: 7, insert: "ger" }],
  });
  assert.deepEqual(readingOf(state, { start: 0, end: state.doc.length }), [
    { text: "a ", kinds: [] },
    { text: "*x*", kinds: [] },
    { text: "bigger", kinds: ["strong"] },
    { text: " cat", kinds: [] },
  ]);
});

Deno.test("bold is put on a word and taken off again", () => {
  assert.equal(after("a b|ig cat", (state) => toggle(state, "strong")), "a **b|ig** cat");
  assert.equal(after("a **b|ig** cat", (state) => toggle(state, "strong")), "a b|ig cat");
});

Deno.test("text from Word has paragraphs and lists, and none of its invisible marks", () => {
  const pasted = "First one.\r\n\r\n·\tAp\u00adples\r\n·\tPears\r\n1.\tOne\vline\r\nOh well.\r\n";
  assert.equal(
    fromWordProcessor(pasted),
    "First one.\n\n- Apples\n- Pears\n1. One\nline\n\nOh well.",
  );
});

Deno.test("a paragraph moves to any place, with one blank line on each side and its styles", () => {
  const paragraphs = ["One **big** cat.", "```\na\n\nb\n```", "- x\n- y", "Last."];
  for (const from of paragraphs.keys()) {
    for (const to of paragraphs.keys()) {
      let state = page(`${paragraphs.join("\n\n")}\n`);
      for (const spec of moving(state, from, to)) ({ state } = state.update(spec));
      const order = paragraphs.toSpliced(from, 1).toSpliced(to, 0, paragraphs[from]);
      assert.equal(`${state.doc}`, `${order.join("\n\n")}\n`);
      assert.equal(paragraphsOf(state.doc).length, 4);
      const { styles } = state.field(layers);
      assert.deepEqual(styles.map((s) => state.sliceDoc(s.start, s.end)), ["**", "big", "**"]);
    }
  }
});

Deno.test("an undone move is parted into its exact words and its blank lines", () => {
  const doc = textOf("A.\n\nB b.\n\nC.");
  const undone = [
    [{ from: 0, insert: "B b.\n\n" }, { from: 2, to: 8 }],
    [{ from: 4, to: 10 }, { from: 12, insert: "\n\nB b." }],
  ];
  for (const specs of undone) {
    const whole = ChangeSet.of(specs, doc.length);
    const [words, spacing] = wordsThenSpacing(whole, doc);
    assert.equal(words.newLength, doc.length);
    assert.equal(`${spacing.apply(words.apply(doc))}`, `${whole.apply(doc)}`);
  }
});

Deno.test("a cut word takes one space, and gets it back where it is pasted", () => {
  assert.equal(after("a | cat", spareSpace), "a |cat");
  assert.equal(after("a cat |.", spareSpace), "a cat|.");
  assert.equal(after("a|cat", spareSpace), "a|cat");
  assert.equal(after("a big|cat", (state) => neededSpaces(state, 3)), "a big| cat");
  assert.equal(after("catbig|.", (state) => neededSpaces(state, 3)), "cat big|.");
});
