"""Text and Markdown files. A draft has LF line ends; the file's own come back on export."""

import codecs
import json
import re
from collections import Counter

from charset_normalizer import from_bytes
from rapidfuzz.distance import Levenshtein

from ..errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LINE_END = re.compile(r"\r\n?|\n")
_MARKS = {codecs.BOM_UTF32_LE: "utf_32_le", codecs.BOM_UTF32_BE: "utf_32_be"} | {
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}


def decode(name: str, data: bytes) -> tuple[str, str]:
    """The file's text exactly, with any byte-order mark, and the codec that wrote it."""
    match = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text in an encoding that Stet reads. Save it as UTF-8.")
    codec = next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), match.encoding)
    return data.decode(codec), codec


def with_lf(text: str) -> str:
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))


def read(name: str, data: bytes) -> tuple[str, str]:
    """The draft, and the map that `write` needs."""
    text, codec = decode(name, data)
    return with_lf(text), json.dumps({"codec": codec})


def write(draft: str, original: bytes, map: str) -> bytes:
    """`draft` as the original was saved; as marked UTF-8 if its encoding lacks a new character."""
    codec = json.loads(map)["codec"]
    source = original.decode(codec)
    text = "\ufeff" * source.startswith("\ufeff") + _with_line_ends(draft, source)
    try:
        return text.encode(codec)
    except UnicodeEncodeError:
        return text.encode("utf_8_sig")


def _with_line_ends(draft: str, source: str) -> str:
    """Each line keeps its own end, and a new line takes the commonest."""
    ends = _LINE_END.findall(source)
    old, new = with_lf(source).split("\n"), draft.split("\n")
    usual = Counter(ends).most_common(1)[0][0] if ends else "\n"
    if len(set(ends)) <= 1:
        return usual.join(new)
    kept = {
        j + n: ends[i + n]
        for _, i, k, j, m in Levenshtein.opcodes(old, new).as_list()
        for n in range(min(k - i, m - j, len(ends) - i))
    }
    return "".join(line + kept.get(n, usual) for n, line in enumerate(new[:-1])) + new[-1]
