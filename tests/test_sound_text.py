"""With no model, sound text gets no note, and a typo is found in every format."""

import unicodedata

import pytest

from core.critics import grammar
from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.errors import InputError
from core.workspace import Workspace

from .support import decide, replace
from .word.builders import docx, unpacked
from .word.test_typeset import texts


def mended(workspace, name, text, **options):
    """The file, exported under its own extension with every note accepted."""
    file = File(name, text.encode())
    session = workspace.start(file, **options)
    decide(workspace, session, "finish", accept=[note.id for note in session.critique.notes])
    return workspace.export(session.id, file.suffix).decode()


SOUND = {
    "rare words.md": "The epigenetic marks are methylated in vitro.\n\nHer dependants left en "
    "masse.\n\nThe map is injective, and the claim is untestable.\n\nWe mixed tadelakt.",
    "names.md": "It was built by Mies van der Rohe.\n\nSeperate & Sons sold it to Mr Seperate.",
    "accents.txt": unicodedata.normalize("NFD", "We read her résumé at the café. It was naïve."),
    "soft hyphen.txt": "We did not re\xadceive the par\xadcel.",
    "repeats.md": "By noon the baker had had enough.\n\nPlease log in in the morning.\n\n"
    "She said that that was all. What it is is a mystery. They met in Walla Walla.",
    "articles.md": "We hold a FREE workshop.\n\nVitamin A is stored in the liver.\n\n"
    "It was an historic day for an MP. If option a is chosen, stop.",
    "abbreviations.md": "Harlow Tools Inc. makes the best chisels in the county.\n\n"
    "It takes approx. three hours to reach the summit, i.e. the whole morning.",
    "guessed grammar.txt": "He was easily induced to comply, for they did not wish him ill. "
    "We integrate over all values. One of its known options is to effect a change.",
    "homophones.txt": "It is no longer that quiet town. Rent, food, and fuel, were the main costs.",
    "quote.md": "> We left\n> before the boats came in to the pier.",
    "math.md": "The slope is \\( dy / dx \\) or $teh + x$ at that point.\n\n$$\nteh = 1\n$$\n\n"
    "where it is flat for a long while.",
    "wiki.md": "See [[recieve-queue]] and ![[teh.png]] for the details.\n\n> [!faq]- Is it folded?",
    "cite.md": "It holds [see @tbl-yeild], as @recieve says.\n\n## Results {#sec-resutls}",
    "label.md": "The [recieve guide] explains it.\n\n[recieve guide]: ./recieve.md",
    "templates.md": "Dear {{ recieve }}, see {% teh %} &nbsp; :recieve: {props.recieve} now.",
    "page.mdx": 'import Teh from "./teh"\n\n<Chart recieve={[1, 2]} teh={{a: 1}} />\n\nIt rose.',
    "shell.md": "Run this:\n\n    sudo systemctl restart teh daemon\n\nThen wait.",
    "paper.tex": "\\usepackage{amsmath}\n\\newcommand{\\teh}{x}\n\nAs shown by \\citet{recieve}, "
    "the wells fill first \\label{teh}. % teh comment\n\\begin{verbatim}\nteh $ {\n\\end{verbatim}",
    "page.rst": ".. raw:: html\n\n   <b>teh</b>\n\n.. code-block:: python\n\n   import teh\n\n"
    "See :ref:`recieve` and ``teh``::\n\n    teh recieve",
    "page.adoc": ":recieve: teh\n\n[source,sh]\n----\nteh recieve\n----\n\nSee <<teh>>, `teh`.",
    "page.html": '<style>teh{}</style><p class="teh">It is <code>teh</code>.</p><!-- teh -->',
    "tool.py": "import os\n\n\ndef teh(dct):\n    # cfg = recieve(dct)\n    return 'teh recieve'\n",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
def test_sound_text_gets_no_note(workspace, name):
    session = workspace.start(File(name, SOUND[name].encode()))
    assert [(note.quote, note.replacement) for note in session.critique.notes] == []


FAULTY = {
    "a.txt": "\tAnn could of stayed.\n\n\tBob will recieve it.\n\n# of guests: 2*3*4\n",
    "indented.md": '\tAnn could of stayed at home.\n\t"Well,"--she will recieve it.\n',
    "first lines.md": "    When the long day was finally over and the shop was shut, we could of\n"
    "gone home to our beds.\n",
    "a.md": ':::tip\nYou will recieve a code.\n:::\n\n<Aside type="tip">\n  You will recieve it.'
    '\n</Aside>\n\n<div class="box">\n    <p>You will recieve one.</p>\n</div>\n\n'
    "!!! note\n\n    You will recieve two.\n\n| We could of | b |\n|---|---|\n\n"
    "![You recieve this](a.png)[^1]\n\n[^1]: We could of.\n",
    "a.html": '<title>We recieve</title>\n<p id="recieve_">We could of <b>left</b> &amp; gone.\n'
    "<ul><li>You recieve it<li>Or not</ul>",
    "a.tex": "\\title{How to recieve}\n\\begin{document}\n\\section{We recieve}\nWe could of "
    "\\emph{left}~\\cite{a}.\\footnote{They recieve $x$.}\n\\begin{itemize}\n\\item You recieve it."
    "\n\\end{itemize}\n\\todo{we will recieve more}\n\\end{document}\n",
    "a.rst": "We recieve\n==========\n\nWe could of *left*.\n\n.. note:: You recieve it.\n\n"
    "   They recieve “two”.\n\n- We recieve it\n",
    "a.adoc": "= We recieve\n\nNOTE: We could of *left*.\n\n====\nYou recieve it.\n====\n\n"
    "* They https://a.example[recieve it]\n",
    "a.py": 'def get(x):\n    """We recieve it."""\n    return x  # we could of left\n',
    "a.c": "/* We will\n * recieve it. */\nint main() { return 0; }\n",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTY)
def test_the_export_differs_by_the_mended_typos_alone(workspace, name):
    right = FAULTY[name].replace("could of", "could have").replace("recieve", "receive")
    assert mended(workspace, name, FAULTY[name]) == right.replace("receive_", "recieve_")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "right"),
    [
        ("a.md", "We could **of** left early.", "We could **have** left early."),
        ("a.md", "It was the [the best](a.md) result.", "It was the [best](a.md) result."),
        ("a.md", "> We could\n> of left early.", "> We could\n> have left early."),
        ("a.txt", "We could\nof left early.", "We could\nhave left early."),
        ("a.html", "<p>We sent <i>the</i> the box.</p>", "<p>We sent <i>the</i> box.</p>"),
        ("a.tex", "We could \\emph{of} left early.", "We could \\emph{have} left early."),
        ("a.rst", "It occured\n==========\n", "It occurred\n===========\n"),
        ("a.txt", "Teh boat dont go to france.", "The boat don't go to France."),
    ],
)
def test_a_fix_across_markup_leaves_the_markup(workspace, name, text, right):
    assert mended(workspace, name, text) == right


