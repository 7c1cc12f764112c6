"""What a tab asks for once."""

import base64
from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..runner.asking import Asking
from ..workspace import Workspace
from .colleagues import download, uploaded
from .messages import Command


def obey(workspace: Workspace, id: str, command: Command) -> dict[str, Any]:
    """The fields of its outcome or, under "go", the screen to go to and its parameters."""
    match command.name:
        case "go":
            return {"go": (command.screen, {"session": id} | command.params)}
        case "fork":
            return {"go": ("review", {"session": workspace.fork(id, command.round).id})}
        case "final":
            final = workspace.make_final(id, command.round, command.pause)
            return {"go": ("review", {"session": final.id})}
        case "delete":
            workspace.delete(id)
            return {"go": ("inbox", {})}
        case "download":
            return download(workspace, id, command)
        case "style_page":
            page = base64.b64encode(workspace.style_page(id)).decode()
            return {"name": "style-sheet.html", "file": page}
        case "source":
            sources = workspace.sources(id)
            if not 0 <= command.round < len(sources):
                raise InputError("This session has no such source.")
            return sources[command.round].plain()
    actions: dict[str, Callable[[], object]] = {
        "rename": lambda: workspace.rename(id, command.text),
        "cancel": lambda: workspace.cancel(id),
        "retry": lambda: workspace.resume(id),
        "skip": lambda: workspace.skip(id),
        "delegate": lambda: workspace.delegate(id, command.delegation, command.pause),
        "reword": lambda: workspace.reword(id, command.text or None),
        "add_word": lambda: workspace.house.add_word(command.text),
        "lesson": lambda: workspace.house.answer_lesson(
            workspace.session(id).setup.rubric, command.text, approved=command.approved
        ),
        "reopen": lambda: workspace.editing(id).reopen(),
        "receive": lambda: workspace.receive(id, uploaded(command)),
        "cancel_ask": lambda: Asking(workspace.editing(id)).cancel(command.text),
        "target": lambda: workspace.set_target(id, command.words),
        "brief": lambda: workspace.set_brief(id, command.text),
        "add_source": lambda: workspace.add_source(id, uploaded(command)),
        "take_over": lambda: workspace.take_over(id),
        "share": lambda: workspace.team.share(id, command.person, command.role),
        "send": lambda: workspace.team.send(
            id, command.person, only=command.only, message=command.text
        ),
        "hand_back": lambda: workspace.team.hand_back(id, command.text),
    }
    if command.name not in actions:
        raise InputError("This page is out of date. Reload it.")
    actions[command.name]()
    return {}
