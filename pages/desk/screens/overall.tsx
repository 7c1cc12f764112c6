// The overall critique and its scores, which come first in the margin.

import { judge, judgeOverall } from "../actions.ts";
import { isFolded, OVERALL } from "../cards.ts";
import { OVERRIDE } from "../proposals.ts";
import { repliesTo } from "../threads.ts";
import { editOverall, editOverride } from "../writing.ts";
import { WholeAsks } from "./asking.tsx";
import { ReplyButton, TextForm } from "./form.tsx";
import { Button, type Props, Scores } from "./parts.tsx";

const FORMS = {
  overall: {
    label: "What should the revision do across the whole draft?",
    confirm: "Save and approve",
  },
  override: {
    label: "Your own critique, in place of the critics'. Your notes and edits stay.",
    confirm: "Use my critique",
  },
};
const LIMITS = {
  small: ["A small model gives no scores, and is often wrong.", "Connect a larger one"],
  none: ["With no model, only the rules read the draft.", "Connect a model"],
  capable: null,
};

export function Overall({ desk }: Props) {
  const overview = desk.parts.overview!;
  const { override, overrideBy } = desk.review;
  const form = desk.form("override") ?? desk.form(OVERALL);
  const limit = LIMITS[desk.session.critic];
  return (
    <section class="overall" aria-label="Overall critique" tabIndex={-1}>
      <h2 class="label">
        {!override ? "Overall critique" : overrideBy ? "Critique" : "Your critique"}
      </h2>
      {form
        ? <TextForm desk={desk} form={form} {...FORMS[form.kind as keyof typeof FORMS]} />
        : <Summary desk={desk} />}
      {!override && <Scores {...overview} />}
      {overview.notices.map((notice) => <p key={notice} class="hint">{notice}</p>)}
      {limit && (
        <p class="hint">
          {limit[0]} {desk.session.admin && (
            <Button
              class="link"
              onClick={() => desk.go("settings")}
            >
              {limit[1]}
            </Button>
          )}
        </p>
      )}
      {!form && (
        <div class="actions">
          {desk.open && <Actions desk={desk} />}
          {!repliesTo(desk, OVERALL).length && <ReplyButton desk={desk} id={OVERALL} />}
        </div>
      )}
      {!form && <WholeAsks desk={desk} note={override ? OVERRIDE : OVERALL} />}
    </section>
  );
}

function Summary({ desk }: Props) {
  const { override, overrideBy, overall, overallBy, wording } = desk.review;
  const { summary, sums_up: sumsUp } = desk.parts.overview!;
  const text = override ?? wording ?? summary;
  const by = override ? overrideBy : overallBy;
  const effect = sumsUp && !override && !wording
    ? "The notes that it sums up are accepted."
    : desk.review.planned.includes(override ? OVERRIDE : OVERALL)
    ? ""
    : desk.session.revises
    ? "You can see its plan before anything is rewritten."
    : "This needs a model to carry it out, and none is connected.";
  return (
    <>
      {text ? <p class="summary" dir="auto">{text}</p> : (
        <p class="hint">
          {desk.session.status === "working" ? "Not here yet." : "There is none for this round."}
        </p>
      )}
      {(override || overall === "accepted") && (
        <p class="hint">
          <b class="approved">
            ✓ {override ? "Overrides the critics" : "Approved"}
            {by && ` (${by})`}.
          </b>{" "}
          {effect}
        </p>
      )}
    </>
  );
}

function Actions({ desk }: Props) {
  const { override, overall } = desk.review;
  if (override) {
    const remove = () => {
      desk.history.act({ kind: "override", text: null });
      desk.paint();
    };
    return (
      <>
        <Button onClick={() => editOverride(desk)}>Edit</Button>
        <Button onClick={remove}>Remove override</Button>
      </>
    );
  }
  const { summary, sums_up: sumsUp } = desk.parts.overview!;
  const approved = overall === "accepted";
  return (
    <>
      {approved
        ? <Button onClick={() => judgeOverall(desk, null)}>Take back</Button>
        : summary && sumsUp?.length !== 0 && !desk.review.planned.includes(OVERALL) && (
          <Button
            class="strong verdict"
            onClick={() => judgeOverall(desk, "accepted")}
          >
            Approve
          </Button>
        )}
      <Button onClick={() => editOverall(desk)}>
        {summary || approved ? "Edit" : "Write one"}
      </Button>
      <Button onClick={() => editOverride(desk)}>Override</Button>
    </>
  );
}

/** Points that were raised again after a person rejected them, or raised on protected words. */
export function Folded(
  { desk, why, title }: Props & { why: "rejected" | "protected"; title: string },
) {
  const cards = desk.cards.filter((card) => isFolded(card) && card.note.folded === why);
  if (!cards.length) return null;
  return (
    <details class="repeats">
      <summary>{title} ({cards.length})</summary>
      <ul>
        {cards.map((card) => (
          <li key={card.id} dir="auto">
            {card.note.quote && <q>{card.note.quote}</q>} {card.note.comment}{" "}
            {desk.open && !card.unplaced && (
              <Button
                class="link"
                onClick={() => judge(desk, [card], "accepted")}
              >
                Accept after all
              </Button>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
