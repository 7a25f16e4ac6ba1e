-- +goose Up
ALTER TABLE sagakit_records ADD COLUMN priority BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sagakit_records ADD COLUMN grouped TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE sagakit_records RENAME COLUMN resumed TO crashes;
DROP INDEX sagakit_records_due;
-- With the group, a claim passes over a group that has enough in hand without reading its rows.
CREATE INDEX sagakit_records_due ON sagakit_records (owner, priority, due, grouped) WHERE due > 0;
ALTER TABLE sagakit_leases RENAME COLUMN expires_at TO beat;
