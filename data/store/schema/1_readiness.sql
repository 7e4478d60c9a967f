-- What the forecasts of one moment share.
CREATE TABLE forecast_runs (
  id INTEGER PRIMARY KEY,
  exam_id INTEGER NOT NULL REFERENCES exams,
  created_at INTEGER NOT NULL,
  calibration INTEGER,
  -- Set instead for imported forecasts: a number in the database that made them, which says nothing about this one.
  imported_calibration INTEGER CHECK (imported_calibration > 0),
  questions INTEGER NOT NULL CHECK (questions > 0),
  pass_mark_low REAL NOT NULL,
  pass_mark_high REAL NOT NULL,
  domains TEXT NOT NULL,  -- A JSON array of names.
  CHECK ((calibration IS NULL) <> (imported_calibration IS NULL)),
  FOREIGN KEY (exam_id, calibration) REFERENCES calibrations (exam_id, number)
);

CREATE TABLE forecasts (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES forecast_runs,
  learner_id INTEGER NOT NULL REFERENCES learners,
  answers INTEGER NOT NULL,
  ability REAL NOT NULL,
  ability_se REAL NOT NULL,
  pass_probability REAL NOT NULL CHECK (pass_probability > 0 AND pass_probability < 1),
  expected_score REAL NOT NULL,
  score_low REAL NOT NULL,
  score_high REAL NOT NULL,
  verdict TEXT NOT NULL,
  -- A JSON array with, for each domain of the run, [answers, expected score, low, high]; scores in ten-thousandths.
  domains TEXT NOT NULL
);

CREATE INDEX forecasts_by_learner ON forecasts (learner_id);

CREATE TRIGGER forecast_runs_are_immutable BEFORE UPDATE ON forecast_runs
BEGIN SELECT RAISE(ABORT, 'a readiness row never changes'); END;

CREATE TRIGGER forecasts_are_immutable BEFORE UPDATE ON forecasts
BEGIN SELECT RAISE(ABORT, 'a readiness row never changes'); END;

CREATE VIEW readiness AS
SELECT forecasts.id, exams.name AS exam, learners.name AS learner,
       strftime('%Y-%m-%dT%H:%M:%SZ', runs.created_at, 'unixepoch') AS created_at,
       coalesce(runs.calibration, runs.imported_calibration) AS calibration,
       ability, ability_se, pass_probability, expected_score, score_low, score_high, verdict, answers,
       runs.questions, runs.pass_mark_low, runs.pass_mark_high, runs.calibration IS NULL AS imported
FROM forecasts
JOIN forecast_runs AS runs ON runs.id = forecasts.run_id
JOIN learners ON learners.id = forecasts.learner_id
JOIN exams ON exams.id = runs.exam_id;

CREATE VIEW domain_readiness AS
SELECT forecasts.id AS readiness_id, exams.name AS exam, learners.name AS learner,
       strftime('%Y-%m-%dT%H:%M:%SZ', runs.created_at, 'unixepoch') AS created_at,
       json_extract(runs.domains, '$[' || entry.key || ']') AS domain,
       json_extract(entry.value, '$[0]') AS answers, json_extract(entry.value, '$[1]') / 1e4 AS expected_score,
       json_extract(entry.value, '$[2]') / 1e4 AS score_low, json_extract(entry.value, '$[3]') / 1e4 AS score_high
FROM forecasts
JOIN forecast_runs AS runs ON runs.id = forecasts.run_id
JOIN learners ON learners.id = forecasts.learner_id
JOIN exams ON exams.id = runs.exam_id
JOIN json_each(forecasts.domains) AS entry;

CREATE TABLE outcomes (
  id INTEGER PRIMARY KEY,
  learner_id INTEGER NOT NULL REFERENCES learners,
  passed INTEGER NOT NULL CHECK (passed IN (0, 1)),
  taken_at INTEGER,
  -- The last chance of passing that was forecast before both the exam and its result. Later ones are hindsight.
  prior_forecast REAL CHECK (prior_forecast > 0 AND prior_forecast < 1)
);

CREATE INDEX outcomes_by_learner ON outcomes (learner_id, taken_at);
