// The manuscript: CodeMirror with each of its extensions, and what passes between it and the desk.

import { history, isolateHistory, standardKeymap } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import {
  type ChangeSet,
  Compartment,
  EditorState,
  Prec,
  type Text,
  Transaction,
} from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import type { Layers, Range } from "protocol";
import { filtered, FIT, isPlaced } from "../cards.ts";
import type { Desk } from "../desk.ts";
import { blocks } from "./blocks.ts";
import { clipboard } from "./clipboard.ts";
import { emphasis } from "./emphasis.ts";
import { find } from "./find.ts";
import { hiddenSigns } from "./hidden_signs.ts";
import { type Laid, lay, layers, within } from "./layers.ts";
import { marks } from "./marks.ts";
import { moving, wordsThenSpacing } from "./moving.ts";
import { paragraphs } from "./paragraphs.ts";
import { previews } from "./previews.ts";
import { show, showing } from "./showing.ts";
import { styles } from "./styles.ts";
import { tracked } from "./tracked.ts";
import { wraps } from "./wraps.ts";

/** Milliseconds by which the margin may lag behind the text, so that a key paints at once. */
const LAG = 120;
const UNDO = history({ minDepth: 100_000 });
const BROUGHT_BACK = ["input.paste", "input.drop", "move.drop", "undo", "redo"];

export class Editor {
  readonly view: EditorView;
  private access = new Compartment();
  private undo = new Compartment();
  private shown: unknown[] = [];

