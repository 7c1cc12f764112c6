// The Timeline screen.

import { evidence } from "./cards.js";
import { chart } from "./chart.js";
import { button, h } from "./dom.js";
import { frame, section } from "./frame.js";
import { scores } from "./overall.js";
import { thread } from "./replies.js";
import { capital, count, duration, hue, joined, STOP_REASONS, tally, when } from "./words.js";

const FATES = {
  accepted: "✓ Accepted as given",
  reworded: "✎ Reworded",
  rejected: "✕ Rejected",
  added: "+ Added",
  overridden: "Overridden",
  undecided: "Left undecided",
  waiting: "Not decided yet",
};

export function timeline(desk) {
  const { rounds, family } = desk.parts.timeline;
  const charts = [
    chart("Score", rounds, (round) => round.score, "No scores: they need a larger model."),
    chart("Open notes", rounds, (round) => round.notes, "No critique yet."),
    chart("Words", rounds, (round) => round.words),
  ];
  const hidden = rounds[0].number - 1;
  const showAll = () => desk.go("timeline", { ...desk.data.params, all: "1" });
  const roots = family.filter(({ parent }) => !family.some(({ id }) => id === parent));
  return frame(desk, {
    subtitle: joined(
      desk.session.owner,
      count(desk.session.round, "round"),
      !hidden && spending(rounds.flatMap((round) => round.usage)),
    ),
    rail: desk.session.brief && section("Brief", h("p.brief", { dir: "auto" }, desk.session.brief)),
    main: [
      h("div.charts", charts),
      family.length > 1 &&
        h(
          "nav.tree",
          { "aria-label": "Branches" },
          h("h2.label", "Branches"),
          tree(desk, roots, family),
        ),
      hidden > 0 &&
        h("p.earlier-rounds", button(`Show ${count(hidden, "earlier round")}`, showAll)),
      h(
        "ol.rounds",
        { key: "rounds" },
        rounds.map((round, index) => entry(desk, round, rounds[index - 1])),
      ),
    ],
  });
}

function spending(usage) {
  if (!usage.length) return null;
  const sum = (field) => usage.reduce((total, used) => total + used[field], 0);
  const tokens = `${sum("input_tokens").toLocaleString()} tokens in, ${sum("output_tokens").toLocaleString()} out`;
  const cost = sum("cost");
  const partly = usage.some((used) => used.cost === null) ? "at least" : "about";
  return joined(tokens, cost > 0 && `${partly} US$${cost.toFixed(cost < 0.1 ? 4 : 2)}`);
}

function tree(desk, entries, family) {
  const branch = ({ id, title, status, round, parent_round: from }) => {
    const here = id === desk.session.id;
    const open = () => desk.go("timeline", { session: id });
    const children = family.filter(({ parent }) => parent === id);
    return h(
      "li",
      here
        ? h("b", { dir: "auto", "aria-current": "true" }, title)
        : button(title, open, { class: "link", dir: "auto" }),
      h(
        "span.hint",
        joined(
          from && `branched at round ${from}`,
          `${status} at round ${round}`,
          here && "shown here",
        ),
      ),
      children.length > 0 && tree(desk, children, family),
    );
  };
  return h("ul", entries.map(branch));
}

function entry(desk, round, previous) {
  const { opened, best } = desk.parts.timeline;
  const { number, decision, score } = round;
  const open = opened.number === number;
  const fall =
    score != null && previous?.score > score && `▼ down from ${previous.score.toFixed(1)}`;
  const decided = decision && `${tally(decision)} · ${decision.by} · ${when(decision.at)}`;
  const summary = [
    h("b", round.final && !decision ? "Final draft" : `Round ${number}`),
    h(
      "span",
      joined(
        count(round.words, "word"),
        number > 1 && count(round.changes, "change"),
        round.notes != null && count(round.notes, "note"),
      ),
    ),
    score != null && h("span", `Score ${score.toFixed(1)}`, best === number && " · best"),
    fall && h("span.warning", fall),
    round.unreviewed && h("span.warning", "Unreviewed"),
    h("span.decided", decided || (!round.final && "Not decided yet")),
  ];
  const toggle = button(
    summary,
    () => desk.go("timeline", { ...desk.data.params, round: String(number) }),
    {
      class: "line",
      "aria-expanded": String(open),
    },
  );
  return h(
    "li.round",
    { key: number, class: open && "open" },
    toggle,
    open && details(desk, round, opened),
  );
}

