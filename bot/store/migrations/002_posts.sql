-- The message that shows an entry, so that it can be revised after a restart.
CREATE TABLE posts (
    table_key TEXT NOT NULL,
    number    INTEGER NOT NULL,
    channel   TEXT NOT NULL,
    message   TEXT NOT NULL,
    PRIMARY KEY (table_key, number),
    FOREIGN KEY (table_key, number) REFERENCES journal ON DELETE CASCADE
) WITHOUT ROWID;

-- Changes whose reply has not reached Discord yet.
CREATE TABLE untold (
    table_key TEXT NOT NULL,
    number    INTEGER NOT NULL,
    PRIMARY KEY (table_key, number),
    FOREIGN KEY (table_key, number) REFERENCES journal ON DELETE CASCADE
) WITHOUT ROWID;

-- Servers that the bot has been a member of. Commands also work in others, whose tables are never swept.
CREATE TABLE memberships (
    guild TEXT PRIMARY KEY
) WITHOUT ROWID;
INSERT INTO memberships SELECT DISTINCT guild FROM tables WHERE guild != '';

-- Times that a restore has lost. A backup begins one, and opening that copy ends it.
CREATE TABLE gaps (
    since REAL NOT NULL,
    until REAL
);

-- Each person's saved characters, NPCs, encounters and rolls. A body is a document in the export format.
CREATE TABLE library (
    user  TEXT NOT NULL,
    key   TEXT NOT NULL,
    shelf TEXT NOT NULL,
    name  TEXT NOT NULL,
    body  TEXT NOT NULL,
    PRIMARY KEY (user, key, shelf)
);
