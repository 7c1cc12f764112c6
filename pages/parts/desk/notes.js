// The notes as they now stand: the critics' with their verdicts, the person's own, and protections.

export const OVERALL = "overall";

export function overlap(a, b) {
  return a.start < b.end && b.start < a.end;
}

export function isPlaced(note) {
  return note.start != null;
}

/** In the order of the text, after those that have no place in it. */
export function allNotes(desk) {
  const { review } = desk;
  const { notes, repeats, protected: held } = desk.parts.critique;
  const revived = repeats.filter((note) => review.verdicts[note.id]?.verdict === "accepted");
  const orphans = new Set(desk.data.orphans);
  const all = [
    ...[...notes, ...revived].map((note) => judged(desk, note, review)),
    ...Object.entries(review.added).map(([id, item]) => own(desk, id, item)),
    ...held
      .map(([start, end]) => protection(desk, `held${start}`, { start, end }, true))
      .filter((note) => !review.unprotect[note.id]),
    ...Object.entries(review.protect).map(([id, span]) => protection(desk, id, span, false)),
  ];
  const { replies } = desk;
  for (const note of all) {
    note.orphan = orphans.has(note.id);
    note.replies = replies.filter((reply) => reply.note === note.id);
    const other = desk.author(note.id);
    if (other) note[note.kind === "critic" ? "judge" : "author"] = other;
  }
  const taken = all.filter(replaces);
  for (const note of all) {
    const rival = note.state === "open" && note.replacement !== null && isPlaced(note);
    note.aside = rival && !note.orphan && taken.some((other) => overlap(note, other));
  }
  return all.sort((a, b) => (a.start ?? -1) - (b.start ?? -1));
}

function judged(desk, note, review) {
  const { verdict = "open", wording } = review.verdicts[note.id] ?? {};
  const overridden = Boolean(review.override.text) && !wording && verdict !== "rejected";
  const shown = { ...note, kind: "critic", state: overridden ? "overridden" : verdict };
  if (wording) {
    if (isPlaced(wording)) {
      const { start, end } = wording;
      Object.assign(shown, { start, end, quote: desk.slice(start, end) });
    }
    if (wording.comment != null)
      Object.assign(shown, { comment: wording.comment, replacement: null });
    if (wording.replacement != null) shown.replacement = wording.replacement;
    Object.assign(shown, { reworded: true, warnings: [], alternatives: [] });
  }
  shown.unplaced = !isPlaced(shown) && Boolean(shown.quote);
  return shown;
}

function own(desk, id, item) {
  const category = id.startsWith("restore") ? "restore" : item.by_hand ? "edit" : "note";
  const { start = null, end = null, replacement = null } = item;
  const usual = { restore: "Back to the earlier wording", edit: "Edited by hand", note: "" };
  const quote = start === null ? "" : desk.slice(start, end);
  const comment = item.comment || usual[category];
  return {
    ...yours,
    id,
    kind: "own",
    state: "accepted",
    category,
    start,
    end,
    quote,
    comment,
    replacement,
  };
}

function protection(desk, id, { start, end }, held) {
  const comment = "Let it stand. Only your own edit can change these words.";
  const quote = desk.slice(start, end);
  return {
    ...yours,
    id,
    kind: "stet",
    state: "protected",
    category: "stet",
    start,
    end,
    quote,
    comment,
    held,
  };
}

const yours = {
  author: "You",
  severity: "minor",
  replacement: null,
  warnings: [],
  alternatives: [],
};

export function shownNotes(desk) {
  const filters = Object.entries(desk.view.filters).filter(([, wanted]) => wanted);
  return allNotes(desk).filter((note) =>
    filters.every(([field, wanted]) => note[field] === wanted),
  );
}

export function applies(note) {
  return note.state === "accepted" && !note.orphan;
}

export function replaces(note) {
  return applies(note) && isPlaced(note) && note.replacement !== null;
}

/** How many things Revise would carry out. */
export function approvedCount(desk) {
  const { verdicts, added, override } = desk.review;
  const live = (id) => !desk.data.orphans.includes(id);
  const accepted = Object.entries(verdicts).filter(
    ([id, { verdict, wording }]) =>
      verdict === "accepted" && live(id) && (!override.text || (wording && id !== OVERALL)),
  );
  return accepted.length + Object.keys(added).filter(live).length + (override.text ? 1 : 0);
}
