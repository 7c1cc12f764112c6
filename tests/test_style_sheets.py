"""Style sheets: reading them from files, holding drafts to them, and keeping them."""

import json

import pytest

from core.critics.house_style import breaches
from core.critics.reading import Reading
from core.documents.guides import read_guide
from core.documents.reading import File
from core.editorial.guide import rules_in
from core.editorial.rubrics import parse_rubric, presets
from core.editorial.sheets import Rule, Sheet
from core.editorial.unattended import Delegation
from core.errors import InputError
from core.text.splice import Splice
from core.workspace import Workspace

from .house import BREACHES, CRITERIA, GUIDE, LETTER
from .scripted import Reply, remark, review
from .support import DRAFT, comment, decide, stet
from .word.builders import pdf

GENERAL = parse_rubric(presets()["general"])
GUIDE_FILE = File("guide.md", GUIDE.encode())
BROKEN = "Breaks a rule. Harbour Trust style guide: Write percentages in the form 5 per cent."
IN_THE_GUIDE = [
    *("dialect british", "endings ise", "numerals 10", "dates dmy", "percent per cent"),
    *("dashes spaced en", "free Do not use em dashes.", "marks single", "serial never"),
    *("utilise > use", "service user > member", "program > programme", "e-mail > email"),
    *("empower >", "world-class >", "free Use the active voice, not the passive."),
    "free Always thank the funder by name.",
]


def brief(rules):
    return [
        f"{r.value} > {r.use}".strip() if r.kind == "term" else f"{r.kind} {r.value}" for r in rules
    ]


def rule(short):
    if ">" in short:
        return Rule(value=short.partition(">")[0], use=short.partition(">")[2])
    return Rule(kind=short.partition(" ")[0], value=short.partition(" ")[2])


def corrected(draft, *rules, format="markdown"):
    """With each fix made, and brackets round what has none."""
    notes = breaches(Reading(draft, GENERAL, format=format, sheet=Sheet(rules=map(rule, rules))))
    return Splice(
        (n.but(replacement=f"[{n.quote}]").edit if not n.edit else n.edit) for n in notes
    ).apply(draft)


@pytest.mark.parametrize(
    ("short", "draft", "right"),
    [
        (
            "empower >",
            "Empowering empowers the empowered.",
            "[Empowering] [empowers] the [empowered].",
        ),
        ("utilise > use", "Utilising it, she utilised more.", "Using it, she used more."),
        ("purchase > buy", "We purchased it.", "We bought it."),
        ("commence > begin", "It commenced.", "It [commenced]."),
        ("reach out to > contact", "We are reaching out to you.", "We are contacting you."),
        ("service user > member", "Our service\nusers vote.", "Our members vote."),
        ("individual > person", "An individual met individuals.", "A person met people."),
        (
            "Internet > internet",
            "Internet use is on the Internet.",
            "Internet use is on the internet.",
        ),
        ("github > GitHub", "See Github or GitHub.", "See GitHub or GitHub."),
        ("US > United States", "The US told us.", "The United States told us."),
        ("& > and", "Tea & cake at R&D.", "Tea and cake at R&D."),
        ("e.g. > for example", "Fruit, e.g. figs.", "Fruit, for example figs."),
        (
            "dialect british",
            "The color of the centers we analyze.",
            "The colour of the centres we analyse.",
        ),
        ("dialect american", "The programmes we organised.", "The programs we organized."),
        ("endings ize", "We organise and advise.", "We organize and advise."),
        (
            "numerals 10",
            "We hired 4 cooks and twelve waiters.",
            "We hired four cooks and 12 waiters.",
        ),
        ("dates mdy", "On the 5th of May 2026 or 2026-06-07.", "On May 5, 2026 or June 7, 2026."),
        ("dates dmy", "On 03/04/2026 or 13/04/2026.", "On [03/04/2026] or 13 April 2026."),
        ("percent %", "It is ten per cent or 5 percent.", "It is 10% or 5%."),
        ("dashes em", "It rose - fast -- and fell.", "It rose—fast—and fell."),
        ("marks double", "She said, ‘It’s “ours” now.’", "She said, “It’s ‘ours’ now.”"),
        ("curl curly", "It's \"ours\" from the '90s.", "It’s “ours” from the ’90s."),
        (
            "serial always",
            "We help children, parents and teachers.",
            "We help children, parents, and teachers.",
        ),
        (
            "serial always",
            "It pays for food, advice and shelter.",
            "It pays for food, advice, and shelter.",
        ),
        ("serial never", "Leeds, York, and Hull took part.", "Leeds, York and Hull took part."),
    ],
)
def test_a_rule_is_applied(short, draft, right):
    assert corrected(draft, short) == right


