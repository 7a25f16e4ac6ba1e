-- +goose Up
CREATE TABLE sandbox_refunds (
    payment_id TEXT   NOT NULL,
    id         TEXT   NOT NULL,
    amount     BIGINT NOT NULL,
    status     TEXT   NOT NULL,
    PRIMARY KEY (payment_id, id)
);
INSERT INTO sandbox_refunds SELECT id, refund_id, refunded, 'refunded' FROM sandbox_payments WHERE refund_id <> '';
ALTER TABLE sandbox_payments DROP COLUMN refund_id;
ALTER TABLE sandbox_payments DROP COLUMN refunded;
ALTER TABLE sandbox_payments ADD COLUMN behaviour TEXT NOT NULL DEFAULT '';
ALTER TABLE sandbox_payments ADD COLUMN asked_at BIGINT NOT NULL DEFAULT 0;

CREATE TABLE sandbox_callbacks (
    type       TEXT   NOT NULL,
    payment_id TEXT   NOT NULL,
    refund_id  TEXT   NOT NULL,
    due        BIGINT NOT NULL,
    PRIMARY KEY (type, payment_id, refund_id)
);
