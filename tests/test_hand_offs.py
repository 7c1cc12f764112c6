"""Hand-offs and replies reach people: in their Inbox, and by email."""

import ssl
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from core.errors import InputError
from core.workspace import Workspace

from .certificate import self_signed
from .scripted import remark, review
from .support import DRAFT, decide, eventually, free_port, stet

ANN, ED, VAL = "ann@example.org", "ed@example.org", "val@example.org"


class Postbox:
    def __init__(self):
        self.port, self.letters, self._server = free_port(), [], None

    def open(self, **options):
        self._server = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self._server.start()
        return self

    def close(self):
        if self._server:
            self._server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return "550 No such person" if address.startswith("nobody") else "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @property
    def news(self):
        return [(letter["To"], letter["Subject"]) for letter in self.letters]


@pytest.fixture
def postbox(monkeypatch):
    box = Postbox()
    monkeypatch.setenv("STET_SMTP_URL", f"smtp://127.0.0.1:{box.port}")
    monkeypatch.setenv("STET_URL", "https://stet.example.org/")
    yield box
    box.close()


@pytest.fixture
def ann(database, workspace):
    return workspace.signed_in(ANN)


def unread(workspace):
    entries = workspace.list()
    glances = workspace.team.glances(entries)
    return [entry.title for entry in entries if glances[entry.id].unread]


def queued(workspace):
    return len(workspace._library.database.run("SELECT * FROM mail_jobs"))


def test_what_is_sent_or_answered_rises_and_is_unread_until_opened(ann, workspace):
    ed, old = workspace.signed_in(ED), ann.start(DRAFT, title="Old")
    recent = ed.start(DRAFT, title="Recent")
    workspace._library.sessions.mark(old.id, "waiting", 1, "2020-01-01T00:00:00+00:00")
    workspace._library.sessions.mark(recent.id, "waiting", 1, "2020-01-09T00:00:00+00:00")
    ann.team.send(old.id, ED)
    assert [entry.title for entry in ed.list()] == ["Old", "Recent"]
    assert [entry.title for entry in ed.list(days=7)] == ["Old"]
    assert (unread(ed), unread(ann)) == (["Old"], [])
    ed.team.seen(old.id)
    ed.team.reply(old.id, "overall", "Soon.")
    assert (unread(ed), unread(ann)) == ([], ["Old"])


def test_the_inbox_counts_words_and_open_notes(ann, model):
    notes = [remark("rose", "Weak.", "surged up"), remark("gone", "Flat.", "lost")]
    model.on("review", review(notes=notes), review())
    session = ann.start(DRAFT)
    assert [(entry.words, entry.notes) for entry in ann.list()] == [(17, 2)]
    first = session.critique.notes[0].id
    patch = {"verdicts": {first: {"verdict": "accepted"}}}
    ann.operate(session.id, [{"id": "1", "round": 1, "patch": patch}])
    assert ann.list()[0].notes == 1
    decide(ann, session, "finish", accept=[first])
    assert [(entry.words, entry.notes) for entry in ann.list()] == [(18, 0)]


def test_nothing_is_sent_to_someone_who_could_not_sign_in(ann, monkeypatch):
    monkeypatch.setenv("STET_ALLOWED", "@example.org")
    id = ann.start(DRAFT).id
    for attempt in (ann.team.send, ann.team.share):
        with pytest.raises(InputError, match="not among those who may use this Stet"):
            attempt(id, "ed@exampel.org")
    assert (ann.session(id).entry.reviewer, list(ann.team.members(id))) == (None, [ANN])


def test_an_owner_is_told_who_would_keep_a_branch(ann, workspace):
    id = ann.start(DRAFT).id
    ann.team.share(id, ED)
    workspace.signed_in(ED).fork(id, 1)
    ann.team.share(id, VAL)
    assert ann.team.in_branches(id) == {ANN: 1, ED: 1}
    assert workspace.signed_in(VAL).team.in_branches(id) == {}


def test_an_email_has_a_link_and_nothing_that_was_written(ann, workspace, postbox):
    postbox.open()
    id, ed = ann.start(DRAFT).id, workspace.signed_in(ED)
    ann.team.share(id, VAL)
    ann.team.send(id, ED, message="Mind the embargo")
    ed.team.reply(id, "overall", "Which embargo?")
    ann.team.reply(id, "overall", resolves=True)
    ed.team.hand_back(id)
    assert postbox.news == [
        (ED, f"{ANN} sent you a draft to review"),
        (ANN, f"{ED} replied to you about a draft"),
        (ANN, f"{ED} handed a draft back to you"),
    ]
    for letter in postbox.letters:
        assert f"https://stet.example.org/review?session={id}" in letter.get_content()
        assert "river" not in str(letter) and "embargo" not in str(letter)
    assert queued(workspace) == 0


@pytest.mark.slow
def test_an_email_outlives_the_process_that_could_not_send_it(database, home, postbox):
    workspace = Workspace(home)
    assert stet("send", workspace.start(DRAFT).id, ED).returncode == 0
    assert queued(workspace) == 1
    postbox.open()
    with workspace.background(), Workspace(home).background():
        eventually(lambda: not queued(workspace))
    assert postbox.news == [(ED, "editor sent you a draft to review")]


def test_an_address_that_is_refused_for_good_is_not_tried_again(workspace, postbox):
    postbox.open()
    workspace.team.send(workspace.start(DRAFT).id, "nobody@example.org")
    assert (queued(workspace), postbox.letters) == (0, [])


@pytest.mark.parametrize("secure", [True, False])
def test_a_password_goes_only_over_tls(workspace, postbox, monkeypatch, tmp_path, caplog, secure):
    certificate, key = self_signed(tmp_path)
    context, logins = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    context.load_cert_chain(certificate, key)
    postbox.open(
        tls_context=context if secure else None,
        auth_require_tls=False,
        authenticator=lambda *given: logins.append(given[-1].password) or AuthResult(success=True),
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("STET_SMTP_URL", f"smtp://stet:hunter%402@127.0.0.1:{postbox.port}")
    workspace.team.send(workspace.start(DRAFT).id, ED)
    assert (logins, len(postbox.letters)) == (([b"hunter@2"], 1) if secure else ([], 0))
    assert "hunter" not in caplog.text


@pytest.mark.parametrize("url", ["mail.example.org", "smtp://u:hunter2@host:port", "http://host"])
def test_a_mail_server_that_cannot_be_read_is_named(workspace, monkeypatch, url):
    id = workspace.start(DRAFT).id
    monkeypatch.setenv("STET_SMTP_URL", url)
    with pytest.raises(InputError, match=r"^STET_SMTP_URL cannot be read\. [^2]*$"):
        workspace.team.send(id, ED)
    assert workspace.session(id).entry.reviewer is None
