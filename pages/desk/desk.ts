// What one tab knows: the server's last word, with what it has not acknowledged laid over it.

import type { ChangeSet } from "@codemirror/state";
import type {
  Answer,
  Card,
  Command,
  Message,
  Operation,
  Outcome,
  Parts,
  Range,
  Standing,
} from "protocol";
import { foreseeCards, foreseeReview } from "./cards.ts";
import { Editor } from "./editor/editor.ts";
import { Forms } from "./forms.ts";
import { Outbox } from "./outbox.ts";
import { newId } from "./shelf.ts";
import { ahead } from "./sync.ts";
import { History } from "./undo.ts";
import { type Pending, Unsent } from "./unsent.ts";

/** Milliseconds until the next message. Sending one makes Streamlit redraw, so a deed paints first. */
const PACE = { deed: 80, typing: 250, working: 500, idle: 1500 };
/** How long after the last key a person counts as typing. */
const PAUSE = 600;

type Values = { [Name in keyof Parts]?: NonNullable<NonNullable<Parts[Name]>["value"]> };
type Without<Each, Keys extends string> = Each extends unknown ? Omit<Each, Keys> : never;
export type Deed = Without<Operation, "id" | "round"> & { id?: string; round?: number };

/** A dialog answers the pause that was on screen when it opened, whatever has happened since. */
export interface Asked {
  name: string;
  pause: string;
  seen: number;
  round?: number;
  lines?: readonly string[];
  proceed?: () => void;
}

export interface Toast {
  text: string;
  undo?: () => void;
}

/** What is on screen and nowhere else. */
export interface View {
  /** The id of the card in hand. Undefined until there has been one to choose. */
  active?: string | null;
  filters: { category?: string; severity?: string; author?: string };
  /** Whether the margin shows checked claims in place of notes. */
  claims?: boolean;
  /** What stands in the margin in place of its cards. */
  panel?: "outline" | "fit" | "sources" | null;
  /** By card, the proposal that its person has chosen to look at. */
  picked: Record<string, string>;
  markup?: boolean;
  /** Whether words that were deleted by typing are shown, struck out. */
  cuts?: boolean;
  toast?: Toast | null;
  dialog?: Asked | null;
  /** The round that someone else decided while it was open here. */
  overtaken?: number | null;
  /** The round whose draft arrived while its person went on typing. */
  arrived?: number | null;
  /** After the next paint: "card", or the key of a form. */
  focus?: string | null;
  /** Whether the next paint scrolls to the active card and its words. */
  reveal?: boolean;
}

export class Desk {
  answer: Answer;
  parts: Values = {};
  view: View;
  /** Null until the text is here. */
  editor: Editor | null = null;
  words: number | null = null;
  /** The round that this tab decided, until its person has been shown the result. */
  sent: number | null = null;
  /** The round that a Word file from this tab has ended. */
  receiving: number | null = null;
  sentAt = 0;
  typedAt = 0;
  readonly scope: string;
  readonly forms: Forms;
  readonly unsent: Unsent;
  readonly outbox: Outbox;
  readonly history = new History(this);
  private have: Record<string, string> = {};
  private commands: { command: Command; done?: (outcome: Outcome) => void }[] = [];
  private saidTyping = false;
  private foreseen?: { from: unknown[]; cards: Card[] };

  /** `paint` draws at once, or within `delay` milliseconds. */
  constructor(answer: Answer, readonly root: ShadowRoot, readonly paint: (delay?: number) => void) {
    this.answer = answer;
    const { note } = answer.params;
    this.view = { active: note, reveal: note !== undefined, filters: {}, picked: {} };
    // Two people may sign in at one browser, and neither may see or send the other's typing.
    const { id, signedIn, me } = answer.session;
    this.scope = signedIn ? `${id}/${me}` : id;
    this.forms = new Forms(this.scope);
    this.unsent = new Unsent(this.scope, (words) => this.forms.strand(this.session.round, words));
    this.outbox = new Outbox(() => this.message(), paint);
    this.take(answer, {});
  }

  get session(): Standing {
    return this.answer.session;
  }

