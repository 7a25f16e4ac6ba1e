-- +goose Up
CREATE TABLE invoices (id TEXT PRIMARY KEY, status TEXT NOT NULL);
INSERT INTO invoices VALUES ('invoice-1', 'created'), ('invoice-2', 'created');
