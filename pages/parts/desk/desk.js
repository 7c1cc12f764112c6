// What one tab knows: the server's last word, with unacknowledged operations laid over it.

import { newId, Outbox } from "./outbox.js";
import { shelf } from "./shelf.js";

export class Desk {
  constructor(data, paint) {
    this.paint = paint;
    this.parts = {};
    this.keys = {};
    this.undo = [];
    /** What is on screen and nowhere else. */
    this.view = { active: data.params.note, page: 0, filters: {}, unfolded: new Set() };
    // Two people may sign in at one browser, and neither may see or send the other's typing.
    const { id, signedIn, me } = data.session;
    this.scope = signedIn ? `${id}/${me}` : id;
    this.formShelf = shelf(this.scope, "form");
    this.forms = new Map(this.formShelf.all().map((form) => [`${form.round}:${form.key}`, form]));
    this.outbox = new Outbox(this.scope, () => this.keys, paint);
  }

  receive(data) {
    const before = this.session;
    Object.assign(this, { data, session: data.session });
    for (const [name, { key, value }] of Object.entries(data.parts)) {
      if (value === undefined || this.keys[name] === key) continue;
      this.parts[name] = value;
      this.keys[name] = key;
      if (name === "draft") this.characters = Array.from(value.text);
    }
    this.ready = Object.entries(data.parts).every(([name, { key }]) => this.keys[name] === key);
    if (before) this.noticeRound(before);
    for (const answer of this.outbox.settle(data, !this.ready)) this.answered(answer);
  }

  noticeRound(before) {
    const { round, open, unattended } = this.session;
    // A decision that is withdrawn gives its round back.
    if (open && !before.open && round === before.round) this.sent = null;
    if (round !== before.round) {
      this.undo = [];
      Object.assign(this.view, { active: null, filters: {}, selection: null });
    }
    if (open && round === this.view.overtaken) this.view.overtaken = null;
    const closed = before.open && (round !== before.round || !open);
    const expected =
      this.sent === before.round || this.submitting || before.unattended || unattended;
    if (closed && !expected && this.may("decide")) this.view.overtaken = before.round;
  }

  answered({ operation, command, form, done, outcome }) {
    if (outcome.error) {
      this.view.error = outcome.error;
      if (form) this.putForm(form);
      if (operation?.submit || command?.name === "final") this.sent = null;
      if (operation && (operation.round !== this.session.round || !this.session.open))
        this.view.overtaken = operation.round;
    } else if (operation?.submit) this.sent = operation.round;
    else done?.(outcome);
  }

  get submitting() {
    return this.outbox.pending.some(({ operation }) => operation.submit);
  }

  /** The server checks again: this only keeps a person from being offered what they cannot do. */
  may(right) {
    return !this.session.refused[right];
  }

  get replying() {
    const { open, round } = this.session;
    return open && this.may("work") && !this.submitting && this.sent !== round;
  }

  /** Whether the review can be changed here and now. */
  get open() {
    return this.replying && this.may("decide") && !this.session.unattended;
  }

  /** Who gave this verdict or wrote this note, if it was someone else. */
  author(id) {
    const mine = this.outbox.pending.some(({ operation }) =>
      Object.values(operation.patch ?? {}).some((part) => id in part),
    );
    const author = this.data.authors[id];
    return mine || author?.toLowerCase() === this.session.me ? undefined : author;
  }

  get replies() {
    const unsent = this.outbox.pending
      .filter(({ operation }) => operation.reply)
      .map(({ operation }) => ({ ...operation.reply, id: operation.id, author: this.session.me }));
    const fresh = unsent.filter(({ id }) => !this.data.replies.some((reply) => reply.id === id));
    return [...this.data.replies, ...fresh];
  }

  get review() {
    const review = Object.fromEntries(
      Object.entries(this.data.review).map(([k, v]) => [k, { ...v }]),
    );
    for (const { operation } of this.outbox.pending) {
      if (operation.round === this.session.round) lay(review, operation);
    }
    return review;
  }

  /** Offsets count code points, as Python's do. */
  slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  /** Paints at once, saves soon, and can be undone. Neither overwrites a colleague unseen. */
  change(fields, form) {
    const operation = { id: newId(), round: this.session.round, patch: {}, ...fields };
    const back = inverse(this.review, operation);
    this.undo.push({ ...back, saw: operation.patch, active: this.view.active });
    this.send({ ...operation, saw: operation.hand ? {} : back.patch }, form);
  }

  send(operation, form) {
    this.view.error = null;
    this.outbox.add({ id: newId(), round: this.session.round, ...operation }, form);
  }

  command(name, fields = {}, done = undefined) {
    this.view.error = null;
    this.outbox.command({ name, ...fields }, done);
    this.paint();
  }

  /** A dialog answers the pause that was on screen when it opened, whatever has happened since. */
  ask(name, more = {}) {
    const { pause, round } = this.session;
    this.set({ dialog: { name, pause: pause ?? "", seen: round, ...more }, error: null });
  }

  go(screen, params = {}) {
    this.command("go", { screen, params });
  }

  set(view) {
    Object.assign(this.view, view);
    this.paint();
  }

  form(key) {
    const form = this.forms.get(`${this.session.round}:${key}`);
    return (form?.kind === "reply" ? this.replying : this.open) ? form : undefined;
  }

  putForm(fields) {
    const form = { round: this.session.round, ...fields };
    this.forms.set(`${form.round}:${form.key}`, form);
    this.formShelf.put(`${form.round}:${form.key}`, form);
  }

  dropForm(form) {
    this.forms.delete(`${form.round}:${form.key}`);
    this.formShelf.drop(`${form.round}:${form.key}`);
  }
}

function replaced(review, hand) {
  const named = (id) => hand.replaces.includes(id) || hand.replaces.includes(id.split("-")[0]);
  return Object.keys(review.added).filter(named);
}

function lay(review, { id, patch = {}, hand }) {
  if (hand) {
    for (const key of replaced(review, hand)) delete review.added[key];
    // One rough edit, until the server answers with word-sized ones.
    if (hand.typed) review.added[id] = { ...hand.typed, by_hand: true };
  }
  for (const [part, entries] of Object.entries(patch)) {
    for (const [key, value] of Object.entries(entries)) {
      if (value === null) delete review[part][key];
      else review[part][key] = value;
    }
  }
}

function inverse(review, { id, patch, hand }) {
  const earlier = (part, keys) => Object.fromEntries(keys.map((k) => [k, review[part][k] ?? null]));
  if (hand)
    return { hand: { replaces: [id] }, patch: { added: earlier("added", replaced(review, hand)) } };
  const parts = Object.entries(patch).map(([part, entries]) => [
    part,
    earlier(part, Object.keys(entries)),
  ]);
  return { patch: Object.fromEntries(parts) };
}
