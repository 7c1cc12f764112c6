"""Colleagues' work at the desk: where their changes stand, and files that go out and come back."""

import base64
import binascii
from typing import Any

from ..documents.reading import File
from ..editorial.tracked import Part, Tracked
from ..errors import InputError
from ..text.words import slug, storable
from ..workspace import Workspace
from .messages import Command


def main_part(change: Tracked) -> Part:
    """Choose the part that a change's card stands beside: for a move, where the words went."""
    if change.kind == "move":
        return max(change.parts, key=lambda part: len(part.after))
    return change.parts[0]


def download(workspace: Workspace, id: str, command: Command) -> dict[str, Any]:
    """Export the session or, if asked to warn and the file would leave something out, say what."""
    session = workspace.session(id)
    if command.warn and not command.report:
        caveats = workspace.caveats(session).of_export(command.text, tracked=command.tracked)
        if caveats:
            return {"caveats": caveats}
    data = workspace.export(id, command.text, tracked=command.tracked, report=command.report)
    name = slug(session.title) or "draft"
    return {"name": name + command.text, "file": base64.b64encode(data).decode()}


def uploaded(command: Command) -> File:
    try:
        return File(storable(command.text)[-200:], base64.b64decode(command.file, validate=True))
    except (binascii.Error, ValueError) as error:
        raise InputError("The file did not arrive whole. Choose it again.") from error
