"""Getting the wanted text or object out of a model's reply."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from rapidfuzz import fuzz

from ..errors import ReplyError

Shape = TypeVar("Shape", bound=BaseModel)

_THINKING = re.compile(
    r"\A\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)"
    # Where the server's template opened the thought, the reply holds only its end.
    r"|\A(?:(?!<think>).)*?</think>(?=\n|\Z)",
    re.S | re.I,
)
_TAGGED = re.compile(r"<text>(.*)</text>", re.S)
_FENCED = re.compile(r"\A```[\w-]*\n(.*)\n```\Z", re.S)
_PIECE = r"version|revision|rewrite|essay|draft|text|passage|sentence|paragraph|article|post|piece"
_CHEER = r"(?:sure|certainly|of course|okay|ok|absolutely)[!,.]"
_I_DID = r"i(?:['’]ve| have)? (?:chang|replac|remov|kept|made|add|re(?:word|writ|wrot|vis)|short)"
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
    r"|feel free to (?:ask|let me))[^\n]*\Z"
    # A remark on what was done, in brackets or on lines of its own.
    r"|\s*[(\[]\**(?:note|n\.b\.|explanation|changes?(?: made)?)\**:[^\n]{0,600}[)\]]\W*\Z"
    rf"|\s*[(\[]{_I_DID}[^\n]{{0,600}}[)\]]\W*\Z"
    rf"|\n\s*(?:---+\s*)?\**(?:note\**:\** *(?:{_I_DID}|the (?:{_PIECE}|word|original))"
    r"|(?:explanation|changes(?: made)?)\**:)[^\0]{0,2000}\Z",
    re.I,
)
_REFUSAL = re.compile(
    r"\A(?:(?:unfortunately|(?:i['’]m |i am )?(?:sorry|afraid)|i apologi[sz]e)[,.]? (?:but )?)?"
    r"(?:as an? (?:ai|(?:large )?language model)\b"
    r"|i(?: can['’]?t| cannot| won['’]t| will not| must decline to"
    r"|(?:['’]m| am) (?:unable|not able) to) "
    r"(?:help (?:you )?with|assist|comply|fulfil+|do that|provide|edit"
    r"|re(?:write|vise|word|phrase))\b).{0,600}\Z",
    re.I | re.S,
)
#: The tokens that end a model's turn, which a server with the wrong template lets through.
_END_OF_TURN = re.compile(
    r"<[|｜][\w▁ ]{1,40}[|｜]>|<(?:end|start)_of_turn>|</s>\s*\Z|\[/?INST\]|<eos>"
)
_CONTROL = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]"
)


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def without_noise(reply: str, original: str = "") -> str:
    """Drop control characters, and whatever follows the end of the model's turn."""
    text = _CONTROL.sub(lambda found: found[0] if found[0] in original else "", reply)
    turns = [text] if _END_OF_TURN.search(original) else _END_OF_TURN.split(text)
    return next(filter(str.strip, turns), "").strip()


def read_text(reply: str, original: str = "") -> str:
    """The reply without a chatty wrapper, which may be inside the tags that were asked for.

    What `original` has itself is never taken for one.
    """
    text, tagged = reply.strip(), None
    if "<text>" not in original and "</text>" not in original:
        tagged = _TAGGED.search(text)
        text = without_noise(text, original).removeprefix("<text>").removesuffix("</text>").strip()
    elif not _TAGGED.fullmatch(original):
        tagged = _TAGGED.fullmatch(text)
    if tagged and not tagged[1].strip():
        return ""
    text = without_noise(tagged[1] if tagged else text, original)
    if _REFUSAL.match(text) and not _may_be_its_own(text, original):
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


def _may_be_its_own(refusal: str, original: str) -> bool:
    """Whether the writer's own words refuse something too, and these are much the same."""
    refuses = re.search(r"(?i)\bi\b.{0,12}(?:can|won|will|able)|\bas an? (?:ai|lang)", original)
    return bool(refuses) and fuzz.token_set_ratio(refusal.lower(), original.lower()) >= 60


def _repeats_opening(text: str, original: str) -> bool:
    """Whether the original's own "Here is" follows the model's."""
    return _PREAMBLE.sub("", text).lower().split()[:1] == original.lower().split()[:1]


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def in_order(*keys: str) -> ConfigDict:
    """Make a shape's schema ask for just these keys, all of them, in its prompt's order.

    A server that holds a model to a schema writes keys in its order, and may skip optional ones.
    A reply is still read if it has others, or lacks one that has a default.
    """

    def arrange(schema: dict[str, Any]) -> None:
        schema["properties"] = {key: schema["properties"][key] for key in keys}
        schema["required"] = list(keys)
        for field in schema["properties"].values():
            field.pop("default", None)

    return ConfigDict(json_schema_extra=arrange)


def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    """Return a shape's schema without its titles: providers charge for a schema's tokens."""
    return shape.model_json_schema(schema_generator=_Untitled)


def read_object(reply: str, shape: type[Shape]) -> Shape:
    """Read the JSON object in a reply.

    Broken JSON is an error: repairing it could invent a score or lose a note.
    """
    try:
        return shape.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1])
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        why = f"{field}: {fault['msg']}" if field else "it is not the JSON that was asked for"
        raise ReplyError(
            f"The model's reply could not be read ({why}). Try again, or try another model."
        ) from None
