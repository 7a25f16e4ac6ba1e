-- +goose Up
CREATE TABLE accounts (id TEXT PRIMARY KEY, balance INTEGER NOT NULL);
INSERT INTO accounts VALUES ('customer-1', 200);