  get ready(): boolean {
    const parts = Object.entries(this.answer.parts);
    const drawn = this.answer.screen !== "review" || this.editor !== null;
    return drawn && parts.every(([name, part]) => !part || this.have[name] === part.key);
  }

  receive(answer: Answer): void {
    const message = this.outbox.hear(answer.echo);
    if (message) this.take(answer, message);
  }

  private message(): Message {
    this.saidTyping = Date.now() - this.typedAt < PAUSE;
    const commands = this.commands.map(({ command }) => command);
    return { ...this.unsent.message(), have: { ...this.have }, commands, typing: this.saidTyping };
  }

  private take(answer: Answer, asked: Message): void {
    const before = this.session;
    this.answer = answer;
    for (const [name, part] of Object.entries(answer.parts)) {
      if (!part?.value || this.have[name] === part.key) continue;
      this.parts = { ...this.parts, [name]: part.value };
      this.have[name] = part.key;
    }
    this.takeText(answer, asked);
    this.noticeRound(before);
    this.settle(answer.outcomes);
    this.outbox.within(this.pace());
  }

  private pace(): number {
    const { unsent, answer } = this;
    if (this.commands.length) return 0;
    if (answer.trouble) return PACE.idle;
    if (!this.ready || unsent.pending.length) return 0;
    if (unsent.waiting || this.saidTyping) return PACE.typing;
    const asked = answer.asking.some(({ state }) => state === "working");
    return asked || this.session.status === "working" ? PACE.working : PACE.idle;
  }

  private takeText({ log, layers, outcomes }: Answer, asked: Message): void {
    if (!log) return;
    // A text that was asked for twice is wanted once. One that was not asked for replaces the tab's.
    const again = this.editor && (asked.whole || asked.version === null);
    if (log.text !== null && !again) {
      if (!this.unsent.begin(log, Boolean(asked.whole))) return;
      const synced = this.unsent.synced!;
      this.editor?.view.destroy();
      this.editor = new Editor(this, ahead(synced).apply(synced.confirmed));
      this.forms.verify(this.editor.view.state.doc);
      delete this.have.layers;
    } else if (this.editor && log.since <= this.unsent.synced!.version) {
      this.follow(this.unsent.advance(log));
    } else return;
    this.words = log.words;
    const refused = this.unsent.dropRefused(outcomes);
    if (refused) {
      this.follow(refused);
      delete this.have.layers;
    }
    const synced = this.unsent.synced!;
    const placed = log.since + log.updates.length === synced.version;
    if (layers && placed && (layers.since === null || layers.since === this.have.layers)) {
      this.editor.lay(layers, ahead(synced));
      this.have.layers = layers.key;
    }
  }

  private follow(changes: ChangeSet): void {
    if (changes.empty) return;
    this.editor!.apply(changes);
    this.forms.follow(changes, this.editor!.view.state.doc);
  }

  /** Called by the editor, for each change that a person makes in it. */
  typed(changes: ChangeSet, pasted: boolean): void {
    this.typedAt = Date.now();
    this.unsent.type({ id: newId(), round: this.session.round, pasted, changes });
    this.forms.follow(changes, this.editor!.view.state.doc);
    this.outbox.within(PACE.typing);
  }

  private noticeRound(before: Standing): void {
    const { round, open, unattended } = this.session;
    // A decision that is withdrawn gives its round back.
    if (open && !before.open && round <= before.round) this.sent = null;
    if (round !== before.round) {
      this.history.clear();
      const afresh = { active: undefined, filters: {}, picked: {}, claims: false, panel: null };
      Object.assign(this.view, afresh);
    }
    if (open && round === this.view.overtaken) this.view.overtaken = null;
    const closed = before.open && (round !== before.round || !open);
    const expected = this.sent === before.round || this.receiving === before.round ||
      this.submitting || before.unattended || unattended;
    if (closed && !expected && this.may("decide")) this.view.overtaken = before.round;
  }

