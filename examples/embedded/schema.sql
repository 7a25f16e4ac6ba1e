CREATE TABLE IF NOT EXISTS accounts (
    email  TEXT PRIMARY KEY,
    status TEXT NOT NULL DEFAULT 'new'
);
