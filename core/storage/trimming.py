"""The only SQL that Stet runs on LangGraph's own tables.

A saver keeps every node's output beside the checkpoint that holds it too, which doubles a
session's size, and it has no call that drops one without the other. `tests/test_trimming.py` pins
what these statements assume: the columns' names, and that checkpoint ids sort by age.
"""

_EARLIER = (
    "thread_id = ? AND checkpoint_id < "
    "(SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ? AND checkpoint_ns = '')"
)
#: Each takes the session's id twice, and deletes the outputs of all but its latest checkpoint.
TRIM_SQLITE = f"DELETE FROM writes WHERE {_EARLIER}"
TRIM_POSTGRES = f"DELETE FROM checkpoint_writes WHERE {_EARLIER}"
