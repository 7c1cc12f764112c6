"""Word files with other people's changes and comments in them, from literal XML."""

import random
from itertools import count

from . import builders as b

ANN, BOB = "Ann Lee", "Bob Roy"
DATES = {ANN: "2024-03-04T09:30:00Z", BOB: "2024-03-06T16:45:00Z"}
W14 = "http://schemas.microsoft.com/office/word/2010/wordml"
W15 = "http://schemas.microsoft.com/office/word/2012/wordml"
_ids = count(1000)
_LETTERS = str.maketrans("0123456789", "aebicodufy")


def signed(author: str) -> str:
    date = DATES.get(author, "2031-01-01T00:00:00Z")
    return f'w:id="{next(_ids)}" w:author="{author}" w:date="{date}"'


def tracked(kind: str, author: str, *parts: str) -> str:
    runs = b._runs(parts)
    if kind == "del":
        runs = runs.replace("<w:t ", "<w:delText ").replace("</w:t>", "</w:delText>")
    return f"<w:{kind} {signed(author)}>{runs}</w:{kind}>"


def ins(author: str, *parts: str) -> str:
    return tracked("ins", author, *parts)


def cut(author: str, *parts: str) -> str:
    return tracked("del", author, *parts)


def swap(author: str, old: str, new: str) -> str:
    return cut(author, old) + ins(author, new)


def ending(kind: str, author: str, *parts: str, style: str = "") -> str:
    """A paragraph whose own mark is tracked."""
    return b.paragraph(*parts, style=style, layout=f"<w:rPr><w:{kind} {signed(author)}/></w:rPr>")


def moved(kind: str, author: str, name: str, text: str) -> str:
    """One end of a paragraph's move. `kind` is moveFrom or moveTo."""
    start = signed(author)
    opening = f'<w:{kind}RangeStart {start} w:name="{name}"/>'
    closing = f"<w:{kind}RangeEnd {start.split()[0]}/>"
    return ending(kind, author, opening, tracked(kind, author, text)) + closing


def row(kind: str, author: str, *texts: str) -> str:
    cells = "".join(b.cell(ending(kind, author, tracked(kind, author, text))) for text in texts)
    return f"<w:tr><w:trPr><w:{kind} {signed(author)}/></w:trPr>{cells}</w:tr>"


def bolded(author: str, text: str) -> str:
    return b.run(text, f"<w:b/><w:rPrChange {signed(author)}><w:rPr/></w:rPrChange>")


def with_threads(*blocks: str, threads, **parts: str) -> bytes:
    """`threads` has (id, author, text, id of the comment that it answers, resolved) for each."""
    comments = "".join(
        f'<w:comment w:id="{key}" w:author="{author}" w:date="{DATES[author]}">'
        f'<w:p xmlns:w14="{W14}" w14:paraId="{key + 1:08X}">{b.run(text)}</w:p></w:comment>'
        for key, author, text, _, _ in threads
    )
    entries = "".join(
        f'<w15:commentEx w15:paraId="{key + 1:08X}" w15:done="{int(done)}"'
        + ("/>" if first is None else f' w15:paraIdParent="{first + 1:08X}"/>')
        for key, _, _, first, done in threads
    )
    files = dict(b.unpacked(b.docx(*blocks, comments=comments, commentsExtended="", **parts)))
    files["word/commentsExtended.xml"] = (
        f'<w15:commentsEx xmlns:w15="{W15}">{entries}</w15:commentsEx>'
    )
    files["word/_rels/document.xml.rels"] = files["word/_rels/document.xml.rels"].replace(
        f"{b.OFFICE}/relationships/commentsExtended".encode(),
        b"http://schemas.microsoft.com/office/2011/relationships/commentsExtended",
    )
    return b.archive(files)


MOVED = "The reading room stays open until nine."


