-- +goose Up
CREATE TABLE sagakit_subscribers (
    owner  TEXT NOT NULL,
    kind   TEXT NOT NULL,
    holder INTEGER NOT NULL,
    PRIMARY KEY (owner, kind, holder)
) STRICT, WITHOUT ROWID;
ALTER TABLE sagakit_keys ADD COLUMN taken INTEGER NOT NULL DEFAULT 0;
