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
    stale INTEGER NOT NULL DEFAULT 0 -- changes of its label, perhaps by another process, that await an edit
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

-- A label holds for every check of its claim in the same server or, outside servers, by the same person.
CREATE VIEW alike AS
SELECT checks.id AS one, same.id AS other FROM checks JOIN checks AS same
    ON same.server IS checks.server AND same.claim = checks.claim AND same.provenance != 'pair'
    AND (checks.server IS NOT NULL OR same.person IS checks.person);

-- A reviewer's outranks a majority's, and a newer one an older.
CREATE VIEW standing AS
SELECT checks.id AS check_id, (
    SELECT labels.check_id FROM alike JOIN labels ON labels.check_id = other WHERE one = checks.id
    ORDER BY labels.authority = 'reviewer' DESC, labels.settled DESC LIMIT 1
) AS settled_check
FROM checks WHERE checks.label IS NOT NULL AND checks.provenance != 'pair';

CREATE TRIGGER label_settled AFTER INSERT ON labels BEGIN
    UPDATE replies SET stale = stale + 1 WHERE check_id IN (SELECT other FROM alike WHERE one = new.check_id);
END;
CREATE TRIGGER label_withdrawn AFTER DELETE ON labels BEGIN
    UPDATE replies SET stale = stale + 1 WHERE check_id IN (SELECT other FROM alike WHERE one = old.check_id);
END;
-- A cascade would delete the label only after its check, when the claim is no longer known.
CREATE TRIGGER check_deleted BEFORE DELETE ON checks BEGIN
    DELETE FROM labels WHERE check_id = old.id;
END;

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
