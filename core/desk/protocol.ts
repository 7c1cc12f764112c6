// Written by `python -m core.desk.typescript` from the models beside it. Do not edit.

export type Operation = Judge | Write | Rescope | Choose | Protect | Remove | Override | Focus | Restore | Undo | Ask | Say | Send;

/** Another fix for the same words, to be taken instead. */
export interface Alternative {
  start: number;
  end: number;
  replacement: string;
  author: string;
}

export interface Answer {
  echo: string;
  screen: "review" | "changes" | "timeline";
  params: Record<string, string>;
  session: Standing;
  unsent: Unsent;
  asking: Asking[];
  reviewed: number;
  parts: Parts;
  log: Log | null;
  layers: Layers | null;
  outcomes: Record<string, Outcome>;
  trouble: string | null;
}

/** Starts work at the pause, which `Answer.asking` follows under the operation's id. */
export interface Ask {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "ask";
  what: "wordings" | "answer" | "plan" | "fit";
  note?: string;
  span?: Range | null;
  text?: string;
  count?: number;
}

/** Something asked for at this pause. Its results come as cards, proposals and replies. */
export interface Asking {
  id: string;
  what: "wordings" | "answer" | "plan" | "fit";
  note: string;
  state: "working" | "done" | "failed" | "cancelled";
  progress: Progress;
  notice: string;
}

export interface Block {
  id: string;
  start: number;
  end: number;
  kind: "paragraph" | "heading" | "item" | "quote" | "table" | "code" | "markup" | "source";
  level: number;
  wrapped: boolean;
  words: number;
}

export interface Card {
  id: string;
  start: number | null;
  end: number | null;
  kind: "critic" | "own" | "stet" | "late" | "tracked" | "query";
  state: "open" | "accepted" | "rejected" | "overridden" | "aside" | "edited" | "withdrawn" | "protected";
  note: Note;
  by: string | null;
  reworded: boolean;
  unplaced: boolean;
  obstacle: string | null;
  rivals: string[];
  choice: Forms | null;
  proposals: Wording[];
  scope: "words" | "sentences" | "paragraphs" | "section" | "whole" | null;
  rank: number | null;
}

export interface Cause {
  category: string;
  comment: string;
  author: string;
}

/** A claim, and what the sources say of it. */
export interface Checked {
  quote: string;
  state: "supported" | "contradicted" | "not_found";
  evidence: Evidence[];
}

/** Gives the whole draft one of the forms on a group's card. */
export interface Choose {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "choose";
  group: string;
  option: number;
  keep?: boolean;
}

/** Something asked for once. Unlike an operation, it is not sent again after a reload. */
export interface Command {
  id: string;
  name: string;
  screen?: "review" | "changes" | "timeline" | "inbox" | "settings";
  params?: Record<string, string>;
  round?: number;
  text?: string;
  tracked?: boolean;
  report?: boolean;
  warn?: boolean;
  file?: string;
  approved?: boolean;
  delegation?: Delegation;
  person?: string;
  role?: string | null;
  only?: boolean;
  pause?: string | null;
  words?: number | null;
}

export interface Comparison {
  rows: Row[];
  outlines: [Opening[], Opening[]] | null;
  code: boolean;
  words: [number, number];
  notDone: NotDone[];
  unreviewed: boolean;
  left: string;
  right: string;
  current: boolean;
  family: Listed[];
  restored: string[];
}

export interface Delegation {
  rounds?: number;
  tokens?: number | null;
  since?: number;
}

export interface Discussion {
  note: string;
  author: string;
  date: string;
  quote: string;
  comment: string;
  replies: Reply[];
  resolved: boolean;
}

/** Words that code has found in the source that they are said to come from. */
export interface Evidence {
  source: string;
  quote: string;
  url: string | null;
  start: number | null;
  end: number | null;
}

/** The chapters that later critiques read, by index. With none, the whole draft. */
export interface Focus {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "focus";
  chapters: number[];
}

