// The line to the server. Streamlit keeps only the latest value that a component sends, so each
// message repeats everything not yet acknowledged. Messages also serve as polls.

import { shelf } from "./shelf.js";

const RESEND = 3000;
const HUSH = 1500;
const POLL = { working: 500, idle: 1500 };

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export class Outbox {
  constructor(session, have, onLate) {
    this.shelf = shelf(session, "operation");
    /** Each is { operation, order, form }: `form` is what to reopen if it is refused. */
    this.pending = this.shelf.all().sort((a, b) => a.order - b.order);
    this.commands = [];
    this.have = have;
    this.onLate = onLate;
    this.awaited = null;
    this.late = false;
    this.hushed = 0;
  }

  add(operation, form) {
    const order = Math.max(Date.now(), (this.pending.at(-1)?.order ?? 0) + 1);
    const entry = { operation, order, form };
    this.pending.push(entry);
    this.shelf.put(operation.id, entry);
    this.soon();
  }

  command(command, done) {
    this.commands.push({ command: { ...command, id: newId() }, done });
    this.soon();
  }

  /** Returns the entries that the server has now answered, each with its outcome. */
  settle({ outcomes, echo, session, trouble }, missing) {
    const answered = [...this.pending, ...this.commands]
      .map((entry) => ({ ...entry, outcome: outcomes[(entry.operation ?? entry.command).id] }))
      .filter((entry) => entry.outcome);
    this.pending = this.pending.filter((entry) => !outcomes[entry.operation.id]);
    this.commands = this.commands.filter((entry) => !outcomes[entry.command.id]);
    for (const { operation } of answered) if (operation) this.shelf.drop(operation.id);
    if (this.awaited === null || echo === this.awaited) {
      this.awaited = null;
      this.late = false;
      const more = missing || (this.pending.length && !trouble) || this.commands.length;
      this.schedule(more ? 0 : POLL[session.status === "working" ? "working" : "idle"]);
    }
    return answered;
  }

  soon() {
    if (this.awaited === null) this.schedule(0);
  }

  /** A message sent just after a click on Streamlit's navigation would cancel the navigation. */
  hush() {
    this.hushed = Date.now() + HUSH;
    this.schedule(HUSH);
  }

  schedule(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), Math.max(delay, this.hushed - Date.now()));
  }

  send() {
    if (this.awaited !== null) {
      this.late = true;
      this.onLate();
    }
    this.awaited = newId();
    this.transmit({
      nonce: this.awaited,
      have: this.have(),
      operations: this.pending.map((entry) => entry.operation),
      commands: this.commands.map((entry) => entry.command),
    });
    this.schedule(RESEND);
  }

  close() {
    clearTimeout(this.timer);
    this.awaited = null;
  }
}
