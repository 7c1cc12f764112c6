"""Sharing, hand-offs and replies. Each rule is tried by the person who must be refused."""

import json

import pytest

from core.desk import Desk
from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.errors import AccessError, InputError, NotFoundError
from core.settings import Model, Settings, WebSearch
from core.views.timeline import in_full
from core.workspace import Workspace

from .scripted import remark, review
from .support import DRAFT, decide, drafts, replace, stet

pytestmark = pytest.mark.usefixtures("database")
ANN, ED, EVE = "ann@example.org", "ed@example.org", "eve@example.org"


@pytest.fixture
def ann(workspace):
    return workspace.signed_in("Ann@Example.org")


@pytest.fixture
def ed(workspace):
    return workspace.signed_in(ED)


@pytest.fixture
def eve(workspace):
    return workspace.signed_in(EVE, admin=True)


def operate(workspace, session, id, **fields):
    outcome = workspace.operate(session.id, [{"id": id, "round": session.round.number, **fields}])
    if outcome[id]:
        raise AccessError(outcome[id])


READING = {
    "open": lambda w, s: w.session(s.id),
    "history": lambda w, s: w.history(s),
    "review": lambda w, s: w.review(s),
    "rights": lambda w, s: w.team.refusals(s.entry),
    "members": lambda w, s: w.team.members(s.id),
    **{kind: lambda w, s, kind=kind: w.export(s.id, kind) for kind in (".md", ".docx", ".json")},
    "report": lambda w, s: w.export(s.id, ".html"),
}
WORKING = {
    "fork": lambda w, s: w.fork(s.id, 1),
    "rename": lambda w, s: w.rename(s.id, "Mine now"),
    "cancel": lambda w, s: w.cancel(s.id),
    "resume": lambda w, s: w.resume(s.id),
    "skip": lambda w, s: w.skip(s.id),
    "take over": lambda w, s: w.take_over(s.id),
    "reply": lambda w, s: operate(w, s, "r", reply={"note": "overall", "text": "Hello"}),
}
DECIDING = {
    "decide": lambda w, s: decide(w, s, "finish"),
    "make final": lambda w, s: w.make_final(s.id, 1),
    "delegate": lambda w, s: w.delegate(s.id, Delegation()),
    "edit": lambda w, s: operate(w, s, "e", patch={"added": {"n": replace("rose", "fell")}}),
    "submit": lambda w, s: operate(w, s, "s", submit={"pause": s.pause, "action": "finish"}),
}
OWNING = {
    "share": lambda w, s: w.team.share(s.id, "zed@example.org"),
    "send": lambda w, s: w.team.send(s.id, w.user, only=True),
    "remove": lambda w, s: w.team.share(s.id, ANN, None),
    "delete": lambda w, s: w.delete(s.id),
}


def assert_refused(error, who, owner, session, *groups):
    def state():
        now = owner.session(session.id)
        return now, owner.review(now), owner.team.members(now.id), owner.list()

    before = state()
    for name, attempt in {k: v for group in groups for k, v in group.items()}.items():
        with pytest.raises(error):
            attempt(who, session)
            pytest.fail(f"{name} was allowed")
    assert state() == before


def test_a_stranger_finds_nothing_even_as_an_admin(ann, eve):
    session = ann.start(DRAFT)
    ann.history(session)
    assert_refused(NotFoundError, eve, ann, session, READING, WORKING, DECIDING, OWNING)
    assert [eve.list(), eve.list(search="river"), eve.list("waiting"), eve.family(session)] == [
        []
    ] * 4
    with pytest.raises(NotFoundError) as hidden:
        eve.session(session.id)
    ann.delete(session.id)
    with pytest.raises(NotFoundError) as absent:
        eve.session(session.id)
    assert str(hidden.value) == str(absent.value)


def test_a_viewer_only_reads(ann, ed):
    session = ann.start(DRAFT)
    ann.team.share(session.id, ED, "viewer")
    assert ed.export(session.id) == DRAFT.encode()
    assert_refused(AccessError, ed, ann, session, WORKING, DECIDING, OWNING)


def test_an_editor_decides_but_does_not_own(ann, ed):
    session = ann.start(DRAFT)
    ann.team.share(session.id, " Ed Itor <ED@example.org> ")
    assert_refused(AccessError, ed, ann, session, OWNING)
    assert decide(ed, session, "finish", by=ANN, authors={"x": ANN}).round.decision.by == ED
    assert ann.session(session.id).round.decision.authors == {}


def test_only_the_named_editor_approves_even_on_a_branch(workspace, ann, ed, eve):
    session = ann.start(DRAFT)
    ann.team.share(session.id, EVE)
    ann.team.send(session.id, ED, only=True)
    for who in (ann, eve, workspace):
        assert_refused(AccessError, who, ann, session, DECIDING)
    branch = eve.fork(session.id, 1)
    assert branch.entry.owner == ANN
    assert_refused(AccessError, eve, ann, branch, DECIDING, OWNING)
    with pytest.raises(AccessError):
        eve.team.hand_back(session.id)
    assert decide(ed, session).round.number == 2
    ed.team.hand_back(session.id, "Yours again.")
    assert decide(ann, ann.session(session.id), "finish").status == "finished"


def test_taking_access_away_ends_it_at_once(ann, ed):
    session = ann.start(DRAFT)
    ann.team.send(session.id, ED, only=True)
    desk = Desk(ed, "review", session.id)
    desk.show(desk.receive({})[0], {})
    ann.team.share(session.id, ED, None)
    assert_refused(NotFoundError, ed, ann, session, READING, WORKING, DECIDING)
    with pytest.raises(NotFoundError):
        desk.show(desk.receive({})[0], {})
    download = {"id": "d", "name": "download", "text": ".md"}
    desk.receive({"commands": [download]})
    assert "file" not in desk.outcomes["d"]
    assert decide(ann, session, "finish").status == "finished"


