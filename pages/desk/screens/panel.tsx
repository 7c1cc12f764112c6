// A panel takes the margin's place, and stays in view while the page scrolls.

import type { ComponentChildren } from "preact";
import { showPanel } from "../actions.ts";
import { Button, type Children, type Props } from "./parts.tsx";

interface PanelProps extends Props, Children {
  title: string;
  /** What stays above the part that scrolls. */
  lead?: ComponentChildren;
}

export function Panel({ desk, title, lead, children }: PanelProps) {
  const close = () => showPanel(desk, null);
  return (
    <section
      class="panel"
      aria-label={title}
      tabIndex={-1}
      onKeyDown={({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && close()}
    >
      <div class="lead">
        <div class="top">
          <h2 class="label">{title}</h2>
          <Button class="link" onClick={close}>Back to the notes</Button>
        </div>
        {lead}
      </div>
      <div class="body">{children}</div>
    </section>
  );
}
