// What the extensions that decorate the text share.

import type { Extension, Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

export type Drawn = Range<Decoration>;

/** Decorations of what is in view. They are made afresh at each update, which costs little. */
export function inView(draw: (view: EditorView, from: number, to: number) => Drawn[]) {
  return (view: EditorView) =>
    Decoration.set(draw(view, view.viewport.from, view.viewport.to), true);
}

export function decorating(draw: Parameters<typeof inView>[0]): Extension {
  return EditorView.decorations.of(inView(draw));
}

/** Words that are shown and are not in the text. */
export class Words extends WidgetType {
  constructor(
    readonly tag: string,
    readonly text: string,
    readonly attributes: Record<string, string> = {},
  ) {
    super();
  }

  override eq(other: Words): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  toDOM(): HTMLElement {
    const element = document.createElement(this.tag);
    for (const [name, value] of Object.entries(this.attributes)) element.setAttribute(name, value);
    element.textContent = this.text;
    return element;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}
