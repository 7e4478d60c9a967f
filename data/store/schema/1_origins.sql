-- What the imported file said about a question, so that importing it again does not undo the owner's changes.
CREATE TABLE item_origins (
  item_id INTEGER PRIMARY KEY REFERENCES items,
  given_id TEXT NOT NULL,
  key TEXT NOT NULL CHECK (key NOT GLOB '*[^A-Z]*'),
  variant_group TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('active', 'held', 'retired'))
);
