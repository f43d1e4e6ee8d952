ALTER TABLE models ADD learner text NOT NULL DEFAULT 'svm';

-- The contests of `learner = "auto"`. A node claims one by inserting the next number.
CREATE TABLE contests (
    number     integer PRIMARY KEY,
    started_at timestamptz NOT NULL DEFAULT now(),
    examples   bigint NOT NULL,
    -- Both are null until it has ended.
    winner     text,
    note       text,
    CHECK ((winner IS NULL) = (note IS NULL))
);
