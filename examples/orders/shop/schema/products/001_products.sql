-- +goose Up
CREATE TABLE products (id TEXT PRIMARY KEY, stock INTEGER NOT NULL);
INSERT INTO products VALUES ('lamp', 10);
