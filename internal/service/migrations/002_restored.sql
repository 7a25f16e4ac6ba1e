-- +goose Up
-- A row means that this database is a backup. A backup of an older database may have the table already.
CREATE TABLE IF NOT EXISTS service_restored (marked BIGINT NOT NULL);
