"""What to say before Finish, and before an export that will not carry everything."""

from collections.abc import Sequence

from ..editorial.colleagues import undecided
from ..editorial.notes import OVERALL
from ..editorial.review import Review
from ..editorial.threads import by_note, decided, resolved
from ..editorial.tracked import Tracked
from ..editorial.values import Value
from ..runner.library import Library
from ..runner.session import Session
from ..text.forms import WORD
from .inbox import counted

#: Changes that are named one by one.
LISTED = 10


class Caveats(Value):
    """Sentences for a person, by what they are about to do."""

    finish: tuple[str, ...] = ()
    #: The two Word exports, and any export as text.
    clean: tuple[str, ...] = ()
    tracked: tuple[str, ...] = ()
    text: tuple[str, ...] = ()

    def of_export(self, suffix: str, *, tracked: bool) -> tuple[str, ...]:
        """Pick those for an export of the draft with that extension."""
        if suffix.lower() != ".docx":
            return self.text
        return self.tracked if tracked else self.clean


def caveats(library: Library, session: Session, review: Review, typed: bool = False) -> Caveats:
    """List what an export will not carry.

    `typed` says that the working text has edits which `review` does not hold.
    """
    round = session.round
    in_draft = undecided(round.memory.tracked, decided(round) if round.final else ())
    unsent = (
        ["This round's verdicts and edits are not in the file until you Revise or Finish."]
        if session.open and (typed or review.but(late={}, found={}) != Review())
        else []
    )
    asked = {note.id for note in session.critique.notes or round.memory.carried if note.query}
    asked |= {item.id for item in round.decision.add if item.query} if round.decision else set()
    talk = (asked - decided(round) | by_note(session.replies).keys()) - resolved(session.replies)
    left_out = [f"This file leaves out {counted(len(talk - {OVERALL}), 'open comment')}."]
    plain = [
        *unsent,
        *_listed(in_draft, "This file will include {} by colleagues, with no mark to show it:"),
        *(left_out if talk - {OVERALL} else ()),
    ]
    passed_through = [notice for notice in session.setup.notices if notice.startswith("Tracked")]
    messages = ["Messages sent with a hand-off stay in Stet."] if OVERALL in talk else []
    lost = _formatting(library.sessions.returned(session.id), session.setup.format == WORD.format)
    return Caveats(
        finish=_listed(
            undecided(round.memory.tracked, decided(round, review)),
            "The final draft includes {} by colleagues. A tracked Word export still marks each:",
        ),
        clean=(*plain, *passed_through, *lost),
        tracked=(*unsent, *messages, *lost),
        text=tuple(plain),
    )


def _formatting(returned: Sequence[str], began_in_word: bool) -> list[str]:
    """Say which file's formatting an export loses.

    An export is written into one file at most, so the look of any other is not in it.
    """
    if began_in_word and len(returned) > 1:
        return [f"Its formatting and pictures are those of {returned[-1]}, the last to come back."]
    if returned and not began_in_word:
        return [f"It is typeset afresh, without any formatting or pictures from {returned[-1]}."]
    return []


def _listed(changes: Sequence[Tracked], opening: str) -> tuple[str, ...]:
    if not changes:
        return ()
    lines = [f"• {change.author}: {change.comment}" for change in changes[:LISTED]]
    more = [f"And {len(changes) - LISTED:,} more."] if len(changes) > LISTED else []
    return opening.format(counted(len(changes), "undecided change")), *lines, *more
