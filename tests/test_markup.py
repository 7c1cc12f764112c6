"""Each format's reader holds for any text, and no edit leaves its markup broken."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.documents import word
from core.documents.reading import File
from core.editorial.guards import warnings
from core.editorial.unattended import Delegation
from core.text.forms import PROSE, Form
from core.text.mending import breaks, mended
from core.text.spans import Span, subtract
from core.text.splice import Edit, Splice
from core.views.manuscript import manuscript

from .scripted import remark, review
from .strategies import PIECES
from .support import decide, drafts, replace, span_of

SIGNS = {
    "text": ["{{ a }}", "www.a.example", "    "],
    "markdown": "** _ $ $$ [^1] [^1]: [[ ]] [@a] <b> </b> <!-- ::: !!! --- ![ ]( ) \\( { } |-| "
    "~~ 1.",
    "word": "** _ [^1] [^1]: <br> [ ]( ) |-| 1.",
    "latex": "\\emph{ { } $ \\[ % \\begin{itemize} \\end{itemize} \\item \\verb|a| \\ & \\section{ "
    '\\begin{verbatim} \\begin{equation} \\end{equation} \\footnote{ [ ] \\"u \\href{a}{ {\\em',
    "html": "<p> </p> <b> </b> <li> <ul> </ul> <br> <pre> <script> <!-- --> &amp; < <![ {{ }} <h1>",
    "rst": "** `` :: .. note:: ==== _ :ref: [1]_ +--+ >>> .. _a: 1.",
    "asciidoc": "== ---- ==== [source] // :: + _ <<a>> footnote:[ ] |=== . https://a[",
    "code:python": "\"\"\" ''' def = ( )",
    "code:c": "/* */ // #include",
}


def texts_in(format):
    signs = SIGNS[format].split() if isinstance(SIGNS[format], str) else SIGNS[format]
    return st.lists(st.sampled_from([*PIECES, *signs, *signs, "   "]), max_size=30).map("".join)


@pytest.mark.slow
@pytest.mark.parametrize("format", SIGNS)
@settings(max_examples=300)
@given(data=st.data())
def test_any_text_is_read_as_spans_that_are_in_order_and_lose_nothing(format, data):
    text, form = data.draw(texts_in(format)), Form(format)
    read, whole = form.read(text), Span(0, len(text))
    blocks = [block.span for block in read.blocks]
    for spans in (blocks, [mark.span for mark in read.marks], read.sentences):
        assert all(a.end <= b.start for a, b in pairwise(spans))
        assert all(whole.covers(span) and span.start < span.end for span in spans)
    assert not "".join(span.of(text) for span in subtract([whole], blocks)).strip()
    assert all(block.span.covers(block.body) for block in read.blocks)
    assert len(read.flow) == len(text)
    for passage in read.passages:
        prose = read.prose(passage.body)
        for found in re.finditer("cat", prose.text):
            assert prose.source(Span(*found.span())).of(text) == "cat"
    assert len(manuscript(text, form)["blocks"]) == len(blocks)
    assert word.write(text, text, form=form).startswith(b"PK")


MARKED = {
    "markdown": "Aa **bb cc** dd *ee* ff [gg hh](x.y) ii `jj kk` ll ***mm nn***, oo $p + q$ rr.",
    "html": '<p>Aa <b>bb cc</b> dd <i>ee</i> <a href="x">gg <b>hh</b></a>.</p>\n<p>Ii jj.</p>',
    "latex": "Aa \\textbf{bb \\emph{cc}} dd {\\em ee} ff\\footnote{Gg hh.} ii $p + q$\\cite{k} ll.",
    "rst": "Aa **bb cc** dd *ee* ff `gg hh <x.y>`_ ii ``jj kk`` ll.",
    "asciidoc": "Aa *bb cc* dd _ee_ ff https://x.y[gg hh] ii `jj kk` ll.",
}


@pytest.mark.parametrize("format", MARKED)
def test_any_run_of_words_can_be_cut_and_only_they_go(format):
    text, form = MARKED[format], Form(format)
    words = list(re.finditer(r"(?i)\b([a-z])\1\b", text))
    for first in range(len(words)):
        for last in range(first, len(words)):
            cut = Edit(words[first].start(), words[last].end(), "")
            made = mended(text, [cut], form)
            result = Splice(made).apply(text)
            left = [found[0] for found in (*words[:first], *words[last + 1 :])]
            assert [found[0] for found in re.finditer(r"(?i)\b([a-z])\1\b", result)] == left
            assert not breaks(text, made, form) and not form.parse(result).strays, result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "cuts", "right"),
    [
        ("a.md", "It is **now required** here.", ["now"], "It is **required** here."),
        ("a.md", "It is **required now** here.", ["now"], "It is **required** here."),
        ("a.md", "It is *very* cold.", ["very"], "It is cold."),
        ("a.md", "It is cold, *very*.", ["very"], "It is cold,."),
        ("a.md", "It is **so very** cold.", ["so", "very"], "It is cold."),
        ("a.md", "**Now** go.", ["Now"], "go."),
        ("a.md", "See [the old map](a.md) now.", ["See [the "], "[old map](a.md) now."),
        ("a.md", "**One** and **two**.", ["** and **"], "**Onetwo**."),
        ("a.md", "It is **cold** now.", ["**"], "It is cold now."),
        ("a.md", "So $a + b$ holds.", ["So $a"], "$a + b$ holds."),
        ("a.md", "| a | b |\n|-|-|\n| c d | e f |", ["d | e"], "| a | b |\n|-|-|\n| c  |  f |"),
        ("a.md", "Run it.\n\n```\na\nb\n```", ["it.\n\n```\na\n"], "Run \n```\nb\n```"),
        ("a.tex", "It is \\emph{very} cold.", ["very"], "It is cold."),
        ("a.html", "<p>One a.</p>\n<p>b two.</p>", ["a.</p>\n<p>b "], "<p>One two.</p>"),
        ("a.txt", "It is **now required** here.", ["now"], "It is ** required** here."),
    ],
)
def test_a_persons_cut_takes_the_words_and_leaves_the_formatting(
    workspace, name, text, cuts, right
):
    session = workspace.start(File(name, text.encode()))
    done = decide(workspace, session, "finish", add=[replace(cut, "", text) for cut in cuts])
    assert (done.round.draft, done.round.origin.not_done) == (right, {})
    assert not any("broken" in w for change in done.round.origin.changes for w in change.warnings)


def test_a_cut_in_a_word_file_leaves_the_bold(workspace):
    text = "Payment is **now required** before entry.\n"
    session = workspace.start(File("a.docx", word.write(text, text)))
    decide(workspace, session, "finish", add=[replace("now", "", text)])
    assert word.read(workspace.export(session.id, ".docx")).text == text.replace("now ", "")


def test_going_back_to_a_draft_gives_exactly_that_draft(workspace):
    text = "It is ** odd** here."
    session = decide(workspace, workspace.start(text), add=[replace("** odd", "**so odd", text)])
    assert workspace.make_final(session.id, 1).round.draft == text


def test_a_critics_fix_leaves_the_markup_whole(workspace, model):
    model.on("copy", {"edits": [remark("now", "Wordy.", "")]})
    session = workspace.start("Payment is **now required** here.")
    done = decide(workspace, session, "finish", accept=[session.critique.notes[0].id])
    assert done.round.draft == "Payment is **required** here."


def rewritten(workspace, model, text, reply, format="", asked="Reword.", words="river"):
    model.on("rewrite", reply)
    session = workspace.start(text, format=format)
    return decide(workspace, session, add=[{**span_of(text, words), "comment": asked}])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "text", "old", "new", "warning"),
    [
        ("markdown", "The river **rose** fast.", "**", "", "Drops emphasis"),
        ("markdown", "The river rose [@key].", " [@key]", "", "Drops a citation: [@key]"),
        ("markdown", "The river rose in [[Ely]].", "[[Ely]]", "Ely", "Drops a link or code"),
        ("markdown", "The river rose by $a + b$.", "+", "-", "Alters math"),
        ("markdown", "The river [rose] fast.\n\n[rose]: a", "[rose]", "grew", "Drops a link"),
        ("latex", "The river rose \\citep{a}.", "{a}", "{b}", "Alters a citation"),
        ("latex", "The river rose by half.", "half", "a % more", "Adds markup"),
        ("html", "<p>The river <em>rose</em>.</p>", "<em>rose</em>", "rose", "Drops emphasis"),
        ("rst", "The river rose :math:`a+b`.", "+", "-", "Alters math"),
        ("text", "The river ran for over seven decades.", "over ", "", "Drops a number's qualif"),
        (
            "text",
            "The river towns are brave and deserve to prevail, but they wait.",
            " and deserve to prevail, but",
            ". But",
            "Drops words that were not asked to go",
        ),
    ],
)
def test_a_rewrite_that_loses_something_is_warned_of(
    workspace, model, format, text, old, new, warning
):
    session = rewritten(workspace, model, text, lambda r: r.passage.replace(old, new), format)
    [change] = session.round.origin.changes
    assert any(given.startswith(warning) for given in change.warnings), change.warnings


@pytest.mark.parametrize(
    ("text", "reply", "asked"),
    [
        ("The river **rose** by about 3 feet.", "The river **grew** by roughly 3 feet.", "Reword."),
        ("The river rose and the wise old owls hooted.", "The river rose.", "Make it shorter."),
        ("The river rose, and the town woke.", "The river rose. The town woke.", "Split this."),
    ],
)
def test_a_rewrite_that_does_as_asked_is_not(workspace, model, text, reply, asked):
    [change] = rewritten(
        workspace, model, text, reply, asked=asked, words=text
    ).round.origin.changes
    assert change.warnings == ()


@pytest.mark.parametrize(
    ("format", "text", "reply"),
    [
        ("latex", "The river rose.", "The \\emph{river rose."),
        ("html", "<p>The river rose.</p>", "The <b>river rose."),
        ("markdown", "The river rose.", "The **river rose."),
    ],
)
def test_a_rewrite_that_would_break_markup_is_not_done(workspace, model, format, text, reply):
    round = rewritten(workspace, model, text, reply, format).round
    assert round.draft == text and "broken the markup" in next(iter(round.origin.not_done.values()))


RIVER = "The river rose in the night."


@pytest.mark.parametrize(
    "reply",
    [
        "<text>I cannot assist with that request.</text>",
        "Unfortunately, I can't rewrite this passage.",
        "<text>As an AI language model, I have no opinion on rivers.</text>",
        "I apologize, but I am unable to edit that.",
    ],
)
def test_a_refusal_never_enters_the_draft(workspace, model, reply):
    session = rewritten(workspace, model, RIVER, reply)
    assert "declined" in session.error and drafts(workspace, session.id) == [RIVER]


@pytest.mark.slow
@pytest.mark.parametrize(
    "reply",
    [
        "<text>Here is the revised text:\n\n{}</text>",
        "<text>{} (Note: I changed the verb.)</text>",
        "{}\n\nNote: I replaced “rose”.",
        "{}\n\n**Changes made:**\n- a stronger verb",
        "<text>{}<|im_end|></text>",
        "{}<|eot_id|>assistant\nMore?",
        "\x1b[1m{}\x1b[0m\x1b",
        "<text>```\n{}\n```</text>",
    ],
)
def test_a_wrapper_is_taken_off_inside_the_tags_too(workspace, model, reply):
    better = "The river surged in the night."
    assert rewritten(workspace, model, RIVER, reply.format(better)).round.draft == better


@pytest.mark.slow
@pytest.mark.parametrize(
    "reply",
    [
        "That is outside my remit, regrettably.",
        "The river surged in the night. This rewrite is stronger.",
        "The river surged in the night.\n\nHope that is of use!",
    ],
)
def test_what_cannot_be_told_from_a_rewrite_is_warned_of_and_never_taken_unattended(
    workspace, model, reply
):
    assert all(c.warnings for c in rewritten(workspace, model, RIVER, reply).round.origin.changes)
    model.on("review", review(notes=[remark("rose", "Reword.")]))
    model.on("plan", {"steps": []})
    session = workspace.start(RIVER, unattended=Delegation(rounds=1))
    assert set(drafts(workspace, session.id)) == {RIVER}


def test_retyping_a_decomposed_accent_changes_nothing(workspace, model):
    text = "The river passes the cafe\u0301 at night."
    session = rewritten(workspace, model, text, "The stream passes the café at night.")
    assert session.round.draft == text.replace("river", "stream")
    assert warnings(text, Edit(21, 26, "café")) == ()


def test_a_line_break_tag_is_held_like_any_other():
    draft = "One line<br>and the next, with <kbd>Esc</kbd>."
    held = [span.of(draft) for span in PROSE.markup(draft, Span(0, len(draft)))]
    assert "<br>" in held
