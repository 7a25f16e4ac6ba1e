-- +goose Up
CREATE TABLE account (balance INTEGER NOT NULL, locked_by TEXT);
INSERT INTO account VALUES (100, NULL);

-- The steps that have committed, with the balance that each left.
CREATE TABLE journal (saga TEXT NOT NULL, step TEXT NOT NULL, balance INTEGER NOT NULL, PRIMARY KEY (saga, step));
