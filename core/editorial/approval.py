"""The rules found in a style guide, while a person decides which to keep."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .sheets import Rule, Sheet


@dataclass
class Approval:
    #: Each rule on offer, and whether it is ticked.
    ticks: dict[Rule, bool] = field(default_factory=dict)
    #: Those that a model found. They start unticked, for a model errs more often than code.
    pointed: set[Rule] = field(default_factory=set)
    #: The sentences in which nothing was found. A person may still keep one, as a free rule.
    rest: dict[Rule, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, rules: Iterable[Rule], sentences: Iterable[str]) -> "Approval":
        ticks = dict.fromkeys(rules, True)
        left = (Rule(kind="free", value=sentence, source=sentence) for sentence in sentences)
        return cls(ticks, rest={rule: False for rule in left if rule not in ticks})

    def offer(self, rules: Iterable[Rule]) -> None:
        """Add what a model found. Nothing that a person has ticked or unticked changes."""
        known = {rule.key for rule in self.ticks}
        for rule in rules:
            if rule.key not in known:
                self.ticks[rule] = self.rest.pop(rule, False)
                self.pointed.add(rule)

    def tick(self, rule: Rule, ticked: bool) -> None:
        (self.ticks if rule in self.ticks else self.rest)[rule] = ticked

    def tick_all(self, ticked: bool) -> None:
        self.ticks = dict.fromkeys(self.ticks, ticked)

    @property
    def approved(self) -> list[Rule]:
        return [rule for rule, ticked in (self.ticks | self.rest).items() if ticked]

    def remark(self, rule: Rule, sheet: Sheet) -> str:
        """Say who would check the rule, and what it would do to the sheet."""
        if displaced := sheet.displaced_by(rule):
            same = displaced[0].wording == rule.wording
            return "Already in this sheet" if same else f"Replaces: {displaced[0].wording}"
        checked = "Left to the model" if rule.kind == "free" else "Checked by code"
        return f"Found by the model. {checked}" if rule in self.pointed else checked