function details(desk, round, opened) {
  const { number, usage, decision } = round;
  const models = usage.map((used) => used.model).join(", ") || "No model";
  const isFinal = desk.session.status === "finished" && number === desk.session.round;
  const actions = [
    number > 1 && button("See its changes", () => desk.go("changes", { to: String(number) })),
    round.at &&
      desk.may("work") &&
      button("Branch from here", () => desk.command("fork", { round: number })),
    round.at &&
      !isFinal &&
      desk.may("decide") &&
      button("Make this draft final", () => desk.ask("final", { round: number })),
  ];
  const stopped = STOP_REASONS[decision?.stop_reason];
  return h(
    "div.details",
    h(
      "div.top",
      h(
        "p.hint",
        joined(
          models,
          spending(usage),
          duration(round.seconds),
          opened.rubric && `${opened.rubric} rubric`,
        ),
      ),
      h("div.actions", actions),
    ),
    stopped && h("p", `The unattended run stopped here because ${stopped}.`),
    scores(opened),
    toolCalls(opened.tool_calls),
    opened.notices.map((notice) => h("p.warning", notice)),
    (opened.points.length > 0 || opened.protected.length > 0) &&
      points(opened, decision, desk.session.me),
    thread(opened.replies, desk.session.me),
    h(
      "details.draft",
      { open: !opened.points.length },
      h("summary", `Draft ${number}`),
      h("p", { dir: "auto", tabindex: 0 }, opened.draft),
    ),
  );
}

function toolCalls(calls) {
  if (!calls.length) return null;
  const line = ({ tool, arguments: given, result }) =>
    h("li", h("b", tool), " ", h("code", given), h("p.hint", { dir: "auto" }, result));
  const failed = calls.filter(({ result }) => result.startsWith("Error:")).length;
  const summary = joined(count(calls.length, "tool call"), failed && `${failed} failed`);
  return h("details.calls", h("summary", summary), h("ol", calls.map(line)));
}

function points(opened, decision, me) {
  const line = ({ given, approved, fate, by, replies, since }) =>
    h(
      "tr",
      h("td", given && note(given)),
      h(
        "td",
        h("b.fate", { class: fate }, FATES[fate]),
        by && h("span.hint", ` by ${by}`),
        since && h("span.hint", ` · ${since}`),
        fate !== "accepted" && approved && note(approved),
        thread(replies, me),
      ),
    );
  const held = (words) =>
    h(
      "tr",
      h("td"),
      h("td", h("b.fate.added", "Protected"), h("p", { dir: "auto" }, h("q", words))),
    );
  const signed = decision ? `As approved by ${decision.by}, ${when(decision.at)}` : "As approved";
  const head = h(
    "tr",
    h("th", { scope: "col" }, "The critique as given"),
    h("th", { scope: "col" }, signed),
  );
  return h(
    "table.points",
    h("thead", head),
    h("tbody", opened.points.map(line), opened.protected.map(held)),
  );
}

function note({ category, author, also, comment, quote, replacement, evidence: found }) {
  const fix =
    replacement === null
      ? h("q", quote)
      : [quote && h("del", quote), " ", replacement && h("ins", replacement)];
  return [
    h(
      "div.head",
      { class: hue(category) },
      h("b.category", capital(category)),
      h("span.by", [author, ...also].join(", ")),
    ),
    h("p", { dir: "auto" }, comment),
    (quote || replacement) && h("p.words", { dir: "auto" }, fix),
    found.map(evidence),
  ];
}
