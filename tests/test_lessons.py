import pytest

from core.editorial.decisions import Addition, Decision, Wording
from core.editorial.lessons import MOST, forbids, propose
from core.editorial.notes import Critique, Note
from core.editorial.rounds import Change, Origin, Round
from core.text.spans import locate

DRAFT = "We employ a crane whilst the tide is low, and recieve 40 loads from Leeds."
LEAVE = "Leave “whilst” as it is."


def note(quote, replacement=None, category="style", comment="Reword this."):
    made = Note(id=quote, comment=comment, replacement=replacement, category=category)
    return made.at(locate(DRAFT, quote), DRAFT)


def decided(*notes, origin=None, **answer):
    return Round(
        draft=DRAFT,
        origin=origin or Origin(),
        critique=Critique(notes=notes),
        decision=Decision(pause="p", action="revise", **answer),
    )


def rejecting(*notes, **more):
    return decided(*notes, reject=[note.id for note in notes], **more)


def rewording(note, replacement):
    return decided(note, edit={note.id: Wording(replacement=replacement)})


def restoring(cause, after):
    change = Change(start=cause.start, end=cause.end, before=cause.quote, after=after, notes=["c"])
    origin = Origin(changes=[change], approved=[cause.but(id="c")])
    return decided(origin=origin, add=[Addition(restores=0)])


def test_a_rejected_change_of_wording_names_only_the_words_that_would_change():
    assert propose([rejecting(note("crane whilst the", "crane while the"))]) == [LEAVE]


def test_a_rejected_point_of_style_is_not_to_be_raised():
    point = note("the tide is low, and", comment="Split long sentences in two.")
    assert propose([rejecting(point)]) == [
        "Do not raise style points such as “Split long sentences in two”."
    ]


def test_a_reworded_fix_becomes_a_preference():
    assert propose([rewording(note("We employ", "We utilise"), "We use")]) == [
        "Prefer “use” to “employ”."
    ]


def test_a_hand_edit_becomes_a_preference_when_it_is_made_again():
    edit = decided(add=[Addition(start=3, end=9, replacement="use", by_hand=True)])
    assert propose([edit]) == []
    assert propose([edit, edit]) == ["Prefer “use” to “employ”."]


def test_a_restore_outweighs_the_approval_that_it_takes_back():
    fix = note("whilst", "while")
    assert propose([decided(fix, accept=[fix.id]), restoring(fix, "while")]) == [LEAVE]


def test_restoring_ones_own_wording_withdraws_the_preference():
    fix = note("employ", "utilise")
    assert propose([rewording(fix, "use"), restoring(fix.but(own=True), "use")]) == []


@pytest.mark.parametrize(
    "round",
    [
        rejecting(note("whilst", "while"), unattended=True),
        rejecting(note("is", "was")),
        rejecting(note("loads", "load", "grammar")),
        rejecting(note("40", "forty")),
        rejecting(note("Leeds", "York", "fact")),
        rejecting(note("loads from Leeds", comment="Say why Leeds matters.")),
        rejecting(note("the tide is low", comment="Move this up front.", category="structure")),
        rewording(note("recieve", "relieve", "spelling"), "receive"),
        rewording(note("Leeds", "the city"), "Hull"),
        Round(draft=DRAFT),
    ],
)
def test_what_would_not_carry_over_to_another_piece_teaches_nothing(round):
    assert propose([round]) == []


def test_a_point_both_accepted_and_rejected_teaches_nothing():
    fix = note("whilst", "while")
    assert propose([decided(fix, accept=[fix.id]), rejecting(fix)]) == []


def test_a_few_rules_are_proposed_and_the_best_supported_comes_first():
    words = ["employ", "crane", "tide", "low", "recieve", "loads", "Leeds", "whilst"]
    notes = [note(word, "other") for word in words]
    rules = propose([rejecting(*notes), rejecting(notes[-1])])
    assert (len(set(rules)), rules[0]) == (MOST, LEAVE)


@pytest.mark.parametrize("lesson", [LEAVE, 'leave "Whilst" as it is', " LEAVE  'whilst' alone. "])
def test_a_lesson_forbids_notes_on_its_words_however_it_is_typed(lesson):
    assert forbids(["Be brief.", lesson], note("whilst"))
    assert forbids([lesson], note("whilst the tide", "while the tide"))
    assert not forbids([lesson], note("whilst the tide", "whilst the sea"))
    assert not forbids([lesson], Note(comment="Too long."))


def test_other_lessons_forbid_nothing():
    assert not forbids(["Prefer “while” to “whilst”."], note("whilst", "while"))
