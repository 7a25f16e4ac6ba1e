-- +goose Up
-- foldTerms has written each of these again, without its case and accents.
DELETE FROM trips_terms WHERE term >= '# ' AND term < '#!';
