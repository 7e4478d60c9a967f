-- When a learner means to sit the exam, and how much they study. Dates are the learner's own, as 2026-04-18.
CREATE TABLE study_plans (
  learner_id INTEGER PRIMARY KEY REFERENCES learners,
  exam_date TEXT,
  minutes INTEGER CHECK (minutes > 0),
  time_zone TEXT NOT NULL DEFAULT ''
);

ALTER TABLE outcomes ADD COLUMN self_reported INTEGER NOT NULL DEFAULT 0 CHECK (self_reported IN (0, 1));

-- The date whose work a session is, or ''.
ALTER TABLE sessions ADD COLUMN day TEXT NOT NULL DEFAULT '';
