//! What confirmed documents say that a new one is.
