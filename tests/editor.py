"""A desk with no browser: it speaks the protocol, and keeps its own text and layers."""

import json
from itertools import count

from core.desk.tab import Tab

LAYERS = ("cards", "tracked", "blocks", "styles", "pointers", "previews")
IDS = count()


def units(text):
    return len(text.encode("utf-16-le")) // 2


def cut(text, start, end=None):
    """By UTF-16 units."""
    return (
        text.encode("utf-16-le")[2 * start : end and 2 * end].decode("utf-16-le")
        if end != 0
        else ""
    )


def edited(text, edits):
    for edit in reversed(edits):
        text = cut(text, 0, edit["start"]) + edit["text"] + cut(text, edit["end"])
    return text


class Editor:
    def __init__(self, workspace, id, screen="review", params=None, **first):
        self.tab, self.params = Tab(workspace, screen, id), params or {}
        self.version, self.text, self.have, self.parts = None, "", {}, {}
        self.layers = {name: {} for name in LAYERS}
        #: The size of the last message and its answer, as JSON.
        self.bytes = 0
        self.send(**first)

    def send(self, **fields):
        given = {"have": dict(self.have), "version": self.version, **fields}
        answer = json.dumps(self.tab.show(self.tab.receive(given)[0], self.params))
        self.bytes = len(json.dumps(given)) + len(answer)
        self.answer = answer = json.loads(answer)
        self.session = answer["session"]
        for name, part in answer["parts"].items():
            if part and part["value"] is not None:
                self.have[name], self.parts[name] = part["key"], part["value"]
        if log := answer["log"]:
            self.text = self.text if log["text"] is None else log["text"]
            self.version = log["since"] + len(log["updates"])
            for update in log["updates"]:
                self.text = edited(self.text, update["edits"])
                self._shift(update["edits"])
        if layers := answer["layers"]:
            assert layers["since"] in (None, self.have.get("layers"))
            self.have["layers"] = layers["key"]
            for name in LAYERS:
                kept = self.layers[name] if layers["since"] else {}
                kept = {id: item for id, item in kept.items() if id not in layers[name]["drop"]}
                self.layers[name] = kept | {item["id"]: item for item in layers[name]["put"]}
        return answer["outcomes"]

    def _shift(self, edits):
        for item in (item for layer in self.layers.values() for item in layer.values()):
            if item["start"] is not None:
                before = (edit for edit in edits if edit["end"] < item["start"])
                by = sum(units(edit["text"]) - (edit["end"] - edit["start"]) for edit in before)
                item.update(start=item["start"] + by, end=item["end"] + by)

    def span(self, words):
        start = units(self.text[: self.text.index(words)])
        return {"start": start, "end": start + units(words)}

    def update(self, span, text, **more):
        edits = [{**span, "text": text}]
        return {"id": f"id{next(IDS)}", "edits": edits, "round": self.session["round"], **more}

    def replace(self, words, text, **more):
        """As one keystroke or paste."""
        assert not self.send(updates=[self.update(self.span(words), text, **more)])

    def type(self, after, text, **more):
        """Key by key, unless it is pasted."""
        at, updates = self.span(after)["end"] if after else 0, []
        for keys in [text] if more.get("pasted") else text:
            updates.append(self.update({"start": at, "end": at}, keys, **more))
            at += units(keys)
        assert not self.send(updates=updates)

    def move(self, words, after):
        self.replace(words, "")
        self.type(after, words, pasted=True)

    def operation(self, kind, **fields):
        seen = {"pause": self.session["pause"], "seen": self.answer["reviewed"]}
        return {
            "id": f"id{next(IDS)}",
            "kind": kind,
            "round": self.session["round"],
            **seen,
            **fields,
        }

    def attempt(self, kind, **fields):
        """Its outcome, with its id."""
        operation = self.operation(kind, **fields)
        return self.send(operations=[operation])[operation["id"]] | {"id": operation["id"]}

    def do(self, kind, **fields):
        outcome = self.attempt(kind, **fields)
        assert outcome["error"] is None, outcome["error"]
        return outcome["id"]

    def command(self, name, **fields):
        id = f"id{next(IDS)}"
        return self.send(commands=[{"id": id, "name": name, **fields}])[id]

    @property
    def cards(self):
        return list(self.layers["cards"].values())

    def card(self, said):
        """The one whose comment or quote that is."""
        [card] = (c for c in self.cards if said in (c["note"]["comment"], c["note"]["quote"]))
        return card

    def judge(self, said, verdict="accepted"):
        return self.do("judge", notes=[self.card(said)["id"]], verdict=verdict)

    def words(self, item):
        return cut(self.text, item["start"], item["end"])

    def view(self):
        """All that is shown, whatever the ids of its layout."""
        layers = {
            name: sorted(json.dumps(item | {"id": ""}, sort_keys=True) for item in layer.values())
            for name, layer in self.layers.items()
        }
        return self.text, layers
