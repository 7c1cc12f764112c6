"""Making a value from what a person filled in, with faults told in the form's own words."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..errors import InputError

_Shape = TypeVar("_Shape", bound=BaseModel)


def filled(shape: type[_Shape], fields: Mapping[str, Any], advice: Mapping[str, str]) -> _Shape:
    """Return the value, or raise `InputError` with the `advice` for its first bad field."""
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        own = fault["msg"].removeprefix("Value error, ")
        field = str(fault["loc"][0]) if fault["loc"] else ""
        raise InputError(advice.get(field) or f"{own[0].upper()}{own[1:]}.") from None
