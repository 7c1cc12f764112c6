"""The `stet` command. Imports wait until needed, so that `--help` and `diff` start at once."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .errors import InputError, StetError, validating

if TYPE_CHECKING:
    from .documents.reading import File
    from .runner.session import Session
    from .workspace import Workspace

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
session_id = click.argument("id")
PATH = click.Path(path_type=Path, allow_dash=True)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StetError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Revise writing with a model. With no command, start the app and open the browser."""
    if context.invoked_subcommand is None:
        from .launch import launch

        launch(None, browser=True)


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--host", help="The address to listen on. Default: 127.0.0.1.")
@click.option(
    "--allow-no-sign-in",
    is_flag=True,
    help="Serve other machines with no sign-in: whoever reaches the port is you.",
)
def serve(port: int | None, host: str | None, allow_no_sign_in: bool) -> None:
    """Start the app without opening a browser."""
    from .launch import launch

    launch(port, browser=False, host=host, allow_no_sign_in=allow_no_sign_in)


@main.command()
@click.option(
    "--concurrency", type=click.IntRange(1, 64), default=8, help="Sessions at once. Default: 8."
)
def worker(concurrency: int) -> None:
    """Draft, critique and revise for a PostgreSQL library, until stopped."""
    import logging

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for name in ("stet", "procrastinate.worker"):
        logging.getLogger(name).setLevel(logging.INFO)
    _workspace().work(concurrency)