@pytest.mark.parametrize(
    ("short", "draft"),
    [
        (
            "program > programme",
            "The World Food Program calls `program` “a program” in programming.",
        ),
        ("new >", "The news is good."),
        ("Trust > Harbour Trust", "The Harbour Trust is here."),
        ("dialect british", "The Kennedy Center said “color”.\n\n> Color is all."),
        ("numerals 10", "On 5 May, Year 4 pupils aged 8 walked 3 km, 2 to 4 times, for £5 each."),
        ("serial always", "In March, staff and volunteers met. We spent the night, cold and wet."),
        (
            "serial always",
            "We thank Jo Day, founder and director. It shut, leaving staff and pupils out.",
        ),
        ("serial never", "It rained, however, and we left. We came, we saw, and we went."),
    ],
)
def test_names_quotations_and_exceptions_are_left_alone(short, draft):
    assert corrected(draft, short) == draft


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("Use “use”, not “utilise” or “leverage”.", ["utilise > use", "leverage > use"]),
        ("adviser, not advisor", ["advisor > adviser"]),
        ("Website (not web site)", ["web site > website"]),
        ("We prefer ‘while’ to ‘whilst’.", ["whilst > while"]),
        ("in order to → to", ["in order to > to"]),
        ('Instead of "prior to," write "before."', ["prior to > before"]),
        ("Don’t say “clients”; say “members”.", ["clients > members"]),
        ("Never use the word “synergy”, because it is jargon.", ["synergy >"]),
        ("No exclamation marks.", ["! >"]),
        ("Do not use American spelling; use British spelling.", ["dialect british"]),
        ("Numbers below 10 are written in words.", ["numerals 10"]),
        ("Spell out one to ten.", ["numerals 11"]),
        ("Use the % symbol, not “percent”.", ["percent %"]),
        ("Use em dashes with no spaces.", ["dashes em"]),
        ("Always use the Oxford comma.", ["serial always"]),
        ("Use curly quotes, never straight quotes.", ["curl curly"]),
        ('We call them "guests", never "clients".', ["clients > guests"]),
        ('We are a "food bank" (two words), not a "foodbank".', ["foodbank > food bank"]),
        ('Steer clear of "impactful" and "going forward".', ["impactful >", "going forward >"]),
        ('The word "needy" is banned.', ["needy >"]),
        ("Website is one word.", ["web-site > website", "web site > website"]),
        ('"Email" has no hyphen.', ["e-mail > email"]),
        ("Never start a sentence with “however”.", []),
        ("Do not confuse “affect” and “effect”.", []),
        ("Do “not” shout.", []),
        ("No: ‘We are aiming to equip people for the worst.’", []),
        ('No "th" or "rd".', []),
        ("Use an en dash for ranges.", []),
        ("Avoid hype.", []),
        ("Use short sentences, not long ones.", []),
        ("Write for readers, not for yourself.", []),
        ("Be warm, not gushing.", []),
        ("About 40% of our readers use a phone.", []),
    ],
)
def test_a_sentence_of_a_guide_is_read(sentence, found):
    assert brief(rules_in(sentence)) == found


def test_a_heading_says_what_its_words_are_about():
    text = "**Quotation marks.** Double, and curly.\n\n## Dates\n\nIncorrect:\n\n- 5th May 2026"
    text += "\n\nCorrect:\n\n- May 5, 2026\n\n**Words to avoid:** robust, holistic"
    found = brief(read_guide(File("a.md", text.encode())).rules)
    assert found == ["marks double", "curl curly", "dates mdy", "robust >", "holistic >"]


def test_a_pdf_gives_its_title_its_run_in_headings_and_its_table():
    # Octal 256 is the ligature fi.
    lines = ["Ours: how we write", r"Numbers. One to nine in words, then \256gures."]
    lines += ["Dates. 3 March 2026.", "", "Instead of        Write", "whilst            while"]
    guide = read_guide(File("a.pdf", pdf(*lines)))
    assert guide.title == "Ours: how we write"
    assert brief(guide.rules) == ["numerals 10", "dates dmy", "whilst > while"]
    assert guide.rules[0].source.endswith("figures.")


