-- A long import is stored in slices, hidden, and then shown in one step by deleting its row here. There is at most one.
-- These tables are empty unless one is under way or was killed, so they declare no references for others to follow.
CREATE TABLE drafts (
  change INTEGER NOT NULL,  -- Its responses and learners carry this number.
  exam INTEGER NOT NULL,
  holder INTEGER NOT NULL,  -- The unlisted exam that holds its questions and its change. A new exam is its own holder.
  hidden INTEGER NOT NULL CHECK (hidden IN (0, 1))  -- 0 only inside its own transactions.
);

-- The ids of the learners whose responses have changed beside it.
CREATE TABLE draft_touches (id INTEGER PRIMARY KEY);

-- The draft that added the learner. It means nothing once that is shown.
ALTER TABLE learners ADD COLUMN draft INTEGER;

-- How many of those in `group_sizes` are the draft's.
CREATE TABLE draft_groups (group_name TEXT PRIMARY KEY, learners INTEGER NOT NULL) WITHOUT ROWID;

CREATE TRIGGER draft_group_changes AFTER UPDATE OF draft, group_name ON learners
WHEN (SELECT change FROM drafts) IN (old.draft, new.draft)
BEGIN
  UPDATE draft_groups SET learners = learners - 1
  WHERE group_name = old.group_name AND old.draft = (SELECT change FROM drafts);
  INSERT INTO draft_groups SELECT new.group_name, 1 FROM drafts WHERE change = new.draft
  ON CONFLICT (group_name) DO UPDATE SET learners = learners + 1;
END;

CREATE TRIGGER draft_group_shrinks AFTER DELETE ON learners WHEN old.draft = (SELECT change FROM drafts)
BEGIN UPDATE draft_groups SET learners = learners - 1 WHERE group_name = old.group_name; END;

CREATE TRIGGER draft_ends AFTER DELETE ON drafts
BEGIN DELETE FROM draft_touches; DELETE FROM draft_groups; END;

-- Whatever reads responses, or lists or looks up learners, does so through these.
CREATE VIEW shown_responses AS
SELECT * FROM responses WHERE change_id IS NOT coalesce((SELECT change FROM drafts WHERE hidden), -1);

CREATE VIEW shown_learners AS
SELECT * FROM learners WHERE draft IS NOT coalesce((SELECT change FROM drafts WHERE hidden), -1);

CREATE VIEW shown_group_sizes AS
SELECT * FROM (
  SELECT exam_id, group_name, learners - coalesce(
    (SELECT draft_groups.learners FROM drafts, draft_groups
     WHERE hidden AND exam = exam_id AND draft_groups.group_name = group_sizes.group_name), 0) AS learners
  FROM group_sizes)
WHERE learners > 0;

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
FROM shown_responses AS responses
JOIN learners ON learners.id = responses.learner_id
JOIN items ON items.id = responses.item_id
JOIN exams ON exams.id = learners.exam_id
LEFT JOIN marks ON marks.item_id = responses.item_id AND marks.answer = responses.answer;
