-- +goose Up
CREATE TABLE orders (id TEXT PRIMARY KEY, product TEXT NOT NULL, quantity INTEGER NOT NULL, status TEXT NOT NULL);
