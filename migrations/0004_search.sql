-- All tables here but `search_queries` are derived from documents and pages. Left as this
-- migration makes them, they are filled again in the background.

-- What the index was last built, or is being built, with.
CREATE TABLE search_index (
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    format    integer NOT NULL DEFAULT 0,
    analyser  integer NOT NULL DEFAULT 0
);
INSERT INTO search_index DEFAULT VALUES;

-- Only ever appended to by others, so routing never waits for the indexer.
CREATE TABLE search_queue (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL,
    cause       text NOT NULL DEFAULT 'changed' CHECK (cause IN ('changed', 'deleted', 'rebuild'))
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX search_queue_deleted ON search_queue (document_id) WHERE cause = 'deleted';

CREATE FUNCTION search_enqueue() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        INSERT INTO search_queue (document_id, cause) VALUES (OLD.id, 'deleted');
    ELSIF TG_TABLE_NAME = 'arrivals' THEN
        INSERT INTO search_queue (document_id) VALUES (NEW.document_id);
    ELSE
        INSERT INTO search_queue (document_id) VALUES (NEW.id);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER search_deleted AFTER DELETE ON documents
    FOR EACH ROW EXECUTE FUNCTION search_enqueue();
-- A file that cannot be read is still found by its name and number.
CREATE TRIGGER search_unreadable AFTER UPDATE OF failure ON documents
    FOR EACH ROW WHEN (NEW.failure IS NOT NULL) EXECUTE FUNCTION search_enqueue();
CREATE TRIGGER search_other_name AFTER INSERT ON arrivals
    FOR EACH ROW WHEN (NEW.outcome = 'duplicate') EXECUTE FUNCTION search_enqueue();

-- Deleted documents whose words some segment may still hold.
CREATE TABLE search_erasures (
    document_id bigint PRIMARY KEY
);

-- A segment never changes. Of those that hold a document, the one of the highest rank counts.
CREATE SEQUENCE search_segment_ids;
CREATE TABLE search_segments (
    id       bigint PRIMARY KEY,
    rank     bigint NOT NULL,
    format   integer NOT NULL,
    analyser integer NOT NULL,
    size     bigint NOT NULL,
    head     bytea NOT NULL
);
ALTER TABLE search_segments ALTER head SET STORAGE EXTERNAL;

CREATE TABLE search_blocks (
    segment bigint NOT NULL,
    number  integer NOT NULL,
    bytes   bytea NOT NULL,
    PRIMARY KEY (segment, number)
) WITH (toast_tuple_target = 8160);
-- Packed numbers do not compress.
ALTER TABLE search_blocks ALTER bytes SET STORAGE EXTERNAL;

CREATE TABLE search_documents (
    document_id bigint PRIMARY KEY,
    -- Which page, and which part of it, holds each word.
    passages    bytea NOT NULL,
    fingerprint bytea,
    probes      bigint[] NOT NULL
);

-- Hashes of which a copy almost surely shares one with its original.
CREATE TABLE search_probes (
    probe       bigint NOT NULL,
    document_id bigint NOT NULL,
    PRIMARY KEY (probe, document_id)
);

CREATE TABLE search_copies (
    copy_id     bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    original_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (copy_id, original_id),
    CHECK (original_id < copy_id)
);
CREATE INDEX search_copies_original ON search_copies (original_id);

-- What people looked for, without who did.
CREATE TABLE search_queries (
    day     date NOT NULL,
    query   text NOT NULL,
    times   integer NOT NULL,
    in_vain integer NOT NULL,
    PRIMARY KEY (day, query)
);
