-- What a site's back end is told. There is one writer at a time and no id is used again, so a reader who goes on from
-- the last id that it saw misses nothing and gets nothing twice.
CREATE TABLE events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  exam_id INTEGER NOT NULL REFERENCES exams,
  type TEXT NOT NULL,
  happened_at INTEGER NOT NULL,
  learner_id INTEGER REFERENCES learners,
  details TEXT NOT NULL  -- A JSON object.
);

CREATE INDEX events_by_exam ON events (exam_id);
CREATE INDEX events_by_learner ON events (learner_id);

CREATE TRIGGER calibrations_are_events AFTER INSERT ON calibrations
BEGIN
  INSERT INTO events (exam_id, type, happened_at, details)
  VALUES (new.exam_id, 'calibration_made', new.created_at, json_object('calibration', new.number, 'basis', new.basis));
END;

-- The verdict against which the next one is news.
ALTER TABLE learners ADD COLUMN feed_verdict TEXT NOT NULL DEFAULT 'too_early';
UPDATE learners SET feed_verdict = latest.verdict
FROM (SELECT learner_id, verdict, max(forecasts.id) FROM forecasts JOIN forecast_runs ON forecast_runs.id = run_id
      WHERE calibration IS NOT NULL GROUP BY learner_id) AS latest
WHERE latest.learner_id = learners.id;

-- When two learners are merged, the verdicts on the one who goes were never those of the one who stays.
CREATE TRIGGER verdicts_do_not_change_hands AFTER UPDATE OF learner_id ON events WHEN new.type = 'verdict_changed'
BEGIN DELETE FROM events WHERE id = new.id; END;

CREATE INDEX running_timed_sessions ON sessions (learner_id) WHERE finished_at IS NULL AND minutes > 0;
