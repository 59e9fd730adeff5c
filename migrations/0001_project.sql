-- "LARC": tells a project from any other SQLite file.
PRAGMA application_id = 0x4C415243;

-- Content, named by its hash. The log says which of it is part of the project.

CREATE TABLE files (
    hash TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE papers (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    file TEXT NOT NULL REFERENCES files,
    description TEXT NOT NULL
) STRICT;

CREATE TABLE documents (
    paper TEXT PRIMARY KEY REFERENCES papers (id),
    meta TEXT NOT NULL,
    document TEXT NOT NULL
) STRICT;

-- Each text once more, so that a search need not read the boxes of its words.

CREATE TABLE texts (
    paper TEXT PRIMARY KEY REFERENCES papers (id),
    text TEXT NOT NULL
) STRICT;

CREATE TABLE models (
    number INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    time INTEGER NOT NULL,
    base TEXT,
    story TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

-- Has a row while retraining is automatic: after how many decisions, counted from how many.

CREATE TABLE automatic (
    every INTEGER NOT NULL,
    since INTEGER NOT NULL
) STRICT;

-- The log. A revision is the order of arrival in this file, and never decides anything.

CREATE TABLE events (
    revision INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    time INTEGER NOT NULL,
    subject TEXT NOT NULL,
    value TEXT NOT NULL,
    supersedes TEXT NOT NULL
) STRICT;

CREATE INDEX events_by_subject ON events (subject);
CREATE INDEX events_by_action ON events (action);

CREATE TRIGGER events_never_change BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER events_never_go BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- Makes adding a known event harmless, and stops INSERT OR REPLACE, which fires neither trigger above.
CREATE TRIGGER events_come_once BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE id = NEW.id OR revision = NEW.revision)
BEGIN SELECT RAISE(IGNORE); END;

-- Indexes of the log, written in the same transaction as it.

CREATE TABLE state (
    subject TEXT PRIMARY KEY,
    paper TEXT,
    live TEXT NOT NULL,
    tally TEXT,
    revision INTEGER NOT NULL,
    -- Where a mark, or a relation's head, starts in its text.
    start INTEGER AS (coalesce(subject->>'$.mark[1].span.start', subject->>'$.mark[1].head.span.start'))
) STRICT, WITHOUT ROWID;

CREATE INDEX state_by_paper ON state (paper, revision, live);
CREATE INDEX state_by_place ON state (paper, start);
CREATE INDEX state_in_dispute ON state (paper) WHERE live = '["accepted","rejected"]';

CREATE TABLE tallies (
    paper TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    present INTEGER NOT NULL DEFAULT 0,
    accepted INTEGER NOT NULL DEFAULT 0,
    rejected INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE INDEX tallies_by_revision ON tallies (revision);

CREATE TRIGGER tally_new AFTER INSERT ON state WHEN NEW.paper IS NOT NULL
BEGIN
    INSERT INTO tallies (paper, revision) VALUES (NEW.paper, NEW.revision) ON CONFLICT DO NOTHING;
    UPDATE tallies SET
        revision = NEW.revision,
        present = present + (NEW.tally IS 'present'),
        accepted = accepted + (NEW.tally IS 'accepted'),
        rejected = rejected + (NEW.tally IS 'rejected'),
        finished = finished + (NEW.tally IS 'finished')
    WHERE paper = NEW.paper;
END;

CREATE TRIGGER tally_changed AFTER UPDATE ON state
BEGIN
    UPDATE tallies SET
        revision = NEW.revision,
        present = present + (NEW.tally IS 'present') - (OLD.tally IS 'present'),
        accepted = accepted + (NEW.tally IS 'accepted') - (OLD.tally IS 'accepted'),
        rejected = rejected + (NEW.tally IS 'rejected') - (OLD.tally IS 'rejected'),
        finished = finished + (NEW.tally IS 'finished') - (OLD.tally IS 'finished')
    WHERE paper = NEW.paper;
END;

-- Each author's undo and redo stacks in this file. They say what to retract next, and are no part of the log.

CREATE TABLE steps (
    position INTEGER PRIMARY KEY,
    author TEXT NOT NULL,
    undone INTEGER NOT NULL,
    action TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    paper TEXT
) STRICT;

CREATE INDEX steps_by_author ON steps (author, undone, position);
