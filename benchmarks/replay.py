"""The critic's model, with its replies kept in a file."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessageChunk

from core.models.chat import Chat
from core.models.probe import Unwatched
from core.settings import default_home, load_settings

from . import passages


@dataclass(frozen=True)
class CachedChat(Chat):
    """Replays whole replies, so that filters can be compared without asking the model again."""

    path: Path
    known: dict[str, dict[str, Any]]

    def reply(self, messages: Sequence[Any], **options: Any) -> AIMessageChunk:
        key = hashlib.sha256(json.dumps([self.model.name, messages]).encode()).hexdigest()
        if key not in self.known:
            reply = super().reply(messages, **options)
            logprobs = reply.response_metadata.get("logprobs")
            self.known[key] = {"key": key, "text": reply.text, "logprobs": logprobs}
            with self.path.open("a", encoding="utf-8") as file:
                print(json.dumps(self.known[key]), file=file)
        row = self.known[key]
        metadata = {"logprobs": row["logprobs"]}
        return AIMessageChunk(content=row["text"], response_metadata=metadata)


def open_chat(cache: Path | None) -> Chat | None:
    model = load_settings(default_home()).model_for("critic")
    if model.kind == "none":
        return None
    if cache is None:
        return Chat(model, Unwatched())
    known = {row["key"]: row for row in passages.rows(cache)} if cache.exists() else {}
    return CachedChat(model, Unwatched(), cache, known)
