"""Text and Markdown files. A draft has LF line ends; the file's own come back on export."""

import json
import logging
import re
from collections import Counter

from rapidfuzz.distance import Levenshtein

from ..errors import InputError

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # `decode` says what it would warn of

_LINE_END = re.compile(r"\r\n?|\n")


def decode(name: str, data: bytes) -> tuple[str, str]:
    """Return the file's exact text, with any byte-order mark, and the codec that wrote it."""
    from bs4.dammit import EncodingDetector, UnicodeDammit  # slow, and the first page needs none

    # A mark decides, then UTF-8, then Windows-1252. Guessing by statistics misreads sound UTF-8.
    marked = EncodingDetector.strip_byte_order_mark(data[:4].ljust(4))[1]
    codec = marked or UnicodeDammit(data + b" ", ["utf-8", "cp1252"]).original_encoding or ""
    try:
        if (marked or codec in ("utf-8", "cp1252")) and "\0" not in (text := data.decode(codec)):
            return text, codec
    except UnicodeDecodeError:
        pass
    raise InputError(
        f"{name} is not text that Stet can read: it holds NUL bytes, or is in an unknown or "
        "mixed encoding. Save it as UTF-8."
    )


def with_lf(text: str) -> str:
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))


def read(name: str, data: bytes) -> tuple[str, str]:
    """Return the draft, and the map that `write` needs."""
    text, codec = decode(name, data)
    return with_lf(text), json.dumps({"codec": codec})


def notices(map: str) -> tuple[str, ...]:
    """Warn if the encoding was a guess: an old one-byte file does not name its own."""
    assumed = "This file was read as Windows-1252. If its accents look wrong, save it as UTF-8."
    return (assumed,) if json.loads(map)["codec"] == "cp1252" else ()


def write(draft: str, original: bytes, map: str) -> bytes:
    """Encode `draft` as the original was, or as marked UTF-8 if that lacks a new character."""
    codec = json.loads(map)["codec"]
    source = original.decode(codec)
    mark = "\ufeff" if source.startswith("\ufeff") else ""
    text = mark + _with_line_ends(draft, source)
    try:
        return text.encode(codec)
    except UnicodeEncodeError:
        return text.encode("utf_8_sig")


def _with_line_ends(draft: str, source: str) -> str:
    """Give each line of the draft its original line end, and a new line the commonest."""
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
