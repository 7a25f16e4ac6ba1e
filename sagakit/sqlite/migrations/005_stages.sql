-- +goose Up
ALTER TABLE sagakit_records ADD COLUMN stage TEXT NOT NULL DEFAULT '';
ALTER TABLE sagakit_records ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
-- A saga that is stored already gets its label when it next hears something.
UPDATE sagakit_records SET changed = unixepoch() * 1000, stage = CASE WHEN body GLOB '*,"ended":true}' THEN '-ended' ELSE '+running' END
    WHERE kind = '' AND (body GLOB '{"state":*' OR body GLOB '{"v":*,"state":*');
CREATE INDEX sagakit_records_stage ON sagakit_records (owner, stage, changed) WHERE stage <> '';