def test_a_guide_reads_alike_as_markdown_and_as_word(workspace):
    word = workspace.export(workspace.start(GUIDE).id, ".docx")
    windows = b"\xef\xbb\xbf" + GUIDE.replace("\n", "\r\n").encode()
    for file in (GUIDE_FILE, File("GUIDE.MD", windows), File("guide.docx", word)):
        guide = read_guide(file)
        assert (guide.title, brief(guide.rules)) == ("Harbour Trust style guide", IN_THE_GUIDE)
    assert guide.rules[3].source == "Write dates as 14 March 2026, not March 14th, 2026."
    assert [rule.reason for rule in guide.rules if rule.value == "empower"] == ["it says nothing"]


@pytest.mark.parametrize(
    ("name", "data", "found", "notice"),
    [
        ("a.csv", b"utilise,use,Plainer\nsynergy\n", ["utilise > use", "synergy >"], ""),
        ("a.CSV", "Preferred;Don’t use\r\ncafé;cafe\r\n".encode("cp1252"), ["cafe > café"], ""),
        ("a.csv", b"Term,Replacement\nwhilst,while\n,lost\n", ["whilst > while"], "lost"),
        (
            "Terms.yml",
            b"extends: substitution\nswap:\n  '(?:web|Web) ?page': page\n  no: none\n  '\\w+ly': x",
            ["Web page > page", "Webpage > page", "no > none"],
            "\\w+ly",
        ),
        (
            "a.yaml",
            b"extends: existence\ntokens:\n  - very\n  - e\\.g\\.",
            ["very >", "e.g. >"],
            "",
        ),
    ],
)
def test_terms_are_imported(name, data, found, notice):
    guide = read_guide(File(name, data))
    assert brief(guide.rules) == found
    assert notice in "".join(guide.notices) and bool(notice) == bool(guide.notices)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.yml", b"extends: metric", "substitution or existence"),
        ("a.yml", b"a: [", "not valid YAML"),
        ("a.xlsx", b"PK", "Save it as CSV"),
        ("a.md", b"Hello there.", "No rules were found in a.md"),
        ("a.toml", b"[[rules]]\nkind = 'dates'\nvalue = 'x'", "dates is one of"),
    ],
)
def test_a_file_that_gives_no_sheet_says_why(workspace, name, data, cause):
    with pytest.raises(InputError, match=cause):
        workspace.start(DRAFT, style=File(name, data))
    assert (list(workspace.house.sheets.listed()), list(workspace.list())) == (["house"], [])


def test_the_model_reads_the_rest_and_can_add_nothing_of_its_own(workspace, model):
    text = "Use British spelling.\n\nThe word beneficiary grates; our people are members."
    text += "\n\nHello all."
    pointed = [
        {"sentence": 1, "avoid": "beneficiary", "use": "members"},
        {"sentence": 2, "avoid": "invented", "use": "word"},
        {"sentence": 9},
    ]
    model.on("other", {"rules": pointed})
    guide = workspace.styles.read(File("a.md", text.encode()))
    assert brief(guide.rules) == ["dialect british", "beneficiary > members", "free Hello all."]


