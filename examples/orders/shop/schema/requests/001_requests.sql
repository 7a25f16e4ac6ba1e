-- +goose Up
CREATE TABLE requests (order_id TEXT PRIMARY KEY, status TEXT NOT NULL);
