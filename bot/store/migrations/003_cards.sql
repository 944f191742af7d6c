-- An entry can begin two messages: its own, whose post is its number, and a card, whose post is minus that.
ALTER TABLE posts RENAME TO posts_of_format_2;
CREATE TABLE posts (
    table_key TEXT NOT NULL,
    number    INTEGER NOT NULL,
    post      INTEGER NOT NULL,
    channel   TEXT NOT NULL,
    message   TEXT NOT NULL,
    PRIMARY KEY (table_key, number, post),
    FOREIGN KEY (table_key, number) REFERENCES journal ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO posts SELECT table_key, number, number, channel, message FROM posts_of_format_2;
DROP TABLE posts_of_format_2;

-- Finds a table's notes however long its journal is. It holds none of their text.
CREATE INDEX journal_notes ON journal (table_key, number)
WHERE json_extract(entry, '$.command') = 'log note' AND json_extract(entry, '$.kind') = 'note' AND NOT closed;

-- Marks a change whose reply has not reached Discord yet.
ALTER TABLE journal ADD COLUMN undelivered INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET undelivered = 1 WHERE (table_key, number) IN (SELECT table_key, number FROM untold);
DROP TABLE untold;
CREATE INDEX journal_undelivered ON journal (table_key, number) WHERE undelivered;
