from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.blocks import blocks
from core.text.diff import diff, edits
from core.text.sentences import sentences, widen
from core.text.spans import Span, locate, subtract
from core.text.splice import Splice
from core.text.words import count_words, tokens

from .strategies import spans_in, texts, texts_with_edits


def marked(old, new, kind):
    return [op.text.strip() for op in diff(old, new) if op.kind == kind and not op.moved]


@given(texts_with_edits())
def test_a_splice_is_undone_by_its_inverse(case):
    text, some = case
    splice = Splice(some)
    result = splice.apply(text)
    assert splice.invert(text).apply(result) == text
    assert [span.of(result) for span in splice.placed] == [edit.text for edit in splice.edits]


@given(texts_with_edits(), st.data())
def test_a_followed_span_keeps_its_words(case, data):
    text, some = case
    span, splice = data.draw(spans_in(text)), Splice(some)
    followed = splice.follow(span)
    assert (followed is None) == any(edit.span.overlaps(span) for edit in some)
    if followed:
        assert followed.of(splice.apply(text)) == span.of(text)


@given(texts, texts, st.booleans())
def test_a_diff_joins_to_both_texts(old, new, readable):
    ops = diff(old, new, readable=readable)
    assert "".join(op.text for op in ops if op.kind != "insert") == old
    assert "".join(op.text for op in ops if op.kind != "delete") == new
    assert Splice(edits(old, new, readable=readable)).apply(old) == new


@given(st.lists(texts, max_size=6), st.data())
def test_a_diff_of_shuffled_paragraphs_joins_to_both_texts(paragraphs, data):
    old = "\n\n".join(paragraphs)
    new = "\n\n".join(data.draw(st.permutations(paragraphs))).replace("cat", "dog", 1)
    ops = diff(old, new)
    assert "".join(op.text for op in ops if op.kind != "insert") == old
    assert "".join(op.text for op in ops if op.kind != "delete") == new


@given(texts, st.data())
def test_a_located_quote_has_the_quoted_words(text, data):
    quote = data.draw(spans_in(text)).of(text)
    if span := locate(text, quote):
        straight = str.maketrans("“”‘’", "\"\"''")
        assert span.of(text).translate(straight).split() == quote.translate(straight).split()


@given(texts)
def test_only_white_space_lies_outside_the_blocks(text):
    spans = [block.span for block in blocks(text)]
    assert not "".join(s.of(text) for s in subtract([Span(0, len(text))], spans)).strip()
    for found in (spans, sentences(text)):
        assert all(a.end <= b.start for a, b in pairwise(found))


def test_a_quote_is_placed_across_a_wrap_but_never_by_guessing():
    text = "It’s a long\nway. The cat and the cat."
    assert locate(text, "It's a long way").of(text) == "It’s a long\nway"
    assert locate(text, "cat") is None
    assert locate(text, "a lung way") is None


@pytest.mark.parametrize("size", [300, 10_000])
def test_three_changed_words_are_marked_and_no_others(size):
    words = [f"w{n % 211}" for n in range(size)]
    changed = [f"new{n}" if n in (40, 42, 250) else word for n, word in enumerate(words)]
    old, new = " ".join(words), " ".join(changed)
    assert marked(old, new, "delete") == ["w40", "w42", "w39"]
    assert marked(old, new, "insert") == ["new40", "new42", "new250"]


def test_swapped_paragraphs_are_moves_and_the_word_between_shows():
    one, two, three = "One is first of all.", "Two has a cat in it now.", "Three ends it here."
    old, new = f"{one}\n\n{two}\n\n{three}", f"{three}\n\n{two.replace('cat', 'dog')}\n\n{one}"
    assert {op.text for op in diff(old, new) if op.moved} == {one, three}
    assert (marked(old, new, "delete"), marked(old, new, "insert")) == (["cat"], ["dog"])


def test_a_rewritten_sentence_reads_as_one_change():
    old = "In this day and age, people tend to throw things away rather than mend them. Next."
    assert len(marked(old, "Most people discard broken things. Next.", "delete")) == 1


def test_scripts_without_spaces_are_compared_by_character():
    assert marked("我们喜欢写作。", "我们讨厌写作。", "insert") == ["讨厌"]


def test_rewrapping_marks_no_word():
    assert set(marked("one two\nthree four", "one\ntwo three four", "delete")) == {""}


def test_markdown_structure_is_found():
    text = "---\ntitle: x\n---\n# Head\n\nText.\n\n- item\n\n> said\n\n```\ncode\n```\n\n|a|\n|-|\n"
    kinds = ["code", "heading", "paragraph", "item", "quote", "code", "table"]
    assert [block.kind for block in blocks(text)] == kinds


def test_a_span_widens_to_its_hard_wrapped_sentence():
    text = "Dr. Lee came. She sat on\nthe mat. Then left."
    assert widen(text, locate(text, "sat")).of(text) == "She sat on\nthe mat."


@pytest.mark.parametrize("first", ["She told me.", "We left in May.", "It was art.", "He was ill."])
def test_an_everyday_word_ends_a_sentence_though_it_is_also_an_abbreviation(first):
    text = f"{first} Nobody read art. 5 or no. IV."
    assert [span.of(text) for span in sentences(text)] == [first, "Nobody read art. 5 or no. IV."]


def test_a_paragraph_on_each_line_is_not_taken_for_one_wrapped_paragraph():
    lines = [
        "It went on and on and on? " * 6 + "Yes!",
        "“No.”",
        "So it ended at long last. " * 6 + "Yes?",
    ]
    text = "\n".join(lines)
    assert [block.span.of(text) for block in blocks(text)] == lines


@given(st.text(st.characters(max_codepoint=0x2FF) | st.sampled_from("a1 .,'’_—…“\u200d\u2028€")))
def test_latin_text_is_read_the_same_beside_another_script(text):
    assert tokens(f"中 a{text}")[1:] == tokens(f"a{text}")
    assert count_words(f"中 {text}") == count_words(text) + 1


def test_a_long_paragraph_that_was_edited_is_still_seen_to_move():
    long, other = (" ".join(f"{word}{n}" for n in range(900)) for word in "ab")
    edited, short = long.replace("a70 ", "x "), "It ends here."
    ops = diff(f"{long}\n\n{other * 4}\n\n{short}", f"{other * 4}\n\n{edited}\n\n{short}")
    assert "".join(op.text for op in ops if op.kind == "insert" and not op.moved).strip() == "x"