def report() -> bytes:
    """Seven changes by two people, a change of formatting, and three comment threads."""
    return with_threads(
        b.heading("The town library"),
        b.paragraph("It has stood for ", swap(ANN, "forty", "fifty"), " years on the square."),
        moved("moveFrom", BOB, "move1", MOVED),
        b.paragraph(
            "Loans ",
            b.commented(0, b.commented(1, "doubled last winter")),
            cut(BOB, ", to general surprise"),
            ". The roof leaks",
            ins(ANN, " badly"),
            ins(BOB, " in spring"),
            ".",
            b.mark(1),
        ),
        ending("ins", ANN, ins(ANN, "A mobile van serves the villages.")),
        b.paragraph(
            b.commented(2, "Children come on Saturdays."), " They are ", bolded(ANN, "loud"), "."
        ),
        moved("moveTo", BOB, "move1", MOVED),
        b.paragraph("The council ", b.commented(3, "votes in May"), swap(BOB, ".", "!")),
        footnotes=b.note(1, "The survey is in the archive."),
        threads=[
            (0, ANN, "Is there a source for this?", None, False),
            (1, BOB, "The annual report, I think.", 0, False),
            (2, BOB, "Lovely. Keep.", None, True),
            (3, ANN, "Say which day.", None, False),
        ],
    )


def at_random(seed: int) -> bytes:
    """Every kind of change, beside and inside one another. No word stands twice."""
    rng, numbers, notes = random.Random(seed), count(), []

    def words() -> str:
        return " ".join(f"w{next(numbers)}".translate(_LETTERS) for _ in range(rng.randint(1, 3)))

    def who() -> str:
        return rng.choice([ANN, BOB])

    def noted(author: str, kind: str) -> str:
        key = len(notes) + 1
        inside = (
            ending(kind, author, tracked(kind, author, words())) if kind else b.paragraph(words())
        )
        notes.append(f'<w:footnote w:id="{key}">{inside}</w:footnote>')
        return tracked(kind, author, b.mark(key)) if kind else b.mark(key)

    def inline() -> str:
        return rng.choice(
            [
                lambda: b.run(f" {words()}"),
                lambda: b.run(f" {words()}"),
                lambda: ins(who(), f" {words()}"),
                lambda: cut(who(), f" {words()}"),
                lambda: b.run(" ") + swap(who(), words(), words()),
                lambda: (
                    f"<w:ins {signed(ANN)}>{b.run(' ' + words())}{cut(BOB, ' ' + words())}</w:ins>"
                ),
                lambda: b.run(" ") + bolded(who(), words()) + b.run(f" {words()}"),
                lambda: (
                    b.run(" ") + b.link(words(), ins(who(), f" {words()}")) + b.run(f" {words()}")
                ),
                lambda: noted(who(), rng.choice(["", "ins", "del"])),
            ]
        )()

    def line() -> list[str]:
        return [words(), *(inline() for _ in range(rng.randint(0, 4))), "."]

    def whole(kind: str) -> str:
        return ending(kind, author := who(), tracked(kind, author, words() + "."))

    def grid() -> str:
        table = b.table([words(), words()], [b.cell(b.paragraph(*line())), words()])
        extra = row(rng.choice(["ins", "del"]), who(), words(), words())
        return table.replace("</w:tbl>", f"{extra}</w:tbl>") + b.paragraph(words())

    def move() -> str:
        author, name, text = who(), f"move{next(numbers)}", words()
        ends = [moved(kind, author, name, text) for kind in rng.sample(["moveFrom", "moveTo"], 2)]
        return b.paragraph(*line()).join(ends)

    makers = [
        *[lambda: b.paragraph(*line())] * 3,
        lambda: whole("ins"),
        lambda: whole("del"),
        lambda: ending(rng.choice(["ins", "del"]), who(), *line()) + b.paragraph(*line()),
        lambda: b.item(*line()) + b.paragraph(words()),
        grid,
        move,
    ]
    blocks = [rng.choice(makers)() for _ in range(rng.randint(1, 6))]
    return b.docx(b.heading(words()), *blocks, b.paragraph(*line()), footnotes="".join(notes))
