-- +goose Up
CREATE TABLE debtors (id TEXT PRIMARY KEY, debt INTEGER NOT NULL, status TEXT NOT NULL);
INSERT INTO debtors VALUES ('debtor-1', 100, 'open'), ('debtor-2', 250, 'frozen');
