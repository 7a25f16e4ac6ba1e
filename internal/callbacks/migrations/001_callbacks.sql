-- +goose Up
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
CREATE INDEX supplier_callbacks_received ON supplier_callbacks (received_at);
