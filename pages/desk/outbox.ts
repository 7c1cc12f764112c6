// The line to the server. Streamlit keeps only the latest value that a component sends, so each
// message repeats everything not yet acknowledged. Messages also serve as polls.

import type { Message } from "protocol";
import { newId } from "./shelf.ts";

const RESEND = 3000;
const HUSH = 6000;

export class Outbox {
  transmit: (message: Message) => void = () => {};
  /** Whether a message has gone unanswered for long. */
  late = false;
  private awaited: string | null = null;
  private unanswered: Message[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private due = Infinity;
  private hushed = 0;
  private closed = false;

  constructor(private compose: () => Message, private onLate: () => void) {}

  /** Returns the message that this answers, unless it or a later one has been answered before. */
  hear(echo: string): Message | undefined {
    const at = this.unanswered.findIndex(({ nonce }) => nonce === echo);
    const message = this.unanswered.splice(0, at + 1).at(-1);
    if (message) this.late = false;
    if (echo === this.awaited) {
      this.awaited = null;
      this.due = Infinity;
      clearTimeout(this.timer);
    }
    return message;
  }

  /** Sends a message within `delay` milliseconds, unless one is on its way. */
  within(delay: number): void {
    if (this.awaited === null && Date.now() + delay < this.due) this.schedule(delay);
  }

  /** A message sent before Streamlit has changed the page would cancel the change. */
  hush(time = HUSH): void {
    this.hushed = Date.now() + time;
    this.schedule(time);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    this.due = Math.max(Date.now() + delay, this.hushed);
    if (!this.closed) this.timer = setTimeout(() => this.send(), this.due - Date.now());
  }

  private send(): void {
    if (this.awaited !== null) {
      this.late = true;
      this.onLate();
    }
    this.awaited = newId();
    const message = { ...this.compose(), nonce: this.awaited };
    // With the server long away, only the latest few can still be answered.
    this.unanswered = [...this.unanswered.slice(-20), message];
    this.transmit(message);
    this.schedule(RESEND);
  }
}
