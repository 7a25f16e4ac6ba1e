-- +goose Up
-- Package format1 has emptied this table into the new ones.
DROP TABLE trips_format1;
