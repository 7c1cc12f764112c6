"""The four steps of a round."""

import time
from typing import Any, Literal, cast

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from ..critics import panel
from ..critics.reading import Reading
from ..critics.rewrites import held_to_style
from ..editorial.decisions import Decision
from ..editorial.rounds import Origin, Round, Setup, total
from ..editorial.sheets import styled
from ..editorial.values import now
from ..errors import ModelError
from ..models.chat import chat_with
from ..models.work import Work
from ..revision import prompts
from ..revision.research import research
from ..revision.round import revised
from ..settings import Dialect
from ..text.spans import Span
from ..text.splice import Splice
from .context import Context, step_name
from .state import State, round_of, setup_of, state_of


def draft(state: State, runtime: Runtime[Context]) -> State:
    round, setup, context = _given(state, runtime)
    text, origin = round.draft, Origin(at=now())
    if not text:
        work, started = context.work(step_name(1, "draft")), time.monotonic()
        chat = chat_with(context.settings().model_for("writer"), work)
        if chat is None:
            raise ModelError("Drafting from a brief needs a model. Choose one in Settings.")
        work.show("Gathering material")
        web = context.settings().search if setup.web else None
        material, calls = research(chat, setup.brief, context.sources(), web)
        work.show("Writing the first draft")
        rubric = styled(context.house.rubric(setup.rubric), context.house.sheet(setup.style))
        text = prompts.write(chat, rubric, setup.brief, material, setup.words)
        origin = origin.but(tool_calls=calls, **_cost(work, started))
    memory = round.memory.but(unread=(Span(0, len(text)),))
    written: State = {} if round.draft else {"draft": text}
    return written | state_of(round.but(origin=origin, memory=memory), "origin", "memory")


def critique(state: State, runtime: Runtime[Context]) -> State:
    round, setup, context = _given(state, runtime)
    work, started = context.work(step_name(round.number, "critique")), time.monotonic()
    settings, sheet = context.settings(), context.house.sheet(setup.style)
    sources = context.sources()
    if len(sources) != round.memory.sources:  # every claim is checked against a new one
        round = round.but(memory=round.memory.but(checked=()))
    reading = Reading(
        draft=round.draft,
        rubric=context.house.rubric(setup.rubric),
        chat=chat_with(settings.model_for("critic"), work),
        brief=setup.brief,
        memory=round.memory,
        dialect=cast(Dialect, sheet.setting("dialect")) or settings.dialect,
        dictionary=context.house.dictionary(),
        lessons=tuple(text for _, text in context.house.lessons(setup.rubric)),
        sources=sources,
        web=settings.search if setup.web else None,
        format=setup.format,
        sheet=sheet,
    )
    given, memory = panel.critique(reading, work)
    given, memory = given.but(**_cost(work, started)), memory.but(sources=len(sources))
    return state_of(round.but(critique=given, memory=memory), "critique", "memory")


def review(state: State) -> State:
    """The runner checks a decision first: one that raised here would be replayed for ever."""
    decision = interrupt({"round": state["number"]}, response_schema=Decision)
    return {"decision": decision.plain()}


def revise(state: State, runtime: Runtime[Context]) -> State:
    round, setup, context = _given(state, runtime)
    decision = Decision.model_validate(round.decision)
    work, started = context.work(step_name(round.number, "revise")), time.monotonic()
    sheet = context.house.sheet(setup.style)
    rubric = styled(context.house.rubric(setup.rubric), sheet)
    chat = chat_with(context.settings().model_for("reviser"), work)
    origin, memory = revised(round, decision, setup, rubric, chat, context.sources())
    if not decision.unattended:  # where a warning would come too late; the next critique sees it
        origin = held_to_style(round.draft, origin, rubric, sheet, setup.format)
    context.confirm()
    final = decision.action == "finish"
    if final and not origin.changes and not origin.not_done:
        return {"final": True}
    following = Round(
        number=round.number + 1,
        draft=Splice(change.edit for change in origin.changes).apply(round.draft),
        origin=origin.but(**_cost(work, started)),
        memory=memory.but(sources=round.memory.sources),
        final=final,
    )
    return state_of(following)


def after_revise(state: State) -> Literal["critique", "__end__"]:
    return "__end__" if state["final"] else "critique"


def _given(state: State, runtime: Runtime[Context]) -> tuple[Round, Setup, Context]:
    return round_of(state), runtime.context.amended(setup_of(state)), runtime.context


def _cost(work: Work, started: float) -> dict[str, Any]:
    seconds = round(time.monotonic() - started, 1)
    return {"usage": total(work.spent()), "seconds": seconds, "at": now()}
