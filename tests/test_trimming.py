"""What `core/storage/trimming.py` assumes of LangGraph's tables."""

from .support import DRAFT, decide, drafts, replace

OUTPUTS = {"sqlite": "writes", "postgres": "checkpoint_writes"}


def test_only_the_pause_keeps_node_outputs_and_history_is_whole(database, workspace):
    other = workspace.start("Another piece.")
    session = decide(workspace, workspace.start(DRAFT), add=[replace("river", "stream")])
    store = workspace._library.database
    with store.saver() as saver:
        saved = list(saver.list({"configurable": {"thread_id": session.id}}))
    ids = [one.config["configurable"]["checkpoint_id"] for one in saved]
    steps = [one.metadata["step"] for one in saved]
    assert (ids, steps) == (sorted(ids, reverse=True), sorted(steps, reverse=True))
    assert [bool(one.pending_writes) for one in saved] == [True] + [False] * (len(saved) - 1)

    rows = store.run(f"SELECT DISTINCT thread_id, checkpoint_ns FROM {OUTPUTS[database]}")
    assert {(row[0], row[1]) for row in rows} == {(session.id, ""), (other.id, "")}
    assert drafts(workspace, session.id) == [DRAFT, DRAFT.replace("river", "stream")]
    assert decide(workspace, other, "finish").status == "finished"