@main.command()
@click.argument("file", type=PATH, required=False)
@click.option("--brief", default="", help="What the piece is for; with no FILE, what to write.")
@click.option(
    "--rubric",
    default="",
    help="A rubric's name, or a .toml file. Default: general, or code-review.",
)
@click.option("--style", default="", help="A style sheet's name, or a file to make one from.")
@click.option(
    "--format",
    default="",
    help="Such as text, markdown, latex or python. Default: by the extension.",
)
@click.option(
    "--source", "sources", type=PATH, multiple=True, help="A text to check facts against."
)
@click.option("--words", type=int, help="A word target.")
@click.option("--web", is_flag=True, help="Let the model search the web.")
@click.option("--chapter", "chapters", type=int, multiple=True, help="Critique only this chapter.")
@click.option("--title", default="", help="Default: the opening words.")
@click.option("--auto", is_flag=True, help="Run to the end with nobody approving the critiques.")
@click.option("--rounds", type=int, default=3, show_default=True, help="Most revisions of --auto.")
@click.option("--tokens", type=int, help="The token budget of --auto.")
@as_json
def new(
    file: Path | None,
    rubric: str,
    style: str,
    sources: tuple[Path, ...],
    auto: bool,
    rounds: int,
    tokens: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Start a session and run it to its first pause."""
    from .editorial.unattended import Delegation
    from .text.words import printable

    with validating("The limit"):
        unattended = Delegation(rounds=rounds, tokens=tokens) if auto else None
    draft, attached = _open(file) if file else "", list(map(_open, sources))
    workspace = _workspace()
    if offer := workspace.model_offer():
        click.echo(f"{offer.text} To fetch it: stet download", err=True)
    if rubric.lower().endswith(".toml"):
        rubric, notice = workspace.house.import_rubric(Path(rubric).stem, _text(Path(rubric)))
        click.echo(notice, err=True, nl=bool(notice))
    if Path(style).suffix:  # a name has no full stop
        style, told = workspace.styles.keep(_open(Path(style)))
        click.echo(printable(told), err=True)
    session = workspace.start(
        draft, rubric=rubric, style=style, sources=attached, unattended=unattended, **options
    )
    _report(workspace, session, as_json)


@main.command()
def download() -> None:
    """Fetch the built-in model now, so that no session waits for it."""
    from .models.download import fetch
    from .storage.jobs import Progress
    from .views.terminal import Ticker

    tell = Ticker(sys.stderr)
    fetch(lambda label, done, total: tell(Progress(label=label, done=done, total=total)))
    click.echo("The built-in model is ready.")


@main.command("import")
@click.argument("file", type=PATH)
@as_json
def import_session(file: Path, as_json: bool) -> None:
    """Bring in a session that was exported as JSON."""
    workspace = _workspace()
    _report(workspace, workspace.restore(_open(file)), as_json)


@main.command()
@session_id
@click.argument("file", type=PATH)
@as_json
def decide(id: str, file: Path, as_json: bool) -> None:
    """Answer a pause with the JSON in FILE (- for standard input), and run to the next."""
    try:
        decision = json.loads(_text(file))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"The decision is not valid JSON: {error}.") from None
    workspace = _workspace()
    _report(workspace, workspace.decide(id, decision), as_json)


@main.command()
@session_id
@click.argument("note")
@click.option("--count", type=int, default=1, show_default=True, help="How many, up to five.")
@as_json
def propose(id: str, note: str, count: int, as_json: bool) -> None:
    """Ask for a note's wording, or for a plan if NOTE is "overall". The draft does not change."""
    workspace = _workspace()
    _print(workspace, workspace.propose(id, note, count), as_json)


@main.command()
@session_id
@click.argument("note")
@click.argument("question")
@as_json
def ask(id: str, note: str, question: str, as_json: bool) -> None:
    """Ask the critic about a note. The answer goes in the note's thread."""
    workspace = _workspace()
    _print(workspace, workspace.ask(id, note, question), as_json)


@main.command()
@session_id
@click.option("--words", type=int, help="The word target. Default: the session's.")
@as_json
def fit(id: str, words: int | None, as_json: bool) -> None:
    """Add notes that would cut the draft to its word target, best first."""
    workspace = _workspace()
    _print(workspace, workspace.fit(id, words), as_json)


@main.command()
@session_id
@as_json
def show(id: str, as_json: bool) -> None:
    """Print a session."""
    workspace = _workspace()
    _print(workspace, workspace.session(id), as_json)


@main.command("list")
@click.option("--search", default="", help="Only sessions with these words.")
@as_json
def list_sessions(search: str, as_json: bool) -> None:
    """List sessions, the latest first."""
    from .views.record import entry_record

    entries = _workspace().list(search=search)
    lines = "\n".join(f"{e.id}  {e.status:8}  {e.title}" for e in entries)
    _echo(list(map(entry_record, entries)) if as_json else lines or "No sessions yet.")


@main.command()
@session_id
@click.option("--skip", is_flag=True, help="End the failed step with what it has done so far.")
@as_json
def resume(id: str, skip: bool, as_json: bool) -> None:
    """Retry a session that failed or was interrupted."""
    workspace = _workspace()
    _report(workspace, workspace.skip(id) if skip else workspace.resume(id), as_json)


@main.command()
@session_id
@click.option("--round", "number", type=int, required=True)
@as_json
def fork(id: str, number: int, as_json: bool) -> None:
    """Branch a new session that waits at an earlier round's critique."""
    workspace = _workspace()
    _report(workspace, workspace.fork(id, number), as_json)


@main.command()
@session_id
@as_json
def delete(id: str, as_json: bool) -> None:
    """Erase a session and its text."""
    _workspace().delete(id)
    _echo({"id": id, "deleted": True} if as_json else f"Deleted {id}.")


@main.command()
@click.argument("old_file", type=PATH)
@click.argument("new_file", type=PATH)
@as_json
def diff(old_file: Path, new_file: Path, as_json: bool) -> None:
    """Compare two files word by word."""
    from .documents.reading import read_draft
    from .text.diff import diff as compare

    ops = compare(*(read_draft(_open(file)).text for file in (old_file, new_file)))
    marks = {"equal": "{}", "delete": "[-{}-]", "insert": "{{+{}+}}"}
    marked = "".join(marks[op.kind].format(op.text) for op in ops)
    _echo({"ops": [op._asdict() for op in ops]} if as_json else marked)


@main.command()
@session_id
@click.option("-o", "--output", type=PATH, required=True, help="Its extension gives the format.")
@click.option("--tracked", is_flag=True, help="As Word's tracked changes against the first draft.")
@click.option("--report", is_flag=True, help="The whole session, though the draft is HTML or JSON.")
@click.option("--style", is_flag=True, help="The session's style sheet, as an .html page.")
def export(id: str, output: Path, tracked: bool, report: bool, style: bool) -> None:
    """Write the latest draft to a file."""
    from .documents.saving import save

    workspace, suffix = _workspace(), output.suffix.lower()
    if style:
        if suffix not in (".html", ".htm"):
            raise InputError("A style sheet is exported as a page. Name a file that ends in .html.")
        save(output, workspace.style_page(id))
        return
    data = workspace.export(id, suffix, tracked=tracked, report=report)
    caveats = workspace.caveats(workspace.session(id))
    if suffix == ".docx":
        _warn(caveats.tracked if tracked else caveats.clean)
    elif suffix != ".json":
        _warn(caveats.text)
    save(output, data)


@main.command()
@session_id
@click.argument("file", type=PATH)
@as_json
def receive(id: str, file: Path, as_json: bool) -> None:
    """Take back an exported Word file, with the changes and comments made in it."""
    workspace = _workspace()
    _report(workspace, workspace.receive(id, _open(file)), as_json)


@main.command()
@session_id
@click.argument("note")
@click.argument("text", default="")
@click.option("--resolve", is_flag=True, help="End the thread.")
@as_json
def reply(id: str, note: str, text: str, resolve: bool, as_json: bool) -> None:
    """Reply under a note or a comment, or under "overall" to everyone. No model reads it."""
    workspace = _workspace()
    workspace.team.reply(id, note, text, resolves=resolve)
    _print(workspace, workspace.session(id), as_json)


@main.command()
@click.argument("file", type=PATH)
@as_json
def backup(file: Path, as_json: bool) -> None:
    """Copy the database to FILE, even while the app is running."""
    _workspace().back_up(file)
    _echo({"path": str(file)} if as_json else f"Backed up to {file}.")


@main.command("copy-to-postgres")
@click.argument("folder", type=PATH, required=False)
@as_json
def copy_to_postgres(folder: Path | None, as_json: bool) -> None:
    """Copy the SQLite library in FOLDER (default: STET_HOME) to STET_DATABASE_URL."""
    workspace = _workspace()
    copied, present = workspace.copy_in(folder or workspace.home)
    told = f"Sessions copied: {copied}. Already there, and left as they are: {present}."
    _echo({"copied": copied, "present": present} if as_json else told)


@main.command()
@session_id
@click.argument("editor")
@click.option("--only", is_flag=True, help="Nobody else can approve a critique.")
@click.option("--message", default="", help="Shown to the editor under the overall critique.")
@as_json
def send(id: str, editor: str, only: bool, message: str, as_json: bool) -> None:
    """Send a session to an editor."""
    workspace = _workspace()
    workspace.team.send(id, editor, only=only, message=message)
    _print(workspace, workspace.session(id), as_json)


@main.command()
@session_id
@click.argument("person")
@click.option(
    "--role",
    type=click.Choice(["editor", "viewer", "none"], case_sensitive=False),
    default="editor",
    help="Default: editor. With none, they lose their access.",
)
@as_json
def share(id: str, person: str, role: str, as_json: bool) -> None:
    """Let someone see a session."""
    team = _workspace().team
    team.share(id, person, None if role == "none" else role)
    members = team.members(id)
    _echo(members if as_json else "\n".join(f"{role:6}  {name}" for name, role in members.items()))


@main.command()
@click.argument("old_owner")
@click.argument("new_owner")
@as_json
def transfer(old_owner: str, new_owner: str, as_json: bool) -> None:
    """Give all of one person's sessions to another."""
    count = _workspace().team.transfer(old_owner, new_owner)
    _echo({"transferred": count} if as_json else f"Sessions transferred: {count}.")


def _workspace() -> "Workspace":
    from .views.terminal import Ticker
    from .workspace import Workspace

    return Workspace(watch=Ticker(sys.stderr))


def _open(path: Path) -> "File":
    from .documents.reading import MOST_BYTES, File, open_file

    if str(path) == "-":
        return File("Standard input", sys.stdin.buffer.read(MOST_BYTES + 1))
    return open_file(path)


def _text(path: Path) -> str:
    from .documents.plain import read

    return read(*_open(path))[0]


def _echo(output: Any) -> None:
    from .text.words import printable

    click.echo(printable(output) if isinstance(output, str) else json.dumps(output))


def _warn(lines: tuple[str, ...]) -> None:
    from .text.words import printable

    for line in lines:
        click.echo(printable(line), err=True)


def _print(workspace: "Workspace", session: "Session", as_json: bool) -> None:
    from .views.record import session_record
    from .views.terminal import describe

    record = session_record(session, workspace.history(session))
    _echo(record if as_json else describe(record))


def _report(workspace: "Workspace", session: "Session", as_json: bool) -> None:
    _print(workspace, session, as_json)
    if session.status == "finished":
        _warn(workspace.caveats(session).finish)
    if session.error:
        raise StetError(f"{session.error} Retry with: stet resume {session.id}")
