-- An exam without a row takes no guests. docs/guests.md explains the limits.
CREATE TABLE guest_settings (
  exam_id INTEGER PRIMARY KEY REFERENCES exams,
  enabled INTEGER NOT NULL CHECK (enabled IN (0, 1)),
  days INTEGER NOT NULL CHECK (days > 0),
  most_guests INTEGER NOT NULL CHECK (most_guests > 0),
  guests_per_hour INTEGER NOT NULL CHECK (guests_per_hour > 0),
  questions_per_guest INTEGER NOT NULL CHECK (questions_per_guest > 0),
  questions_per_day INTEGER CHECK (questions_per_day > 0)  -- NULL for a share of the bank.
);

-- A guest's token is kept here and not in `tokens`, since it has no receipts and is in no list of links.
CREATE TABLE guests (
  learner_id INTEGER PRIMARY KEY REFERENCES learners,
  exam_id INTEGER NOT NULL REFERENCES exams,
  secret_hash TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  active_at INTEGER,  -- NULL until they start a session.
  expires_at INTEGER NOT NULL
);

CREATE INDEX guests_by_creation ON guests (exam_id, created_at);
CREATE INDEX guests_by_expiry ON guests (expires_at);

-- The questions that guests have been shown within a day, and when first.
CREATE TABLE guest_questions (
  item_id INTEGER PRIMARY KEY REFERENCES items,
  exam_id INTEGER NOT NULL REFERENCES exams,
  shown_at INTEGER NOT NULL
);

CREATE INDEX guest_questions_by_time ON guest_questions (exam_id, shown_at);
