"""The draft against itself."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.critics.consistency import consistency
from core.critics.house_style import breaches
from core.critics.reading import Reading
from core.editorial.choices import chosen
from core.editorial.rubrics import parse_rubric, presets
from core.editorial.sheets import CONVENTIONS, Rule, Sheet
from core.editorial.unattended import Delegation
from core.text.splice import Splice

from .editor import Editor
from .support import decide, replace

GENERAL = parse_rubric(presets()["general"])
MIXED = "Send an email today. We read each email twice.\n\nNo e-mail is lost, and old e-mails stay."
MIXED += " An email is kept."


def read(draft, format="markdown"):
    [portion] = consistency(Reading(draft, GENERAL, format=format))
    return portion.read()


def fixes(draft, format="markdown"):
    return [(note.quote, note.replacement) for note in read(draft, format).notes]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("draft", "quote", "fix"),
    [
        ("Send an email. Each email is read. E-mails are kept.", "E-mails", "Emails"),
        ("Our website is new. The website works. See the web site now.", "web site", "website"),
        ("It is a long-term plan with a long term cost.", "long term", "long-term"),
        ("The colour is a colour that has no color.", "color", "colour"),
        ("Our neighbour did us a favour at the center.", "center", "centre"),
        ("We organise and realise what we summarize.", "summarize", "summarise"),
        ("Her judgement was his judgement, not my judgment.", "judgment", "judgement"),
        ("Ask the Trust Board. We told the trust board.", "trust board", "Trust Board"),
        ("We met the Council, and then the council met us.", "council", "Council"),
        ("GitHub hosts it. It is on GitHub, as Github says.", "Github", "GitHub"),
        ("Katherine came. We met Katherine. Then Catherine left.", "Catherine", "Katherine"),
        ("We met Dr Okonkwo, and then Dr Okonwko left.", "Okonwko", "Okonkwo"),
        ('It’s “one” and “two” and "three".', '"three"', "“three”"),
        ("It’s so and she’s so, but he isn't.", "isn't", "isn’t"),
        ("It rose—fast—and fell – slowly.", " – ", "—"),
        ("From 5 May 2024 and 6 June 2024 to July 7, 2024.", "July 7, 2024", "7 July 2024"),
        ("It was 5% and 6% and then 7 per cent.", "7 per cent", "7%"),
        ("The NAO wrote. The National Audit Office (NAO) is slow.", "NAO", None),
        ("A land trust (LT) helps. The land trust (LT) grew.", "land trust (LT)", "LT"),
        ("A land trust (LT) helps. The long tail (LT) grew.", "long tail (LT)", None),
        ("We meet on Monday, 5 March 2026.", "Monday", "Thursday"),
        ("There are three reasons: cost, time, space and noise.", "three", "four"),
        ("Two things matter:\n\n- cost\n  - rent\n- time\n- space", "Two", "Three"),
        ("I see two risks. First, rain. Second, wind. Third, snow.", "two", "three"),
        ("See Table 1 and Table 3.\n\nTable 1. Costs", "Table 3", None),
        ("The cost is in Figure 2.", "Figure 2", None),
        ("We open in the spring. We open in the spring.", " We open in the spring.", ""),
        ("It was late (very late. We left.", "(very", None),
        ("She said “we left early. Then it rained.\n\nIt stopped.", "“we", None),
        ("It cost TK pounds.", "TK", None),
    ],
)
def test_a_fault_gets_one_note_at_its_place(draft, quote, fix):
    assert fixes(draft) == [(quote, fix)]


@pytest.mark.parametrize(
    "draft",
    [
        "A well-known author is well known.",
        "In the long term we need a long-term plan.",
        "We set up the set-up. They re-sign it, or resign.",
        "A black bird is not always a blackbird. Maybe it may be.",
        "Send an email. She wrote, “My e-mail has no color.” Its colour is red.",
        "Send an email.\n\n> My e-mail is down.\n\nRun `e-mail` or see [e-mail](http://a.b/e-mail).",
        "The colour of *The Color Purple* is the colour of the Kennedy Center.",
        "Four hours for our tour. We filled and filed it. Advise the prize.",
        "# The Trust Board Meets\n\nA trust board helps. Trust boards meet. We may go in May.",
        "Katherine Lee met Catherine Shaw. We saw Ann and Anne. Julia knows Julian.",
        "He left Geneva as a Genevan, for Austria and Australia, Iran and Iraq.",
        "Pages 3–5 and 1990 – 1995 are lost—all of them—and x - y is small.",
        "# The NAO\n\nThe National Audit Office (NAO) wrote. The NAO is slow.",
        "We meet on Thursday, 5 March 2026, or on Friday 6 March.",
        "There are three reasons: cost, research and development, and time.",
        "Two teams found these:\n\n- rot\n- damp\n- mice",
        "There are five reasons, including these: cost and time.",
        "See Figure 2 of Smith, and Supplementary Table 4.",
        "“It was late.\n\n“We left,” she said. The girls’ coats were wet in the ’90s.",
        'It is 6" wide: a) cheap, b) small :) and in [0, 1).',
        "Keep a TODO list.\n\n```\n# TODO (\n```",
        "We will not give up on this town. " * 3,
    ],
)
def test_real_differences_quotations_titles_and_code_are_left_alone(draft):
    assert fixes(draft) == []


@pytest.mark.parametrize(
    ("format", "draft", "fixed"),
    [
        ("latex", r"It was 5\% and 6\% and 7 per cent. % 8 percent", r"5\% and 6\% and 7\%. %"),
        (
            "html",
            '<p class="color">A colour, a <b>colour</b>, a <b>color</b>.</p>',
            "a <b>colour</b>.",
        ),
        ("text", "Our web\nsite, the web site and the website.", "and the web site."),
        ("text", "There are two ways:\n\n- up\n- down\n- out\n\nPick.", "three ways"),
    ],
)
def test_a_fix_is_written_in_the_draft_s_format(format, draft, fixed):
    [note] = read(draft, format).notes
    assert fixed in Splice([note.edit]).apply(draft)


def test_a_label_that_nothing_defines_is_reported():
    draft = r"See \ref{fig:a} and \ref{fig:b}. \begin{figure}\label{fig:a}\end{figure}"
    assert fixes(draft, "latex") == [("fig:b", None)]


def test_the_rarer_form_is_chosen_on_one_card_and_taken_back_whole(workspace):
    session = workspace.start(MIXED)
    editor, group = Editor(workspace, session.id), session.critique.choices[0].group
    editor.do("choose", group=group, option=1)
    assert editor.text == MIXED.replace("email", "e-mail")
    assert [card["note"]["group"] for card in editor.cards] == [group] * 5
    editor.do("judge", notes=[card["id"] for card in editor.cards], verdict=None)
    assert (editor.text, [card["state"] for card in editor.cards]) == (MIXED, ["open"] * 2)


@pytest.mark.parametrize(
    ("option", "form", "gone"), [(0, "email", "e-mail"), (1, "e-mail", "email")]
)
def test_either_form_can_be_chosen_and_kept(workspace, option, form, gone):
    session = workspace.start(MIXED)
    [choice] = session.critique.choices
    assert [(o.label, o.count) for o in choice.options] == [("email", 3), ("e-mail", 2)]
    assert {note.group for note in session.critique.notes} == {choice.group}
    picked = chosen(choice, option, session.critique.notes)
    workspace.house.sheets.add_rules(session.setup.style, choice.options[option].rules)
    session = decide(
        workspace,
        session,
        edit={id: {"replacement": words} for id, words in picked.accept.items()},
        reject=picked.reject,
        add=[{"start": e.start, "end": e.end, "replacement": e.text} for e in picked.add],
    )
    assert (session.round.draft, session.critique.notes) == (MIXED.replace(gone, form), ())
    assert f"<b>{form}</b>, not {gone}" in workspace.style_page(session.id).decode()
    [note] = workspace.start(f"Old {gone}s stay.").critique.notes
    assert (note.replacement, note.rule) == (
        f"{form}s",
        f"House style: Write “{form}”, not “{gone}”.",
    )


def test_an_open_card_is_counted_afresh_and_goes_when_the_draft_agrees(workspace):
    first = workspace.start(MIXED)
    second = decide(workspace, first, add=[replace("e-mails", "ones", MIXED)])
    [note] = second.critique.notes
    assert (note.id, "e-mail ×1" in note.comment) == (first.critique.notes[0].id, True)
    third = decide(workspace, second, add=[replace("e-mail", "note", second.round.draft)])
    assert third.critique.notes == ()


def test_nothing_is_applied_unseen(workspace):
    draft = f"{MIXED} We meet on Monday 5 March 2026. It cost TK pounds."
    session = workspace.start(draft, unattended=Delegation())
    assert (session.round.draft, len(session.critique.notes)) == (draft, 4)


PIECES = [
    *("email", "e-mail", "E-mail", "color", "colour", "Ann", "Anne", "the Board", "the board", "İ"),
    *(
        "5 May 2024",
        "May 6, 2024",
        "Monday ",
        "5%",
        "6 per cent",
        "three ways:",
        "(AB)",
        "a b",
        "TK",
    ),
    *(
        " ",
        " ",
        " ",
        ", ",
        " and ",
        ". ",
        "\n",
        "\n\n",
        "- ",
        "—",
        " – ",
        "*",
        "`",
        "&amp;",
        "e\u0301",
    ),
    *"\"'“”‘’()[]",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40),
    st.sampled_from(["markdown", "text", "html", "latex"]),
)
def test_every_note_quotes_the_draft_and_every_form_can_be_spliced(pieces, format):
    draft = "".join(pieces)
    rules = [Rule(kind=kind, value=[*topic.settings][1]) for kind, topic in CONVENTIONS.items()]
    sheet = Sheet(rules=(*rules, Rule(value="email", use="letter")))
    found, ruled = (
        read(draft, format),
        breaches(Reading(draft, GENERAL, format=format, sheet=sheet)),
    )
    assert all(note.span.of(draft) == note.quote for note in (*found.notes, *ruled))
    for edits in (o.edits for choice in found.choices for o in choice.options):
        assert all(edit.span.of(draft) != edit.text for edit in Splice(edits).edits)
