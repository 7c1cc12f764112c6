"""The tables, as numbered steps. A released step is never edited; a new one is added."""

_SESSIONS = """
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
"""

_TEAMS = """
    ALTER TABLE sessions ADD COLUMN reviewer TEXT;  -- whom it was sent to
    ALTER TABLE sessions ADD COLUMN exclusive BOOLEAN NOT NULL DEFAULT FALSE;
    CREATE INDEX sessions_sent ON sessions (status, updated) WHERE reviewer IS NOT NULL;

    -- Everyone who may see a session, its owner too.
    CREATE TABLE members (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        person TEXT NOT NULL,   -- in lower case
        role TEXT NOT NULL,
        status TEXT NOT NULL,   -- these two repeat the session's, so that an inbox is read
        updated TEXT NOT NULL,  -- straight from an index however many sessions others have
        UNIQUE (session, person)
    );
    CREATE INDEX members_by_age ON members (person, updated, seq);
    CREATE INDEX members_by_status ON members (person, status, updated, seq);
    INSERT INTO members (session, person, role, status, updated)
        SELECT id, lower(owner), 'owner', status, updated FROM sessions ORDER BY created;

    CREATE TABLE replies (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        id TEXT NOT NULL,
        round INTEGER NOT NULL,
        note TEXT NOT NULL,
        author TEXT NOT NULL,
        at TEXT NOT NULL,
        text TEXT NOT NULL,
        UNIQUE (session, id)
    );

    -- Terms with spaces between them.
    CREATE TABLE search (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL UNIQUE REFERENCES sessions ON DELETE CASCADE,
        title TEXT NOT NULL,
        words TEXT  -- NULL until the session's checkpoints have been read
    );
    CREATE INDEX search_unread ON search (seq) WHERE words IS NULL;
"""

_SQLITE_SEARCH = """
    CREATE VIRTUAL TABLE search_index USING fts5 (
        title, words, content=search, content_rowid=seq,
        tokenize=ascii, detail=none, columnsize=0, prefix='1 2 3 4 5 6 7 8'
    );
    CREATE TRIGGER search_added AFTER INSERT ON search BEGIN
        INSERT INTO search_index (rowid, title, words) VALUES (new.seq, new.title, new.words);
    END;
    CREATE TRIGGER search_removed AFTER DELETE ON search BEGIN
        INSERT INTO search_index (search_index, rowid, title, words)
            VALUES ('delete', old.seq, old.title, old.words);
    END;
    INSERT INTO search (session, title) SELECT id, '' FROM sessions ORDER BY updated;
"""

_POSTGRES_ONLY = """
    CREATE TABLE library (version INTEGER NOT NULL, settings TEXT NOT NULL);
    INSERT INTO library VALUES (0, '{}');

    ALTER TABLE sessions ADD COLUMN rowid BIGINT GENERATED ALWAYS AS IDENTITY;

    ALTER TABLE search ADD COLUMN terms TSVECTOR GENERATED ALWAYS AS (
        array_to_tsvector(array_remove(string_to_array(title || ' ' || words, ' '), ''))
    ) STORED;
    CREATE INDEX search_by_term ON search USING GIN (terms) WITH (fastupdate = off);
"""

_COLLEAGUES = """
    ALTER TABLE sessions ADD COLUMN words INTEGER;  -- for the inbox; NULL until counted
    ALTER TABLE sessions ADD COLUMN notes INTEGER;  -- how many are open
    ALTER TABLE members ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE replies ADD COLUMN resolves INTEGER NOT NULL DEFAULT 0;

    -- What a search quotes from: the latest draft and what was said about it.
    CREATE TABLE excerpts (
        session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
        text TEXT NOT NULL
    );
    -- Terms are spelt anew, so every session is indexed again.
    DELETE FROM search;
    INSERT INTO search (session, title) SELECT id, '' FROM sessions ORDER BY updated;

    -- Word files that came back, byte for byte.
    CREATE TABLE returns (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        data BLOB NOT NULL,
        map TEXT NOT NULL,
        UNIQUE (session, key)
    );

    -- Emails yet to be sent.
    CREATE TABLE mail_jobs (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        recipient TEXT NOT NULL,
        sender TEXT NOT NULL,
        event TEXT NOT NULL,
        tries INTEGER NOT NULL DEFAULT 0,
        due TEXT NOT NULL
    );

    -- Sign-ins that were ended, until they would have expired.
    CREATE TABLE sign_outs (token TEXT PRIMARY KEY, expires TEXT NOT NULL);
"""

_WORKING_TEXT = """
    -- The working text's log, in order: typing, accepted fixes, and each step to a new draft.
    CREATE TABLE updates (
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        version INTEGER NOT NULL,
        id TEXT NOT NULL,
        opens INTEGER NOT NULL,  -- 1 if it holds a whole draft, so that reading can start there
        entry TEXT NOT NULL,     -- JSON
        PRIMARY KEY (session, version)
    );
    CREATE INDEX updates_by_id ON updates (session, id);
"""

_SHEETS = """
    CREATE TABLE sheets (
        name TEXT PRIMARY KEY,
        sheet TEXT NOT NULL,  -- JSON
        listed BOOLEAN NOT NULL DEFAULT TRUE
    );
"""

_ASKS = """
    ALTER TABLE sessions ADD COLUMN amended TEXT;  -- JSON: a brief or word target given since

    -- What was asked for at a pause, until its decision takes that into the checkpoint.
    CREATE TABLE asks (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        round INTEGER NOT NULL,
        key TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL,
        asked TEXT NOT NULL,  -- JSON: the request, and what came of it
        progress TEXT,
        starts INTEGER NOT NULL DEFAULT 0,  -- since it last made progress
        beat INTEGER NOT NULL DEFAULT 0     -- counts its changes
    );
    CREATE INDEX asks_by_session ON asks (session);
    CREATE INDEX asks_running ON asks (seq) WHERE state = 'working';

    -- The finished parts of a running request, and (with no part) the tokens they used.
    CREATE TABLE ask_results (
        seq INTEGER PRIMARY KEY,
        session TEXT NOT NULL,
        ask TEXT NOT NULL REFERENCES asks (key) ON DELETE CASCADE,
        part TEXT,
        value TEXT NOT NULL
    );
    CREATE INDEX ask_results_by_ask ON ask_results (ask);
"""

_THIRD = _WORKING_TEXT + _ASKS + _SHEETS + _COLLEAGUES


def _for_postgres(script: str) -> str:
    counter = "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"
    return script.replace("INTEGER PRIMARY KEY", counter).replace("BLOB", "BYTEA")


MIGRATIONS = [_SESSIONS, _TEAMS + _SQLITE_SEARCH, _THIRD]
POSTGRES_MIGRATIONS = [_for_postgres(_SESSIONS + _TEAMS) + _POSTGRES_ONLY, _for_postgres(_THIRD)]
