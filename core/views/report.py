"""A session as one printable page that needs no other file."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..editorial.rounds import Round
from ..runner.session import Session
from ..text.forms import Form
from .comparison import comparison
from .timeline import in_full, line


def report(session: Session, history: Sequence[Round], form: Form) -> bytes:
    source = Path(__file__).with_name("report.html").read_text("utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    rounds = [
        line(round, form, session.asked)
        | in_full(round, session.replies)
        | {"comparison": n and comparison(history[:n], history[: n + 1], form)}
        for n, round in enumerate(history)
    ]
    return template.render(session=session, rounds=rounds).encode()