def test_an_unattended_run_leaves_rare_words_alone(workspace):
    text = SOUND["rare words.md"]
    assert workspace.start(text, unattended=Delegation()).round.draft == text


def test_another_dialect_is_offered_its_own_spelling_and_no_other_word(workspace, monkeypatch):
    monkeypatch.setenv("STET_DIALECT", "british")
    text = "She fulfilled the order in a new color."
    assert mended(workspace, "a.txt", text) == text.replace("color", "colour")


def test_a_word_that_the_draft_or_a_source_uses_is_meant_unless_it_is_a_known_slip(workspace):
    def quotes(text, source=""):
        sources = [File("s.txt", source.encode())] if source else []
        return [note.quote for note in workspace.start(text, sources=sources).critique.notes]

    once = "The old gardden is shut."
    assert quotes(once) == ["gardden"]
    assert quotes(f"{once} That gardden is ours.") == quotes(once, "A gardden.") == []
    assert quotes("We recieve it and recieve more.", "They recieve.") == ["recieve"] * 2


def test_a_doubtful_fix_is_only_a_choice(workspace):
    [note] = workspace.start("We went throught the gate.").critique.notes
    assert note.replacement is None and note.warnings
    assert {"through", "thought"} <= {other.replacement for other in note.alternatives}


def test_one_word_flagged_many_times_is_as_many_notes_in_one_group(workspace):
    notes = workspace.start("We recieve it. " * 27 + "We could of gone.").critique.notes
    assert len({note.id for note in notes}) == 28
    assert [note.group for note in notes] == [notes[0].group] * 27 + [None] and notes[0].group