  private settle(outcomes: Answer["outcomes"]): void {
    for (const pending of this.unsent.settle(outcomes)) {
      this.answered(pending, outcomes[pending.operation.id]);
    }
    const answered = this.commands.filter(({ command }) => command.id in outcomes);
    this.commands = this.commands.filter((each) => !answered.includes(each));
    for (const { command, done } of answered) {
      if (!outcomes[command.id].error) done?.(outcomes[command.id]);
      else if (command.name === "final") this.sent = null;
    }
    const said = Object.values(outcomes).map(({ error, notice }) => error ?? notice).find(Boolean);
    if (said) this.view.toast = { text: said };
  }

  private answered({ operation, form }: Pending, { error }: Outcome): void {
    if (operation.kind === "submit") this.sent = error ? null : operation.round;
    if (!error) return;
    this.history.forget(operation.id);
    if (form) this.forms.put(form);
    const moved = operation.round !== this.session.round || !this.session.open;
    if (moved && this.session.status !== "finished") this.view.overtaken = operation.round;
  }

  get submitting(): boolean {
    return this.unsent.pending.some(({ operation }) => operation.kind === "submit");
  }

  /** The server checks again: this only keeps a person from being offered what they cannot do. */
  may(right: "work" | "decide" | "own"): boolean {
    return !this.session.refused[right];
  }

  /** A reply changes no text, so it is taken during a revision and after Finish too. */
  get replying(): boolean {
    return this.may("work");
  }

  /** Whether the review can be changed here and now. */
  get open(): boolean {
    const { open, round, unattended } = this.session;
    return open && this.may("decide") && !unattended && !this.submitting && this.sent !== round;
  }

  get writable(): boolean {
    const { status, step, unattended } = this.session;
    return this.may("decide") && status !== "finished" && step !== "draft" && !unattended;
  }

  /** Whether there is room for only one column, as on a phone. */
  get narrow(): boolean {
    return this.root.host.clientWidth <= 720;
  }

  private get pending(): Pending[] {
    return this.unsent.pending.filter(({ operation }) => operation.round === this.session.round);
  }

  /** In the order of the text, after those that have no place in it. */
  get cards(): Card[] {
    const given = this.editor?.layers.cards ?? [];
    const from = [given, this.unsent.pending, this.forms.all, this.open];
    if (!this.foreseen?.from.every((each, index) => each === from[index])) {
      const fresh = this.forms.all.filter((form) => form.fresh && this.form(form.key));
      this.foreseen = { from, cards: foreseeCards(given, this.pending, fresh) };
    }
    return this.foreseen.cards;
  }

  get review() {
    return foreseeReview(this.answer.unsent, this.editor?.layers.cards ?? [], this.pending);
  }

  card(id: string | null | undefined): Card | undefined {
    return this.cards.find((card) => card.id === id);
  }

  slice({ start, end }: Range): string {
    return this.editor!.view.state.sliceDoc(start, end);
  }

  /** The form under that key, if it is open and can still be saved. */
  form(key: string) {
    const form = this.forms.get(this.session.round, key);
    return (form?.kind === "reply" ? this.replying : this.open) ? form : undefined;
  }

  /** Saves an operation soon. Returns its id. */
  send(deed: Deed, shown: Omit<Pending, "operation"> = {}): string {
    const { round, pause } = this.session;
    const operation = { id: newId(), round, pause, seen: this.answer.reviewed, ...deed };
    this.view.toast = null;
    this.unsent.add({ operation, ...shown });
    this.outbox.within(PACE.deed);
    return operation.id;
  }

  command(name: string, fields: Partial<Command> = {}, done?: (outcome: Outcome) => void): void {
    this.commands.push({ command: { ...fields, name, id: newId() }, done });
    this.outbox.within(0);
    this.set({ toast: null });
  }

  /** Whether a command of that name awaits its answer. */
  asking(name: string): boolean {
    return this.commands.some(({ command }) => command.name === name);
  }

  ask(name: string, more: Partial<Asked> = {}): void {
    const { pause, round } = this.session;
    this.set({ dialog: { name, pause: pause ?? "", seen: round, ...more }, toast: null });
  }

  go(screen: Command["screen"], params: Record<string, string> = {}): void {
    this.command("go", { screen, params });
  }

  say(text: string, undo?: () => void): void {
    this.set({ toast: { text, undo } });
  }

  set(view: Partial<View>): void {
    Object.assign(this.view, view);
    this.paint();
  }
}
