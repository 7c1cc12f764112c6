"""From a decided round to what the next one starts with."""

from ..editorial import colleagues
from ..editorial.decisions import Decision, approved_notes
from ..editorial.memory import protected_after, rejected_after, remember
from ..editorial.notes import Critique
from ..editorial.rounds import Memory, Origin, Round, Setup
from ..editorial.rubrics import Rubric
from ..models.chat import Chat
from .revise import fitted, revise


def revised(
    round: Round, decision: Decision, setup: Setup, rubric: Rubric, chat: Chat | None
) -> tuple[Origin, Memory]:
    critique, protected = round.critique or Critique(), protected_after(round.memory, decision)
    approved = approved_notes(round.draft, critique, decision)
    waiting = colleagues.undecided(critique.tracked, (*decision.accept, *decision.reject))
    origin = revise(
        round.draft,
        fitted(round.draft, approved, protected, rubric.form_for(setup.format)),
        protected,
        chat=chat,
        rubric=rubric,
        format=setup.format,
        rejected=rejected_after(round.memory, critique, decision),
        held=colleagues.held(round.draft, waiting),
        brief=setup.brief,
        focus=round.memory.focus,
        unattended=decision.unattended,
    )
    return origin, remember(round, critique, decision, origin)