@pytest.mark.parametrize(
    ("name", "text", "notice"),
    [
        ("a.md", "Run it.\n\n    make the thing\n", "3 words not read, because as Markdown they"),
        ("a.tex", "It rose. % three more words", "3 words not read, because as LaTeX they"),
        (
            "a.txt",
            "The committee will meet.\n\nLe comité se réunira la semaine prochaine pour discuter.",
            "9 words not read, because they are not in English",
        ),
        ("deep.tex", "{" * 5000 + "Two words" + "}" * 5000, "2 words not read"),
    ],
    ids=lambda value: value[:8],
)
def test_what_goes_unread_is_said(workspace, name, text, notice):
    [said] = workspace.start(File(name, text.encode())).critique.notices
    assert notice in said


def test_source_code_takes_the_code_review_rubric_unless_another_is_named(workspace):
    file = File("Tool.PY", b"import os\n")
    started = workspace.start(file), workspace.start(file, rubric="general")
    assert [(s.setup.rubric, s.setup.format, s.title) for s in started] == [
        ("code-review", "code:python", "Tool.PY"),
        ("general", "code:python", "Tool.PY"),
    ]


def test_pasted_text_is_read_in_the_format_that_was_chosen(workspace):
    text = "\\label{recieve} We could of left."
    session = workspace.start(text, format="LaTeX")
    assert [note.quote for note in session.critique.notes] == ["could of"]
    assert workspace.export(session.id, ".tex").decode() == text
    with pytest.raises(InputError, match="no format 'latx'"):
        workspace.start(text, format="latx")


def test_plain_text_reaches_word_with_every_character(workspace, tmp_path):
    lines = ["a*b*c and *this*", "Call __init__ on <name>, C:\\dir\\*.txt", "# of guests", "> 50%"]
    session = workspace.start(File("a.txt", "\n\n".join([*lines, "1984. It was."]).encode()))
    again = workspace.start(File("a.docx", workspace.export(session.id, ".docx")))
    assert again.round.draft.split("\n\n")[:4] == lines
    assert b"numPr" not in unpacked(workspace.export(session.id, ".docx"))["word/document.xml"]


def test_a_rule_at_the_top_is_no_front_matter():
    assert texts("---\n\nNote: it rose.\n\nAnd **fell**.\n\n---\n") == [
        "---",
        "Note: it rose.",
        "And fell.",
        "---",
    ]


def test_words_in_a_word_style_for_code_are_code_and_come_back_as_they_were(workspace):
    def styled(style, text):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    file = docx(styled("SourceCode", "teh recieve `x`") + styled("Normal", "We recieve it."))
    session = workspace.start(File("a.docx", file))
    [note] = session.critique.notes
    decide(workspace, session, "finish", accept=[note.id])
    xml = unpacked(workspace.export(session.id, ".docx"))["word/document.xml"]
    assert b">teh recieve `x`<" in xml and b">receive<" in xml


def test_a_later_round_reads_only_what_changed_and_finds_what_a_fresh_one_would(
    workspace, home, monkeypatch
):
    draft = "We recieve it. It rained all day. They could of gone.\n\nThe old dog slept untill six."
    first = workspace.start(draft)
    rejected, *_ = first.critique.notes
    read, lint = [], grammar.lint
    monkeypatch.setattr(grammar, "lint", lambda text, *more: read.append(text) or lint(text, *more))
    add = [replace("all day", "the the whole day", draft)]
    second = decide(Workspace(home), first, reject=[rejected.id], add=add)
    assert read == ["It rained the the whole day."]
    fresh = workspace.start(second.round.draft).critique.notes
    found = (*second.critique.repeats, *second.critique.notes)
    assert [(n.span, n.replacement) for n in found] == [(n.span, n.replacement) for n in fresh]
    workspace.house.add_word("recieve")
    assert decide(workspace, second).critique.repeats == ()
