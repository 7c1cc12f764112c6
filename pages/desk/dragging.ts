// Dragging a row of a list to another place in it, by mouse or by touch.

/** Pixels: how far a press must travel to be a drag, and the edge at which the list scrolls. */
const [TRAVEL, EDGE] = [5, 36];

/** The index that the row at `from` would have, if it were let go at the height `y`. */
function indexAt(rows: Element[], from: number, y: number): number {
  const above = rows.filter((row, index) => {
    const { top, height } = row.getBoundingClientRect();
    return index !== from && top + height / 2 < y;
  });
  return above.length;
}

/** Follows a press on a row. `drop` is not called if it goes nowhere, or Esc is pressed. */
export function drag(press: PointerEvent, drop: (to: number) => void): void {
  const row = press.currentTarget as HTMLElement;
  const rows = [...row.parentElement!.children];
  const scroller = row.closest(".body")!;
  const from = rows.indexOf(row);
  const ended = new AbortController();
  let [y, to, started] = [press.y, from, false];
  const follow = () => {
    if (!(started ||= Math.abs(y - press.y) > TRAVEL)) return;
    rows[to].removeAttribute("data-drop");
    to = indexAt(rows, from, y);
    rows[to].setAttribute("data-drop", to < from ? "before" : to > from ? "after" : "");
    row.setAttribute("data-dragged", "");
  };
  const scrolling = setInterval(() => {
    const { top, bottom } = scroller.getBoundingClientRect();
    if (!started || (top + EDGE < y && y < bottom - EDGE)) return;
    scroller.scrollBy(0, y < top + EDGE ? -14 : 14);
    follow();
  }, 30);
  const end = () => {
    ended.abort();
    clearInterval(scrolling);
    rows[to].removeAttribute("data-drop");
    row.removeAttribute("data-dragged");
  };
  const options = { capture: true, signal: ended.signal };
  addEventListener("pointermove", (event) => ((y = event.y), follow()), options);
  addEventListener("pointerup", () => (end(), to !== from && drop(to)), options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    end();
  }, options);
}
