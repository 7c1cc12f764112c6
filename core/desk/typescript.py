"""The desk's TypeScript types, made from the models. Run: python -m core.desk.typescript"""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from .answers import Answer
from .messages import Message

FILE = Path(__file__).with_name("protocol.ts")
_HEAD = "// Written by `python -m core.desk.typescript` from the models beside it. Do not edit.\n"
_PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}

Schema = dict[str, Any]


def typescript() -> str:
    """Return the protocol's types as TypeScript.

    A field with a default may be left out of a message, but every answer has it.
    """
    sent, received = _definitions(Message), _definitions(Answer)
    interfaces = [
        _interface(name, schema, complete=name not in sent)
        for name, schema in sorted((received | sent).items())
    ]
    operation = _type(sent["Message"]["properties"]["operations"]["items"])
    return "\n".join([_HEAD, f"export type Operation = {operation};\n", *interfaces])


def _definitions(model: type[BaseModel]) -> dict[str, Schema]:
    schema = model.model_json_schema()
    return {model.__name__: schema, **schema["$defs"]}


def _interface(name: str, schema: Schema, *, complete: bool) -> str:
    if "properties" not in schema:
        return f"export type {_name(name)} = {_type(schema)};\n"
    lines = [f"export interface {_name(name)} {{"]
    if about := schema.get("description"):
        lines.insert(0, f"/** {about.splitlines()[0]} */")
    for field, kind in schema["properties"].items():
        sign = "" if complete or field in schema.get("required", ()) else "?"
        lines.append(f"  {field}{sign}: {_type(kind)};")
    return "\n".join([*lines, "}\n"])


def _name(reference: str) -> str:
    """Name a type for TypeScript: pydantic's "Layer_Card_" is "CardLayer"."""
    words = re.findall(r"[A-Z][A-Za-z]*", reference.rpartition("/")[2])
    return "".join(reversed(words))


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return _name(reference)
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": kinds} | {"oneOf": kinds}:
            return " | ".join(map(_type, kinds))
        case {"prefixItems": kinds}:
            return f"[{', '.join(map(_type, kinds))}]"
        case {"items": kind}:
            return f"({each})[]" if " | " in (each := _type(kind)) else f"{each}[]"
        case {"additionalProperties": kind}:
            return f"Record<string, {_type(kind)}>"
        case {"type": "null"}:
            return "null"
    return _PLAIN[schema["type"]]


if __name__ == "__main__":
    FILE.write_text(typescript(), "utf-8")
