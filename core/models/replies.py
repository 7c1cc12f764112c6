"""Getting the wanted text or object out of a model's reply."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from ..errors import ReplyError

Shape = TypeVar("Shape", bound=BaseModel)

_THINKING = re.compile(r"\A\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.S | re.I)
_TAGGED = re.compile(r"<text>(.*)</text>", re.S)
_FENCED = re.compile(r"\A```[\w-]*\n(.*)\n```\Z", re.S)
_PIECE = r"version|revision|rewrite|essay|draft|text|passage|sentence|paragraph|article|post|piece"
_CHEER = r"(?:sure|certainly|of course|okay|ok|absolutely)[!,.]"
_PREAMBLE = re.compile(
    rf"\A(?:{_CHEER}[ \t]*\n+"
    rf"|(?:{_CHEER} *)?(?:here(?: is|['’]s| are)|below is)\b"
    rf"[^\n:.]{{0,60}}\b(?:{_PIECE})s?\b[^\n:.]{{0,120}}:\s+"
    rf"|{_CHEER} *(?:here|below|i['’]ve|i have)\b[^\n]{{0,160}}\n+"
    rf"|\**(?:revised|rewritten|edited|corrected)(?: (?:{_PIECE}))?:\**\s+)",
    re.I,
)
_SIGN_OFF = re.compile(
    r"\n\s*\n(?:---+\s*)?(?:let me know if|i hope this (?:helps|meets)|would you like me to"
    r"|feel free to (?:ask|let me))[^\n]*\Z",
    re.I,
)
_REFUSAL = re.compile(
    r"\A(?:(?:i['’]m |i am )?sorry,? (?:but )?|as an ai\b[^.]{0,40}, )?"
    r"i(?: can['’]?t| cannot| won['’]t|['’]m (?:unable|not able) to| am (?:unable|not able) to) "
    r"(?:help (?:you )?with|assist|comply|fulfil+|do that|provide)\b.{0,300}\Z",
    re.I | re.S,
)


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def read_text(reply: str, original: str = "") -> str:
    """The reply without a chatty wrapper. What `original` has itself is never taken for one."""
    text = reply.strip()
    if "<text>" not in original and "</text>" not in original:
        if tagged := _TAGGED.search(text):
            return tagged[1].strip()
        text = text.removeprefix("<text>").removesuffix("</text>").strip()
    elif (tagged := _TAGGED.fullmatch(text)) and not _TAGGED.fullmatch(original):
        return tagged[1].strip()
    if _REFUSAL.match(text) and not re.search(r"(?i)\bi\b.{0,12}(?:can|won|able)", original):
        raise ReplyError("The model declined the request. Reword it, or try another model.")
    opens_so = re.match(r"(?i)\W*(?:here|below|sure|certainly|of course|ok|absolutely)", original)
    if not opens_so or (_PREAMBLE.match(text + " ") and _repeats_opening(text, original)):
        text = _PREAMBLE.sub("", text)
    if not _SIGN_OFF.search("\n\n" + original.rpartition("\n\n")[2]):
        text = _SIGN_OFF.sub("", text)
    if (fenced := _FENCED.match(text)) and "```" not in original:
        text = fenced[1]
    if re.fullmatch(r'["“][^"“”]*["”]', text) and not re.search('["“”]', original):
        text = text[1:-1]
    if not text.strip():
        raise ReplyError("The model's reply held no text. Try again, or try another model.")
    return text.strip()


def _repeats_opening(text: str, original: str) -> bool:
    """Whether the original's own "Here is" follows the model's."""
    return _PREAMBLE.sub("", text).lower().split()[:1] == original.lower().split()[:1]


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    """Without a title that repeats each field's name: providers charge for a schema's tokens."""
    return shape.model_json_schema(schema_generator=_Untitled)


def read_object(reply: str, shape: type[Shape]) -> Shape:
    """Broken JSON is an error: repairing it could invent a score or lose a note."""
    try:
        return shape.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1])
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        why = f"{field}: {fault['msg']}" if field else "it is not the JSON that was asked for"
        raise ReplyError(
            f"The model's reply could not be read ({why}). Try again, or try another model."
        ) from None
