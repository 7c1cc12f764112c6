// Find and replace. The browser's own Find sees only the lines that are in view.

import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const PHRASES = {
  next: "Next",
  previous: "Previous",
  "match case": "Match case",
  "by word": "Whole words",
  regexp: "Pattern",
  replace: "Replace",
  "replace all": "Replace all",
  close: "Close",
  Replace: "Replace with",
};

export const find = [
  search({
    top: true,
    literal: true,
    scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: "center" }),
  }),
  keymap.of(searchKeymap.filter(({ key }) => ["F3", "Mod-g", "Escape"].includes(key!))),
  EditorState.phrases.of(PHRASES),
];
