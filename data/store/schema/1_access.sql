CREATE TABLE tokens (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  secret_hash TEXT NOT NULL UNIQUE,
  learner_id INTEGER REFERENCES learners,  -- NULL for the owner's.
  label TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER,
  revoked_at INTEGER
);

CREATE INDEX tokens_by_learner ON tokens (learner_id);

-- One per write that came with an Idempotency-Key, in the order they came.
CREATE TABLE receipts (
  id INTEGER PRIMARY KEY,
  key_hash TEXT NOT NULL UNIQUE,
  token_id INTEGER NOT NULL REFERENCES tokens,
  request_hash TEXT NOT NULL,
  sealed_reply TEXT,
  created_at INTEGER NOT NULL
);
