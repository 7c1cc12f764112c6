"""Sessions and their progress, worded for a person at a terminal."""

from typing import Any, TextIO

from ..editorial.notes import OVERALL
from ..storage.jobs import Progress
from ..text.words import printable, shorten


class Ticker:
    """A line for each new stage. A script hears only of a download, which nobody should miss."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._told = ""

    def __call__(self, progress: Progress) -> None:
        wanted = self._stream.isatty() or progress.label.startswith("Downloading")
        if wanted and progress.label and progress.label != self._told:
            self._told = progress.label
            print(printable(progress.label), file=self._stream, flush=True)


def describe(record: dict[str, Any]) -> str:
    round = record["rounds"][-1]
    stop = f" ({record['stop_reason']})" if record["stop_reason"] else ""
    lines = [record["title"], f"{record['id']}  round {round['number']}  {record['status']}{stop}"]
    if record["words"]:
        lines.append(f"words: {round['words']} / {record['words']}")
    if record["pause"]:
        lines.append(f"pause: {record['pause']}")
    if record["reviewer"]:
        lines.append(f"sent to: {record['reviewer']}{' alone' if record['exclusive'] else ''}")
    if round["number"] == 1:
        lines += record["notices"]
    lines += round["notices"]
    lines += [one["notice"] for one in round["requests"][-1:] if one["notice"]]
    for change in round["changes"]:
        lines.append(f"changed: “{shorten(change['before'])}” → “{shorten(change['after'])}”")
        lines += [f"  warning: {warning}" for warning in change["warnings"]]
    lines += [f"not done: {id}. {why}" for id, why in round["not_done_because"].items()]
    if round["summary"]:
        lines += ["", round["summary"]]
    lines += [f"{name}: {score:g}/10" for name, score in round["scores"].items()]
    for note in round["notes"]:
        fix = "" if note["replacement"] is None else f" → “{shorten(note['replacement'])}”"
        place = f"“{shorten(note['quote'])}”{fix}" if note["quote"] else "the whole draft"
        kind = f"query by {note['author']}" if note["query"] else note["category"]
        lines += ["", f"{note['id']}  {kind}  {place}", f"  {note['comment']}"]
        lines += [line for proposal in note["proposals"] for line in _wording(proposal)]
        lines += _said(record, note["id"])
    for change in round["tracked"]:
        lines += ["", f"{change['id']}  tracked by {change['author']}", f"  {change['comment']}"]
        lines += _said(record, change["id"])
    if messages := _said(record, OVERALL):
        lines += ["", "Messages", *messages]
    return "\n".join(lines)


def _wording(proposal: dict[str, Any]) -> list[str]:
    """Tell a proposal whole, for nobody should have to accept words that they have not seen."""
    saves = f", saves {proposal['saves']}" if proposal["saves"] > 0 else ""
    lines = [f"  wording {proposal['id']}{saves}"]
    for edit in proposal["edits"]:
        before, after = (f"“{' '.join(edit[side].split())}”" for side in ("quote", "text"))
        if edit["to"] is not None:
            lines.append(f"    move “{shorten(edit['quote'])}” to {edit['to']}")
        elif edit["quote"] and edit["text"]:
            lines.append(f"    {before} → {after}")
        else:
            lines.append(f"    cut {before}" if edit["quote"] else f"    add {after}")
    return lines + [f"    warning: {warning}" for warning in proposal["warnings"]]


def _said(record: dict[str, Any], note: str) -> list[str]:
    replies = (reply for reply in record["replies"] if reply["note"] == note)
    return [
        f"  {r['author']}: {r['text']}{' (resolved)' if r['resolves'] else ''}" for r in replies
    ]