export interface Format {
  title: string;
  suffix: string;
  signs: "at_cursor" | "never" | "code";
}

/** The forms to choose from, where the draft is at odds with itself. */
export interface Forms {
  topic: string;
  options: Offer[];
  chosen: number | null;
}

/** One change, in short. */
export interface Glimpse {
  before: string;
  after: string;
  why: string;
  by: string[];
  moved: boolean;
}

/** Of several notes, those that need a person's eye are left open, with a notice. */
export interface Judge {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "judge";
  notes: string[];
  verdict: "accepted" | "rejected" | null;
  choice?: number | null;
  proposal?: string | null;
}

export interface BlockLayer {
  drop: string[];
  put: Block[];
}

export interface CardLayer {
  drop: string[];
  put: Card[];
}

export interface PointerLayer {
  drop: string[];
  put: Pointer[];
}

export interface PreviewLayer {
  drop: string[];
  put: Preview[];
}

export interface StyleLayer {
  drop: string[];
  put: Style[];
}

export interface TrackedLayer {
  drop: string[];
  put: Tracked[];
}

/** Placed in the text as it stands after the answer's `Log.updates`. */
export interface Layers {
  key: string;
  since: string | null;
  cards: CardLayer;
  tracked: TrackedLayer;
  blocks: BlockLayer;
  styles: StyleLayer;
  pointers: PointerLayer;
  previews: PreviewLayer;
}

export interface Line {
  number: number;
  at: string;
  final: boolean;
  unreviewed: boolean;
  changes: number;
  notes: number | null;
  critiqued: string | null;
  score: number | null;
  decision: Tally | null;
  words: number;
  glimpses: Glimpse[];
  asked: Record<string, number>;
  usage: Usage[];
  seconds: number;
}

/** A session, as one of its family. */
export interface Listed {
  id: string;
  title: string;
  status: "working" | "waiting" | "failed" | "finished";
  round: number;
  owner: string;
  created: string;
  updated: string;
  parent: string | null;
  parent_round: number | null;
  family: string;
  reviewer: string | null;
  exclusive: boolean;
}

/** One log runs through all of a session's rounds, so the editor never swaps its text. */
export interface Log {
  since: number;
  text: string | null;
  updates: Logged[];
  words: number;
}

/** An entry in the session's log: typing, an accepted fix, or the step to a new draft. */
export interface Logged {
  id: string;
  edits: Replacement[];
}

/** Repeats everything that is not yet acknowledged. It also serves as a poll. */
export interface Message {
  nonce?: string;
  have?: Record<string, string>;
  version?: number | null;
  whole?: boolean;
  updates?: Update[];
  operations?: (Judge | Write | Rescope | Choose | Protect | Remove | Override | Focus | Restore | Undo | Ask | Say | Send)[];
  commands?: Command[];
  typing?: boolean;
}

export interface NotDone {
  comment: string;
  quote: string;
  why: string;
}

/** With no span it concerns the whole draft or, if it has a quote, is unplaced. */
export interface Note {
  id: string;
  start: number | null;
  end: number | null;
  quote: string;
  comment: string;
  replacement: string | null;
  category: string;
  severity: "minor" | "major";
  author: string;
  own: boolean;
  alternatives: Alternative[];
  warnings: string[];
  evidence: Evidence[];
  rule: string;
  group: string | null;
  critic: string;
  also: string[];
  folded: "rejected" | "protected" | null;
  query: boolean;
  date: string;
  scope: "words" | "sentences" | "paragraphs" | "section" | "whole" | null;
  proposal: Proposal | null;
  serves: string;
}

export interface Offer {
  label: string;
  count: number;
  keepable: boolean;
}

/** One round in full. */
export interface Opened {
  number: number;
  draft: string;
  replies: Reply[];
  scores: Record<string, number>;
  panel: Scores[];
  rubric: string | null;
  notices: string[];
  tool_calls: ToolCall[];
  points: Point[];
  protected: string[];
}

