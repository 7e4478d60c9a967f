-- The sites whose pages may call the API and show its elements, each as a browser names it.
CREATE TABLE site_origins (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  origin TEXT NOT NULL UNIQUE,
  added_at INTEGER NOT NULL
);

-- What the owner puts on pages and reports: at most one row, in which a part that is not set is empty.
CREATE TABLE brand (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  name TEXT NOT NULL,
  colour TEXT NOT NULL,  -- As #1a2b3c.
  logo TEXT NOT NULL     -- A data URI.
);
