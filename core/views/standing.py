"""The small facts about a session that the desk asks for with every poll."""

from typing import Any

from ..editorial.notes import OVERALL
from ..editorial.review import Reply
from ..models.weights import is_small
from ..runner.session import Session
from ..runner.team import Team
from ..settings import Settings
from ..text.forms import WORD, Form
from .record import entry_record


def standing(session: Session, settings: Settings, team: Team) -> dict[str, Any]:
    round, critic = session.round, settings.model_for("critic")
    form, given = Form(session.setup.format), session.entry.delegation
    signs = "never" if form == WORD else "code" if form.is_code else "at_cursor"
    return entry_record(session.entry) | {
        "status": session.status,
        "round": round.number,
        "pause": session.pause,
        "step": session.step,
        "open": session.open,
        "error": session.error,
        "progress": session.progress.plain(),
        "unattended": session.entry.delegation is not None,
        "run": given and (min(round.number - given.since + 1, given.rounds), given.rounds),
        "brief": session.setup.brief,
        "target": session.setup.words,
        "format": {
            "title": form.title,
            "suffix": session.setup.suffix or form.suffix,
            "signs": signs,
        },
        "notices": session.setup.notices if round.number == 1 else (),
        "model": team.whereabouts,
        "critic": "none" if critic.kind == "none" else "small" if is_small(critic) else "capable",
        "revises": settings.model_for("reviser").kind != "none",
        "me": team.user.lower(),
        "signedIn": team.person is not None,
        "admin": team.admin,
        "refused": team.refusals(session.entry),
        "mail": team.mails,
        "keepsBranches": team.in_branches(session.id) if team.person else {},
        "members": team.members(session.id) if team.person else {},
    }


def current_replies(session: Session) -> list[Reply]:
    """A note that carries over brings its replies. Each round's overall critique is a new one."""
    carried = {note.id for note in session.critique.notes} - {OVERALL}
    return [r for r in session.replies if r.round == session.round.number or r.note in carried]
