ALTER TABLE checks ADD COLUMN confidence REAL NOT NULL DEFAULT 0;

CREATE TABLE sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created REAL NOT NULL,          -- that of its oldest check, so that the report outlives none of them
    person TEXT NOT NULL,
    server INTEGER,
    channel INTEGER,
    private INTEGER NOT NULL,
    name TEXT NOT NULL,
    extension TEXT NOT NULL,
    report BLOB NOT NULL
);
CREATE INDEX sheets_by_person ON sheets (person, server);
CREATE INDEX sheets_by_age ON sheets (created);

CREATE TABLE sheet_rows (
    sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    check_id INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE,
    key TEXT,                       -- the sheet's own label for a statement, if it gave one
    PRIMARY KEY (sheet_id, check_id)
);
CREATE INDEX sheet_rows_by_check ON sheet_rows (check_id);

CREATE TABLE quizzes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created REAL NOT NULL,
    person TEXT NOT NULL,
    server INTEGER,
    sheet_id INTEGER REFERENCES sheets ON DELETE CASCADE -- NULL for a quiz on the person's own checks
);
CREATE INDEX quizzes_by_person ON quizzes (person);
CREATE INDEX quizzes_by_age ON quizzes (created);
CREATE INDEX quizzes_by_sheet ON quizzes (sheet_id);

-- Buttons carry this id and not the check's, by which the verdict could be looked up.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quiz_id INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    check_id INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE,
    correct INTEGER                 -- NULL until it is answered
);
CREATE INDEX questions_by_quiz ON questions (quiz_id);
CREATE INDEX questions_by_check ON questions (check_id);
