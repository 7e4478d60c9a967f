-- Every change to an item makes a version. Versions that ask the same thing share a `meaning`, which is the number of
-- the first of them, and share their statistics.
ALTER TABLE items ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE items ADD COLUMN meaning INTEGER NOT NULL DEFAULT 1;

-- How each version came about. Version 1 has a row only if a change added the item.
CREATE TABLE item_versions (
  item_id INTEGER NOT NULL REFERENCES items,
  version INTEGER NOT NULL CHECK (version > 0),
  meaning INTEGER NOT NULL CHECK (meaning BETWEEN 1 AND version),
  change_id INTEGER REFERENCES changes,  -- NULL for what ogive did by itself, such as holding a question.
  made_at INTEGER NOT NULL,
  earlier TEXT NOT NULL,  -- A JSON object with the fields in which the version before it differs.
  PRIMARY KEY (item_id, version)
);

CREATE INDEX item_versions_by_change ON item_versions (change_id);

-- The version that was answered. Once the item has another meaning, `superseded_outcome` is what the answer earned in
-- the end, numbered as in `marks`, and the response is in no statistic.
ALTER TABLE responses ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE responses ADD COLUMN superseded_outcome INTEGER CHECK (superseded_outcome >= 0);

-- The version that was first shown. A superseded row names the version that its session goes on showing: the last
-- before the item got another meaning, or other letters while it was on the learner's screen.
ALTER TABLE session_items ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE session_items ADD COLUMN superseded INTEGER NOT NULL DEFAULT 0 CHECK (superseded IN (0, 1));

-- Parameters apply only while their item has this meaning.
ALTER TABLE item_parameters ADD COLUMN meaning INTEGER NOT NULL DEFAULT 1;

DROP VIEW response_log;
CREATE VIEW response_log AS
SELECT exams.name AS exam, learners.name AS learner, responses.position, items.name AS item, responses.answer,
       coalesce(coalesce(superseded_outcome, marks.outcome) = 1, responses.correct) AS correct,
       responses.seconds, strftime('%Y-%m-%dT%H:%M:%SZ', responses.answered_at, 'unixepoch') AS answered_at,
       's' || responses.session_id AS session,
       CASE WHEN coalesce(superseded_outcome, marks.outcome) IS NULL THEN responses.part_score
            WHEN coalesce(superseded_outcome, marks.outcome) > 1
            THEN coalesce(superseded_outcome, marks.outcome) - 1 END AS part_score,
       responses.version, superseded_outcome IS NOT NULL AS superseded
FROM responses
JOIN learners ON learners.id = responses.learner_id
JOIN items ON items.id = responses.item_id
JOIN exams ON exams.id = learners.exam_id
LEFT JOIN marks ON marks.item_id = responses.item_id AND marks.answer = responses.answer;
