-- Rows are only ever added. The newest event for a key and field holds its value.

CREATE TABLE steps (
    id    INTEGER PRIMARY KEY,
    -- 'do', 'undo', 'redo', or 'keep' for a step that undo passes over
    role  TEXT NOT NULL,
    label TEXT NOT NULL
);

CREATE TABLE events (
    id       INTEGER PRIMARY KEY,
    step     INTEGER NOT NULL REFERENCES steps,
    kind     TEXT NOT NULL,
    headword TEXT NOT NULL,
    pos      TEXT NOT NULL,
    item     TEXT NOT NULL,
    field    TEXT NOT NULL,
    -- NULL clears the field
    value    TEXT,
    reviewer TEXT NOT NULL,
    time     TEXT NOT NULL
);

CREATE INDEX events_by_target ON events (kind, headword, pos, item, field);
CREATE INDEX events_by_step ON events (step);
