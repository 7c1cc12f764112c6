"""Finding past sessions by their words."""

import pytest

from core.documents.reading import File
from core.text.terms import terms

from .support import DRAFT, decide, replace

pytestmark = pytest.mark.usefixtures("database")


def found(workspace, words, **options):
    return [entry.title for entry in workspace.list(search=words, **options)]


def test_words_are_found_wherever_they_stood(workspace):
    session = workspace.start(DRAFT, title="Floodwater 100%", brief="For the parish magazine")
    added = replace("bridge", "viaduct") | {"comment": "Grander."}
    decide(workspace, session, "finish", add=[added])
    workspace.start("Le Café d’Émile. 图书馆里很安静。 المَدينة هادئة", title="Other")
    for words in ("BRIDGE gone", "viaduct", "parish", "grander", "morn", "oodwat", "%", '"river"'):
        assert found(workspace, words) == ["Floodwater 100%"], words
    for words in ("cafe", "ÉMILE", "d'emile", "书馆", "很安静", "馆", "المدينة"):
        assert found(workspace, words) == ["Other"], words
    for words in ("river cafe", "馆书", "river OR cafe", "' | ' :* \\", "NEAR(", "\0?", "x" * 9000):
        assert found(workspace, words) == [], words
    assert found(workspace, "river", status="waiting") == []


def test_a_new_title_replaces_the_old_and_a_branch_is_found(workspace):
    session = workspace.start(DRAFT, title="Deluge")
    workspace.rename(session.id, "Spate")
    workspace.fork(session.id, 1)
    assert found(workspace, "deluge") == []
    assert found(workspace, "spate bridge") == ["Spate (from round 1)", "Spate"]
    assert found(workspace, "bridge", limit=1) == ["Spate (from round 1)"]


def test_a_session_with_more_words_than_the_index_holds_is_found_by_its_first(workspace):
    id = workspace.start(DRAFT).id
    many = [f"é{n}ж" for n in range(150_000)]
    workspace._library.search.add(id, many)
    assert len(found(workspace, f"river {terms(many[1000])[0]}")) == 1


def test_a_letter_with_a_stroke_is_found_without_it(workspace):
    workspace.start("From Łódź to Tromsø.", title="Travels")
    assert found(workspace, "lodz tromso") == found(workspace, "ŁÓDŹ") == ["Travels"]


def test_titles_come_first_and_whole_words_before_their_beginnings(workspace):
    titles = ["Report 17", *(f"Report 17{n}" for n in range(4)), "Minutes"]
    for title in titles:
        workspace.compare(*[File("a.txt", b"The report has 17 pages.")] * 2)
        workspace.rename(workspace.list(limit=1)[0].id, title)
    assert found(workspace, "report 17") == ["Report 17", *titles[-2:0:-1], "Minutes"]
    assert found(workspace, "report 17", limit=2) == ["Report 17", "Report 173"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("BRID", ("By morning the ", "bridge", " was gone.")),
        ("the cafe", ("Meet at the ", "Café", " d’Émile.")),
        ("安静", ("图书馆里很", "安静", "。")),
        ("deluge", None),
    ],
)
def test_an_excerpt_shows_where_the_words_stand(workspace, words, expected):
    text = f"{DRAFT}\n\nMeet at *the*\nCafé d’Émile.\n\n图书馆里很安静。"
    id = workspace.start(text, title="Deluge").id
    entries = workspace.list(search=words)
    assert workspace.team.glances(entries, words)[id].excerpt == expected
    assert workspace.signed_in("eve@example.org").team.glances(entries, words) == {}


def test_a_note_is_found_before_its_round_is_sent(workspace):
    session = workspace.start(DRAFT, title="Deluge")
    patch = {"added": {"mine": {"comment": "Mention the viaduct."}}}
    workspace.operate(session.id, [{"id": "1", "round": 1, "patch": patch}])
    [entry] = workspace.list(search="viaduct")
    assert workspace.team.glances([entry], "viaduct")[entry.id].excerpt.before == "Mention the "