/** A paragraph in an outline. */
export interface Opening {
  opening: string;
  words: number;
  heading: boolean;
  fate: "same" | "changed" | "moved" | "cut" | "added";
}

export interface Outcome {
  error: string | null;
  notice: string | null;
  name: string | null;
  file: string | null;
  caveats: string[];
  text: string | null;
}

/** What happened in a round, without its text. */
export interface Outline {
  number: number;
  at: string;
  final: boolean;
  unreviewed: boolean;
  changes: number;
  notes: number | null;
  critiqued: string | null;
  score: number | null;
  decision: Tally | null;
}

export interface Override {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "override";
  text: string | null;
}

/** A critique without its notes, which come as cards. */
export interface Overview {
  summary: string;
  sums_up: string[] | null;
  scores: Record<string, number>;
  panel: Scores[];
  notices: string[];
  passed: boolean;
  passMark: number | null;
  best: number | null;
  claims: Checked[];
  chapters: string[];
}

export interface ComparisonPart {
  key: string;
  value: Comparison | null;
}

export interface OverviewPart {
  key: string;
  value: Overview | null;
}

export interface TimelinePart {
  key: string;
  value: Timeline | null;
}

export interface DiscussionPart {
  key: string;
  value: Discussion[] | null;
}

export interface OutlinePart {
  key: string;
  value: Outline[] | null;
}

export interface ReplyPart {
  key: string;
  value: Reply[] | null;
}

export interface Parts {
  outline: OutlinePart;
  replies: ReplyPart;
  discussions: DiscussionPart | null;
  overview: OverviewPart | null;
  comparison: ComparisonPart | null;
  timeline: TimelinePart | null;
}

export interface Point {
  given: Note | null;
  approved: Note | null;
  fate: string;
  by: string | null;
  replies: Reply[];
  since: string | null;
}

/** Words that a claim is about, or that a card's evidence quotes from the draft itself. */
export interface Pointer {
  id: string;
  start: number;
  end: number;
  card: string | null;
  index: number;
}

/** Words that an open proposal would replace, cut or move, or where it would add some. */
export interface Preview {
  id: string;
  start: number;
  end: number;
  card: string;
  proposal: string | null;
  kind: "replace" | "cut" | "insert" | "move" | "arrive" | "reach";
  text: string;
}

export interface Progress {
  label: string;
  done: number;
  total: number;
  text: string;
}

/** Edits that are apart from each other and are made together. A merge replaces and cuts. */
export interface Proposal {
  id: string;
  edits: Proposed[];
  warnings: string[];
  saves: number;
  began: string;
}

/** One edit: a replacement, a cut (no `text`), an insertion (no `quote`) or a move (`to`). */
export interface Proposed {
  start: number;
  end: number;
  quote: string;
  text: string;
  to: number | null;
  anchor: Span[];
}

/** Its card takes the operation's id. */
export interface Protect {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "protect";
  span: Range;
}

export interface Range {
  start: number;
  end: number;
}

export interface Reason {
  id: string;
  round: number;
  position: number;
  move: number | null;
  notes: Cause[];
  warnings: string[];
  undone: boolean;
  by: string[];
  outside: boolean;
  alteredIn: number | null;
  restore: [number, number, string] | null;
}

/** Removes a person's own card, or takes back a tracked change. */
export interface Remove {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "remove";
  target: string;
}

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** It changes nothing. What people say to each other, no model reads. */
export interface Reply {
  note: string;
  text: string;
  resolves: boolean;
  id: string;
  round: number;
  author: string;
  at: string;
}

/** Widens or narrows what a revision may change for a note. Its verdict stays as it is. */
export interface Rescope {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "scope";
  note: string;
  scope: "words" | "sentences" | "paragraphs" | "section" | "whole";
}

/** Takes back an earlier round's change, with the other half if it is a move. */
export interface Restore {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "restore";
  change: string;
  restored?: boolean;
}

