-- The message that shows an entry, so that it can be revised after a restart.
CREATE TABLE posts (
    table_key TEXT NOT NULL,
    number    INTEGER NOT NULL,
    channel   TEXT NOT NULL,
    message   TEXT NOT NULL,
    PRIMARY KEY (table_key, number),
    FOREIGN KEY (table_key, number) REFERENCES journal ON DELETE CASCADE
) WITHOUT ROWID;
