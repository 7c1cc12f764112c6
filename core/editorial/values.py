"""What every stored value shares."""

import hashlib
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from ..text.words import storable

#: Text from a person or a model.
Text = Annotated[str, BeforeValidator(lambda v: storable(v) if isinstance(v, str) else v)]
Offset = Annotated[int, Field(ge=0, strict=True)]
#: A time as `now` writes it.
Moment = Annotated[
    str,
    AfterValidator(
        lambda at: datetime.fromisoformat(at).astimezone(UTC).isoformat(timespec="seconds")
    ),
]


class Value(BaseModel):
    """Stored as plain JSON, so a field added later needs a default."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **fields: Any) -> Self:
        """Return a copy with those fields changed, validated as a new value is."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return self.model_validate(given | fields)

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def fingerprint(*parts: object) -> str:
    return hashlib.blake2s(repr(parts).encode(), digest_size=6).hexdigest()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
