-- `name` identifies a learner. This is what people call them, where that differs.
ALTER TABLE learners ADD COLUMN display_name TEXT NOT NULL DEFAULT '';
