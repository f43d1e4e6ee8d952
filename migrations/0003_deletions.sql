-- All that is left of a document that an admin deleted, so that the register has no gap.
CREATE TABLE deletions (
    document_id     bigint PRIMARY KEY,
    register_year   integer NOT NULL,
    register_number integer NOT NULL,
    -- Null for the command line.
    actor_id        integer REFERENCES people,
    deleted_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (register_year, register_number)
);

-- The files of deleted documents. A row outlives its file by a day, so that a delivery of the same
-- bytes which was under way at the time learns that it must store them again.
CREATE TABLE doomed_originals (
    sha256     bytea PRIMARY KEY,
    removed_at timestamptz
);
CREATE INDEX arrivals_content ON arrivals USING hash (sha256);
CREATE INDEX documents_forced ON documents (forced_from) WHERE forced_from IS NOT NULL;
