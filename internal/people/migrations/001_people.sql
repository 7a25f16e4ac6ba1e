-- +goose Up
CREATE TABLE people_sessions (
    id         TEXT   NOT NULL PRIMARY KEY,
    key_mark   TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE TABLE people_audit (
    id     TEXT   NOT NULL PRIMARY KEY,
    at     BIGINT NOT NULL,
    actor  TEXT   NOT NULL,
    action TEXT   NOT NULL
);
CREATE INDEX people_audit_at ON people_audit (at, id);
