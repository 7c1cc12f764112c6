"""The list of known misspellings that the `typos` program keeps."""

import json
import subprocess
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, files

from ..errors import StetError

#: How `typos` exits when it has found none, and some.
_RAN = (0, 2)


@cache
def _program() -> str | None:
    """Find the `typos` program. None on Windows on ARM, for which it has no build."""
    try:
        return next(str(file.locate()) for file in files("typos") or () if file.stem == "typos")
    except PackageNotFoundError:
        return None


def corrections(words: Iterable[str]) -> dict[str, list[str]]:
    """Return what each of the words that is on the list may be meant for."""
    if not (listed := "\n".join(words)) or not (program := _program()):
        return {}
    command = [program, "-", "--isolated", "--format=json"]
    ran = subprocess.run(command, input=listed, capture_output=True, encoding="utf-8")
    if ran.returncode not in _RAN:
        raise StetError(f"The spelling check failed: typos stopped with code {ran.returncode}.")
    found = map(json.loads, ran.stdout.splitlines())
    return {one["typo"]: one["corrections"] for one in found if one.get("corrections")}
