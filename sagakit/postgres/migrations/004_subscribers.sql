-- +goose Up
CREATE TABLE sagakit_subscribers (
    owner  TEXT NOT NULL,
    kind   TEXT NOT NULL,
    holder BIGINT NOT NULL,
    PRIMARY KEY (owner, kind, holder)
);
ALTER TABLE sagakit_keys ADD COLUMN taken BIGINT NOT NULL DEFAULT 0;
