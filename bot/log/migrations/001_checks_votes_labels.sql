-- AUTOINCREMENT: old Discord buttons carry a check's id, so a deleted id must never be given out again.
CREATE TABLE checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created REAL NOT NULL,
    provenance TEXT NOT NULL,
    person TEXT,                    -- a keyed hash; NULL in the terminal
    server INTEGER,
    private INTEGER NOT NULL,
    claim TEXT NOT NULL,            -- the statement or question, folded so that retypings match
    label TEXT,                     -- NULL for the answer to a multiple-choice question
    seconds REAL NOT NULL,
    sent INTEGER NOT NULL DEFAULT 0, -- its owner sent it for review
    result TEXT NOT NULL            -- JSON: the whole verdict, with evidence, revisions, features, judge version
);
CREATE INDEX checks_by_age ON checks (created);
CREATE INDEX checks_by_person ON checks (person, server);
CREATE INDEX checks_by_claim ON checks (server, claim);
CREATE INDEX checks_by_server ON checks (server, created, seconds);
CREATE INDEX sent_checks ON checks (sent) WHERE sent;

CREATE TABLE replies (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL UNIQUE,
    locale TEXT NOT NULL,
    stale INTEGER NOT NULL DEFAULT 0 -- its label changed, perhaps in another process, and it awaits an edit
);
CREATE INDEX stale_replies ON replies (stale) WHERE stale;

CREATE TABLE votes (
    check_id INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE,
    person TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (check_id, person)
);
CREATE INDEX votes_by_person ON votes (person);

CREATE TABLE labels (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    label TEXT NOT NULL,
    authority TEXT NOT NULL,
    reviewer TEXT,                  -- a keyed hash; NULL for a majority and in the terminal
    settled REAL NOT NULL
);

CREATE TRIGGER label_settled AFTER INSERT ON labels BEGIN
    UPDATE replies SET stale = 1 WHERE check_id = new.check_id;
END;
CREATE TRIGGER label_withdrawn AFTER DELETE ON labels BEGIN
    UPDATE replies SET stale = 1 WHERE check_id = old.check_id;
END;

-- A label holds for every check of its claim in the same server or, outside servers, by the same person.
-- A reviewer's outranks a majority's, and a newer one an older.
CREATE VIEW standing AS
SELECT checks.id AS check_id, (
    SELECT labels.check_id FROM checks AS same JOIN labels ON labels.check_id = same.id
    WHERE same.server IS checks.server AND same.claim = checks.claim AND same.provenance != 'pair'
        AND (checks.server IS NOT NULL OR same.person IS checks.person)
    ORDER BY labels.authority = 'reviewer' DESC, labels.settled DESC LIMIT 1
) AS settled_check
FROM checks WHERE checks.label IS NOT NULL AND checks.provenance != 'pair';

CREATE TABLE training_rows (
    check_id INTEGER PRIMARY KEY REFERENCES labels ON DELETE CASCADE,
    row TEXT NOT NULL               -- JSON: language, label, feature version, every judge's features
);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    application INTEGER,            -- the Discord application that is in it
    language TEXT,
    reviewer_role INTEGER
);
