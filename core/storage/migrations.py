"""The tables, as numbered steps. A released step is never edited; a new one is added."""

MIGRATIONS = [
    """
    -- An index for the inbox. The sessions themselves are in LangGraph's checkpoints.
    CREATE TABLE sessions (
        id TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        owner TEXT NOT NULL,
        status TEXT NOT NULL,
        round INTEGER NOT NULL,
        created TEXT NOT NULL,
        updated TEXT NOT NULL,
        family TEXT NOT NULL,  -- the session that this one, or its ancestors, branched from
        parent TEXT,
        parent_round INTEGER,
        delegation TEXT        -- JSON, while the session runs unattended
    );
    CREATE INDEX sessions_by_age ON sessions (updated);
    CREATE INDEX sessions_by_status ON sessions (status, updated);
    CREATE INDEX sessions_by_family ON sessions (family);

    -- A row for each session that has work to do, or whose work failed.
    CREATE TABLE jobs (
        session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
        error TEXT,
        attempt INTEGER NOT NULL DEFAULT 1,
        starts INTEGER NOT NULL DEFAULT 0,  -- since it last made progress
        cancelled INTEGER NOT NULL DEFAULT 0,
        skip TEXT,                          -- the step to end with what it has
        progress TEXT
    );

    -- The finished parts of a job's steps, and (with no key) the tokens they used.
    CREATE TABLE results (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
        step TEXT NOT NULL,
        key TEXT,
        value TEXT NOT NULL
    );
    CREATE INDEX results_by_step ON results (session, step);

    -- What people did at the desk, in order.
    CREATE TABLE operations (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        round INTEGER NOT NULL,
        id TEXT NOT NULL,
        author TEXT NOT NULL,
        at TEXT NOT NULL,
        patch TEXT NOT NULL,
        UNIQUE (session, id)
    );
    CREATE INDEX operations_by_round ON operations (session, round);

    -- The file that a session began as, byte for byte.
    CREATE TABLE originals (
        session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
        name TEXT NOT NULL,
        data BLOB NOT NULL,
        map TEXT NOT NULL  -- JSON: how the first draft was read from the file
    );

    CREATE TABLE sources (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        name TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX sources_by_session ON sources (session);

    CREATE TABLE rubrics (
        name TEXT PRIMARY KEY,
        source TEXT NOT NULL,  -- TOML
        listed BOOLEAN NOT NULL DEFAULT TRUE
    );

    CREATE TABLE lessons (
        id INTEGER PRIMARY KEY,
        rubric TEXT NOT NULL,
        proposal TEXT NOT NULL,  -- a fingerprint of what was proposed
        text TEXT,               -- as approved; NULL if declined or removed
        UNIQUE (rubric, proposal)
    );

    CREATE TABLE dictionary (word TEXT PRIMARY KEY);
    """,
]
