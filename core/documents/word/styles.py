"""What a document's styles mean, and the styles that new text needs."""

import re
from collections.abc import Iterator

from .ooxml import Element, P, above, find, fragment, integer, make, tag, value
from .package import Package

_MONOSPACE = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas" w:cs="Consolas"/><w:sz w:val="20"/>'
_CODE = re.compile(
    r"(?:(?:source|inline|html) ?)?code(?: ?(?:block|listing|sample|text))?(?: ?char)?"
    r"|html ?(?:preformatted|keyboard|typewriter)(?: ?char)?|verbatim(?: ?char)?"
    r"|(?:preformatted|source|macro) ?text|macro",
    re.I,
)
_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="999999"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
_DEFINITIONS = {
    **{
        f"heading {rank}": (
            "paragraph",
            '<w:qFormat/><w:pPr><w:keepNext/><w:spacing w:before="320" w:after="120"/>'
            f'<w:outlineLvl w:val="{rank - 1}"/></w:pPr><w:rPr><w:b/><w:sz w:val="{size}"/>'
            "</w:rPr>",
        )
        for rank, size in enumerate([36, 30, 26, 24, 22, 22], start=1)
    },
    "Quote": ("paragraph", '<w:qFormat/><w:pPr><w:ind w:left="720" w:right="720"/></w:pPr>'),
    "List Paragraph": (
        "paragraph",
        '<w:qFormat/><w:pPr><w:spacing w:before="40" w:after="40"/></w:pPr>',
    ),
    "Table Text": ("paragraph", '<w:pPr><w:spacing w:before="60" w:after="60"/></w:pPr>'),
    "Source Code": ("paragraph", f"<w:rPr>{_MONOSPACE}</w:rPr>"),
    "footnote text": (
        "paragraph",
        '<w:pPr><w:spacing w:before="0" w:after="40"/></w:pPr><w:rPr><w:sz w:val="20"/></w:rPr>',
    ),
    "footnote reference": ("character", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'),
    "Verbatim Char": ("character", f"<w:rPr>{_MONOSPACE}</w:rPr>"),
    "Hyperlink": ("character", '<w:rPr><w:color w:val="0563C1"/><w:u w:val="single"/></w:rPr>'),
    "Table Grid": (
        "table",
        f"<w:tblPr><w:tblBorders>{_BORDERS}</w:tblBorders><w:tblCellMar>"
        '<w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar>'
        "</w:tblPr>",
    ),
}
_DEFAULTS = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>'
    '<w:sz w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>'
    '<w:spacing w:before="120" w:after="120" w:line="276" w:lineRule="auto"/></w:pPr>'
    "</w:pPrDefault></w:docDefaults>",
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
    "<w:qFormat/></w:style>",
)


class Styles:
    """Looks styles up by name, since their ids are translated with Word's interface."""

    def __init__(self, package: Package) -> None:
        self._package = package
        root = package.part("styles")
        found = [] if root is None else root.findall(tag("style"))
        self._by_id = {style.get(tag("styleId"), ""): style for style in found}
        self._ids = {_name(style): key for key, style in self._by_id.items()}

    def setting(self, paragraph: Element, path: str) -> str | None:
        """A paragraph property: its own, or else its style's."""
        holders = [paragraph, *self._lineage(value(paragraph, "pPr/pStyle"))]
        return _first(holders, f"pPr/{path}")

    def is_on(self, run: Element, name: str) -> bool:
        """Whether a run is set apart as bold (`b`) or italic (`i`) within its paragraph."""
        holders = [run, *self._lineage(value(run, "rPr/rStyle"))]
        return _first(holders, f"rPr/{name}") not in (None, "0", "false", "off")

    def rank(self, paragraph: Element) -> int:
        """A heading's rank, or 0."""
        if named := re.fullmatch(r"title|heading ([1-9])", self._style_name(paragraph)):
            return int(named[1] or 1)
        level = integer(self.setting(paragraph, "outlineLvl"), 9)
        return level + 1 if 0 <= level < 9 else 0

    def is_quote(self, paragraph: Element) -> bool:
        return self._style_name(paragraph) in ("quote", "intense quote", "block text")

    def is_code(self, run: Element) -> bool:
        """Whether its style, or its paragraph's, is named as one for code. A font is no proof."""
        keys = value(run, "rPr/rStyle"), value(above(run, P), "pPr/pStyle")
        return any(_CODE.fullmatch(_name(self._by_id.get(key)) or key) for key in keys if key)

    def ensure(self, name: str) -> str:
        """Return the id of the document's style of that name, adding one if there is none."""
        if name.lower() not in self._ids:
            kind, xml = _DEFINITIONS[name]
            key = name.title().replace(" ", "")
            while key in self._by_id:
                key += "_"
            style = fragment(f'<w:style w:type="{kind}" w:styleId="{key}">{xml}</w:style>')
            if kind == "paragraph" and "normal" in self._ids:
                style.insert(0, make("basedOn", val=self._ids["normal"]))
            style.insert(0, make("name", val=name))
            self._package.ensure("styles").append(style)
            self._by_id[key], self._ids[name.lower()] = style, key
        return self._ids[name.lower()]

    def _style_name(self, paragraph: Element) -> str:
        key = value(paragraph, "pPr/pStyle") or ""
        return _name(self._by_id.get(key)) or key.lower().replace("heading", "heading ")

    def _lineage(self, key: str | None) -> Iterator[Element]:
        seen = set()
        while key is not None and key in self._by_id and key not in seen:
            seen.add(key)
            yield self._by_id[key]
            key = value(self._by_id[key], "basedOn")


def set_defaults(package: Package) -> None:
    """Set the font and spacing of a new document."""
    package.ensure("styles").extend(map(fragment, _DEFAULTS))


def _name(style: Element | None) -> str:
    return (value(style, "name") or "").lower()


def _first(holders: list[Element], path: str) -> str | None:
    return next((value(holder, path) for holder in holders if find(holder, path) is not None), None)
