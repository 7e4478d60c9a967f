-- `name` identifies a learner. This is what people call them, where that differs.
ALTER TABLE learners ADD COLUMN display_name TEXT NOT NULL DEFAULT '';

-- A visitor who has not signed up. Their answers count for nothing but their own results.
ALTER TABLE learners ADD COLUMN guest INTEGER NOT NULL DEFAULT 0 CHECK (guest IN (0, 1));
