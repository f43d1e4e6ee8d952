CREATE TABLE people (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    login      text NOT NULL UNIQUE,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('member', 'clerk', 'admin')),
    added_at   timestamptz NOT NULL DEFAULT now(),
    removed_at timestamptz
);

CREATE TABLE rule_sets (
    version      integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    files        jsonb NOT NULL,
    author       text NOT NULL,
    published_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE documents (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    register_year   integer NOT NULL,
    register_number integer NOT NULL,
    sha256          bytea NOT NULL CHECK (length(sha256) = 32),
    size            bigint NOT NULL,
    file_name       text NOT NULL,
    source          text NOT NULL,
    received_at     timestamptz NOT NULL DEFAULT now(),
    -- Set where a clerk wanted a second task for bytes that were already known.
    forced_from     bigint REFERENCES documents,
    format          text,
    -- Why the file could not be read.
    failure         text,
    state           text NOT NULL DEFAULT 'received'
        CHECK (state IN ('received', 'review', 'assigned', 'accepted', 'done')),
    category        text,
    review_reason   text,
    assignee_id     integer REFERENCES people,
    routed_by       text CHECK (routed_by IN ('automatic', 'provisional', 'person')),
    due_on          date,
    UNIQUE (register_year, register_number),
    CHECK ((state = 'review') = (review_reason IS NOT NULL)),
    CHECK ((state IN ('received', 'review')) = (assignee_id IS NULL)),
    CHECK ((assignee_id IS NULL) = (routed_by IS NULL))
) WITH (fillfactor = 90);
-- Empty files share a hash but are different mishaps, so they never count as duplicates.
CREATE UNIQUE INDEX documents_content ON documents (sha256) WHERE forced_from IS NULL AND size > 0;
CREATE INDEX documents_queue ON documents (assignee_id, due_on, id) WHERE state IN ('assigned', 'accepted');
CREATE INDEX documents_review ON documents (id) WHERE state = 'review';

-- A counter in a row, unlike a sequence, leaves no gap when a transaction fails.
CREATE TABLE register (
    year        integer PRIMARY KEY,
    last_number integer NOT NULL
);

CREATE TABLE arrivals (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The same delivery seen twice, after a crash or by two nodes, has the same key.
    delivery_key bytea UNIQUE,
    source       text NOT NULL,
    file_name    text NOT NULL,
    size         bigint NOT NULL,
    sha256       bytea,
    outcome      text NOT NULL CHECK (outcome IN ('document', 'duplicate', 'continuation', 'refused')),
    document_id  bigint REFERENCES documents,
    refusal      text,
    arrived_at   timestamptz NOT NULL DEFAULT now(),
    CHECK ((outcome = 'refused') = (document_id IS NULL)),
    CHECK ((outcome = 'refused') = (sha256 IS NULL)),
    CHECK ((outcome = 'refused') = (refusal IS NOT NULL))
);
CREATE INDEX arrivals_document ON arrivals (document_id);

CREATE TABLE pages (
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    number      integer NOT NULL,
    text        text COMPRESSION lz4 NOT NULL,
    method      text NOT NULL,
    language    text,
    confidence  real,
    PRIMARY KEY (document_id, number)
);

CREATE TABLE nodes (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    host       text NOT NULL,
    pid        integer NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    seen_at    timestamptz NOT NULL DEFAULT now(),
    health     jsonb NOT NULL DEFAULT '[]'
);

CREATE TABLE jobs (
    document_id  bigint PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    stage        text NOT NULL DEFAULT 'text' CHECK (stage IN ('text', 'ocr', 'finish')),
    -- The end of the lease while claimed, or of the pause after a failure.
    available_at timestamptz NOT NULL DEFAULT now(),
    -- A result counts only while its claim is the job's current one.
    claim        bigint,
    node_id      integer,
    -- Claims since the last progress, and how many of them ended in a reader's failure.
    attempts     integer NOT NULL DEFAULT 0,
    failures     integer NOT NULL DEFAULT 0
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX jobs_stage ON jobs (stage, document_id);
CREATE SEQUENCE job_claims;

CREATE TABLE decisions (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id   bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    rules_version integer,
    model_version integer,
    outcome       text NOT NULL CHECK (outcome IN ('automatic', 'provisional', 'spot_check', 'review')),
    category      text,
    confidence    real,
    reasons       jsonb COMPRESSION lz4 NOT NULL,
    decided_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX decisions_document ON decisions (document_id, id);
CREATE INDEX decisions_promised ON decisions (outcome, id) WHERE outcome IN ('automatic', 'spot_check');

CREATE TABLE assignments (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    person_id   integer NOT NULL REFERENCES people,
    is_copy     boolean NOT NULL,
    assigned_at timestamptz NOT NULL DEFAULT now(),
    ended_at    timestamptz
);
CREATE INDEX assignments_document ON assignments (document_id);
CREATE UNIQUE INDEX assignments_one_assignee ON assignments (document_id) WHERE ended_at IS NULL AND NOT is_copy;

CREATE TABLE events (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    -- Null for the machine and for the command line.
    actor_id    integer REFERENCES people,
    detail      jsonb NOT NULL,
    happened_at timestamptz NOT NULL DEFAULT now(),
    -- The outbox: when to send the event to the broker; null once sent, or if it is not for sending.
    publish_at  timestamptz
);
CREATE INDEX events_document ON events (document_id, id);
CREATE INDEX events_outbox ON events (publish_at, id) WHERE publish_at IS NOT NULL;

-- What people taught: a confirmed document, or a file of an imported archive.
CREATE TABLE examples (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id  bigint UNIQUE REFERENCES documents ON DELETE CASCADE,
    sha256       bytea UNIQUE,
    text         text COMPRESSION lz4,
    category     text NOT NULL,
    confirmed_at timestamptz NOT NULL DEFAULT now(),
    CHECK ((document_id IS NULL) = (text IS NOT NULL)),
    CHECK ((document_id IS NULL) = (sha256 IS NOT NULL))
);

CREATE TABLE models (
    version    integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    bytes      bytea COMPRESSION lz4 NOT NULL,
    examples   integer NOT NULL,
    -- How it fared against the model that was live.
    note       text NOT NULL,
    trained_at timestamptz NOT NULL DEFAULT now(),
    -- The newest promotion is the live model.
    promoted_at timestamptz
);

CREATE TABLE installation (
    singleton        boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    -- Grows whenever something changes that a model is trained on.
    lessons          bigint NOT NULL DEFAULT 0,
    trained_lessons  bigint NOT NULL DEFAULT 0,
    cancel_training  boolean NOT NULL DEFAULT false,
    publishes_events boolean NOT NULL DEFAULT false,
    originals_claimed boolean NOT NULL DEFAULT false
);
INSERT INTO installation DEFAULT VALUES;
