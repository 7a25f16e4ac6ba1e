-- +goose Up
-- A build that predates these names can neither take, write nor pause any work, and fails its readiness check.
ALTER TABLE sagakit_records RENAME COLUMN turns TO attempts;
ALTER TABLE sagakit_leases RENAME COLUMN until TO expires_at;
ALTER TABLE sagakit_paused RENAME COLUMN owner TO queue;
