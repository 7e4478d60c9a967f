-- A discarded session is finished, but has no score and no review. The answers of a discarded mock are no responses.
ALTER TABLE sessions ADD COLUMN discarded INTEGER NOT NULL DEFAULT 0 CHECK (discarded IN (0, 1));

-- Its learner has skipped a question that cannot be answered on a screen, so it asks no more of those.
ALTER TABLE sessions ADD COLUMN skips_unanswerable INTEGER NOT NULL DEFAULT 0 CHECK (skips_unanswerable IN (0, 1));

-- For a question left blank in a mock: an older session that answered it in the second in which its key was shown, and
-- after that. The times alone cannot tell.
ALTER TABLE session_items ADD COLUMN answered_next_in INTEGER;

-- It was open when the database got this format, and chooses its questions as the release that began it would have.
ALTER TABLE sessions ADD COLUMN predates_withholding INTEGER NOT NULL DEFAULT 0 CHECK (predates_withholding IN (0, 1));
UPDATE sessions SET predates_withholding = 1 WHERE finished_at IS NULL;

-- A learner's token opened it. Only then are its answers ever sealed.
ALTER TABLE sessions ADD COLUMN by_learner INTEGER NOT NULL DEFAULT 0 CHECK (by_learner IN (0, 1));

-- Answers that were marked while their question was in another, unfinished exam. The learner is not told the mark
-- while a session up to `newest_open` still has the question.
CREATE TABLE sealed_answers (
  session_id INTEGER NOT NULL REFERENCES sessions,
  item_id INTEGER NOT NULL REFERENCES items,
  newest_open INTEGER NOT NULL,
  PRIMARY KEY (session_id, item_id)
) WITHOUT ROWID;
