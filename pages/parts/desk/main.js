// The component's entry. Streamlit calls it again with every answer from the server.

import { arrange } from "./cards.js";
import { changes } from "./changes.js";
import { Desk } from "./desk.js";
import { h, patch } from "./dom.js";
import { onKey } from "./keys.js";
import { review } from "./review.js";
import { selectedSpan } from "./selection.js";
import { timeline } from "./timeline.js";

const SCREENS = { review, changes, timeline };
const mounted = new WeakMap();

export default function render({ data, parentElement: root, setStateValue }) {
  if (!mounted.has(root)) mounted.set(root, mount(root, data));
  const { desk, unmount } = mounted.get(root);
  desk.outbox.transmit = (message) => setStateValue("outbox", message);
  desk.receive(data);
  followRevision(desk);
  desk.paint();
  return unmount;
}

function mount(root, data) {
  const element = Object.assign(document.createElement("div"), { className: "desk", tabIndex: -1 });
  root.append(element);
  const desk = new Desk(data, () => paint(desk, root, element));
  desk.view.reveal = Boolean(data.params.note);
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("keydown", (event) => onKey(desk, event), options);
  addEventListener("pointerdown", (event) => closeMenus(root, event), options);
  const onLink = (event) => event.composedPath().some((node) => node.localName === "a");
  addEventListener("click", (event) => onLink(event) && desk.outbox.hush(), options);
  addEventListener("popstate", () => desk.outbox.hush(), options);
  for (const name of ["pointerup", "selectionchange"]) {
    document.addEventListener(name, () => noteSelection(desk, root), options);
  }
  const resizing = new ResizeObserver(() => arrange(root));
  resizing.observe(element);
  const unmount = () => {
    listening.abort();
    resizing.disconnect();
    desk.outbox.close();
    element.remove();
    mounted.delete(root);
  };
  return { desk, unmount };
}

function paint(desk, root, element) {
  if (!desk.ready) {
    if (!element.firstChild) patch(element, [h("p.empty", { role: "status" }, "Loading…")]);
    return;
  }
  patch(element, SCREENS[desk.data.screen](desk));
  arrange(root);
  const { focus, reveal } = desk.view;
  Object.assign(desk.view, { focus: null, reveal: false });
  if (reveal) {
    for (const selector of [".card.on", "article .on"]) {
      root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
    }
  }
  if (focus === "desk")
    (root.querySelector(".card.on .category") ?? element).focus({ preventScroll: true });
  else if (focus) root.querySelector(`[data-form="${CSS.escape(focus)}"] [data-first]`)?.focus();
}

/** Whoever sent the review lands on what it changed, or on the final draft. */
function followRevision(desk) {
  const { round, status } = desk.session;
  if (!desk.sent || (round === desk.sent && status !== "finished")) return;
  const screen = status === "finished" ? "review" : "changes";
  const elsewhere = screen !== desk.data.screen || desk.data.params.to || desk.data.params.from;
  // Until the page changes, the next round must not take a second click meant for this one.
  desk.sent = elsewhere ? round : null;
  if (elsewhere && !desk.leaving)
    desk.command("go", { screen }, () => Object.assign(desk, { sent: null, leaving: false }));
  desk.leaving = Boolean(elsewhere);
}

function noteSelection(desk, root) {
  const selection = desk.ready ? selectedSpan(root) : null;
  if (JSON.stringify(selection) !== JSON.stringify(desk.view.selection ?? null))
    desk.set({ selection });
}

function closeMenus(root, event) {
  for (const menu of root.querySelectorAll(".menu[open]")) {
    if (!event.composedPath().includes(menu)) menu.open = false;
  }
}
