-- name: CreateAccount :exec
INSERT INTO accounts (email) VALUES ($1);

-- name: SetStatus :exec
UPDATE accounts SET status = $2 WHERE email = $1;

-- name: Status :one
SELECT status FROM accounts WHERE email = $1;
