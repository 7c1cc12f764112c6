// The component's entry. Streamlit calls it again with every answer from the server.

import { render } from "preact";
import type { Answer, Message } from "protocol";
import { arrange } from "./arrange.ts";
import { closeConnectionDialogs } from "./connection.ts";
import { Desk } from "./desk.ts";
import { onKey } from "./keys.ts";
import { Changes } from "./screens/changes.tsx";
import { printWholeText } from "./screens/print.tsx";
import { chooseActive, Review } from "./screens/review.tsx";
import { Timeline } from "./screens/timeline.tsx";

interface Call {
  data: Answer;
  parentElement: ShadowRoot;
  setStateValue(key: string, value: Message): void;
}

const SCREENS = { review: Review, changes: Changes, timeline: Timeline };
/** Milliseconds and pixels within which a second tap on a verdict is taken for a slip. */
const SLIP = { time: 400, distance: 24 };
const mounted = new WeakMap<ShadowRoot, ReturnType<typeof mount>>();
const leaving = new WeakSet<Desk>();

export default function ({ data, parentElement: root, setStateValue }: Call): () => void {
  if (!mounted.has(root)) mounted.set(root, mount(root, data));
  const { desk, unmount } = mounted.get(root)!;
  desk.outbox.transmit = (message) => setStateValue("outbox", message);
  desk.receive(data);
  followRevision(desk);
  desk.paint();
  return unmount;
}

function mount(root: ShadowRoot, answer: Answer) {
  const element = root.appendChild(document.createElement("div"));
  element.className = "desk";
  const listening = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let painting = false;
  const paint = (delay?: number) => {
    // Moving the focus, or drawing the editor, can ask for a paint in the midst of one.
    if (delay !== undefined || painting) return void (timer ??= setTimeout(paint, delay ?? 0));
    clearTimeout(timer);
    timer = undefined;
    if (listening.signal.aborted) return;
    painting = true;
    try {
      draw(desk, element);
    } finally {
      painting = false;
    }
  };
  const desk = new Desk(answer, root, paint);
  listen(desk, listening.signal);
  const unmount = () => {
    listening.abort();
    desk.outbox.close();
    desk.editor?.view.destroy();
    render(null, element);
    element.remove();
    mounted.delete(root);
  };
  return { desk, unmount };
}

function listen(desk: Desk, signal: AbortSignal): void {
  const options = { capture: true, signal };
  const onLink = (event: Event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link?.host !== location.host || link.download) return;
    desk.outbox.hush(link.pathname === location.pathname ? 1500 : undefined);
  };
  addEventListener("keydown", (event) => onKey(desk, event), options);
  addEventListener("pointerdown", (event) => closeMenus(desk.root, event), options);
  addEventListener("click", onLink, options);
  addEventListener("click", slipGuard(), options);
  addEventListener("popstate", () => desk.outbox.hush(), options);
  addEventListener("resize", () => desk.paint(50), options);
  addEventListener("beforeunload", (event) => desk.unsent.kept || event.preventDefault(), options);
  desk.root.addEventListener("toggle", () => desk.paint(0), options);
  closeConnectionDialogs(desk.root, signal);
  printWholeText(desk, signal);
}

function draw(desk: Desk, element: HTMLElement): void {
  if (!desk.ready) {
    if (!element.firstChild) render(<p class="empty" role="status">Loading…</p>, element);
    return;
  }
  const { screen } = desk.answer;
  const Screen = SCREENS[screen];
  const editor = screen === "review" ? desk.editor : null;
  if (editor) chooseActive(desk);
  const { focus, reveal } = desk.view;
  Object.assign(desk.view, { focus: null, reveal: false });
  render(<Screen desk={desk} />, element);
  if (!editor) return;
  editor.show();
  if (!desk.narrow) arrange(desk.root, editor.view);
  if (focus) focusOn(desk.root, focus);
  if (reveal) editor.reveal();
}

function focusOn(root: ShadowRoot, focus: string): void {
  const find = (selector: string) => root.querySelector<HTMLElement>(selector);
  const inHand = () =>
    find(".card.on, .outline .on .opening, .cuts .on input") ?? find(".overall, .panel");
  if (focus === "card") inHand()?.focus({ preventScroll: true });
  else find(`[data-form="${CSS.escape(focus)}"] textarea`)?.focus({ preventScroll: true });
}

/** Whoever sent the review lands on what it changed, unless they have gone on typing. */
function followRevision(desk: Desk): void {
  const { round, status } = desk.session;
  if (!desk.sent || (round === desk.sent && status !== "finished")) return;
  const { screen: here, params } = desk.answer;
  const screen = status === "finished" ? "review" : "changes";
  const typing = screen === "changes" && desk.typedAt > desk.sentAt && here === "review";
  if (typing) desk.view.arrived = round;
  const elsewhere = !typing && Boolean(screen !== here || params.to || params.from);
  // Until the page changes, the next round must not take a second click meant for this one.
  desk.sent = elsewhere ? round : null;
  if (!elsewhere || leaving.has(desk)) return;
  leaving.add(desk);
  desk.command("go", { screen }, () => {
    desk.sent = null;
    leaving.delete(desk);
  });
}

function closeMenus(root: ShadowRoot, event: Event): void {
  for (const menu of root.querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
    if (!event.composedPath().includes(menu)) menu.open = false;
  }
}

/** After a verdict the next card's button, or Revise, may lie under the same finger. */
function slipGuard(): (event: MouseEvent) => void {
  let last: MouseEvent | undefined;
  return (event) => {
    if (!event.detail) return; // pressed with a key
    const near = last && event.timeStamp - last.timeStamp < SLIP.time &&
      Math.hypot(event.x - last.x, event.y - last.y) < SLIP.distance;
    if (near) event.stopImmediatePropagation();
    else if ((event.composedPath()[0] as Element).closest?.(".verdict")) last = event;
  };
}