def test_a_branch_that_is_not_shared_cannot_be_compared_with(ann, ed):
    session = ann.start(DRAFT)
    private = decide(ann, ann.fork(session.id, 1), add=[replace("river", "secret")])
    ann.team.share(session.id, ED)
    assert [entry.id for entry in ed.family(session)] == [session.id]
    desk = Desk(ed, "changes", session.id)
    with pytest.raises(NotFoundError):
        desk.show(desk.receive({})[0], {"from": f"{private.id}:2"})


def test_only_admins_touch_models_and_keys(ann, eve, tmp_path, monkeypatch):
    monkeypatch.delenv("STET_MODEL")
    keyed = Model(name="m", api_key="sk-secret")
    chosen = Settings(model=keyed, roles={"critic": Model(name="c", api_key="sk-secret")})
    eve.save_settings(chosen.model_copy(update={"search": WebSearch(api_key="sk-secret")}))
    for attempt in (
        lambda: ann.save_settings(Settings()),
        lambda: ann.test_model(keyed),
        ann.saved_settings,
        lambda: ann.signed_in(ANN, admin=True),
        lambda: eve.back_up(tmp_path / "all.sqlite"),
        lambda: eve.team.transfer(ANN, EVE),
    ):
        with pytest.raises(AccessError):
            attempt()
    assert "sk-secret" not in ann.settings().model_dump_json()
    assert Workspace().settings().model == keyed


def test_the_inbox_says_whose_turn_it_is(ann, ed):
    kept, sent = ann.start(DRAFT), ann.start(DRAFT)
    ann.team.share(kept.id, ED)
    ann.team.send(sent.id, ED)

    def ids(who, **filters):
        return [entry.id for entry in who.list("waiting", **filters)]

    assert (ids(ann, turn="mine"), ids(ann, turn="others")) == ([kept.id], [sent.id])
    assert (ids(ed, turn="mine"), ids(ed, turn="others")) == ([sent.id], [kept.id])
    assert (ids(ed, owned=True), len(ids(ed, owned=False))) == ([], 2)
    ann._library.database.run("UPDATE sessions SET updated = '2020' WHERE id = ?", kept.id)
    assert ids(ann, days=7) == [sent.id]
    decide(ed, sent, "finish")
    assert [entry.id for entry in ann.list("finished")] == [sent.id]


def test_each_verdict_keeps_its_author(ann, ed, model):
    model.on("review", review(notes=[remark("rose", "Weak.", "surged")]))
    session = ann.start(DRAFT)
    ann.team.share(session.id, ED)
    [note] = session.critique.notes
    patch = {
        "verdicts": {note.id: {"verdict": "accepted"}},
        "added": {"n": replace("gone", "lost")},
    }
    operate(ed, session, "1", patch=patch)
    assert ann.signed_review(session)[1] == {note.id: ED, "n": ED}
    operate(ann, session, "2", submit={"pause": session.pause, "action": "finish"})
    first, last = ann.history(ann.session(session.id))
    assert (first.decision.by, [p["by"] for p in in_full(first)["points"][1:]]) == (ANN, [ED, ED])
    assert last.origin.approved[1].author == ED
    with pytest.raises(AccessError, match="already been decided"):
        operate(ed, session, "3", patch=patch)


def test_replies_follow_their_note_and_reach_no_model(ann, ed, model):
    model.on("review", review(notes=[remark("bridge", "Which?")]))
    session = ann.start(DRAFT)
    ann.team.send(session.id, ED, only=True, message="By Friday, <b>please</b>")
    said = {"note": session.critique.notes[0].id, "text": "The stone one, at Zennor."}
    for _ in range(2):
        operate(ann, session, "r", reply=said)
    second = decide(ed, session, add=[replace("The river", "A river")])
    desk = Desk(ed, "review", session.id)
    [shown] = desk.show(desk.receive({})[0], {})["replies"]
    assert (shown["author"], shown["text"]) == (ANN, said["text"])
    assert not any("Zennor" in request.prompt for request in model.requests)
    assert [entry.id for entry in ed.list(search="zennor")] == [session.id]
    assert b"By Friday, &lt;b&gt;please" in ed.export(session.id, ".html")
    copy = ed.restore(File("s.json", ed.export(session.id, ".json")))
    assert copy.replies == ann.fork(session.id, 2).replies == second.replies
    assert (drafts(ed, copy.id), ed.team.members(copy.id)) == (drafts(ed, second.id), {ED: "owner"})


@pytest.mark.parametrize("name", ["", "ed", "a@x.org, b@x.org", "e\0d@x.org", ANN])
def test_a_person_must_be_one_address(ann, name):
    with pytest.raises(InputError):
        ann.team.share(ann.start(DRAFT).id, name)


@pytest.mark.slow
def test_a_library_from_before_sign_in_is_handed_to_its_people(workspace, ann, ed):
    session = workspace.start(DRAFT)
    assert (ann.list(), workspace.list("waiting", turn="mine")) == ([], [session.entry])
    assert json.loads(stet("transfer", "Editor", ANN, "--json").stdout) == {"transferred": 1}
    sent = json.loads(stet("send", session.id, ED, "--only", "--json").stdout)
    assert (sent["owner"], sent["reviewer"], sent["exclusive"]) == (ANN, ED, True)
    shared = stet("share", session.id, EVE, "--role", "Viewer", "--json").stdout
    assert json.loads(shared) == {ANN: "owner", ED: "editor", EVE: "viewer"}
    assert [entry.id for entry in ed.list(turn="mine")] == [session.id]
