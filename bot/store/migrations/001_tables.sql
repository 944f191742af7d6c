-- A table is one channel's game. Its key is the id of the channel that made it.
CREATE TABLE tables (
    key   TEXT PRIMARY KEY,
    guild TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX tables_by_guild ON tables (guild);

-- The state, in pieces of JSON, so that a command writes only what it changed.
CREATE TABLE records (
    table_key TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    name      TEXT NOT NULL,
    body      TEXT NOT NULL,
    PRIMARY KEY (table_key, name)
) WITHOUT ROWID;

-- One row for each command that rolled, changed or asked something.
CREATE TABLE journal (
    table_key TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    request   TEXT NOT NULL,
    closed    INTEGER NOT NULL DEFAULT 0,  -- undone, fixed or answered
    entry     TEXT NOT NULL,
    earlier   TEXT,                        -- the changed records as they were, while undo can reach them
    upload    BLOB,                        -- a file that waits for a yes
    PRIMARY KEY (table_key, number)
);
CREATE UNIQUE INDEX journal_by_request ON journal (request);
CREATE INDEX journal_changes ON journal (table_key, number) WHERE earlier IS NOT NULL;
CREATE INDEX journal_uploads ON journal (table_key) WHERE upload IS NOT NULL;

-- Undo reaches 100 changes back, and a file waits only until the table's next change or file.
CREATE TRIGGER journal_trim AFTER INSERT ON journal WHEN NEW.earlier IS NOT NULL OR NEW.upload IS NOT NULL BEGIN
    UPDATE journal SET earlier = NULL WHERE table_key = NEW.table_key AND number = (
        SELECT number FROM journal INDEXED BY journal_changes
        WHERE table_key = NEW.table_key AND earlier IS NOT NULL ORDER BY number DESC LIMIT 1 OFFSET 100
    );
    UPDATE journal SET upload = NULL WHERE rowid IN (
        SELECT rowid FROM journal INDEXED BY journal_uploads
        WHERE table_key = NEW.table_key AND upload IS NOT NULL AND number < NEW.number
    );
END;

-- A channel that uses a table other than its own or its parent's.
CREATE TABLE links (
    channel   TEXT PRIMARY KEY,
    table_key TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX links_by_table ON links (table_key);

-- Where each user has left a trace, so that /table forget me need not search every table.
CREATE TABLE visitors (
    user      TEXT NOT NULL,
    table_key TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (user, table_key)
) WITHOUT ROWID;
CREATE INDEX visitors_by_table ON visitors (table_key);

-- Servers that have removed the bot, and when.
CREATE TABLE departures (
    guild TEXT PRIMARY KEY,
    at    INTEGER NOT NULL
) WITHOUT ROWID;
