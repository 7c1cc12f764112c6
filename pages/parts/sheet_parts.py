"""The parts of the style sheet screen. Each change is saved at once, and can be undone."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from core.editorial.filling import filled
from core.editorial.rubrics import DEFAULT_RUBRIC
from core.editorial.sheets import CONVENTIONS, Convention, Rule, Sheet
from core.editorial.values import fingerprint
from core.errors import InputError

from .listing import Fields, entry_form, found, picked, row, stored_choice
from .page import say, workspace
from .telling import tell, telling_errors

PLACE = "sheets"
EXACT = "Only this exact form, not its -s, -ed and -ing"


def conventions(name: str, sheet: Sheet) -> None:
    say("With no rule, a draft is still checked against itself.", "quiet")
    with st.container(key="grid"):
        for kind, topic in CONVENTIONS.items():
            settings = {"": "No rule"} | topic.settings
            choose = partial(_set, name, sheet, kind)
            stored_choice(topic.title, settings, sheet.setting(kind), choose, f"{kind}-{name}")


def _set(name: str, sheet: Sheet, kind: Convention, setting: str) -> None:
    with telling_errors(PLACE):
        _change(name, sheet.of_kind(kind), Rule(kind=kind, value=setting) if setting else None)


def terms(name: str, sheet: Sheet) -> None:
    def fields(rule: Rule | None = None) -> Fields:
        values = (rule.value, rule.use, rule.reason, rule.exact) if rule else ("", "", "", False)
        return dict(zip(["Avoid", "Use instead", "Why", EXACT], values, strict=True))

    def save(old: Sequence[Rule], value: str, use: str, reason: str, exact: bool) -> None:
        if not value.strip():
            raise InputError("Give the term to avoid.")
        given = {"value": value, "use": use, "reason": reason, "exact": exact}
        _change(name, old, filled(Rule, given, {}))

    hints = ["utilise", "Empty to ban it", "Optional"]
    entry_form("term", fields(), "Add term", partial(save, ()), hints)
    _rules(name, sorted(sheet.of_kind("term"), key=lambda rule: rule.key), fields, save)


def free_rules(name: str, sheet: Sheet) -> None:
    def save(old: Sequence[Rule], value: str) -> None:
        if not value.strip():
            raise InputError("Write the rule, in a sentence.")
        reason = old[0].reason if old else ""
        _change(name, old, filled(Rule, {"kind": "free", "value": value, "reason": reason}, {}))

    say("Code cannot check these. Drafts and rewrites are given them, and so is a critic.", "quiet")
    hints = ["Thank the funder by name."]
    entry_form("free", {"A new rule": ""}, "Add rule", partial(save, ()), hints)
    _rules(name, sheet.of_kind("free"), lambda rule: {"Rule": rule.value}, save)


def _rules(
    name: str, rules: Sequence[Rule], fields: Callable[[Rule], Fields], save: Callable[..., None]
) -> None:
    def remove(rule: Rule) -> None:
        with telling_errors(PLACE):
            _change(name, [rule], None)

    with st.container(gap=None):
        for rule in found("rules", rules, lambda rule: rule.wording):
            edit = fields(rule), partial(save, [rule])
            under = "This exact form only" if rule.exact else ""
            row(fingerprint(name, rule.key), rule.wording, partial(remove, rule), edit, under)


def _change(name: str, old: Sequence[Rule], new: Rule | None) -> None:
    edited = workspace().house.sheets.edit(name, add=[new] if new else [], remove=old)
    gone = " ".join(rule.wording for rule in edited.removed if rule not in old or not new)
    said = f"Saved: {new.wording}" if new else ""
    told = f"{said} {'It replaces' if new else 'Removed'}: {gone}" if gone else said
    tell(PLACE, told.strip() or "Saved.", edited.undo)


def lessons() -> None:
    house = workspace().house

    def add(text: str) -> None:
        house.answer_lesson(rubric, text, approved=True)

    def remove(id: int, text: str) -> None:
        with telling_errors(PLACE):
            house.edit_lesson(id, None)
            tell(PLACE, f"Removed: {text}", partial(house.edit_lesson, id, text))

    say("Stet proposes lessons when a session finishes. Each belongs to a rubric.", "quiet")
    rubric = picked("lessons", "Under the rubric", house.rubric_titles(), DEFAULT_RUBRIC)
    entry_form("lesson", {"A new lesson": ""}, "Add lesson", add, ["Leave “whilst” as it is."])
    with st.container(gap=None):
        for id, text in found("lessons", house.lessons(rubric), lambda lesson: lesson.text):
            edit = {"Lesson": text}, partial(house.edit_lesson, id)
            row(f"lesson-{id}", text, partial(remove, id, text), edit)


def dictionary() -> None:
    house = workspace().house

    def remove(word: str) -> None:
        with telling_errors(PLACE):
            house.remove_word(word)
            tell(PLACE, f"Removed: {word}", partial(house.add_word, word))

    say("These words are never flagged as misspelt, whatever the style sheet.", "quiet")
    entry_form("word", {"A word to add": ""}, "Add word", house.add_word, ["biopic"])
    with st.container(gap=None):
        for word in found("words", sorted(house.dictionary()), str):
            row(f"word-{fingerprint(word)}", word, partial(remove, word))
