import pytest

from core.editorial.rubrics import parse_rubric, presets
from core.text.words import count_words

RUBRICS = {name: parse_rubric(source) for name, source in presets().items()}
every_preset = pytest.mark.parametrize("rubric", RUBRICS.values(), ids=list(RUBRICS))


def test_each_kind_of_writing_has_a_preset_with_its_own_title():
    prose = ["general", "essay", "blog-post", "technical-guide", "research-summary"]
    kinds = dict.fromkeys([*prose, "business-email"], "prose")
    kinds |= {"fiction": "fiction", "code-review": "code"}
    assert {name: rubric.kind for name, rubric in RUBRICS.items()} == kinds
    assert len({rubric.title for rubric in RUBRICS.values()}) == len(kinds)


@every_preset
def test_prompts_are_short_enough_for_a_small_model(rubric):
    prompts = [*rubric.prompts.plain().values(), *rubric.personas.values()]
    assert max(map(count_words, prompts)) <= 40


@every_preset
def test_a_preset_obeys_its_own_house_terms(rubric):
    own = [*rubric.prompts.plain().values(), *rubric.criteria.values(), *rubric.preferred.values()]
    text = " ".join(own).lower()
    assert [term for term in (*rubric.banned, *rubric.preferred) if term.lower() in text] == []


@pytest.mark.parametrize("name", ["fiction", "code-review"])
def test_fiction_and_code_have_no_house_terms_or_word_limits(name):
    rubric = RUBRICS[name]
    assert not any([rubric.banned, rubric.preferred, rubric.min_words, rubric.max_words])
