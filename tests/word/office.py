"""A person working on a file in LibreOffice Writer, played by a macro."""

import shutil
import subprocess
from xml.sax.saxutils import escape

from ..support import missing

_MODULE = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
    script:language="StarBasic">{}</script:module>"""
_MACRO = """
Dim doc, author
Function Setting(name, value)
    Dim made As New com.sun.star.beans.PropertyValue
    made.Name = name : made.Value = value : Setting = made
End Function
Function Found(words)
    search = doc.createSearchDescriptor() : search.SearchString = words
    Found = doc.findFirst(search)
End Function
Sub Retype(words, others, tracked)
    doc.RecordChanges = tracked
    Found(words).String = others
End Sub
Sub Remark(words, said)
    doc.RecordChanges = False
    note = doc.createInstance("com.sun.star.text.textfield.Annotation")
    note.Author = author : note.Content = said
    place = Found(words)
    place.Text.insertTextContent(place, note, True)
End Sub
Sub Answer(asked, said)
    doc.RecordChanges = False
    fields = doc.TextFields.createEnumeration()
    Do While fields.hasMoreElements()
        field = fields.nextElement()
        If field.supportsService("com.sun.star.text.textfield.Annotation") Then
            If field.Content = asked Then place = field.Anchor.End
        End If
    Loop
    note = doc.createInstance("com.sun.star.text.textfield.Annotation")
    note.Author = author : note.Content = said
    place.Text.insertTextContent(place, note, False)
End Sub
Sub Colour(words)
    doc.RecordChanges = False
    Found(words).CharColor = 255
End Sub
Sub Main
    On Error GoTo Done
    author = "{author}"
    provider = createUnoService("com.sun.star.configuration.ConfigurationProvider")
    user = provider.createInstanceWithArguments( _
        "com.sun.star.configuration.ConfigurationUpdateAccess", _
        Array(Setting("nodepath", "/org.openoffice.UserProfile/Data")))
    user.givenname = author : user.commitChanges()
    doc = StarDesktop.loadComponentFromURL("{given}", "_blank", 0, Array(Setting("Hidden", True)))
    {steps}
    doc.storeToURL("{saved}", Array(Setting("FilterName", "MS Word 2007 XML")))
Done:
    StarDesktop.terminate()
End Sub
"""


def edited(folder, data: bytes, author: str, *steps: str) -> bytes:
    """Each step is a line of Basic, such as `Retype "old", "new", True`."""
    if not shutil.which("soffice"):
        missing("LibreOffice is not installed")
    given, saved, profile = (folder / name for name in ("given.docx", "saved.docx", "profile"))
    given.write_bytes(data)
    saved.unlink(missing_ok=True)
    office = ["soffice", "--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}"]
    if not profile.exists():
        subprocess.run([*office, "--terminate_after_init"], check=True, timeout=120)
    macro = _MACRO.format(
        author=author, given=given.as_uri(), saved=saved.as_uri(), steps="\n".join(steps)
    )
    (profile / "user/basic/Standard/Module1.xba").write_text(_MODULE.format(escape(macro)), "utf-8")
    subprocess.run([*office, "macro:///Standard.Module1.Main"], check=True, timeout=120)
    return saved.read_bytes()
