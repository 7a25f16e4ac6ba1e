-- +goose Up
-- Package format1 has emptied this table into the new ones.
DROP TABLE trips_format1;
SELECT setval(pg_get_serial_sequence('trips', 'seq'), max(seq)) FROM trips;