  constructor(private desk: Desk, doc: Text) {
    const extensions = [
      [layers, showing, hiddenSigns, blocks, styles, wraps, marks, tracked, previews],
      [clipboard, find, paragraphs, emphasis, keymap.of(standardKeymap)],
      Prec.low(keymap.of([{ key: "Escape", run: () => this.leave() }])),
      this.access.of([]),
      this.undo.of(UNDO),
      EditorState.lineSeparator.of("\n"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "Manuscript",
        tabindex: "0",
        autocapitalize: "sentences",
      }),
      EditorView.scrollMargins.of(() => this.covered()),
      EditorView.updateListener.of((update) => this.updated(update)),
      EditorView.domEventObservers({ click: (event) => this.clicked(event) }),
    ];
    this.view = new EditorView({ state: EditorState.create({ doc, extensions }), root: desk.root });
  }

  get layers(): Laid {
    return this.view.state.field(layers);
  }

  get selection(): Range | null {
    const { from, to } = this.view.state.selection.main;
    return from < to ? { start: from, end: to } : null;
  }

  /** Makes a change that came from the server. */
  apply(changes: ChangeSet): void {
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes, annotations, filter: false });
  }

  lay(given: Layers, ahead: ChangeSet): void {
    const { key: _, since, ...each } = given;
    const news = Object.values(each).some(({ drop, put }) => drop.length + put.length);
    if (news || since === null) {
      this.view.dispatch({ effects: lay.of({ layers: given, ahead }) });
    }
  }

  /** Brings the page into line with the desk around it. */
  show(): void {
    const { cards, view, session: { format }, parts, writable } = this.desk;
    const { active, claims, markup, cuts, picked, filters, panel } = view;
    const switches = { active, claims, markup, cuts, picked };
    const inputs = [writable, cards, filters, panel, parts.overview, ...Object.values(switches)];
    if (inputs.every((input, index) => input === this.shown[index])) return;
    const verdicts = parts.overview?.claims.map(({ state }) => state) ?? [];
    const wanted = { ...switches, format, verdicts, cards: filtered(cards, view) };
    const access = [EditorState.readOnly.of(!writable), EditorView.editable.of(writable)];
    const changed = writable === this.shown[0] ? [] : [this.access.reconfigure(access)];
    this.shown = inputs;
    this.view.dispatch({ effects: [show.of(wanted), ...changed] });
  }

  /** Scrolls to the words of the card in hand, and to the card. */
  reveal(): void {
    const { view, root, narrow } = this.desk;
    const item = this.desk.card(view.active) ??
      this.layers.pointers.find(({ id }) => id === view.active);
    const card = root.querySelector<HTMLElement>(".card.on");
    if (!item || !isPlaced(item)) return card?.scrollIntoView({ block: "nearest" });
    const words = this.view.coordsAtPos(item.start);
    const { top, bottom } = this.covered();
    const box = narrow || !card ? words : card.getBoundingClientRect();
    if (words && box && words.top >= top && box.bottom <= innerHeight - bottom) return;
    // A card that the crowd has pushed far below its words matters more than they do.
    const apart = words && box && box.bottom - words.top > innerHeight - top - bottom - 60;
    if (apart) card?.scrollIntoView({ block: "nearest" });
    else this.scrollTo(item.start);
  }

  scrollTo(at: number): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(at, { y: "start", yMargin: 60 }) });
  }

  /** Puts the cursor in the text, at `at` if that is given. */
  enter(at?: number | null): void {
    if (at != null) this.view.dispatch({ selection: { anchor: at }, scrollIntoView: true });
    this.view.focus();
  }

  /** Moves a paragraph, by its index, as one step to undo. */
  move(from: number, to: number): void {
    this.endUndoStep();
    for (const spec of moving(this.view.state, from, to)) this.view.dispatch(spec);
    this.endUndoStep();
    this.desk.paint();
  }

  deselect(): void {
    this.view.dispatch({ selection: { anchor: this.view.state.selection.main.to } });
  }

  find(): void {
    openSearchPanel(this.view);
  }

  endUndoStep(): void {
    this.view.dispatch({ annotations: isolateHistory.of("full") });
  }

  clearHistory(): void {
    for (const extension of [[], UNDO]) {
      this.view.dispatch({ effects: this.undo.reconfigure(extension) });
    }
  }

  /** Pixels of the window that lie under the title bar, and under a phone's card. */
  private covered() {
    const box = (selector: string) =>
      this.desk.root.querySelector(selector)?.getBoundingClientRect();
    const sheet = this.desk.narrow ? box(".card.on, .prompt, .panel")?.height ?? 0 : 0;
    return { top: Math.max(60, box("header")?.bottom ?? 0) + 8, bottom: sheet + 24 };
  }

  private updated(update: ViewUpdate): void {
    const { desk } = this;
    for (const transaction of update.transactions) {
      if (!transaction.docChanged || transaction.annotation(Transaction.remote)) continue;
      if (!["undo", "redo"].some((name) => transaction.isUserEvent(name))) desk.history.branch();
      const { changes, startState: { doc } } = transaction;
      const pasted = BROUGHT_BACK.some((name) => transaction.isUserEvent(name));
      for (const step of pasted ? wordsThenSpacing(changes, doc) : [changes]) {
        desk.typed(step, pasted);
      }
      if (desk.view.active && desk.narrow) desk.view.active = null; // the keyboard needs the room
    }
    const { docChanged, selectionSet, viewportMoved, heightChanged, focusChanged } = update;
    // The buttons over a selection go with it, or they would take the next click.
    // Whatever ended the selection finishes first, for it may be in the midst of opening a form.
    if (!update.startState.selection.main.empty && !this.selection) queueMicrotask(desk.paint);
    if (docChanged || selectionSet || heightChanged || focusChanged) desk.paint(LAG);
    else if (viewportMoved) desk.paint(0);
  }

  /** A click on marked words takes their card in hand. Another goes on to the next that shares them. */
  private clicked({ target }: MouseEvent): void {
    const ids = new Set<string>();
    for (let node = target as HTMLElement | null; node; node = node.parentElement) {
      if (node.dataset.note) ids.add(node.dataset.note);
    }
    const all = [...ids];
    const active = all[(all.indexOf(this.desk.view.active ?? "") + 1) % all.length];
    if (!active || this.selection) return;
    this.desk.set({ active, panel: this.desk.view.panel === FIT ? FIT : null });
    this.desk.root.querySelector(".cuts .on")?.scrollIntoView({ block: "nearest" });
  }

  /** Esc: to the card of the words at the cursor or, failing that, the card in hand or the next. */
  private leave(): boolean {
    const { desk, view: { state } } = this;
    const { head } = state.selection.main;
    const { cards } = state.field(showing);
    const here = within(cards, head, head);
    const { from, to } = this.view.viewport;
    const inHand = (here.length ? here : within(cards, from, to)).find(({ id }) =>
      id === desk.view.active
    );
    const card = inHand ?? here[0] ?? cards.find(({ start }) => (start ?? -1) >= head) ??
      cards.at(-1);
    desk.set({ focus: "card", ...(card && !desk.view.claims && { active: card.id }) });
    return true;
  }
}
