-- What each distinct answer to a question earns under today's key; NULL while the question has no key. The program's
-- marking function writes it, so that the view needs no rule of its own and a new key rewrites only a few rows.
CREATE TABLE marks (
  item_id INTEGER NOT NULL REFERENCES items,
  answer TEXT NOT NULL CHECK (answer <> ''),
  outcome INTEGER CHECK (outcome >= 0),
  PRIMARY KEY (item_id, answer)
) WITHOUT ROWID;

INSERT INTO marks (item_id, answer, outcome)
SELECT item_id, answer, answer = nullif(key, '')
FROM (SELECT DISTINCT item_id, answer FROM responses WHERE answer IS NOT NULL)
JOIN items ON items.id = item_id;

DROP VIEW response_log;
CREATE VIEW response_log AS
SELECT exams.name AS exam, learners.name AS learner, responses.position, items.name AS item, responses.answer,
       coalesce(marks.outcome, responses.correct) AS correct,
       responses.seconds, strftime('%Y-%m-%dT%H:%M:%SZ', responses.answered_at, 'unixepoch') AS answered_at,
       's' || responses.session_id AS session
FROM responses
JOIN learners ON learners.id = responses.learner_id
JOIN items ON items.id = responses.item_id
JOIN exams ON exams.id = learners.exam_id
LEFT JOIN marks ON marks.item_id = responses.item_id AND marks.answer = responses.answer;
