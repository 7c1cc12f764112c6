// The baseline for typing: CodeMirror with undo and line wrapping, in the desk's measure and size.

import { history } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";

const page = EditorView.theme({
  "&": { width: "648px" },
  ".cm-scroller": { font: "17.5px / 1.66 serif" },
});

new EditorView({
  doc: (globalThis as unknown as { manuscript: string }).manuscript,
  extensions: [history(), EditorView.lineWrapping, page],
  parent: document.body,
});
