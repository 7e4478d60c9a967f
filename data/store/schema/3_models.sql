-- A calibration's model is unchecked, so that a new model needs no new format. Editing the stored definition is SQLite's
-- documented way to drop a CHECK, and leaves the rows and the order of the columns as they are.
PRAGMA writable_schema = ON;
UPDATE sqlite_master SET sql = replace(sql, ' CHECK (model IN (''rasch'', ''1pl'', ''2pl'', ''3pl''))', '')
WHERE type = 'table' AND name = 'calibrations';
PRAGMA writable_schema = RESET;
