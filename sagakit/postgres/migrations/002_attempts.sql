-- +goose Up
-- Every statement on records names this column, so a build that predates it can neither take nor write any.
ALTER TABLE sagakit_records RENAME COLUMN turns TO attempts;