def test_a_small_model_only_says_which_sentences_are_rules(workspace, model, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    model.on("other", "Yes", "No", Reply(status=401))
    text = "Keep it short.\n\nTitles go in italics.\n\nAsk Priya.\n\nHello all."
    guide = workspace.styles.read(File("a.md", text.encode()))
    assert brief(guide.rules) == ["free Keep it short.", "free Titles go in italics."]
    assert "some rules may be missing" in guide.notices[0]


def test_rubrics_never_share_a_title_or_take_a_removed_ones_place(workspace):
    house = workspace.house
    house.remove_rubric(first := house.keep_rubric(GENERAL))
    second = house.keep_rubric(GENERAL.but(pass_mark=5))
    assert [house.rubric(name).pass_mark for name in ("general", first, second)] == [8, 8, 5]
    with pytest.raises(InputError, match="already a rubric called essay"):
        house.change_rubric(second, GENERAL.but(title="essay"))
    house.add_rubric("town-paper", house.rubric_source("general"))
    assert len(set(house.rubric_titles().values())) == len(house.rubrics()) == 10


@pytest.mark.slow
def test_a_letter_that_breaks_eight_rules_gets_eight_notes_that_cite_them(tmp_path):
    (tmp_path / "letter.md").write_text(LETTER, "utf-8")
    (tmp_path / "guide.md").write_text(GUIDE, "utf-8")
    for _ in range(2):
        ran = stet("new", tmp_path / "letter.md", "--style", tmp_path / "guide.md", "--json")
    session = json.loads(ran.stdout)
    notes = session["rounds"][0]["notes"]
    assert [(note["quote"], note["replacement"]) for note in notes] == BREACHES
    assert notes[2]["rule"] == "Harbour Trust style guide: Avoid “empower”. It says nothing."
    assert len({note["rule"] for note in notes}) == 8
    assert list(Workspace().house.sheets.listed()) == ["house", "harbour-trust-style-guide"]
    stet("export", session["id"], "--style", "-o", tmp_path / "sheet.html")
    assert "People join us" in (tmp_path / "sheet.html").read_text("utf-8")


def test_unattended_only_the_sure_fixes_are_made(workspace):
    letter = LETTER.replace("empowering", "helping")
    draft = workspace.start(letter, style=GUIDE_FILE, unattended=Delegation()).round.draft
    assert [quote for quote, _ in BREACHES if quote in draft] == ["3", "budgeting, and"]


def test_drafts_and_rewrites_are_given_the_sheet_and_checked_against_it(workspace, model):
    model.on("write", DRAFT)
    model.on("rewrite", "The river rose 5% in the night.")
    session = workspace.start(brief="A flood", style=GUIDE_FILE)
    session = decide(workspace, session, add=[comment("The river rose", "Say how much.")])
    [written], [rewritten] = model.asked("write"), model.asked("rewrite")
    assert all("Write “use”, not “utilise”" in str(asked) for asked in (written, rewritten))
    assert GENERAL.criteria["clarity"] in str(written)
    assert "Always thank the funder" in str(model.asked("review")[0])
    [change] = session.round.origin.changes
    assert BROKEN in change.warnings


def test_a_wording_that_breaks_a_rule_says_so_before_it_is_accepted(workspace, model):
    model.on("review", review(notes=[remark("river rose", "Say how much.")]))
    model.on("rewrite", "The river rose 5% in the night.")
    session = workspace.start(DRAFT, style=GUIDE_FILE)
    [asked] = workspace.propose(session.id, session.critique.notes[0].id).asked
    [wording] = asked.proposals
    assert BROKEN in wording.warnings


def test_a_sheet_is_shared_removed_and_restored(database):
    sheets = Workspace().house.sheets
    name = sheets.add(Sheet(title="House Style", rules=[rule("whilst > while")]))
    theirs = Workspace().signed_in("ada@example.org")
    session = theirs.start("We sat whilst it rained.", style=name)
    sheets.add_rules(name, [rule("while > whilst")])
    sheets.remove(name)
    assert (list(sheets.listed()), decide(theirs, session).critique.notes) == (["house"], ())
    sheets.restore(name)
    assert brief(sheets.listed()[name].rules) == ["while > whilst"]
    assert [sheet.title for sheet in sheets.listed().values()] == ["House style", "House Style (2)"]


def test_an_exported_session_brings_its_sheet(workspace, tmp_path):
    session = workspace.start(LETTER, style=GUIDE_FILE)
    other = Workspace(tmp_path / "other")
    restored = other.restore(File("a.json", workspace.export(session.id, ".json")))
    assert len(decide(other, restored).critique.notes) == 8


@pytest.mark.parametrize(
    "text",
    [
        CRITERIA,
        "Need\nThe application shows who lacks what, with evidence.\n\nPlan\nThe steps fit.\n\n"
        "Reach\nPeople take part.\n\nWord limit: 600",
        "Criterion\tDescription\nNeed\tThe application shows who lacks what, with evidence.\n"
        "Plan\tThe steps fit together.\nReach\tMany people take part.\nMaximum 600 words",
    ],
)
def test_pasted_criteria_become_a_rubric(workspace, text):
    rubric = workspace.styles.draft_rubric(text).rubric
    assert (list(rubric.criteria), rubric.max_words) == (["Need", "Plan", "Reach"], 600)
    assert rubric.criteria["Need"] == "The application shows who lacks what, with evidence."
