-- +goose Up
ALTER TABLE sagakit_records ADD COLUMN stage TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE sagakit_records ADD COLUMN changed BIGINT NOT NULL DEFAULT 0;
-- A saga that is stored already gets its label when it next hears something.
UPDATE sagakit_records SET changed = extract(epoch FROM now())::bigint * 1000, stage = CASE WHEN body LIKE '%,"ended":true}' THEN '-ended' ELSE '+running' END
    WHERE kind = '' AND (body LIKE '{"state":%' OR body LIKE '{"v":%,"state":%');
CREATE INDEX sagakit_records_stage ON sagakit_records (owner, stage, changed, seq) WHERE stage <> '';