export interface Row {
  changed: boolean;
  reasons: Reason[];
  ops: (["equal" | "delete" | "insert", string, boolean])[];
  heading: boolean;
  formatting: boolean;
}

export interface Say {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "reply";
  note: string;
  text?: string;
  resolves?: boolean;
}

/** One critic's own, by criterion. */
export interface Scores {
  critic: string;
  name: string;
  scores: Record<string, number>;
}

export interface Send {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "submit";
  action: "revise" | "finish";
}

export type Span = [number, number];

export interface Standing {
  id: string;
  title: string;
  status: "working" | "waiting" | "failed" | "finished";
  round: number;
  owner: string;
  created: string;
  updated: string;
  parent: string | null;
  parent_round: number | null;
  family: string;
  reviewer: string | null;
  exclusive: boolean;
  pause: string | null;
  step: string | null;
  open: boolean;
  error: string | null;
  progress: Progress;
  unattended: boolean;
  run: [number, number] | null;
  brief: string;
  target: number | null;
  sources: string[];
  format: Format;
  notices: string[];
  model: string;
  critic: "none" | "small" | "capable";
  revises: boolean;
  me: string;
  signedIn: boolean;
  admin: boolean;
  refused: Record<string, string>;
  members: Record<string, string>;
  mail: boolean;
  keepsBranches: Record<string, number>;
  lessons: string[];
}

/** One edit of a proposal, as a reader sees its words. */
export interface Step {
  kind: "replace" | "cut" | "insert" | "move";
  before: string;
  after: string;
}

/** A "sign" or a "marker" (what opens a block) is markup, which a reader sees as `reads`. */
export interface Style {
  id: string;
  start: number;
  end: number;
  kind: "strong" | "em" | "link" | "code" | "note" | "cell" | "sign" | "marker";
  reads: string;
  target: string;
}

export interface Tally {
  action: "revise" | "finish";
  by: string;
  at: string;
  unattended: boolean;
  stop_reason: "passed" | "no_changes" | "limit" | "budget" | null;
  accepted: number;
  rejected: number;
  added: number;
  typed: number;
  others: string[];
  overridden: boolean;
  returned: string | null;
}

export interface Timeline {
  rounds: Line[];
  best: number | null;
  opened: Opened;
  family: Listed[];
}

export interface ToolCall {
  tool: string;
  arguments: string;
  result: string;
}

/** The new words of a change, which may be none, and the draft's words that they replace. */
export interface Tracked {
  id: string;
  start: number;
  end: number;
  before: string;
  author: string;
  note: string | null;
  move: number | null;
}

/** Takes back one of this person's operations. To undo an undo is to redo. */
export interface Undo {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "undo";
  operation: string;
}

/** What the review says of the whole draft. */
export interface Unsent {
  overall: "open" | "accepted" | "rejected" | "overridden";
  wording: string | null;
  overallBy: string | null;
  override: string | null;
  overrideBy: string | null;
  focus: number[];
  approved: number;
  forModel: number;
  planned: string[];
}

/** One transaction in the editor. */
export interface Update {
  id: string;
  edits: Replacement[];
  round: number;
  pasted?: boolean;
}

/** Tokens as the model's server counted them; zero where it did not say. */
export interface Usage {
  model: string;
  calls: number;
  input_tokens: number;
  output_tokens: number;
  cost: number | null;
}

/** A proposal on a card. `Layers.previews` says where its edits are. */
export interface Wording {
  id: string;
  steps: Step[];
  warnings: string[];
  saves: number;
  state: "open" | "taken" | "stale";
}

/** Rewords and accepts a critic's note or "overall". Under any other id, a person's own note. */
export interface Write {
  id: string;
  round: number;
  pause?: string | null;
  seen?: number | null;
  kind: "write";
  note: string;
  comment?: string;
  replacement?: string | null;
  span?: Range | null;
  query?: boolean;
  scope?: "words" | "sentences" | "paragraphs" | "section" | "whole" | null;
}
