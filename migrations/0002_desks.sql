ALTER TABLE people
    ADD email          text,
    -- Null follows the browser.
    ADD language       text,
    ADD password_hash  text,
    ADD digest_sent_on date;

-- Only hashes are kept, so a copy of the database signs nobody in.
CREATE TABLE credentials (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Null for the link that sets up the first admin.
    person_id   integer REFERENCES people,
    kind        text NOT NULL CHECK (kind IN ('link', 'session', 'token')),
    secret_hash bytea NOT NULL UNIQUE,
    label       text NOT NULL,
    created_at  timestamptz NOT NULL DEFAULT now(),
    expires_at  timestamptz,
    -- A session that a link began may set a password without the old one until then.
    resets_until timestamptz,
    -- What the session's next page has to say.
    notice      jsonb,
    CHECK (person_id IS NOT NULL OR kind = 'link')
);
CREATE INDEX credentials_person ON credentials (person_id);

CREATE TABLE sign_in_attempts (
    key      bytea PRIMARY KEY,
    attempts integer NOT NULL,
    ends_at  timestamptz NOT NULL
);

CREATE TABLE absences (
    id        integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id integer NOT NULL REFERENCES people,
    deputy_id integer NOT NULL REFERENCES people,
    first_day date NOT NULL,
    last_day  date NOT NULL,
    CHECK (first_day <= last_day AND person_id <> deputy_id)
);
CREATE INDEX absences_person ON absences (person_id, last_day);

ALTER TABLE documents
    -- Reasons are data, so that each reader gets them in their own language.
    ALTER review_reason TYPE jsonb USING NULL,
    ALTER failure TYPE jsonb USING NULL,
    -- The absent person for whom the assignee holds it.
    ADD covering_for integer REFERENCES people,
    -- Closed by a clerk as no task: junk, or replaced by a split or a join.
    ADD set_aside boolean NOT NULL DEFAULT false,
    ADD CHECK (state = 'done' OR NOT set_aside);
-- It holds all that the dashboard counts by.
CREATE INDEX documents_received ON documents (received_at) INCLUDE (category, assignee_id, routed_by, set_aside);
-- One for each filter of the register, so that a rare value is not looked for in every row.
CREATE INDEX documents_source ON documents (source, id);
CREATE INDEX documents_assignee ON documents (assignee_id, id) WHERE assignee_id IS NOT NULL;
CREATE INDEX documents_state ON documents (state, id) WHERE state IN ('received', 'accepted', 'done');
CREATE INDEX documents_category ON documents (category, id) WHERE category IS NOT NULL;
CREATE INDEX documents_due ON documents (due_on, id) WHERE state IN ('assigned', 'accepted');
CREATE INDEX documents_covered ON documents (covering_for) WHERE covering_for IS NOT NULL AND state = 'assigned';
CREATE INDEX documents_unchecked ON documents (routed_by, id) WHERE state = 'assigned';
CREATE INDEX documents_unreadable ON documents (id) WHERE failure IS NOT NULL;
CREATE INDEX arrivals_unusual ON arrivals (outcome, id) WHERE outcome <> 'document';
CREATE INDEX assignments_open ON assignments (person_id, is_copy, document_id) WHERE ended_at IS NULL;

-- The one rule of what a member sees. Finishing a document does not end its assignment.
CREATE VIEW visible_documents AS SELECT person_id, document_id FROM assignments WHERE ended_at IS NULL;

-- Files that assignees answered with. Their bytes are among the originals.
CREATE TABLE replies (
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    sha256      bytea NOT NULL,
    file_name   text NOT NULL,
    PRIMARY KEY (document_id, sha256)
);

-- Where a document stood before a person last acted on it. One action shares `actor_id` and `made_at`.
CREATE TABLE undo_points (
    document_id bigint PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    actor_id    integer NOT NULL REFERENCES people,
    made_at     timestamptz NOT NULL DEFAULT now(),
    -- The document's newest event once the action was done. A later one ends the chance to undo.
    revision    bigint NOT NULL,
    before      jsonb NOT NULL
);
CREATE INDEX undo_points_action ON undo_points (actor_id, made_at);

-- Which document each clerk has open, so that two do not review the same one. It has no
-- foreign keys, whose row locks would make every page view wait for the disk.
CREATE UNLOGGED TABLE viewings (
    person_id   integer PRIMARY KEY,
    document_id bigint NOT NULL,
    opened_at   timestamptz NOT NULL
);
