import re

import pytest

from core.critics.certainty import Token, margins, tokens_of, with_rivals
from core.critics.copy_editor import copy_editor
from core.critics.reading import Reading
from core.critics.rules import rules
from core.critics.sentence_editor import notes_from
from core.editorial.rounds import Memory
from core.editorial.rubrics import parse_rubric, presets
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.settings import load_settings
from core.text.spans import Span
from core.text.splice import Splice

from .scripted import Reply

PROSE = parse_rubric(presets()["general"])
FICTION = PROSE.but(kind="fiction")


@pytest.fixture
def chat(model, home, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    return Chat(load_settings(home).model, Unwatched())


def read(critic, draft, rubric=PROSE, **more):
    reading = Reading(draft, rubric, memory=Memory(unread=(Span(0, len(draft)),)), **more)
    return [note for portion in critic(reading) for note in portion.read().notes]


def fixes(notes):
    return [(note.quote, note.replacement) for note in notes]


def typed(sentence, edited, margin):
    """A reply word by word, each word preferred by `margin` to any word of the sentence."""
    copies = [(word, -margin) for word in re.findall(r" ?\w+|\W", sentence)]
    return [Token(word, 0, [(word, 0), *copies]) for word in re.findall(r" ?\w+|\W", edited)]


def retyped(sentence, edited, margin=9, rubric=PROSE, **more):
    reading = Reading(sentence, rubric, **more)
    return notes_from(reading, Span(0, len(sentence)), edited, typed(sentence, edited, margin))


@pytest.mark.parametrize(
    ("draft", "quote", "fix"),
    [
        ("We did not recieve the parcel.", "recieve", "receive"),
        ("We sent the the parcel back.", "the the", "the"),
        ("She ate a apple at noon.", "a", "an"),
        ("They could of told us sooner.", "could of", "could have"),
        ("Last week i sent the parcel back.", "i", "I"),
    ],
)
def test_the_rules_mend_plain_faults(draft, quote, fix):
    assert fixes(read(rules, draft)) == [(quote, fix)]


@pytest.mark.parametrize(
    "draft",
    [
        "We packed bread, cheese and apples for the walk.",
        "The people made their will known to the council.",
        "Alas! how slowly the winter passes in this house.",
        "He spoke with a patience that surprised us, and showed a respect for the work.",
        "The colour of the harbour was grey, and the sceptics realised it.",
        "The color of the harbor was gray, and the skeptics realized it.",
        "Have a look at the pavement, then take a look at the sidewalk.",
        "Priya and Oyelaran moved the tickets from Zendesk last week.",
        "The valley lay unvisited for years after the flood.",
        "Edit src/libfoo/confg.toml, then call initdb() with --nocheck to start it.",
        "Run `teh recieve` or see https://example.org/teh/recieve for more.",
        "```\nteh the the recieve\n```",
        "## Where the gaps lie\n\n- apples from the orchard are best in the autumn",
        "Le comité se réunira de nouveau la semaine prochaine pour discuter du budget.",
        "委员会将于下周再次开会讨论预算。",
    ],
)
def test_the_rules_leave_sound_writing_alone(draft):
    assert fixes(read(rules, draft)) == []


def test_a_chosen_dialect_is_enforced():
    draft = "The colour of the harbor changed."
    assert fixes(read(rules, draft, dialect="american")) == [("colour", "color")]
    (note,) = read(rules, draft, dialect="british")
    assert (note.replacement, note.comment) == ("harbour", "“harbor” is not the British spelling.")


def test_a_word_of_the_dictionary_is_never_respelt():
    draft, known = "We mixed the grout with plastter.", frozenset({"plastter"})
    edited = "We mixed the grout with plaster."
    assert read(rules, draft) and retyped(draft, edited)
    assert not read(rules, draft, dictionary=known)
    assert not retyped(draft, edited, dictionary=known)


def test_code_gets_no_prose_rules():
    assert not read(rules, "We did not recieve the the parcel.", PROSE.but(kind="code"))


def test_dialogue_in_fiction_is_left_alone():
    draft = "“I could of told you,” she said. He did not recieve it well."
    assert fixes(read(rules, draft, FICTION)) == [("recieve", "receive")]


def test_a_doubtful_spelling_is_left_to_the_model_if_there_is_one(model, chat):
    draft = "The proffeser came late."
    model.on("sentence", "The professor came late.")
    assert [note.quote for note in read(rules, draft)] == ["proffeser"]
    assert not read(rules, draft, chat=chat)
    assert fixes(read(copy_editor, draft, chat=chat)) == [("proffeser", "professor")]


@pytest.mark.parametrize(
    ("sentence", "edited", "why"),
    [
        ("The reports is late again.", "The reports are late again.", "agree with its subject"),
        ("She walk to work daily.", "She walks to work daily.", "agree in number"),
        ("We bought new kettle today.", "We bought a new kettle today.", "article may be missing"),
        ("We sent the the parcel back.", "We sent the parcel back.", "is repeated"),
        ("It was a wierd evening.", "It was a weird evening.", "not in the dictionary"),
        ("It is taller then the oak.", "It is taller than the oak.", "easily confused"),
        ("However we stayed at home.", "However, we stayed at home.", "comma may be missing"),
        ("It depends of the weather.", "It depends on the weather.", "wrong preposition"),
        ("He has took the early train.", "He has taken the early train.", "wrong form"),
    ],
)
def test_a_note_says_why(sentence, edited, why):
    (note,) = retyped(sentence, edited)
    assert why in note.comment
    assert Splice([note.edit]).apply(sentence) == edited


@pytest.mark.parametrize(
    ("sentence", "edited"),
    [
        ("The present council is, frankly, idle.", "The council is idle."),
        ("They spoke of the long war again.", "They spoke of the long War again."),
        ("It was a very large house.", "It was a very big house."),
        ("They should pass the savings on.", "They should pass the savings."),
        ("If they give in, we stay at home.", "If they give, we stay at home."),
        ("They carried on (as they always do).", "They carried (as they always do)."),
        ("The herd moved on—slowly at first.", "The herd moved—slowly at first."),
        ('The card said "pass it on" in red.', 'The card said "pass it" in red.'),
        ("We do not know the way.", "We don't know the way."),
        ("We took bread, cheese and figs.", "We took bread, cheese, and figs."),
        ("It rained—we stayed at home.", "It rained; we stayed at home."),
        ("The colour of it faded.", "The color of it faded."),
        ("The color of it faded.", "The colour of it faded."),
        ("She learnt it whilst young.", "She learned it while young."),
        ("We sold 14 kettles today.", "We sold 40 kettles today."),
        ("We wrote to Priya today.", "We wrote to Pria today."),
        ("He said “they was late” again.", "He said “they were late” again."),
        ("Call `recieve` on the queue.", "Call `receive` on the queue."),
        ("Open src/recieve.py and read it.", "Open src/receive.py and read it."),
        ("Who wrote Hamlet, then?", "William Shakespeare wrote it."),
    ],
)
def test_taste_and_facts_are_left_alone_however_sure_the_model_is(sentence, edited):
    assert fixes(retyped(sentence, edited, margin=20)) == []


def test_a_needless_preposition_before_its_object_is_noted():
    [note] = retyped("We discussed about the plan.", "We discussed the plan.", margin=20)
    assert note.comment == "“about” may not belong here."


def test_a_change_that_the_model_doubted_is_dropped():
    sentence, edited = "At first we stayed at home.", "At first, we stayed at home."
    assert retyped(sentence, edited, margin=5)
    assert not retyped(sentence, edited, margin=1)


def test_one_sure_fault_lowers_the_bar_for_the_rest():
    sentence, edited = "At first we stayd at home.", "At first, we stayed at home."
    notes = retyped(sentence, edited, margin=1)
    assert fixes(notes) == [("first", "first,"), ("stayd", "stayed")]


def test_a_tense_changed_on_a_whim_does_not_prove_the_next_one_wrong():
    sentence, edited = "I open the door; I walk in.", "I opened the door; I walked in."
    tokens = typed(sentence, edited, 1)[:5] + typed(sentence, edited, 15)[5:]
    assert not notes_from(Reading(sentence, PROSE), Span(0, len(sentence)), edited, tokens)


def test_fiction_keeps_its_commas():
    sentence, edited = "At first we stayd at home.", "At first, we stayed at home."
    assert fixes(retyped(sentence, edited, rubric=FICTION)) == [("stayd", "stayed")]


def test_neighbouring_faults_can_be_accepted_apart():
    notes = retyped("It has an intresting histroy.", "It has an interesting history.")
    assert fixes(notes) == [("intresting", "interesting"), ("histroy", "history")]


def test_a_fix_does_not_take_the_dash_beside_it():
    notes = retyped(
        "The owner — a kind man — have two dogs.", "The owner, a kind man, has two dogs."
    )
    assert fixes(notes) == [("have", "has")]


def test_notes_on_one_word_do_not_overlap():
    sentence, edited = "In the end we bought kettle", "In the end, we bought a kettle."
    notes = retyped(sentence, edited)
    assert Splice(note.edit for note in notes).apply(sentence).startswith(edited[:-1])


def test_the_margin_is_read_where_reply_and_sentence_part():
    tokens = [
        Token("They", -0.1, [("They", -0.1), ("We", -3)]),
        Token(" were", -0.5, [(" were", -0.5), (" are", -1), (" was", -3)]),
        Token(" late", -0.1, [(" late", -0.1), (" all", -9)]),
    ]
    assert margins("They was late", tokens) == {Span(5, 8): 2.5}
    assert margins("They is late", tokens) == {Span(5, 7): 2.5}  # at least: " is" is unlisted


def test_probabilities_that_were_left_out_are_asked_for_only_at_the_changes():
    sentence = "They was late and we is tired"
    tokens = [
        Token(text, 0, []) for text in re.findall(r" ?\w+", "They were late and we are tired")
    ]
    following = {
        "They": [(" were", -1), (" was", -4)],
        "They were late and we": [(" is", -0.5), (" are", -1)],  # a near tie can fall either way
    }
    asked = []

    def after(begun):
        asked.append(begun)
        return [Token(*following[begun][0], following[begun])]

    assert margins(sentence, tokens) == {}
    filled = with_rivals(sentence, tokens, after)
    assert margins(sentence, filled) == {Span(5, 8): 3, Span(21, 23): -0.5}
    assert asked == ["They were late and we", "They"]


@pytest.mark.parametrize("logprobs", [None, {}, {"content": None}, {"content": [{"token": "a"}]}])
def test_missing_or_strange_probabilities_count_as_none(logprobs):
    assert tokens_of({"logprobs": logprobs}) == []


def test_without_probabilities_only_plain_faults_are_noted(model, chat):
    model.on("sentence", "The reports are late.", "At first, we stayed at home.")
    notes = read(copy_editor, "The reports is late. At first we stayed at home.", chat=chat)
    assert fixes(notes) == [("is", "are")]


def test_a_server_that_refuses_to_give_probabilities_is_asked_without(model, chat):
    model.on("sentence", Reply("logprobs is not supported", status=400), "The reports are late.")
    assert fixes(read(copy_editor, "The reports is late.", chat=chat)) == [("is", "are")]
    assert ["logprobs" in request.body for request in model.asked("sentence")] == [True, False]


def test_a_fix_keeps_line_wraps_and_curly_quotes(model, chat):
    draft = "The ferry’s crew waited on the quay for an hour, but all of the\nbuses was late."
    model.on("sentence", lambda r: r.passage.replace("’", "'").replace("was", "were"))
    (note,) = read(copy_editor, draft, chat=chat)
    assert Splice([note.edit]).apply(draft) == draft.replace("was", "were")
