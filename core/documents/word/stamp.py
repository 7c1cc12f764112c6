"""A document property that says which draft was exported. Word and LibreOffice keep it."""

from lxml import etree

from .package import Package

_NAME = "Stet draft"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_CUSTOM, _TYPES = f"{_OFFICE}/custom-properties", f"{_OFFICE}/docPropsVTypes"
_CONTENT = "application/vnd.openxmlformats-officedocument.custom-properties+xml"
#: What Office requires of a property that a user or a program has defined.
_USER_DEFINED = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"
_LAST_SAVED_BY = (
    "{http://schemas.openxmlformats.org/package/2006/metadata/core-properties}lastModifiedBy"
)


def stamp_of(package: Package) -> str:
    for root in map(package.tree, package.related("custom-properties", "")):
        for found in root:
            if found.get("name") == _NAME:
                return "".join(map(str, found.itertext())).strip()
    return ""


def saved_by(package: Package) -> str:
    roots = map(package.tree, package.related("core-properties", ""))
    return next((root.findtext(_LAST_SAVED_BY) or "" for root in roots), "").strip()


def stamp(package: Package, text: str) -> None:
    """Stamp the file in place of any earlier stamp. With no text, only remove that."""
    root = next(map(package.tree, package.related("custom-properties", "")), None)
    if root is not None:
        root[:] = [found for found in root if found.get("name") != _NAME]
    if not text or package.strict:  # Strict spells these namespaces in a way of its own
        return
    if root is None:
        root = etree.fromstring(f'<Properties xmlns="{_CUSTOM}" xmlns:vt="{_TYPES}"/>')
        package.attach(
            root, "docProps/custom", "", f"{_OFFICE}/relationships/custom-properties", _CONTENT
        )
    numbers = (int(pid) for found in root if (pid := found.get("pid", "")).isdecimal())
    attributes = {"fmtid": _USER_DEFINED, "pid": str(max([1, *numbers]) + 1), "name": _NAME}
    added = etree.SubElement(root, f"{{{_CUSTOM}}}property", attributes)
    etree.SubElement(added, f"{{{_TYPES}}}lpwstr").text = text
